package luabind

import (
	"errors"
	"strings"
	"testing"

	"sunaba/core/conformance"
	"sunaba/core/problem"
)

// guesses asks a question at each turn, whose refusals consult the rule "fits".
const guesses = `question("guess", {})
rule.define("fits", "", function(guess) return guess.n > 0 end)
rule.after("turn", function(unit)
  ask("guess", unit, { max = 9, refusal = function(n) if not rule.call("fits", { n = n }) then return "no" end end })
end)
`

func TestConformanceWorksOutEachRefusalOnce(t *testing.T) {
	rules, start := house(guesses).rules(t)
	survey := &Survey{Subjects: func(rule string) bool { return rule == "fits" }}
	rules.ReportTo(survey)
	played, err := conformance.Check(start, 1)
	if err != nil {
		t.Fatal(err)
	}
	asked := 0
	for _, entry := range played.Journal().Entries {
		if entry.Answer != nil && entry.Answer.ID == "guess" {
			asked++
		}
	}
	// All ten candidates are vetted. The replay has no memos, and vets 0, 1 and the answer of each question.
	if calls := survey.Subject("fits").Before; asked < 2 || calls < 10 || calls > 10+3*asked {
		t.Errorf("%d questions made %d calls", asked, calls)
	}
}

func TestNoMemoHidesAReadFromASurvey(t *testing.T) {
	// Only tactics run these rules. "peek" is first called with the same entries as those that the hook later writes.
	const tactics = `question("guess", {})
rule.define("peek", "", function(s) return s.n end)
rule.define("carry", "", function(s) return rule.call("peek", s) end)
rule.define("tactics.guess", "", function() return rule.call("peek", { n = 1 }) + rule.call("carry", { n = 0 }) end)
rule.after("turn", function(unit) ask("guess", unit, { max = 9 }) end)`
	for hook, unread := range map[string]bool{"before": false, "after": true} {
		rules, start := house(tactics, `rule.`+hook+`("carry", function(s) s.n = 1 end)`).rules(t)
		survey := &Survey{Subjects: func(string) bool { return true }}
		rules.ReportTo(survey)
		if _, err := conformance.Check(start, 1); err != nil {
			t.Fatal(err)
		}
		if doubts := briefly(rules.Doubts(survey)); strings.Contains(doubts, "nothing read") != unread {
			t.Errorf("%s: the doubts are %q", hook, doubts)
		}
	}
}

func TestConformanceWordsTheReasonOfARememberedSearch(t *testing.T) {
	_, start := house(`rule.adjust("action.swing.target.refusal", function(reason, act)
  if act.target == act.actor then return "not {nobody}" end
  return reason
end)
rule.replace("action.swing.target.options", function() return fight.units() end)`).rules(t)
	if _, err := conformance.Check(start, 1); err == nil || !strings.Contains(err.Error(), "names {nobody}") {
		t.Errorf("got %v", err)
	}
}

func TestConformanceFindsAStepThatOnlyItsRepeatedCallsTakeOverTheLimit(t *testing.T) {
	_, start := house(`rule.define("slow", "", function() for _ = 1, 2000000 do end return 0 end)
question("guess", {})
rule.define("tactics.guess", "", function()
  for _ = 1, 6 do rule.call("slow") end
end)
rule.after("turn", function(unit) ask("guess", unit, { max = 9 }) end)`).rules(t)
	if _, err := conformance.Check(start, 1); !errors.Is(err, problem.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

func TestConformanceFindsAStepThatMeetsALimitOnlyWithoutPauses(t *testing.T) {
	for name, code := range map[string]string{
		"tactics for many questions": `question("guess", {})
rule.define("slow", "", function() for _ = 1, 2000000 do end return 0 end)
rule.define("tactics.guess", "", function() return rule.call("slow") end)
rule.after("turn", function(unit) for _ = 1, 6 do ask("guess", unit, { max = 9 }) end end)`,
		"endless rolls": `rule.after("turn", function() while true do roll.sum("again", "1d6") end end)`,
	} {
		_, start := house(code).rules(t)
		if _, err := conformance.Check(start, 1); !errors.Is(err, problem.ErrLimit) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
