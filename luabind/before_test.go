package luabind

import (
	"strings"
	"testing"

	"sunaba/core/dice"
	"sunaba/core/fight"
)

// In each round that these play, both units hit for 1 of their 9 life.

func TestBeforeRunsAheadOfTheBodyInLoadOrderAndMayChangeTheSubject(t *testing.T) {
	house(
		`rule.replace("damage", function(act) return act.extra end)`,
		`rule.before("damage", function(act) act.extra = 2 end)`,
		`rule.before("damage", function(act) act.extra = act.extra + 1 return 99 end)`,
	).expect(t, values{"A.life": 6, "B.life": 6})
}

func TestBeforeCanRedirectAnAction(t *testing.T) {
	house(`rule.before("action.swing", function(act) act.target = fight.units()[2] end)`).expect(t, values{"A.life": 9, "B.life": 7})
}

func TestAnEffectsBeforeRunsOnlyForItsCarrier(t *testing.T) {
	setup{
		houses:   []string{`tool("maul", { before = { damage = function(act, maul) maul.notches = act.target.life end } })`},
		settings: []string{"B.tools.1=maul"},
	}.expect(t, values{"B.maul.notches": 9, "A.club.notches": 0})
}

func TestAnItemThatBeforePutsInTheSubjectBringsItsEffects(t *testing.T) {
	setup{
		houses: []string{`tool("hex", { replace = { damage = function() return 4 end } })
			rule.before("damage", function(act) act.curse = act.actor.charm end)`},
		settings: []string{"A.charm=hex"},
	}.expect(t, values{"B.life": 5, "A.life": 8})
}

func TestAKindOfItemMayHaveAKeyCalledBefore(t *testing.T) {
	setup{
		houses: []string{`item_kind("omen", { keys = { before = { default = 0 } } })
			sheet("omen", { of = "omen" })
			omen("crow", { before = 3, role = "actor", adjust = { damage = function(damage, _, crow) return damage + crow.before end } })`},
		settings: []string{"A.omen=crow"},
	}.expect(t, values{"B.life": 5})
}

func TestCausesAndASurveyAreKeptAtOnce(t *testing.T) {
	rules, f := house(`rule.adjust("bonus", function(bonus) return bonus:add("luck", 2) end)`).rules(t)
	survey := &Survey{Subjects: func(string) bool { return true }}
	rules.RecordCauses()
	rules.ReportTo(survey)
	if err := f.Play(fight.Auto{Roller: dice.NewGenerator(1)}, f.AfterTurn()); err != nil {
		t.Fatal(err)
	}
	var hooks []fight.Hook
	for _, event := range f.Events(0) {
		for _, cause := range event.Causes {
			if event.ID == "swing" {
				hooks = append(hooks, cause.Hooks...)
			}
		}
	}
	if len(hooks) != 1 || hooks[0].From != 0 || hooks[0].To != 2 {
		t.Errorf("the hooks are %v, want one that takes the bonus from 0 to 2", hooks)
	}
	if subject := survey.Subject("bonus"); subject == nil || subject.Before != 1 || subject.After != 1 {
		t.Errorf("the survey has %+v, want one call of bonus", subject)
	}
}

func TestTheCausesOfAnEventNameTheHooksThatCameBefore(t *testing.T) {
	rules, f := house(`rule.before("bonus", function() end) rule.replace("bonus", function() return modifiers("base", 1) end)`).rules(t)
	rules.RecordCauses()
	if err := f.Play(fight.Auto{Roller: dice.NewGenerator(1)}, f.AfterTurn()); err != nil {
		t.Fatal(err)
	}
	verbs := ""
	for _, event := range f.Events(0) {
		for _, cause := range event.Causes {
			for _, hook := range cause.Hooks {
				verbs += hook.Verb + " "
			}
		}
	}
	if !strings.HasPrefix(verbs, "before replace ") {
		t.Errorf("the hooks are %q", verbs)
	}
}
