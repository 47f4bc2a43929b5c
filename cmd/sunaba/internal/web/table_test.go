package web

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"sunaba/cmd/sunaba/internal/workshop/scaffold"
	"sunaba/core/ruleset"
)

func TestClickingEachDefaultPlaysTheFightThatTacticsDo(t *testing.T) {
	for _, name := range []string{"cadaver/boss", "hahen/brawl"} {
		t.Run(name, func(t *testing.T) {
			e := open(t, name)
			e.enter("finish")
			want := e.seen
			for e.enter("undo"); !e.seen.IsOver; {
				e.answerAsUsual()
			}
			if got := fmt.Sprint(e.seen.Units, e.seen.Round, e.seen.Outcome); got != fmt.Sprint(want.Units, want.Round, want.Outcome) || want.Outcome == "" {
				t.Errorf("got %s\nwant %v", got, want.Units)
			}
		})
	}
}

func TestOfManyClicksOnOneQuestionOnlyOneIsApplied(t *testing.T) {
	e := open(t, "hahen/duel")
	var applied atomic.Int32
	var clicks sync.WaitGroup
	for range 8 {
		clicks.Go(func() {
			if failed := e.try("answer", request{"Revision": e.seen.Revision, "Choice": 0}, nil); failed == nil {
				applied.Add(1)
			} else {
				wantIn(t, failed.Message, "has moved on")
			}
		})
	}
	clicks.Wait()
	if e.look(); applied.Load() != 1 || e.seen.Question.Chooser != "Bram" {
		t.Errorf("%d clicks were applied, and the question is %q", applied.Load(), e.seen.Question.Text)
	}
	// The same question comes back, but a click from before is still stale.
	stale := e.seen.Revision
	if e.enter("undo", "redo"); e.try("answer", request{"Revision": stale, "Choice": 0}, nil) == nil {
		t.Error("a click from before an undo was applied")
	}
}

func TestAnActionOnAUnitTakesItsDefaultsUpToTheFirstDice(t *testing.T) {
	e := open(t, "hahen/duel")
	details := call[unitDetails](e, "unit", request{"Name": "Bram"})
	if at := slices.IndexFunc(details.OnUnit, func(o offerView) bool { return o.Action == "aim" }); details.Mover != "Aster" || details.OnUnit[at].Refusal == "" {
		t.Errorf("Aster may aim a saber: %+v", details.OnUnit)
	}
	e.enter("dice real")
	e.click("act", request{"Unit": "Bram", "Action": "attack", "AsUsual": true})
	wantIn(t, e.seen.Roll, "3d6", "Aster")
	// Aster's skill is 15, so a 9 hits.
	e.enter("3 3 3")
	wantIn(t, e.seen.Question.Text, "How does Bram defend")
	at := slices.IndexFunc(e.seen.Log, func(l line) bool { return l.HasWhy })
	why := call[[]map[string]any](e, "why", request{"Revision": e.seen.Revision, "Line": e.seen.FirstLine + at})
	wantIn(t, fmt.Sprint(why), "[3 3 3] 9: success", "15", "rulesets/hahen/")
}

func TestAnAttackOnAUnitTakesTheStepThatItNeeds(t *testing.T) {
	e := open(t, "hahen/duel")
	// Aster's saber reaches 1 m, and a step is 1 m.
	e.enter("set Aster.position 0", "set Bram.position 2")
	attack := call[unitDetails](e, "unit", request{"Name": "Bram"}).OnUnit[0]
	if attack.Label != "attack (forward)" || attack.Refusal != "" {
		t.Errorf("got %+v", attack)
	}
	e.click("act", request{"Unit": "Bram", "Action": "attack", "AsUsual": true})
	wantIn(t, logOf(e.seen.Log), "Aster steps forward, to 1 m", "Aster rolls to hit")
}

