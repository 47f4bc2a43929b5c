package web

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func (e *evening) measure(name, encounter string, words ...string) int {
	e.Helper()
	return call[outcome](e, "measure", request{"Name": name, "Encounter": encounter, "Words": words}).Report
}

func TestAReportSharpensBesideTheTableAndGivesWhatItHasWhenStopped(t *testing.T) {
	for name, words := range map[string][]string{
		"sim":     nil,
		"compare": {"--with", "Bram.hp=10"},
		"sweep":   {"--vary", "Bram.hp=10..30:10"},
		"tune":    {"--vary", "Bram.hp=10..90", "--goal", "red=50%"},
	} {
		t.Run(name, func(t *testing.T) {
			e := open(t, "cadaver/duel")
			id := e.measure(name, "cadaver/duel", append(words, "-n", "1e9")...)
			early, _ := await(e, e.Address(), "report/", func(r reportView) bool { return r.Sketch != nil })
			e.enter("finish")
			await(e, e.Address(), "report/", func(r reportView) bool { return r.IsRunning && r.Progress.Played > early.Progress.Played })
			call[none](e, "report/stop", request{"ID": id})
			if last := e.finished(id); !last.IsStopped || last.Page == nil && last.Sketch == nil || last.Fault != "" {
				t.Errorf("got %+v", last)
			}
		})
	}
}

func TestAClickOnAnOutcomeTellsAFightThatEndedSo(t *testing.T) {
	e := open(t, "cadaver/duel")
	e.enter("round")
	for _, id := range []int{
		e.measure("sim", "cadaver/duel", "-n", "200"), e.measure("sim", "", "-n", "200"), e.measure("compare", "", "--with", "Bram.hp=20", "-n", "200"),
		e.measure("sim", "cadaver/duel", "-n", "200", "--best", "blue", "--effort", "0.1"),
	} {
		result := e.finished(id)
		chart := result.Page.Sections[0].Chart
		for _, mark := range slices.Concat(chart.Bars, chart.Differences) {
			story := e.finished(call[int](e, "report/replay", request{"ID": id, "Example": mark.Example})).Story
			if side, _, _ := strings.Cut(mark.Label, " "); !strings.Contains(logOf(story), "Victory for "+side+"!") {
				t.Errorf("%s, %s: the story is:\n%s", result.Page.Command, mark.Label, logOf(story))
			}
		}
	}

	// With 1 HP, Bram's first wound is from 1.
	id := e.measure("sweep", "cadaver/duel", "--vary", "Bram.hp=1,50", "-n", "50")
	for _, path := range e.finished(id).Page.Sections[0].Chart.Drawing.Paths {
		if strings.HasPrefix(path.Tip, "1, red") {
			wantIn(t, logOf(e.finished(call[int](e, "report/replay", request{"ID": id, "Example": path.Example})).Story), "Bram: HP 1 → 0", "Victory for red!")
			return
		}
	}
	t.Error("the sweep has no such point")
}

func TestAHintPutsAChanceOnEachAnswerUntilTheTableMovesOn(t *testing.T) {
	e := open(t, "hahen/duel")
	hint := e.finished(e.measure("hint", "", "-n", "20"))
	for at, choice := range e.seen.Question.Choices {
		if !strings.HasSuffix(hint.Chances[at].Chance, "%") || !strings.HasPrefix(strings.ReplaceAll(hint.Chances[at].Move, "_", " "), choice.Label) {
			t.Errorf("%s has %+v", choice.Label, hint.Chances[at])
		}
	}
	// With 20 fights, Wilson's interval reaches from 16.1 to about 22 points to one side.
	if margin, _ := strconv.ParseFloat(strings.TrimPrefix(hint.Chances[0].Margin, "±"), 64); margin < 16 || margin > 23 {
		t.Errorf("the margin is %q", hint.Chances[0].Margin)
	}
	if e.answerAsUsual(); e.try("report/stop", request{"ID": hint.ID}, nil) == nil {
		t.Error("the hint is still open")
	}
}

