//go:build unix

package main

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sunaba/cmd/sunaba/internal/cli"
)

func TestQuestionsAtATerminal(t *testing.T) {
	term := openTerminal(t, t.TempDir(), `exec sunaba --dice "3 4  5 5 1 1 1  1 1 1  1 1 1 1 1  2 6  3 3 3  3 3 3  3 3 3"`)
	term.send("", "sunaba> ")
	term.send("2d6　騎士 攻撃\r", "(2D6) > 7[3,4] > 7", "sunaba> ")
	term.send("\x12攻撃\r", `"攻撃" is no command`, "sunaba> ")
	term.send("load cadaver/du\t\r", "Who delays and acts last? (any number)  [none] / Aster / Bram", "R1 [Aster]> ")
	term.send("no\r", "Does Bram delay", "R1 [Bram]> ")
	term.send("n\r", "Aster's major action?  none / withdraw / [attack]", "R1 Aster> ")
	term.send("attack Bram Aster\r", "it is Aster's move", "R1 Aster> ")
	term.send("attack Bram\r", "[5 5 1 1 1]: 2 successes", "How many reflex dice", "R1 Aster [Bram]> ")
	term.send("3\r", "choose from 0, 1, 2", "R1 Aster [Bram]> ")
	// A free action cuts in, and the attack roll is neither made nor told again.
	shown := term.send("check Bram will\r", "Bram makes a check (Will 3) [1 1 1]", "How many reflex dice", "R1 Aster [Bram]> ")
	if shown += term.send("1\r", "Bram: HP 36 → 28", "R1 Bram> "); strings.Contains(shown, "Aster attacks") {
		t.Errorf("the attack was told again:\n%s", shown)
	}
	// A barred answer is explained before the question, when it is typed, and when it leaves no choice.
	term.send("load hahen/duel\r", "Aster's maneuver?", "R1 Aster> ")
	term.send("all_out_a\r", "What does Aster use", "R1 Aster> ")
	term.send("cancel\r", "Aster's maneuver?  [attack] / ... (choices lists all)", "R1 Aster> ")
	term.send("choices\r", "all_out_defense", "R1 Aster> ")
	term.send("attack Bram thrust\r", "[dodge(10)] / parry(11) / block(11) / none", "R1 Aster [Bram]> ")
	term.send("p\r", "(no retreat: the broadsword is not a fencing weapon)", "Bram parries", "R1 Bram> ")
	term.send("attack Aster\r", "(no block: Aster holds no shield)", "How does Aster defend", "R1 Bram [Aster]> ")
	term.send("block\r", "no block: Aster holds no shield", "R1 Bram [Aster]> ")
	term.send("duck\r", "choose from dodge, hand_parry, none, parry", "R1 Bram [Aster]> ")
	term.send("\x04")
	term.end()
}

func TestCompletion(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("taunt.lua", []byte(`action("taunt", { doc = "Jeers.", timing = "maneuver", step = function() end })`), 0o644))
	term := openTerminal(t, t.TempDir(), "exec sunaba play hahen/duel --seed 1")
	term.send("", "R1 Aster> ")
	term.send("add 黒騎士\u200d 改 like Br\tposition=5\r", "joins the fight", "R1 Aster> ")
	term.send("hou\ttau\t\r", "House rule on: taunt.lua", "R1 Aster> ")
	term.send("help tau\t\r", "Jeers.", "R1 Aster> ")
	for keys, want := range map[string]string{
		"tau\t": "taunt ", "攻撃　黒\t": "攻撃　黒騎士\u200d_改 ", "attack bram la\t": "attack bram large_knife ", "attack Bram Aster broa\t": "broadsword ",
		"option retr\t": "option retreat_bonus ", "option retreat_bonus l\t": "lasting ", "set Br\tpostu\t": "set Bram.posture ",
		"set Bram.posture kn\t": "kneeling ", "add X weap\trapi\t": "add X weapons=rapier ", "auto bl\t": "auto blue ",
	} {
		term.send(keys, want)
		term.send("\x03", "^C", "R1 Aster> ")
	}
	// The joiner in the name would make the line editor refuse the prompt.
	term.send("remove Bram\r", "Bram leaves")
	term.send("round\r", "R2 Aster> ")
	term.send("do_nothing\r", "R2 黒騎士 改> ")
	term.send("quit\r")
	term.end()
}

