package luabind

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

func (s setup) rules(t *testing.T) (*Rules, fight.Fight) {
	t.Helper()
	rules, f, err := s.load(t)
	if err != nil {
		t.Fatal(err)
	}
	return rules, f
}

func briefly(faults []*problem.Error) string {
	var lines []string
	for _, fault := range faults {
		lines = append(lines, fmt.Sprintf("%s:%d: %v", filepath.Base(fault.File), fault.Line, fault.Err))
	}
	return strings.Join(lines, "\n")
}

func neverRun(code string) string {
	return "rule.after(\"damage\", function(act) if false then\n" + code + "\nend end)"
}

func TestMisspellingsAreFoundWithoutRunning(t *testing.T) {
	for code, want := range map[string]string{
		neverRun(`emti("swing")`):                           `h1.lua:2: "emti" is not defined; did you mean "emit"?`,
		neverRun(`local total = 1 return totl`):             `h1.lua:2: "totl" is not defined; did you mean "total"?`,
		neverRun(`do local near = 1 end return near`):       `h1.lua:2: "near" is not defined`,
		neverRun(`print(1)`):                                `h1.lua:2: print is not available here`,
		neverRun(`return math.flor(1)`):                     `h1.lua:2: unknown function of math "flor"; did you mean "floor"?`,
		neverRun(`rule.call("bonsu")`):                      `h1.lua:2: unknown rule "bonsu"; did you mean "bonus"?`,
		neverRun(`queue("jugde", act)`):                     `h1.lua:2: unknown rule "jugde"`,
		neverRun(`return option.get("bonsu")`):              `h1.lua:2: unknown option "bonsu"`,
		neverRun(`emit("swng")`):                            `h1.lua:2: unknown event "swng"`,
		neverRun(`ask("taget", act.actor)`):                 `h1.lua:2: unknown question "taget"`,
		neverRun(`take_action("swng", act)`):                `h1.lua:2: unknown action "swng"`,
		neverRun(`return act.taget`):                        `h1.lua:2: nothing in the rules is called "taget"; did you mean "target"?`,
		neverRun(`act.target.lif = act.target.lif - 1`):     `h1.lua:2: nothing in the rules is called "lif"; did you mean "life"?`,
		neverRun(`act.target.poisoned = true`):              `h1.lua:2: nothing in the rules is called "poisoned"; to keep something new, declare field("poisoned"`,
		neverRun(`fight.swigns = fight.swigns + 1`):         `h1.lua:2: nothing in the rules is called "swigns"; did you mean "swings"?`,
		neverRun(`act.doubled = true`):                      `h1.lua:2: no rule reads "doubled"`,
		neverRun(`rule.call("damage", { tol = act.tool })`): `h1.lua:2: no rule reads "tol", so setting it does nothing; did you mean "tool"?`,
		neverRun(`modifiers("a", 1):ad("b", 1)`):            `h1.lua:2: nothing in the rules is called "ad"; did you mean "add"?`,
		"option.define('mode', { values = { 'table', 'bonus' }, default = 'table' }) " + neverRun(`return 'tabel' == option.get('mode')`): `h1.lua:2: mode is never "tabel"; did you mean "table"?`,
		"effect('e', {\nrole = 'traget' })": `h1.lua:2: no rule's subject has an entry "traget", so this role never matches; did you mean "target"?`,
	} {
		rules, _ := house(code).rules(t)
		if got := briefly(rules.Suspicions()); !strings.HasPrefix(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%s:\ngot  %s\nwant %s", code, got, want)
		}
	}
}

func TestSoundCodeIsNotSuspected(t *testing.T) {
	rules, _ := house(`
		local M = { steps = { small = 1 } }
		function M.unused() end
		function M:method() return self.steps.small end
		local function down(n) return n > 0 and down(n - 1) end
		helper = function(...) return arg[1], select("#", ...) end
		event("said", { en = "{words}" })
		field("名前", { max = 1 })
		rule.after("damage", function(act)
			act.marked, act.words = true, ("%d"):format(#fight.units())
			local seen = {}
			seen.first = act.actor.sheet.life
			for key, value in pairs(seen) do seen[key] = value end
			repeat local done = contest.under(1, 1).success until done
			act.target["名前"] = 1
			emit("said", act)
		end)`, `rule.after("judge", function(act) return act.marked, helper end)`).rules(t)
	if got := briefly(rules.Suspicions()); got != "" {
		t.Error(got)
	}
}