func TestACommandThatNeedsAnAnswerChangesNothingUntilItHasOne(t *testing.T) {
	e := open(t, "cadaver/duel")
	write(t, "friday.json", "someone's work")
	if ask := e.refusal("save friday").Ask; ask == nil || !ask.IsYesOrNo || contents(t, "friday.json") != "someone's work" {
		t.Errorf("got %+v", ask)
	}
	e.click("enter", request{"Line": "save friday", "Answers": []string{"yes"}})
	wantIn(t, contents(t, "friday.json"), "sunaba save")

	e.enter("dice real")
	wantIn(t, e.refusal("2d6+1").Ask.Text, "Roll 2d6")
	wantIn(t, e.refusal("2d6+1", "9 9").Ask.Text, "9", "Roll 2d6")
	e.click("enter", request{"Line": "2d6+1", "Answers": []string{"9 9", "6 5"}})
	if log := logOf(e.seen.Log); strings.Count(log, "2D6+1") != 1 || !strings.HasSuffix(log, " 12\n") {
		t.Errorf("the log is:\n%s", log)
	}
	if blocks := e.click("enter", request{"Line": "lua for i = 1, 2 do", "Answers": []string{"print(i * 7) end"}}).Blocks; blocks[0].Text != "7\n14\n" {
		t.Errorf("got %+v", blocks)
	}
}

func TestEveryCommandsReplyCanBeShown(t *testing.T) {
	e := open(t, "hahen/duel")
	for line, want := range map[string]string{
		"help": "undo", "help attack": "Example", "help actions": "feint", "show Bram": "broadsword", "option": "repeated_parries", "house": "bleeding",
		"log": "Second 1", "rules stun": "stun.defense", "//x=2": "{x} = 2", "auto": "no one", "resume list": "autosaves", "export ccfolia Bram": `"kind":"character"`,
	} {
		wantIn(t, fmt.Sprintf("%+v", e.enter(line).Blocks), want)
	}
}

func TestARunawayRuleGivesItsErrorAndTheTableGoesOn(t *testing.T) {
	e := open(t, "cadaver/duel")
	write(t, "endless.lua", "rule.before(\"damage.apply\", function()\n  while true do end\nend)")
	e.enter("house endless.lua")
	wantIn(t, e.refusal("finish").Message, "endless.lua:2")
	wantIn(t, e.finished(e.enter("sim 50").Report).Fault, "endless.lua:2")
	if e.enter("house off endless.lua", "finish"); !e.seen.IsOver {
		t.Error("the fight is not over")
	}
}

func TestAThirdGameAndAHouseRulesActionAppearByThemselves(t *testing.T) {
	config := inNewFolder(t, "en", "")
	_, err := scaffold.Maker{Library: config.Library, Lang: "en"}.Ruleset(ruleset.OnDisk("mine"), nil)
	check(t, err)
	e := serve(t, config)
	games := call[startView](e, "start", none{}).Games
	e.click("run", request{"Command": "load", "Words": []string{games[len(games)-1].Encounters[0].Name}})
	for !e.seen.IsOver {
		e.answerAsUsual()
	}
	if e.seen.Game != "mine" || e.seen.Units[0].Bars == nil {
		t.Errorf("got %+v", e.seen.scene)
	}
	if files := call[rulesView](e, "rules", none{}).GameFiles; !slices.Contains(files, "mine"+string(os.PathSeparator)+"attack.lua") {
		t.Errorf("the game's files are %v", files)
	}

	e.enter("load cadaver/duel", "house charge", "none")
	if !slices.ContainsFunc(e.seen.Question.Choices, func(c choiceView) bool { return c.Label == "charge" && c.Doc != "" }) {
		t.Errorf("the choices are %+v", e.seen.Question.Choices)
	}
}

// hiddenFoes have numbers that no roll and no visible sheet could give.
var hiddenFoes = map[string][]string{
	"cadaver/duel": {"set Bram.sheet.hp 9173", "set Bram.sheet.lp 8641", "set Bram.sheet.attack.body 739", "set Bram.sheet.defense.body 617", "set Aster.sheet.hp 99", "set Aster.hp 99"},
	"hahen/duel":   {"set Bram.sheet.hp 917", "set Bram.sheet.dr 617", "set Bram.weapons.1.damage 1d+739", "set Bram.sheet.fp 864"},
}