func TestARollsOddsFollowTheTablesRules(t *testing.T) {
	e := open(t, "cadaver/duel")
	for _, c := range [][3]string{{"", "2d6>=8", "5/12"}, {"", "check 3", "Mean 1,"}, {"house exploding-sixes", "check 3", "Mean 1.2,"}} {
		if c[0] != "" {
			e.enter(c[0])
		}
		// A die succeeds on 5 or 6, which is 1/3. If a 6 earns another, that is 1/3 over 5/6.
		result := e.finished(call[outcome](e, "measure", request{"Name": "odds", "Roll": c[1]}).Report)
		wantIn(t, strings.Join(result.Page.Verdicts, " "), c[2])
	}
}

func TestAnEvenRollIsDrawnEvenly(t *testing.T) {
	e := open(t, "")
	rows := e.finished(call[outcome](e, "measure", request{"Name": "odds", "Roll": "1d100"}).Report).Page.Sections[0].Rows
	if slices.ContainsFunc(rows, func(row []string) bool { return row[1] != rows[0][1] }) || !strings.HasPrefix(rows[0][0], "1…") {
		t.Errorf("got %v", rows)
	}
}

func TestARollsCommandNamesTheTablesRules(t *testing.T) {
	e := open(t, "cadaver/duel")
	e.enter("house exploding-sixes", "option critical table")
	result := e.finished(call[outcome](e, "measure", request{"Name": "odds", "Roll": "5 vs 4"}).Report)
	wantIn(t, result.Page.Command, `sunaba odds "5 vs 4" -r cadaver --house exploding-sixes --set critical=table`)
	e.enter("lang ja")
	wantIn(t, e.finished(e.measure("sim", "cadaver/duel", "-n", "10")).Page.Command, "--house 振り足し --set クリティカル=痛打表")
}

func TestOddsFromTheStartHaveTheTablesRulesAndWarnOfItsOtherUnits(t *testing.T) {
	e := open(t, "")
	const units = `
[[unit]]
name = "Husk"
side = "red"
kind = "minion"
melee = 1
shooting = 1
reflex = 1
hp = 5
weapons = [{ name = "claw", kind = "melee", attribute = "body", damage = 3 }]
[[unit]]
name = "Shade"
side = "blue"
kind = "minion"
melee = 2
shooting = 1
reflex = 1
hp = 5
weapons = [{ name = "claw", kind = "melee", attribute = "body", damage = 3 }]`
	write(t, "friday.toml", "ruleset = 'cadaver'\nhouse = ['charge']\noptions = { critical = 'table' }"+units)
	e.enter("load friday.toml", "option max_rounds 2")
	write(t, "friday.toml", "ruleset = 'cadaver'\noptions = { counter_critical = false }"+units)
	e.enter("set Shade.sheet.hp 9")
	result := e.finished(e.measure("sim", "friday.toml", "-n", "10"))
	wantIn(t, result.Page.Command, "--house charge", "--set critical=table", "--set counter_critical=true", "--set max_rounds=2")
	wantIn(t, result.Notes[0].Text, "differs in: Shade")
}

func TestAnEncounterThatWasOnlyPlayedAndSavedIsLikeItsFile(t *testing.T) {
	e := open(t, "")
	for _, name := range e.config.Library.Encounters() {
		e.enter("load "+name, "next", "save friday overwrite", "load friday")
		if result := e.finished(e.measure("sim", name, "-n", "1")); result.Notes != nil || strings.Contains(result.Page.Command, "--set") {
			t.Errorf("%s: %v", result.Page.Command, result.Notes)
		}
	}
}

