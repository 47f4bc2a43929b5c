package study

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/policy"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/rulesets"
)

const aster, bram fight.UnitID = 1, 2

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// firstRound is the sample duel, in which Aster has 30 HP and moves first, and Bram has 36 HP.
func firstRound() Scene {
	e := sure(ruleset.NewLibrary(rulesets.FS).ReadEncounter("cadaver/duel", ruleset.OnDisk("."), ruleset.Overrides{}))
	return sure(sure(Load(e)).Vary(sure(ParseVariant("max_rounds=1", problem.Place{}, ruleset.OnDisk)).Changes...))
}

// given lists the answers that Aster gives to a question, when it follows some findings of one rule each.
func given(s Scene, question string, rules ...policy.Rule) (answers []fight.Value) {
	a := sure(s.unadapted("red", 1))
	for _, rule := range rules {
		rule.Question = question
		a.Findings = append(a.Findings, odds.Finding{Rules: []policy.Rule{rule}})
	}
	for _, d := range sure(odds.Sample(sure(s.following(a)).Start, odds.Config{Trials: 30, Workers: 1})).Decisions {
		for _, answer := range d.Answers {
			if d.Unit == "Aster" && d.Question == question {
				answers = append(answers, answer.Value)
			}
		}
	}
	return answers
}

func TestEachKindOfConditionMeansInLuaWhatItSays(t *testing.T) {
	field := func(subject policy.Subject, unit fight.UnitID, name string, test policy.Test, value fight.Value) policy.Condition {
		return policy.Condition{Subject: subject, Field: fight.Ref{Unit: unit, Field: name}, Test: test, Value: value}
	}
	about := func(name string, test policy.Test, value fight.Value) policy.Condition {
		return policy.Condition{Subject: policy.About, About: name, Test: test, Value: value}
	}
	s := firstRound()
	// Aster never gives these answers by tactics: no major action, and one reflex die.
	unusual := map[string]fight.Value{"major": "none", "reflex_dice": 1}
	for _, c := range []struct {
		question string
		when     policy.Condition
		holds    bool
	}{
		{"major", policy.Condition{Subject: policy.UsualAnswer, Value: "attack"}, true},
		{"major", policy.Condition{Subject: policy.UsualAnswer, Test: policy.IsNot, Value: "attack"}, false},
		{"major", field(policy.OwnField, bram, "hp", policy.AtMost, 30), true},
		{"major", field(policy.OwnField, bram, "hp", policy.Above, 30), false},
		{"major", field(policy.Field, bram, "hp", policy.Above, 35), true},
		{"major", field(policy.Field, bram, "overdrive", policy.Is, true), false},
		{"reflex_dice", about("opponent", policy.Is, bram), true},
		{"reflex_dice", about("opponent", policy.IsNot, bram), false},
		{"reflex_dice", about("opponent", policy.Is, aster), false},
		{"reflex_dice", about("score", policy.Above, -1), true},
		{"reflex_dice", about("end", policy.AtMost, 5), false},
		{"reflex_dice", about("end", policy.Is, nil), true},
		{"reflex_dice", about("end", policy.Is, "a \"word\"\n"), false},
	} {
		rule := policy.Rule{When: []policy.Condition{c.when}, Answer: unusual[c.question]}
		if got := given(s, c.question, rule); slices.Contains(got, rule.Answer) != c.holds {
			t.Errorf("%+v: Aster answers %v", c.when, got)
		}
	}
}

func TestALaterFindingIsFollowedFirstIfItsAnswerIsOnOffer(t *testing.T) {
	s := firstRound()
	for want, answers := range map[string][]fight.Value{
		"[withdraw]": {"none", "withdraw"},
		"[none]":     {"none", "perform"},
		"[attack]":   {"none", policy.Usual},
	} {
		if got := given(s, "major", policy.Rule{Answer: answers[0]}, policy.Rule{Answer: answers[1]}); fmt.Sprint(got) != want {
			t.Errorf("%v: Aster answers %v, want %s", answers, got, want)
		}
	}
}

func TestACommentStaysAComment(t *testing.T) {
	source := sure(sure(firstRound().unadapted("red", 1)).Lua(foundFile, Comments{Heading: []string{"a name\nerror()\rerror()"}}))
	if want := "-- a name error() error()\n"; !strings.HasPrefix(source, want) {
		t.Errorf("got %q, want it to begin %q", source, want)
	}
}