func TestCtrlCCancelsOnlyWhatIsRunning(t *testing.T) {
	term := openTerminal(t, t.TempDir(), `trap : INT QUIT; sunaba play cadaver/duel --seed 1; stty -a; echo "that is"" all"; read -r line`)
	term.send("", "R1 [Aster]> ")
	for key, loop := range map[string]string{"\x03": "while true do pcall(function() while true do end end) end", "\x1c": "while true do sunaba.fight('hahen/duel'):finish() end"} {
		term.send("lua f.Bram.hp = 1; print('run' .. 'ning'); "+loop+"\r", "running")
		term.send(key, "cancelled; nothing was changed", "R1 [Aster]> ")
	}
	term.send("lua if true then\r", "...> ")
	// Ctrl-C is a key only once the editor is reading, which its echo shows.
	term.send("Z", "Z")
	term.send("\x03", "R1 [Aster]> ")
	term.send("= f.Bram.hp + 100\r", "136", "R1 [Aster]> ")
	// The shell waits for a line, because a terminal that closes may drop what was last written to it.
	modes := term.send("quit\r", "that is all")
	term.send("\r")
	term.end()
	if !strings.Contains(modes, " echo ") || !strings.Contains(modes, " icanon ") {
		t.Errorf("the terminal was left in these modes:\n%s", modes)
	}
}

