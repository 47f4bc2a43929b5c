package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/japanese"

	"sunaba/cmd/sunaba/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"sunaba": main})
}

func TestCommands(t *testing.T) { runScripts(t, "testdata") }

func TestExhaustiveCommands(t *testing.T) {
	needExhaustive(t)
	runScripts(t, "testdata/exhaustive")
}

func runScripts(t *testing.T, dir string) {
	testscript.Run(t, testscript.Params{Dir: dir, Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// "exits N ARGS" runs sunaba, and holds it to an exit code.
		"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			code := 0
			var exit *exec.ExitError
			if err := ts.Exec("sunaba", args[1:]...); errors.As(err, &exit) {
				code = exit.ExitCode()
			} else {
				ts.Check(err)
			}
			if strconv.Itoa(code) != args[0] {
				ts.Fatalf("the exit code is %d, want %s", code, args[0])
			}
		},
	}})
}

func succeeds(t *testing.T, args ...string) {
	t.Helper()
	var output bytes.Buffer
	if code := cli.Main(args, strings.NewReader(""), &output, &output); code != 0 || output.Len() == 0 && args[0] != "play" ||
		strings.Contains(output.String(), "is unfinished") {
		t.Errorf("sunaba %s: exit code %d\n%s", strings.Join(args, " "), code, &output)
	}
}

func TestAPipeMayEndItsLinesInAnyWay(t *testing.T) {
	var out strings.Builder
	code := cli.Main([]string{"--lang", "en"}, strings.NewReader("\uFEFF1+1\r2+2\r\n3+3\n4+4\r"), &out, &out)
	if want := "(1+1) > 2\n(2+2) > 4\n(3+3) > 6\n(4+4) > 8\n"; code != 0 || out.String() != want {
		t.Errorf("got %q and exit code %d, want %q", out.String(), code, want)
	}
}

func words(line string) []string {
	line, _, _ = strings.Cut(line, " #")
	var args []string
	for i, part := range strings.Split(line, `"`) {
		if i%2 == 1 {
			args = append(args, part)
		} else {
			args = append(args, strings.Fields(part)...)
		}
	}
	return args
}

func TestAPipeGoesOnAfterALineThatIsTooLong(t *testing.T) {
	var out strings.Builder
	code := cli.Main([]string{"--lang", "en"}, strings.NewReader(strings.Repeat("1", 5<<20)+"\n2+2\nx\n"), &out, &out)
	if lines := strings.Split(out.String(), "\n"); code != 2 || len(lines) != 4 || !strings.Contains(lines[0], ":1: the line is longer") ||
		lines[1] != "(2+2) > 4" || !strings.HasPrefix(lines[2], "<stdin>:3: ") {
		t.Errorf("got %.300q and exit code %d", out.String(), code)
	}
}

func TestATableInShiftJIS(t *testing.T) {
	t.Chdir(t.TempDir())
	text, err := japanese.ShiftJIS.NewEncoder().String("遭遇表\r\n1D6\r\n1-5:能面の兵士\r\n6:竜\r\n")
	check(t, errors.Join(err, os.WriteFile("表.txt", []byte(text), 0o644)))
	for _, args := range [][]string{{"roll", "表.txt"}, {"roll", "--table", "表.txt", "遭遇表"}, {"play"}} {
		var out strings.Builder
		cli.Main(append(args, "--dice", "4", "--lang", "ja"), strings.NewReader("table 表.txt\n遭遇表\n"), &out, &out)
		if !strings.HasSuffix(out.String(), "遭遇表(4) ＞ 能面の兵士\n") {
			t.Errorf("%v: got %q", args, out.String())
		}
	}
}
