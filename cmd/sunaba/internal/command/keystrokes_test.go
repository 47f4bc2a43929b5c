package command

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/dice"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/rulesets"
)

// raid has its units act in the order of the file.
const raid = `
ruleset = "cadaver"
[[unit]]
name = "白銀のユキ"
side = "red"
body = 3
technique = 3
magic = 3
will = 3
melee = 5
shooting = 2
reflex = 4
hp = 30
lp = 10
palette = ["{白兵}b6>=5 命中", ":HP-"]
weapons = [{ name = "大薙刀", kind = "melee", attribute = "body", damage = "1d6", area = true }]
arts = [{ name = "気合溜め", timing = "minor", cost = 2 }, { name = "見切り", timing = "auto", trigger = "cleanup", cost = 1 }]
[[unit]]
name = "鬼将ガロウ"
side = "blue"
kind = "minion"
melee = 1
shooting = 1
reflex = 2
hp = 90
weapons = [{ name = "金棒", kind = "melee", attribute = "body", damage = 3 }]
[[unit]]
name = "鬼兵"
count = 3
side = "blue"
kind = "minion"
melee = 1
shooting = 1
reflex = 1
hp = 50
`

// begin starts an interactive session on an encounter, which is a name or the text of a file.
func begin(t *testing.T, encounter string, lines ...string) *Session {
	t.Helper()
	if strings.Contains(encounter, "\n") {
		path := filepath.Join(t.TempDir(), "raid.toml")
		if err := os.WriteFile(path, []byte(encounter), 0o600); err != nil {
			t.Fatal(err)
		}
		encounter = path
	}
	var forced dice.Forced
	forced.Seed(1)
	s := New(Config{Library: ruleset.NewLibrary(rulesets.FS), Lang: "ja", Interactive: true, LuaOutput: io.Discard, Dice: forced, Start: encounter}, &recorder{})
	if err := s.Begin(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, line := range lines {
		enter(t, s, line)
	}
	return s
}

func refuses(t *testing.T, s *Session, line, want string) {
	t.Helper()
	before := s.State().Fight().Key()
	err := s.Enter(t.Context(), line)
	if err == nil || !strings.Contains(problem.Message(err, "ja"), want) || s.State().Fight().Key() != before {
		t.Errorf("%s: got %v, want a refusal with %s that changes nothing", line, err, want)
	}
}

func valueOf(t *testing.T, s *Session, path string) any {
	t.Helper()
	ref, err := s.State().Roster().FindRef(path)
	if err != nil {
		t.Fatal(err)
	}
	return s.State().Fight().Get(ref)
}

// sameFight holds two ways of typing to one result, dice and open question included.
func sameFight(t *testing.T, encounter string, short, long []string) {
	t.Helper()
	a := begin(t, encounter, short...)
	b := begin(t, encounter, long...)
	story := func(s *Session) (lines []string) {
		for _, line := range play.Lines(s.State().Log(), true) {
			if line.Text["en"] != s.State().Title() {
				lines = append(lines, line.Text["en"])
			}
		}
		return append(lines, s.State().Wait().Question.ID)
	}
	if a.State().Fight().Key() != b.State().Fight().Key() || !slices.Equal(story(a), story(b)) {
		t.Errorf("%q gave\n%q\nand %q gave\n%q", short, story(a), long, story(b))
	}
}

func TestOneListAnswersForEveryUnit(t *testing.T) {
	no := slices.Repeat([]string{"no"}, 5)
	for _, nobody := range []string{"", "なし", "none"} {
		sameFight(t, raid, []string{nobody}, no)
	}
	sameFight(t, raid, []string{"ユキ、鬼兵 2"}, []string{"yes", "no", "no", "yes", "no"})
	sameFight(t, raid, []string{"no", "鬼兵"}, []string{"no", "no", "yes", "yes", "yes"})
	sameFight(t, raid, []string{"全員"}, slices.Repeat([]string{"yes"}, 5))

	attack := []string{"なし", "engage ガロウ", "attack ガロウ"}
	sameFight(t, raid, append(attack, "鬼兵1 鬼兵3"), append(attack, "yes", "no", "yes"))
	sameFight(t, raid, append(attack, ""), append(attack, "yes", "yes", "yes"))
}

func TestAGatheredQuestionLeavesOutPinnedAndAutomaticUnits(t *testing.T) {
	s := begin(t, raid, "set 鬼将ガロウ.answers.delay yes", "auto 鬼兵1")
	if got := s.gatheredNames(); !slices.Equal(got, []string{"白銀のユキ", "鬼兵 2", "鬼兵 3"}) {
		t.Errorf("the question is about %v", got)
	}
	refuses(t, s, "ユキ ガロウ", "「ガロウ」は選べません")
	refuses(t, s, "ユキ だれか", "「だれか」は選べません")
	enter(t, s, "なし")
	if valueOf(t, s, "鬼将ガロウ.delayed") != true {
		t.Error("the pin was not used")
	}
	enter(t, s, "undo")
	if len(s.gatheredNames()) != 3 {
		t.Error("one undo did not bring the whole question back")
	}
}

func TestAPartOfANameIsEnough(t *testing.T) {
	sameFight(t, raid,
		[]string{"変更 ガロウ.HP -= 5", "set ユキ hp 20", "修正 ガロウ -1", "接敵 ガロ", "攻撃 ユキ ガロウ 薙刀"},
		[]string{"変更 鬼将ガロウ.HP -= 5", "set 白銀のユキ hp 20", "修正 鬼将ガロウ -1", "接敵 鬼将ガロウ", "攻撃 鬼将ガロウ 大薙刀"})
	sameFight(t, raid, []string{"engage", "ガロウ"}, []string{"engage 鬼将ガロウ"})

	s := begin(t, raid, "なし")
	refuses(t, s, "engage 鬼", "鬼将ガロウ、鬼兵 1")
	refuses(t, s, "set 鬼.hp 1", "鬼将ガロウ、鬼兵")
	for line, want := range map[string][]string{"攻撃 ガロ": {"鬼将ガロウ "}, "攻撃 ガロウ 薙": {"大薙刀 "}, "攻撃 兵": {"鬼兵_1 ", "鬼兵_2 ", "鬼兵_3 "}} {
		if _, got, _ := s.Complete(line, len([]rune(line))); !slices.Equal(got, want) {
			t.Errorf("%s completes to %q, want %q", line, got, want)
		}
	}
}

func TestOneLineAnswersADefenseAndARetreat(t *testing.T) {
	attack := []string{"mod Aster +1", "attack Bram"}
	for _, line := range []string{"よけ 後退", "後退　よけ", "dodge retreat", "dodge yes"} {
		sameFight(t, "hahen/duel", append(attack, line), append(attack, "dodge", "yes"))
	}
	sameFight(t, "hahen/duel", append(attack, "よけ いいえ"), append(attack, "dodge", "no"))

	s := begin(t, "hahen/duel", append([]string{"set Bram.posture kneeling"}, attack...)...)
	refuses(t, s, "よけ 後退", "「後退」は選べません")
	refuses(t, s, "よけ 交替", "「交替」は")
}

func TestAnArtIsUsedAtItsOwnTiming(t *testing.T) {
	sameFight(t, raid, []string{"戦技 気合"}, []string{"prepare 気合溜め"})
	sameFight(t, raid, []string{"なし", "none", "none", "戦技 見切り"}, []string{"なし", "none", "none", "yes"})
	s := begin(t, raid, "戦技 気合溜め")
	if s.State().Wait().Question.ID != "major" || valueOf(t, s, "白銀のユキ.hp") != 28 {
		t.Error("the art should cost 2 HP, and leave the major action")
	}
	refuses(t, s, "戦技 見切り", "オートタイミング")
}

func TestARefusalSaysWhoseTurnItIs(t *testing.T) {
	s := begin(t, raid, "なし")
	refuses(t, s, "攻撃 ガロウ ユキ", "白銀のユキの手番")
	refuses(t, s, "攻撃 ユキ 金棒", "白銀のユキの手番")
	enter(t, s, "next")
	refuses(t, s, "戦技 気合溜め", "鬼将ガロウの手番")

	s = begin(t, "hahen/duel", "attack Bram")
	refuses(t, s, "attack Aster", "Asterの手番")
}

func TestTabCompletesAPalette(t *testing.T) {
	s := begin(t, raid, "//修正=1")
	for line, want := range map[string]string{
		"{白": "{白兵}b6>=5 命中", "命中": "{白兵}b6>=5 命中", ":H": ":HP-", ":L": ":LP", "2d6+{修": "2d6+{修正}", "1d6+{ガロウ.射": "1d6+{ガロウ.射撃}",
	} {
		if head, got, _ := s.Complete(line, len([]rune(line))); len(got) != 1 || head+got[0] != want {
			t.Errorf("%s completes to %s%q, want %s", line, head, got, want)
		}
	}
}

func TestAGatheredQuestionComesBackFromASave(t *testing.T) {
	path := filepath.Join(t.TempDir(), "paused.json")
	paused := begin(t, raid, "yes", "save "+path, "鬼兵2")
	opened := begin(t, path)
	if got := opened.gatheredNames(); len(got) != 4 || got[0] != "鬼将ガロウ" {
		t.Errorf("the question is about %v, want the four that have not answered", got)
	}
	enter(t, opened, "鬼兵2")
	if opened.State().Fight().Key() != paused.State().Fight().Key() || valueOf(t, opened, "白銀のユキ.delayed") != true {
		t.Error("the save went on differently")
	}
}