func TestAMissingValueIsExplained(t *testing.T) {
	for code, want := range map[string]string{
		"rule.after('damage', function(act)\nreturn act.taget.life end)":   `h1.lua:2: nothing in the rules is called "taget"; did you mean "target"?`,
		"rule.after('damage', function(act)\nreturn act.rival.life end)":   `the subject of "damage", which here holds action, actor, target, tool.`,
		"rule.adjust('damage', function(act)\nreturn act.target.life end)": `is given (result, subject). Here the result is 1, and the subject holds action,`,
		"rule.after('turn', function(unit)\nreturn unit + 1 end)":          `cannot calculate with a unit, an item or modifiers and number`,
	} {
		if _, err := house(code).round(t); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s:\ngot  %v\nwant %s", code, err, want)
		}
	}
}

func TestResultsAreHeldToTheirKind(t *testing.T) {
	call := `rule.after("turn", function() rule.call("r") end) `
	for code, want := range map[string]string{
		`rule.define("r", { returns = "integer" }, function() return 1.5 end)`:               "got 1.5 from this function; return a whole number, by rounding with math.floor",
		`rule.define("r", { returns = "integer" }, function() return 1/0 end)`:               "return a whole number",
		`rule.define("r", { returns = "integer" }, function() end)`:                          "got nil from this function; return a whole number, on every path",
		`rule.define("r", { returns = "integer" }, function() return modifiers("a", 1) end)`: "such as their .total",
		`rule.define("r", { returns = { "hit", "miss" } }, function() return "hti" end)`:     `got "hti" from this function; return one of "hit", "miss"`,
	} {
		if _, err := house(call + code).round(t); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s:\ngot  %v\nwant %s", code, err, want)
		}
	}
}

func TestFaultsAtLoadQuoteTheirOwnLine(t *testing.T) {
	for code, want := range map[string]string{
		"effect('e', { after = {\n\n['damge'] = type } })":                         "3 | ['damge']",
		"field('x', {\nmax = 1,\nrest = 'turn' })":                                 "3 | rest =",
		"\noption.default('bonsu', 1)":                                             "2 | option.default",
		"dice_table('1d6', {\n{ '1-3', 'same' },\n{ '3-6', 'same' } })":            "3 | { '3-6'",
		"dice_table('1d6', {\n{ '1-3', 'a' },\n{ 4-6, { en = 'b', ja = 'び' } } })": "3 | { 4-6",
	} {
		if _, err := house(code).start(t); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s:\ngot  %v\nwant %s", code, err, want)
		}
	}
}

func TestAnOverrideChangesOnlyWhatItGives(t *testing.T) {
	changed := house(`tool("club", { damage = "1d6+3" }, { overrides = true })
		event("swing", { ja = "{actor}の一振り" }, { overrides = true })`)
	changed.expect(t, values{"B.life": 9 - 4})
	rules, _ := changed.rules(t)
	if text := rules.Catalog().Events["swing"].Text; text["ja"] != "{actor}の一振り" || !strings.Contains(text["en"], "swings") {
		t.Errorf("the event reads %v", text)
	}
	for code, want := range map[string]string{
		`tool("club", {})`:                        "add a last argument of { overrides = true }",
		`tool("clob", {}, { overrides = true })`:  `unknown tool "clob"; did you mean "club"?`,
		`schedule { initiative = { "speed" } }`:   "or in a ruleset that extends it",
		`option.define("bonus", { default = 1 })`: "use option.default",
	} {
		if _, err := house(code).start(t); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s:\ngot  %v\nwant %s", code, err, want)
		}
	}
}

