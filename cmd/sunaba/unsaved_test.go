//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"sunaba/cmd/sunaba/internal/cli"
)

const (
	unsavedPrompt   = "(unsaved) R1 Aster> "
	unsavedQuestion = "FILE.json / discard / [back]\n> "
)

// unsavedFight gives a fight in which Bram's HP have been set to 1, and no autosave can be written because the
// file "state" stands where its folder should be. A shell command may come before it.
func unsavedFight(t *testing.T, before string) *terminal {
	t.Helper()
	folder := t.TempDir()
	t.Chdir(folder)
	write(t, "state", "")
	term := openTerminal(t, filepath.Join(folder, "state"), before+"exec sunaba play hahen/duel", "HOME="+folder, "TMPDIR="+folder)
	term.send("", "the autosave failed", "is a file and not a folder", "R1 Aster> ")
	term.send("set Bram.hp 1\r", "13 → 1", unsavedPrompt)
	return term
}

func holdsTheWound(t *testing.T, pattern string) {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) != 1 {
		t.Fatalf("%s matches %v, want one file", pattern, paths)
	}
	if shown := output(t, 0, "play", paths[0]); !strings.Contains(shown, "HP 1/13") {
		t.Errorf("%s opens as:\n%s", paths[0], shown)
	}
}

func TestEachWayOfLeavingAnUnsavedFightAsksFirst(t *testing.T) {
	term := unsavedFight(t, "")
	term.send("save first.json\r", "Saved to first.json.\nR1 Aster> ")
	term.send("set Aster.hp 2\r", "11 → 2", unsavedPrompt)
	for _, keys := range []string{"quit\r", "\x04", "load cadaver/duel\r", "carry hahen/duel\r", "ruleset cadaver\r", "load first.json\r"} {
		term.send(keys, "The fight is not saved", "is a file and not a folder", unsavedQuestion)
		term.send("\r", "still not saved", unsavedPrompt)
	}
	term.send("quit\r", unsavedQuestion)
	term.send("yes\r", "ends in .json", unsavedQuestion)
	term.send("nowhere/x.json\r", "there is no such folder", unsavedQuestion)
	term.send("kept.json\r", "Saved to kept.json.")
	term.end()
	holdsTheWound(t, "kept.json")
}

func TestTheFightThatIsSavedOnLoadingAnotherIsTheEarlierOne(t *testing.T) {
	term := unsavedFight(t, "")
	term.send("load cadaver/duel\r", unsavedQuestion)
	term.send("save kept.json\r", "Saved to kept.json.", "\nR1 [Aster]> ")
	holdsTheWound(t, "kept.json")
	// Going back past the load leaves a fight too. An undo that is taken back can be typed again.
	term.send("set Bram.hp 3\r", "(unsaved) R1 [Aster]> ")
	term.send("undo 2\r", unsavedQuestion)
	term.send("back\r", "(unsaved) R1 [Aster]> ")
	term.send("undo 2\r", unsavedQuestion)
	term.send("discard\r", "Undone: set Bram.hp 3", "Undone: load cadaver/duel", "R1 Aster> ")
}

func TestDiscardingAnUnsavedFightIsAFailure(t *testing.T) {
	term := unsavedFight(t, "")
	term.send("lang ja\r", "（未保存）R1 Aster> ")
	term.send("終了\r", "戦闘は未保存です", "[戻る]\n> ")
	term.send("破棄\r")
	term.endWith("exit status 1")
}

func TestAnAutosaveThatWorksAgainHoldsEverything(t *testing.T) {
	term := unsavedFight(t, "")
	check(t, os.Remove("state"))
	term.send("quit\r", "The autosave works again", "The fight is autosaved.")
	term.end()
	holdsTheWound(t, "state/sunaba/autosave/*")
}

func TestAnUnsavedFightIsRescuedWhenNobodyCanBeAsked(t *testing.T) {
	for status, signal := range map[string]syscall.Signal{"signal: terminated": syscall.SIGTERM, "signal: hangup": syscall.SIGHUP} {
		term := unsavedFight(t, "")
		check(t, term.command.Process.Signal(signal))
		term.send("", "the fight is saved in sunaba-unsaved-")
		term.endWith(status)
		holdsTheWound(t, "sunaba-unsaved-*.json")
	}
	term := unsavedFight(t, "")
	term.send("\x04", unsavedQuestion)
	term.send("\x04", "the fight is saved in sunaba-unsaved-")
	term.end()
	holdsTheWound(t, "sunaba-unsaved-*.json")
	openTerminal(t, t.TempDir(), "exec sunaba").send("", "is newer than any autosave")
}

func TestAFightThatCanBeSavedNowhereSaysWhyAndFails(t *testing.T) {
	term := unsavedFight(t, "ulimit -f 1; ")
	term.send("quit\r", unsavedQuestion)
	term.send("kept.json\r", "cannot write kept.json: it would be larger than the system allows", unsavedQuestion)
	term.send("\x04", "could not be saved anywhere")
	term.endWith("exit status 1")
	if left, _ := os.ReadDir("."); len(left) != 1 {
		t.Errorf("the failed writes left %v", left)
	}
}

func TestAPipeWarnsOfEachFightThatItLeavesUnfinishedAndUnsaved(t *testing.T) {
	t.Chdir(t.TempDir())
	for lines, want := range map[string]int{
		"show":                        0,
		"next":                        1,
		"next\nquit":                  1,
		"next\nundo":                  0,
		"next\nsave a.json":           0,
		"next\nsave b.json\nnext":     1,
		"finish":                      0,
		"next\nload hahen/duel":       1,
		"next\nload hahen/duel\nnext": 2,
	} {
		var out, warnings strings.Builder
		code := cli.Main([]string{"play", "cadaver/duel", "--seed", "1", "--lang", "en"}, strings.NewReader(lines), &out, &warnings)
		if got := strings.Count(warnings.String(), "unfinished and unsaved"); got != want || code != 0 {
			t.Errorf("%q: %d warnings and exit code %d, want %d and 0:\n%s", lines, got, code, want, &warnings)
		}
	}
}

func TestWhatIsTypedIsAutosavedEvenIfTheOutputIsPiped(t *testing.T) {
	state := t.TempDir()
	term := openTerminal(t, state, "sunaba play hahen/duel | cat")
	term.send("set Bram.hp 1\nquit\n", "13 → 1")
	term.end()
	holdsTheWound(t, state+"/sunaba/autosave/*")
}

func TestAPageOfOddsAsksAtThePromptBeforeItReplacesALog(t *testing.T) {
	t.Chdir(t.TempDir())
	term := openTerminal(t, t.TempDir(), "exec sunaba play hahen/duel")
	term.send("export log.html\r", "Wrote the log")
	for answer, want := range map[string]string{"no": "Second 1", "yes": "<h1>2D6</h1>"} {
		term.send("export log.html overwrite\rodds 2d6 --html log.html\r", "log.html holds an exported log, not a page of odds. Replace it?", "> ")
		term.send(answer+"\r", "R1 Aster> ")
		if text, err := os.ReadFile("log.html"); err != nil || !strings.Contains(string(text), want) {
			t.Errorf("after %s the file lacks %q (%v)", answer, want, err)
		}
	}
}

func TestAFightThatWasLostEarlierInTheRunStillFailsIt(t *testing.T) {
	term := unsavedFight(t, "ulimit -f 1; ")
	term.send("load cadaver/duel\r", unsavedQuestion)
	term.send("\x04", "could not be saved anywhere", "R1 [Aster]> ")
	term.send("quit\r")
	term.endWith("exit status 1")
}
