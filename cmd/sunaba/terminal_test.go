//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

func TestTheREPLAtATerminal(t *testing.T) {
	command := exec.CommandContext(t.Context(), "sunaba", "--lang", "en", "--dice", "3 4  5 5 1 1 1  1 1 1 1 1  2 6  3 3 3  3 3 3  3 3 3")
	command.Env = append(os.Environ(), "TERM=xterm")
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Rows: 50, Cols: 120})
	if err != nil {
		t.Skip("there is no pseudo-terminal:", err)
	}
	defer func() { _ = terminal.Close() }()
	output := make(chan string, 1000)
	go func() {
		defer close(output)
		for buffer := make([]byte, 4096); ; {
			n, err := terminal.Read(buffer)
			if err != nil {
				return
			}
			output <- string(buffer[:n])
		}
	}()
	// exchange types keys, and waits for each of want in turn.
	exchange := func(keys string, want ...string) {
		t.Helper()
		if _, err := terminal.WriteString(keys); err != nil {
			t.Fatal(err)
		}
		for screen := ""; len(want) > 0; {
			if _, rest, found := strings.Cut(screen, want[0]); found {
				screen, want = rest, want[1:]
				continue
			}
			select {
			case text, open := <-output:
				if screen += text; !open {
					t.Fatalf("after %q, the program ended without %q:\n%s", keys, want[0], screen)
				}
			case <-time.After(20 * time.Second):
				t.Fatalf("after %q, there was no %q:\n%s", keys, want[0], screen)
			}
		}
	}
	exchange("", "sunaba> ")
	exchange("2d6　騎士 攻撃\r", "(2D6) > 7[3,4] > 7", "sunaba> ")
	// Ctrl-C is a key only once the editor is reading, which its echo shows.
	exchange("Z", "Z")
	exchange("\x03", "^C", "sunaba> ")
	exchange("\x12攻撃\r", `"攻撃" is no command`, "sunaba> ")
	exchange("load cadaver/du\t\r", "Does Aster delay and act last?  [no] / yes", "R1 Aster> ")
	exchange("\r", "Does Bram delay", "R1 Bram> ")
	exchange("n\r", "Aster's major action?  none / withdraw / [attack]", "R1 Aster> ")
	exchange("attack Bram Aster\r", "it is Aster's move", "R1 Aster> ")
	exchange("attack Bram\r", "[5 5 1 1 1]: 2 successes", "How many reflex dice", "R1 Bram> ")
	exchange("3\r", "choose from 0, 1, 2", "R1 Bram> ")
	exchange("1\r", "Bram: HP 36 → 28", "R1 Bram> ")
	// A barred answer is explained before the question, when it is typed, and when it leaves no choice.
	exchange("load hahen/duel\r", "Aster's maneuver?", "R1 Aster> ")
	exchange("attack Bram thrust\r", "[dodge(10)] / parry(11) / block(11) / none", "R1 Bram> ")
	exchange("parry\r", "(no retreat: the broadsword is not a fencing weapon)", "Bram parries", "R1 Bram> ")
	exchange("attack Aster\r", "(no block: Aster holds no shield)", "How does Aster defend", "R1 Aster> ")
	exchange("block\r", "no block: Aster holds no shield", "R1 Aster> ")
	exchange("duck\r", "choose from dodge, hand_parry, none, parry", "R1 Aster> ")
	exchange("\x04", "\n")
	if err := command.Wait(); err != nil {
		t.Error(err)
	}
}