func TestASurveySeesWhatRanAndWhatItWasGiven(t *testing.T) {
	rules, f := house(`rule.replace("damage", dice_table("1d2", {
			{ 1, "light", function(act) act.light = true end },
			{ 2, "heavy" } }))
		rule.after("damage", function(act) local _ = act.light, act.rival end)
		tool("charm", { after = { bonus = type }, adjust = { speed = function(speed) return speed end } })`).rules(t)
	survey := &Survey{Subjects: func(string) bool { return true }}
	rules.ReportTo(survey)
	roller := &dice.Forced{}
	roller.Force("", 20, 1, 1)
	if err := f.Play(fight.Auto{Roller: roller}, f.AfterRound()); err != nil {
		t.Fatal(err)
	}
	var missed []string
	_, parts := survey.Parts()
	for _, part := range parts {
		if !rules.IsOwnFile(part.File) {
			missed = append(missed, fmt.Sprint(part.Line, " ", part.Verb, " ", part.Rule, " ", part.Row))
		}
	}
	if got, want := strings.Join(missed, "; "), "3 replace damage 2; 5 adjust speed "; got != want {
		t.Errorf("missed %q, want %q", got, want)
	}
	entries := survey.Subject("damage").Entries
	if got, want := fmt.Sprint(entries["tool"].Kinds, entries["action"].Words, entries["light"].Before, entries["light"].After), "[tool] [swing] 0 1"; got != want {
		t.Errorf("the subject is %s, want %s", got, want)
	}
	want := `h1.lua:5: tool charm cannot act on "speed", whose subject holds no such item; give it a role that names the entry with its owner, such as role = "unit"` +
		"\n" + `h1.lua:4: act.rival was nil every time that "damage" ran; its subject held action, actor, light, target, tool`
	if got := briefly(rules.Doubts(survey)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestSilentMistakesAreDoubted(t *testing.T) {
	for code, want := range map[string]string{
		`rule.after("damage", function(act) if act.target == "B" then end end)`:      `act.target was never text, so it cannot equal "B"; for a unit or an item, compare act.target.name`,
		`rule.after("damage", function(act) if act.action == "swign" then end end)`:  `nothing in the rules gives the word "swign"; did you mean "swing"?`,
		`rule.after("damage", function(act, dealt) return dealt + 1 end)`:            `what this function returns is dropped; to change the result of "damage", use rule.adjust`,
		`rule.after("damage", function(act) if act.target.name == "B" then end end)`: ``,
	} {
		rules, f := house(code).rules(t)
		survey := &Survey{Subjects: func(string) bool { return true }}
		rules.ReportTo(survey)
		if err := f.Play(fight.Auto{Roller: dice.NewGenerator(1)}, nil); err != nil {
			t.Fatal(err)
		}
		if got := strings.TrimPrefix(briefly(rules.Doubts(survey)), "h1.lua:1: "); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", code, got, want)
		}
	}
}

func TestCommonSlipsGetTheirOwnMend(t *testing.T) {
	refused := `rule.define("r", { returns = "reason" }, function() return "no" end) rule.after("turn", function(unit) unit.life = rule.call("r") and 1 or 2 end) `
	house(refused+`rule.adjust("r", function() return nil end) rule.replace("damage", function() return 0 end)`).expect(t, values{"A.life": 2})
	for code, want := range map[string]string{
		refused + `rule.adjust("r", function() end)`:                               "was given a reason to refuse, and returned nothing",
		`rule.after("turn", function() modifiers("a", "1d6") end)`:                 `roll them with roll.sum("label", "1d6")`,
		`rule.after("turn", function() modifiers("a", 1d6) end)`:                   `roll it with roll.sum("label", "1d6")`,
		`rule.after("turn", function(unit) unit.life -= 1 end)`:                    "write unit.life = unit.life - ...",
		"rule.after('turn', function(unit)\n  if unit then\n    return\nend)":      `h1.lua:2: this "if" is never closed`,
		`rule.after("turn", function() return fight.round end)`:                    "declare a field, and count in that",
		`question("shrug", { default = true }) rule.adjust("tactics.shrug", type)`: `give it some with rule.define("tactics.shrug"`,
	} {
		if _, err := house(code).round(t); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s:\ngot  %v\nwant %s", code, err, want)
		}
	}
}