func TestNoKeyEndsTheProgram(t *testing.T) {
	t.Chdir(t.TempDir())
	term := openTerminal(t, t.TempDir(), "exec sunaba play hahen/duel --seed 1")
	term.send("", "R1 Aster> ")
	term.send("2d6 騎士 攻撃\r", "騎士 攻撃\n", "R1 Aster> ")
	keys := []string{
		"攻撃", "騎士", " ", "　", "e\u0301", "👩‍🚀", "\xff", "\xe3\x81", "attack ", "set B", "\r", "\t", "\t\t", "\x7f", "\x1b", "\x1b[", "\x1bO", "\x1b[1;",
		"\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[Z", "\x1b[3~", "\x1b[1;5D", "\x1b[200~", "\x1bb", "\x1bd", "\x1bf", "\x1by", "\x1b\x7f", strings.Repeat("長", 70),
	}
	for control := range rune(32) {
		// Ctrl-D leaves, and Ctrl-Z suspends.
		if control != 4 && control != 26 {
			keys = append(keys, string(control))
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		term.send(keys[random.IntN(len(keys))])
	}
	// Several lines, because an unfinished escape sequence may swallow one, and Ctrl-C a queue of them.
	for !strings.Contains(term.screen, "(6*7) > 42") {
		if term.send("\r\r\x01\x0b6*7\r"); !term.receive("42") {
			t.Fatalf("the program ended:\n%s", term.screen[max(0, len(term.screen)-2000):])
		}
	}
	if strings.Contains(term.raw, "internal error") {
		t.Error("a key caused an internal error")
	}
}

func TestHistoryLastsBetweenRuns(t *testing.T) {
	state := t.TempDir()
	first := openTerminal(t, state, "exec sunaba")
	first.send("", "sunaba> ")
	first.send("20+3 騎士\r", "(20+3) > 23")
	first.send("\x04")
	first.end()
	second := openTerminal(t, state, "exec sunaba")
	second.send("", "sunaba> ")
	second.send("\x1b[A\r", "(20+3) > 23\n騎士")
}

func TestColorRespectsNoColor(t *testing.T) {
	for env, want := range map[string]string{"NO_COLOR=": "\x1b[32m6\x1b[0m,1 > Successes: 1", "NO_COLOR=1": "> 6,1 > Successes: 1"} {
		for _, line := range []string{"sunaba roll '2b6>=5' --dice '6 1'", "echo '2b6>=5' | sunaba --dice '6 1'"} {
			term := openTerminal(t, t.TempDir(), line, env)
			if term.end(); !strings.Contains(term.raw, want) {
				t.Errorf("%s, %s: got %q, want %q", env, line, term.raw, want)
			}
		}
	}
}

func TestTwoKilledRunsAreEachResumedAtTheirQuestion(t *testing.T) {
	state := t.TempDir()
	first := openTerminal(t, state, "exec sunaba play cadaver/duel --seed 1")
	second := openTerminal(t, state, "exec sunaba play hahen/duel --seed 1")
	first.send("", "R1 [Aster]> ")
	second.send("", "R1 Aster> ")
	second.send("set Bram.hp 5\r", "13 → 5", "R1 Aster> ")
	first.send("attack Bram\r", "R1 Aster [Bram]> ")
	answered := first.send("2\r", "Bram defends", "success", "> ")
	first.send("undo\r", "Undone: 2", "R1 Aster [Bram]> ")
	for _, term := range []*terminal{first, second} {
		check(t, term.command.Process.Kill())
		_ = term.command.Wait()
	}
	files, _ := filepath.Glob(state + "/sunaba/autosave/*")
	if len(files) != 2 {
		t.Fatalf("the autosaves are %v, want two", files)
	}
	again := openTerminal(t, state, "exec sunaba")
	again.send("", "Type resume to go on with", "cadaver/duel, R1", "sunaba> ")
	again.send("resume\r", "How many reflex dice does Bram add", "R1 Aster [Bram]> ")
	if resumed := again.send("2\r", "Bram defends", "success", "> "); resumed != answered {
		t.Errorf("after the kill it went:\n%s\nbut before it:\n%s", resumed, answered)
	}
	again.send("resume list\r", "2  ", "hahen/duel, R1")
	again.send("resume 2\r", "HP 5/13", "R1 Aster> ")
}

func TestASaveThatAnotherRunWroteIsReplacedOnlyOnRequest(t *testing.T) {
	t.Chdir(t.TempDir())
	first, second := openTerminal(t, t.TempDir(), "exec sunaba play hahen/duel"), openTerminal(t, t.TempDir(), "exec sunaba")
	first.send("", "R1 Aster> ")
	second.send("", "sunaba> ")
	first.send("save game.json\r", "Saved")
	second.send("load game.json\r", "R1 Aster> ")
	second.send("set Bram.hp 1\rsave\r", "Saved to game.json")
	first.send("save\r", "Replace it?", "> ")
	first.send("\r", "nothing was written")
	first.send("save\r", "Replace it?", "> ")
	first.send("y\r", "Saved to game.json")
}

func TestReloadKeepsTheOpenQuestionAndABrokenEditTheOldRules(t *testing.T) {
	t.Chdir(t.TempDir())
	edit := func(source string) { check(t, os.WriteFile("rule.lua", []byte(source), 0o644)) }
	edit(`field("scars", {}) weapon("claw", { kind = "melee", attribute = "body", damage = 9 })`)
	term := openTerminal(t, t.TempDir(), `exec sunaba play cadaver/duel --house rule.lua --set Aster.weapons.1=claw --dice "5 4 4 1 1  4 1 1 1"`)
	term.send("set Bram.scars 2\rattack Bram\r", "[5 4 4 1 1]: 1 success", "R1 Aster [Bram]> ")
	for source, fault := range map[string]string{
		`field("scars", {}`: "rule.lua:1", `field("scars", {})`: `unknown weapon "claw"`,
		`weapon("claw", { kind = "melee", attribute = "body", damage = 9 }) rule.replace("pool.hit_on", function() return "4" end)`: "return a whole number",
	} {
		edit(source)
		term.send("reload\r", fault, "The rules are as they were.", "R1 Aster [Bram]> ")
	}
	edit(`field("scars", {}) weapon("claw", { kind = "melee", attribute = "body", damage = 9 }) rule.replace("pool.hit_on", function() return 4 end)`)
	term.send("reload\r", "Changed: rule.lua", "[5 4 4 1 1]: 3 successes", "How many reflex dice", "R1 Aster [Bram]> ")
	term.send("0\r", "[4 1 1 1]: 1 success", "Bram: HP 36 → 27")
	term.send("= f.Bram.scars + 40\r", "42")
}

func TestOnlyReloadPicksUpAnEdit(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("rule.lua", nil, 0o644))
	term := openTerminal(t, t.TempDir(), "exec sunaba play cadaver/duel --house rule.lua")
	term.send("", "R1 [Aster]> ")
	check(t, os.WriteFile("rule.lua", []byte(`rule.replace("critical.margin", function() return 77 end)`), 0o644))
	term.send("set Bram.sheet.hp 40\roption critical table\r= f:rule('critical.margin') + 100\r", "Bram.hp 36 → 40", "critical = table", "103")
	term.send("reload\r= f:rule('critical.margin') + 100\r", "Changed: rule.lua", "177")
}