func TestAnEditToAModuleIsMeasuredAndAVerdictUnderOtherRulesIsDropped(t *testing.T) {
	e := open(t, "cadaver/duel")
	write(t, "whom.lua", `return "red"`)
	write(t, "favor.lua", `local whom = require("whom")`+"\n"+strings.Replace(favorsRed, `"red"`, "whom", 1))
	call[none](e, "lua/follow", request{"File": "favor.lua"})
	e.measured("more likely")
	write(t, "whom.lua", `return "blue"`)
	wantIn(t, strings.Join(e.measured("less likely").Before, ""), "more likely")
	e.enter("option critical table")
	call[none](e, "lua/follow", request{"File": "favor.lua"})
	if before := e.measured("less likely").Before; before != nil {
		t.Errorf("the verdict before is %v", before)
	}
}

const favorsRed = `rule.adjust("damage.total", function(total, hit)
  if hit.attacker.side == "red" then return total:add("favor", 90) end
  return total
end)
`

func (e *evening) measured(verdict string) reportView {
	e.Helper()
	view, _ := await(e, e.Address(), "report/", func(r reportView) bool {
		return r.Slot == watching && !r.IsRunning && (r.Page != nil && strings.Contains(r.Page.Verdicts[0], verdict) || strings.Contains(r.Fault, verdict))
	})
	return view
}

func TestAnEditInAnyEditorIsReloadedAndMeasured(t *testing.T) {
	e := open(t, "cadaver/duel")
	write(t, "favor.lua", "")
	e.enter("house favor.lua")

	write(t, "favor.lua", favorsRed)
	if got := e.measured(`"red wins" is`); !strings.Contains(got.Page.Verdicts[0], "more likely") || strings.Contains(got.Page.Command, "--house") {
		t.Errorf("got %+v", got.Page)
	}
	e.look()
	wantIn(t, logOf(e.seen.Log), "Reloaded. Changed: favor.lua")

	favorsBlue := strings.Replace(favorsRed, "red", "blue", 1)
	call[none](e, "lua/follow", request{"File": "favor.lua"})
	e.measured("more likely")
	call[none](e, "lua/save", request{"File": "favor.lua", "Base": favorsRed, "Text": favorsBlue})
	wantIn(t, strings.Join(e.measured("less likely").Before, ""), "more likely")

	write(t, "favor.lua", "\nrule.adjust(")
	e.measured("favor.lua:2")
	e.look()
	wantIn(t, e.seen.Notices[0].Text, "favor.lua:2", "The rules are as they were")
	e.enter("finish")
	wantIn(t, logOf(e.seen.Log), "favor +90")

	write(t, "favor.lua", favorsBlue)
	await(e, e.Address(), "table", func(view tableView) bool { return view.Notices == nil })
}

func TestAReloadThatWasUndoneIsNotMadeAgain(t *testing.T) {
	e := open(t, "cadaver/duel")
	write(t, "favor.lua", "")
	e.enter("house favor.lua")
	call[none](e, "lua/save", request{"File": "favor.lua", "Text": favorsRed})
	e.look()
	e.enter("undo")
	e.watcher.notice(t.Context())
	if e.look(); strings.Contains(logOf(e.seen.Log), "Reloaded") {
		t.Errorf("the log is:\n%s", logOf(e.seen.Log))
	}
}

func TestAFileThatChangedOnDiskIsNotReplacedUnasked(t *testing.T) {
	e := open(t, "cadaver/duel")
	write(t, "favor.lua", "-- theirs")
	save := request{"File": "favor.lua", "Base": "-- as it was", "Text": "-- mine"}
	if failed := e.try("lua/save", save, nil); failed == nil || failed.Ask == nil || contents(t, "favor.lua") != "-- theirs" {
		t.Fatalf("got %+v", failed)
	}
	save["Answers"] = []string{"yes"}
	if call[none](e, "lua/save", save); contents(t, "favor.lua") != "-- mine" {
		t.Error("the answer was not taken")
	}
}

func TestEndingTheServerStopsItsReports(t *testing.T) {
	e := open(t, "cadaver/duel")
	for range mostRunning {
		e.measure("sim", "", "-n", "1e9")
	}
	wantIn(t, e.refusal("sim").Message, "stop one")
	ended := make(chan struct{})
	go func() {
		e.stop()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(patience):
		t.Fatal("the server has not ended")
	}
}
