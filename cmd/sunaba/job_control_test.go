//go:build unix

package main

import (
	"os/exec"
	"testing"
)

func TestLineEditingWorksAfterCtrlZAndFg(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("there is no bash to control the job")
	}
	term := openTerminal(t, t.TempDir(), "exec bash --norc --noprofile -i", "PS1=shell$ ", "HISTFILE=")
	term.send("", "shell$ ")
	term.send("sunaba play cadaver/duel\r", "R1 [Aster]> ")

	term.send("sim 1e9\r", "Ctrl-C stops")
	term.send("\x1a", "Stopped", "shell$ ")
	term.send("fg\r", "sunaba play", "Ctrl-C stops")
	term.send("\x03", "Stopped early", "R1 [Aster]> ")
	// Tab completes without Enter only if the editor gets each key as it is typed.
	term.send("set Br\t", "set Bram.")

	// At the prompt, the line that was being typed comes back.
	term.send("\x1a", "Stopped", "shell$ ")
	term.send("fg\r", "R1 [Aster]> set Bram.")
	term.send("reflex_sp\t", "reflex_spent ")
	term.send("1\r", "0 → 1", "R1 [Aster]> ")
	term.send("quit\r", "shell$ ")
	term.send("exit\r")
	term.end()
}

func TestCtrlZDoesNothingWhereNoShellCouldContinueTheJob(t *testing.T) {
	term := openTerminal(t, t.TempDir(), "exec sunaba play cadaver/duel")
	term.send("", "R1 [Aster]> ")
	term.send("set B", "set B")
	term.send("\x1a", "R1 [Aster]> set B")
	term.send("r\t", "set Bram.")
}