func TestCancelKeepsRulingsAndTheDice(t *testing.T) {
	t.Chdir(t.TempDir())
	term := openTerminal(t, t.TempDir(), "exec sunaba play cadaver/duel")
	attack := term.send("attack Bram\r", "Aster attacks (Melee 5) ", "]")
	faces := attack[strings.LastIndex(attack, "["):]
	term.send("set Bram.hp 9\r= f:roll('1d6')\rsave paused.json\rcancel\r", "The action is taken back.", "Aster's major action?", "R1 Aster> ")
	term.send("= f.Bram.hp + 100\rattack Bram\r", "109", faces, "R1 Aster [Bram]> ")
	term.send("load paused.json\rcancel\r", "The turn begins again.", "R1 Aster> ")
	term.send("attack Bram\r", faces, "R1 Aster [Bram]> ")
	// A pipe leaves a save's open question open, until a line plays on.
	var out strings.Builder
	cli.Main([]string{"play", "paused.json"}, strings.NewReader("log 1\n0\n"), &out, &out)
	if before, after, _ := strings.Cut(out.String(), "36 → 9"); strings.Contains(before, "defends") || !strings.Contains(after, "Bram defends (Melee 4) ") {
		t.Errorf("the pipe gave:\n%s", &out)
	}
}

func TestAFightThatIsPutAwayUnfinishedKeepsItsAutosaveAndLanguage(t *testing.T) {
	state := t.TempDir()
	first := openTerminal(t, state, "exec sunaba play hahen/duel --lang ja --real-dice")
	first.send("攻撃 Bram\r333\r\r\r", "Bramの3d6（能動防御）を振って", "R1 Aster [Bram]> ")
	first.send("ruleset cadaver\rquit\r")
	first.end()
	openTerminal(t, state, "exec sunaba play --resume").send("", "Bramの3d6（能動防御）を振って", "R1 Aster [Bram]> ")
}

func TestWatchRunsTheTestsAgainWhenWhatTheyReadChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, errors.Join(os.Mkdir("tests", 0o755), os.Mkdir("rules", 0o755)))
	margin := func(n string) string { return `rule.replace("critical.margin", function() return ` + n + ` end)` }
	write(t, "rules/r.lua", margin("2"))
	write(t, "tests/a_test.lua", `test("is 2", function(t) t:equal(t:fight("cadaver/duel", { house = { "../rules/r.lua" } }):rule("critical.margin"), 2) end)`)
	term := openTerminal(t, t.TempDir(), "exec sunaba test tests --watch")
	term.send("", "1 passed, 0 failed", "Watching")
	write(t, "rules/r.lua", margin("4"))
	term.send("", "wanted 2, got 4", "Watching")
	// Editors often save by renaming.
	write(t, "rules/draft", margin("2"))
	check(t, os.Rename("rules/draft", "rules/r.lua"))
	term.send("", "1 passed, 0 failed", "Watching")
	write(t, "tests/b_test.lua", `test("is new", function() end)`)
	term.send("", "2 passed, 0 failed")
}

func TestOddsInTheMiddleOfAnActionKeepTheDiceSoFar(t *testing.T) {
	// Aster's five dice have all hit, and Bram is being asked for reflex dice. His 3 dice cannot match them.
	term := openTerminal(t, t.TempDir(), `exec sunaba play cadaver/duel --dice "6 6 6 6 6" --seed 1 --set Bram.hp=1 --set Bram.lp=0 --set Bram.melee=1`, "TERM=dumb")
	term.send("", "R1 [Aster]> ")
	for !strings.Contains(term.send("\n", "> "), "reflex dice") {
	}
	term.send("solve\n", "red wins: 100%. Rounds: 1 on average.")
	term.send("quit\n")
	term.end()
}

func TestCtrlCPrintsWhatASimulationHas(t *testing.T) {
	term := openTerminal(t, t.TempDir(), "exec sunaba sim cadaver/duel -n 1e9")
	term.send("", "red wins ", "%)", "Ctrl-C stops")
	term.send("\x03", "red wins ", "Stopped early")
	term.end()
	term = openTerminal(t, t.TempDir(), "exec sunaba play cadaver/duel")
	term.send("", "R1 [Aster]> ")
	term.send("sim --for 1h\r", "red wins ", "%)", "min left", "Ctrl-C stops")
	term.send("\x03", "Stopped early", "R1 [Aster]> ")
	term.send("quit\r")
	term.end()
}
