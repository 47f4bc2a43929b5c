package scenario

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sunaba/core/problem"
)

func TestWorkDoneInGoIsPaidFor(t *testing.T) {
	// Each would end within the budget if only its own instructions counted.
	for name, source := range map[string]string{
		"lines":      `for i = 1, 5000 do print() end`,
		"long lines": `local s = ("x"):rep(1e5) for i = 1, 20 do print(s) end`,
		"fights":     `for i = 1, 400 do sunaba:fight(duel) end`,
		"equal":      `local s = ("x"):rep(1e5) for i = 1, 20 do sunaba:equal(s, s) end`,
		"joining":    `local s, a = ("x"):rep(1e6), sunaba:fight(duel).A for i = 1, 30 do local _ = a .. s end`,
	} {
		if _, result := run(t, source); !errors.Is(result.Err, problem.ErrLimit) {
			t.Errorf("%s: got %v, want a limit", name, result.Err)
		}
	}
}

func TestHugeValuesAreRefused(t *testing.T) {
	const given = `local s, list = ("x"):rep(1e6), {} for i = 1, 20 do list[i] = s end `
	for source, want := range map[string]string{
		`print(unpack(list))`:               "16 MB",
		`return list`:                       "16 MB",
		`sunaba:equal(list, list)`:          "16 MB",
		`sunaba:json(list)`:                 "16 MB",
		`list[1] = list sunaba:json(list)`:  "contains itself",
		`list[1] = list sunaba:fight(list)`: "contains itself",
		`local rows = { { a = s } } for i = 2, 40 do rows[i] = {} end sunaba:report({ "a" }, rows)`: "32 MB",
	} {
		err := NewConsole(Config{Out: io.Discard}).Run("lua", given+source, &TableState{})
		if err == nil || !strings.HasPrefix(source, "return") && !strings.HasPrefix(err.Error(), "lua:1: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

func TestPrintCannotControlATerminal(t *testing.T) {
	if got, _ := run(t, `print("\27[2J\r\194\155", "a\nb")`); got != "\uFFFD[2J\uFFFD\uFFFD\ta\nb\n" {
		t.Errorf("got %q", got)
	}
}

func TestAPathOpensOnlyItsOwnKindOfFile(t *testing.T) {
	const text = "hidden hidden"
	private := filepath.Join(t.TempDir(), "private")
	if err := os.WriteFile(private, []byte(text+"\n"+text), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, suffix := range []string{".lua", ".toml", ".txt"} {
		if err := os.Symlink(private, private+suffix); err != nil {
			t.Skip("symbolic links are not available:", err)
		}
	}
	for source, suffix := range map[string]string{
		`sunaba:fight(%q)`:                             ".toml",
		`duel.unit[1].sheet = %q sunaba:fight(duel)`:   ".toml",
		`duel.unit[1].tactics = %q sunaba:fight(duel)`: ".lua",
		`sunaba:fight(duel, { house = { %q } })`:       ".lua",
		`sunaba:roll("1", { tables = { %q } })`:        ".txt",
	} {
		for _, path := range []string{private, private + suffix} {
			_, result := run(t, fmt.Sprintf(source, path))
			if message := fmt.Sprint(result.Err); !strings.Contains(message, suffix) || strings.Contains(message, "hidden") {
				t.Errorf("%s with %s: %s", source, path, message)
			}
		}
	}
}
