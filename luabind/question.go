package luabind

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/vm"
)

const (
	// pass is the answer that declines an offer of actions.
	pass       = "none"
	maxOptions = 1000
)

type question struct {
	id string
	fight.Type
	// offers marks a timing. Its answers are the names of actions, and also pass if it has no fallback.
	offers, wholeTurn bool
	// includes names the timings whose actions it offers too.
	includes []string
	fallback fight.Value
	min      int
	// takesSkills adds the names of the units' skills to the words of an enum.
	takesSkills bool
	// gathering is nil unless a run of the question is put to a person as one.
	gathering *Gathering
}

// Gathering says how a yes-or-no question that a step asks for several units in a row is put as one.
type Gathering struct {
	// Text is the template of the one question.
	Text fight.Text
	// About is the key of the question's circumstances that holds the unit. If it is "", the unit is the one that is asked.
	About string
}

// Gathering returns that of a question, or nil.
func (r *Rules) Gathering(id string) *Gathering {
	if q := r.questions.entries[id]; q != nil {
		return q.gathering
	}
	return nil
}

// declareQuestion is question(id, { kind, values, skills, of, includes, whole_turn, min, default, gather, en, ja }).
func (r *Rules) declareQuestion(L *lua.LState) int {
	d := r.declare(L, "question", "kind", "values", "skills", "of", "includes", "whole_turn", "min", "default", "gather", "en", "ja")
	q := &question{id: d.name, Type: fight.Type{Values: d.words("values"), Of: d.text("of")}}
	q.Kind = fight.Kind(d.kind("integer", "boolean", "enum", "unit", "item", "action"))
	q.fallback, _ = vm.Scalar(d.typed("default", lua.LTNumber, lua.LTBool, lua.LTString))
	if least := d.typed("min", lua.LTNumber); least != lua.LNil {
		q.min = r.whole(L, least)
	}
	if q.Kind == "action" {
		q.Kind, q.offers = fight.Enum, true
		d.declareTiming(q)
	} else if q.fallback != nil {
		slot := fight.Slot{Field: &fight.Field{Type: q.Type}, Min: q.min, Max: q.min + maxOptions}
		if err := slot.Check(q.fallback); err != nil {
			d.failf("its default %w", err)
		}
	}
	q.takesSkills = d.flag("skills")
	q.includes = d.words("includes")
	q.wholeTurn = d.flag("whole_turn")
	if (q.includes != nil || q.wholeTurn) && !q.offers {
		d.failf(`only a timing has includes or whole_turn; add kind = "action"`)
	}
	d.needTiming(q.includes...)
	if d.has("gather") {
		q.gathering = d.gathering(q)
	}
	r.questions.register(d, q)
	r.catalog.Questions[d.name] = d.template()
	r.onceLoaded(func() error {
		if tactic := r.rules.entries[tacticsPrefix+q.id]; tactic != nil {
			tactic.IsTactic = true
		}
		return nil
	})
	return 0
}

// gathering reads gather = { about, en, ja }.
func (d declaration) gathering(q *question) *Gathering {
	gather := d.r.readDescription(d.L, "the gather of", q.id, d.get("gather"), "about", "en", "ja")
	if q.Kind != fight.Boolean || gather.text("en") == "" {
		d.failf(`gather is for a yes-or-no question, and needs its own wording; write gather = { en = "Who ...?" }`)
	}
	return &Gathering{Text: gather.template(), About: gather.text("about")}
}

// declareTiming lets a timing be passed up, or else checks that its default is one of its actions.
func (d declaration) declareTiming(q *question) {
	if q.fallback == nil || q.fallback == pass {
		q.Values = []string{pass}
		q.fallback = nil
		return
	}
	d.r.onceLoaded(func() error {
		a, err := d.r.actions.find("action", fmt.Sprint(q.fallback))
		if err == nil && !slices.Contains(a.Timings, q.id) {
			err = fmt.Errorf("%s is not one of its actions; give that action timing = %q", a.Name, q.id)
		}
		if err != nil {
			return d.errorf("its default: %w", err)
		}
		return nil
	})
}

// CheckAnswer reports a question that does not exist, or an answer that it never takes from this unit.
func (r *Rules) CheckAnswer(roster *fight.Roster, unit fight.UnitID, id string, written fight.Value) error {
	q, err := r.questions.find("question", id)
	if err != nil {
		return r.translatedForSheet(err)
	}
	return r.Translated(q.checkAnswer(roster, unit, written))
}

func (q *question) checkAnswer(roster *fight.Roster, unit fight.UnitID, written fight.Value) error {
	switch written.(type) {
	case ruleset.Table, []*ruleset.Node:
		return problem.Say("the answer to %q is one value; make it %s",
			"「%s」への答えは1つの値です。%sにしてください", problem.Term(q.id), q.Type)
	}
	answer, err := roster.Parse(q.answerType(roster), unit, written)
	if n, ok := answer.(int); ok && n < q.min {
		err = problem.Say("%d is too low; make it at least %d",
			"%d は小さすぎます。%d 以上にしてください", n, q.min)
	}
	if err != nil {
		return problem.Say("the answer to %q: %w",
			"「%s」への答え：%w", problem.Term(q.id), err)
	}
	return nil
}

// AsksFor reports whether some question is a choice among the items of just this kind.
func (r *Rules) AsksFor(itemKind string) bool {
	return slices.ContainsFunc(r.questions.all(), func(q *question) bool { return q.Kind == fight.ItemKind && q.Of == itemKind })
}

func (r *Rules) findQuestion(L *lua.LState, id string) *question {
	q, err := r.questions.find("question", id)
	r.vm.Must(L, err)
	return q
}

// answerType is the type of a question's answers among these units. Only a question that takes skills has more than it declares.
func (q *question) answerType(roster *fight.Roster) fight.Type {
	t := q.Type
	for unit := fight.UnitID(1); q.takesSkills && int(unit) <= roster.Len(); unit++ {
		for _, skill := range CharacterOf(roster, unit).Skills {
			if !slices.Contains(t.Values, skill.Name) {
				t.Values = append(slices.Clip(t.Values), skill.Name)
			}
		}
	}
	return t
}
