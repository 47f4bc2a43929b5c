//go:build unix

package disk

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"

	"sunaba/core/problem"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func modeOf(t *testing.T, path string) fs.FileMode {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	return info.Mode()
}

func TestANewFileFollowsTheUmaskAndAReplacedOneKeepsItsMode(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	for umask, want := range map[int]fs.FileMode{0o077: 0o600, 0o022: 0o644, 0o002: 0o664} {
		t.Chdir(t.TempDir())
		syscall.Umask(umask)
		must(t, Write("file", []byte("one")))
		if got := modeOf(t, "file"); got != want {
			t.Errorf("under umask %o a new file has mode %o, want %o", umask, got, want)
		}
		must(t, os.Chmod("file", 0o646))
		must(t, Write("file", []byte("two")))
		if got := modeOf(t, "file"); got != 0o646 {
			t.Errorf("under umask %o a replaced file has mode %o", umask, got)
		}
	}
}

func TestWriteGoesThroughALinkAndLeavesNothingBehind(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("real", "link"))
	// The first write finds that the link leads nowhere.
	for _, want := range []string{"one", "two"} {
		must(t, Write("link", []byte(want)))
		text, _ := os.ReadFile("real")
		entries, _ := os.ReadDir(".")
		if string(text) != want || len(entries) != 2 {
			t.Errorf("the file holds %q, and the folder %v", text, entries)
		}
	}
}

func TestAFailureNamesItsCause(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("file", nil, 0o644))
	for want, err := range map[string]error{
		"cannot write x: the disk is full":  Failed("x", &fs.PathError{Op: "write", Path: "draft", Err: syscall.ENOSPC}),
		"cannot write x: input/output":      Failed("x", &fs.PathError{Op: "write", Path: "draft", Err: syscall.EIO}),
		"there is no such folder":           Write("nowhere/x", nil),
		"is a file and not a folder":        Write("file/x", nil),
		"cannot write .: it is a folder or": Write(".", nil),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOnlyAFileOfTheSameKindIsReplacedUnasked(t *testing.T) {
	t.Chdir(t.TempDir())
	samples := map[Kind]string{
		unknown:    `ruleset = "mine"`,
		Save:       "{\n  \"kind\": \"sunaba save\"}",
		Log:        "Aster attacks.",
		OddsPage:   `<!DOCTYPE html><meta name="generator" content="sunaba">`,
		TestReport: "<?xml version=\"1.0\"?>\n<testsuites name=\"x\"/>",
	}
	for held, text := range samples {
		must(t, os.WriteFile("file", []byte(text), 0o644))
		for _, kind := range []Kind{Save, Log, OddsPage, TestReport} {
			if err := (Consent{}).Permit("file", kind, StampOf(held, []byte(text))); (err == nil) != (held == kind) {
				t.Errorf("kind %d over this run's own kind %d: %v", kind, held, err)
			}
			remade := held == kind && (kind == OddsPage || kind == TestReport)
			if err := (Consent{}).Permit("file", kind, StampOf(kind, []byte("since changed"))); (err == nil) != remade {
				t.Errorf("kind %d over another run's kind %d: %v", kind, held, err)
			}
			must(t, Consent{Given: true}.Permit("file", kind, Stamp{}))
			must(t, Consent{}.Permit("absent", kind, Stamp{}))
		}
	}
}

func TestAReadOnlyFileIsReplacedOnlyIfTheAnswerIsYes(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("file", []byte("log"), 0o444))
	for _, answer := range []bool{false, true} {
		asked := ""
		consent := Consent{Ask: func(loss problem.Wording) bool {
			asked = loss.In("en")
			return answer
		}}
		if err := consent.Permit("file", Log, StampOf(Log, []byte("log"))); (err == nil) != answer || asked != "file is marked read-only" {
			t.Errorf("it asked %q, and the answer %v gave %v", asked, answer, err)
		}
	}
}