func TestThePlayersAreNeverSentSecretRollsOrHiddenNumbers(t *testing.T) {
	leak := regexp.MustCompile(`917|864|739|617|5309|D100`)
	for name, settings := range hiddenFoes {
		for _, lang := range []string{"en", "ja"} {
			t.Run(name+"/"+lang, func(t *testing.T) {
				e := serve(t, inNewFolder(t, lang, name))
				e.enter(settings...)
				e.enter("hide blue", "s1d100+5309", "1d6+{Bram.max HP}", "mod Bram +617 tonic", "mod Bram 0", "condition Bram curse 739", "speaker Bram", ":HP+(0*1d739)", "speaker off", "1d4+4242")
				for range 60 {
					shown, sent := e.playersSee()
					if found := leak.FindString(sent); found != "" {
						t.Fatalf("%s is in:\n%s", found, logOf(shown.Log))
					}
					for _, l := range shown.Log {
						if strings.Contains(l.Text, "Bram") && strings.ContainsAny(l.Text, "0123456789") {
							t.Fatalf("the players see: %s", l.Text)
						}
					}
					if e.seen.IsOver {
						break
					}
					e.answerAsUsual()
				}
				shown, _ := e.playersSee()
				wantIn(t, logOf(e.seen.Log), "739", "5309")
				wantIn(t, logOf(shown.Log), "1D4+4242", "Aster", "[")
				for _, unit := range shown.Units {
					if (unit.Bars == nil) != (unit.Name == "Bram") {
						t.Errorf("%s has the bars %v", unit.Name, unit.Bars)
					}
				}

				// The side stays hidden in the next fight, where nothing is left of the last.
				e.enter("load cadaver/boss")
				if _, sent := e.playersSee(); leak.MatchString(sent) || strings.Contains(sent, `"Max":70`) || !strings.Contains(sent, "Husk 2") {
					t.Errorf("the players are sent %s", sent)
				}
				e.enter("reveal Ash King")
				_, sent := e.playersSee()
				wantIn(t, sent, `"Max":70`)
			})
		}
	}
}

func TestAHiddenUnitsPaletteIsMaskedAndUndoRevealsNoOne(t *testing.T) {
	e := open(t, "cadaver/duel")
	e.enter(`{"kind":"character","data":{"name":"Ogre","commands":"7b739>=5 Bite"}} side=blue kind=minion melee=1 shooting=1 reflex=1 hp=617`)
	e.enter("note one", "note two", "hide blue", "undo", "palette Ogre 1")
	shown, sent := e.playersSee()
	wantIn(t, logOf(shown.Log), "Bite", "one")
	if strings.Contains(sent, "739") || strings.Contains(sent, "617") || strings.Contains(sent, "Note: two") {
		t.Errorf("the players are sent %s", sent)
	}
}

func TestInAHiddenFoesActionThePlayersSeeTheirTotalsButNoFaces(t *testing.T) {
	e := open(t, "hahen/duel")
	e.enter("hide blue", "do_nothing", "dice real", "attack Aster", "2 3 4", "dodge")
	for e.seen.Roll == "" {
		e.answerAsUsual()
	}
	e.enter("6 5 4", "")
	shown, _ := e.playersSee()
	if log := logOf(shown.Log); !strings.Contains(log, "Aster defends [?] 15") || regexp.MustCompile(`\[\d`).MatchString(log) {
		t.Errorf("the players see:\n%s", log)
	}
}

func TestWhoIsHiddenIsSaved(t *testing.T) {
	e := open(t, "cadaver/boss")
	e.enter("hide Husk", "save friday", "reveal all", "load friday")
	for _, unit := range e.seen.Units {
		if unit.Hidden != strings.HasPrefix(unit.Name, "Husk") {
			t.Errorf("%s: hidden is %v", unit.Name, unit.Hidden)
		}
	}
}

// fightsOfTen holds encounters, and the lines that bring each up to ten units.
var fightsOfTen = map[string][]string{
	"cadaver/three_on_three": {"add Mech like Aster count=2", "add Foe like Bram count=2"},
	"hahen/ambush":           {"add Guard like Isolde count=3", "add Thug like Brute count=2"},
}

// BenchmarkClick times a click from its request to its reply, autosave included, over whole fights of ten.
func BenchmarkClick(b *testing.B) {
	for name, additions := range fightsOfTen {
		b.Run(name, func(b *testing.B) {
			e := open(b, name)
			e.enter(append(additions, "save start")...)
			var times []float64
			for b.Loop() {
				if e.seen.IsOver {
					b.StopTimer()
					e.enter("load start")
					b.StartTimer()
				}
				began := b.Elapsed()
				e.answerAsUsual()
				times = append(times, (b.Elapsed()-began).Seconds()*1000)
			}
			reportTimes(b, times)
		})
	}
}
