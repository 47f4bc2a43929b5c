package play

import (
	"slices"
	"strings"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
	"sunaba/core/text"
)

// Gathered is a run of yes-or-no questions, one for each of some units, as one question: for which units is it yes?
// The rules still ask each, so pins, tactics, saves and odds know nothing of it.
type Gathered struct {
	// Units leaves out those for which a pin or tactics answer. Advice holds those for which the default is yes.
	Units, Advice []fight.UnitID
	text          fight.Text
	narrator      narrate.Narrator
}

// In implements problem.Wording: it puts the question.
func (g *Gathered) In(lang string) string { return g.text.In(lang) }

// Refusal is the error of a line that is no answer. It is nil unless there are several units to choose from.
func (g *Gathered) Refusal(written string) error {
	if g == nil || len(g.Units) < 2 {
		return nil
	}
	return g.notOnOffer(written)
}

func (g *Gathered) notOnOffer(written string) error {
	var names []string
	for _, unit := range g.Units {
		names = append(names, g.narrator.Value(unit))
	}
	return problem.Say("%[1]q is not on offer; type none, all, or any of %[2]s", "「%[1]s」は選べません。「なし」「全員」か、次のうち何人かを入力してください：%[3]s",
		written, strings.Join(names, ", "), strings.Join(names, "、"))
}

// subjectOf returns the unit that a question stands for in a Gathered, or 0 if it is never gathered.
func (s *State) subjectOf(q *fight.Question) fight.UnitID {
	gathering := s.rules.Gathering(q.ID)
	switch {
	case gathering == nil:
		return 0
	case gathering.About == "":
		return q.Chooser
	}
	unit, _ := q.About.Get(gathering.About).(fight.UnitID)
	return unit
}

// gather looks ahead from the open question, by running its step on a copy of the fight.
func (s *State) gather() {
	open := s.Wait().Question
	if open == nil || s.subjectOf(open.Question) == 0 {
		return
	}
	gathering := s.rules.Gathering(open.ID)
	ahead := gatherer{source: source{s}, first: open.Question, byChooser: gathering.About == "", Gathered: &Gathered{narrator: s.Narrator("")}}
	ahead.text = bilingual(func(lang string) string {
		return s.Narrator(lang).Fill(gathering.Text.In(lang), append(fight.Args{{Name: "unit", Value: open.Chooser}}, open.About...))
	})
	trial := s.fight
	// The run ends where the step pauses or fails. Play meets any fault when it gets there.
	_ = trial.Step(ahead)
	s.question = new(*open)
	s.question.Gathered = ahead.Gathered
}

// gatherer is the fight.Source that gives the defaults for as long as a run of questions goes on, and notes them.
type gatherer struct {
	source source
	first  *fight.Question
	// byChooser is false if one unit is asked about the others.
	byChooser bool
	*Gathered
}

func (gatherer) Roll(dice.Request) (dice.Result, error) { return dice.Result{}, fight.ErrPending }

func (g gatherer) Decide(q *fight.Question) (fight.Value, error) {
	advice, err := q.Advise()
	if err != nil || !g.source.stopsFor(q) {
		return advice, err
	}
	unit := g.source.subjectOf(q)
	goesOn := q.ID == g.first.ID && (g.byChooser || q.Chooser == g.first.Chooser)
	if !goesOn || unit == 0 || slices.Contains(g.Units, unit) || len(q.Options()) < 2 {
		return nil, fight.ErrPending
	}
	g.Units = append(g.Units, unit)
	if advice == true {
		g.Advice = append(g.Advice, unit)
	}
	return advice, nil
}

// Picked reads words as the answer to a Gathered: none, all, or names of units, groups and sides. isList is false
// if no such question is open, or if the first word is none of those.
func (s *State) Picked(words []string) (units []fight.UnitID, isList bool, err error) {
	q := s.Wait().Question
	if q == nil || q.Gathered == nil || len(words) == 0 {
		return nil, false, nil
	}
	switch only := text.Name(strings.Join(words, "")); {
	case slices.Contains([]string{"none", "nobody", "noone", "なし", "無し"}, only):
		return nil, true, nil
	case slices.Contains(Everyone, only):
		return q.Gathered.Units, true, nil
	}
	isAbsent := func(unit fight.UnitID) bool { return !slices.Contains(q.Gathered.Units, unit) }
	for i, word := range words {
		if _, err := s.wholeName(word); err != nil {
			return nil, true, err
		}
		named, unknown := s.FindUnits(word)
		if unknown != nil && i == 0 {
			return nil, false, nil
		}
		if named = slices.DeleteFunc(named, isAbsent); len(named) == 0 {
			return nil, true, q.Gathered.notOnOffer(word)
		}
		units = append(units, named...)
	}
	return units, true, nil
}

// Pick answers a Gathered: yes for these units, and no for the rest.
type Pick struct{ Units []fight.UnitID }

func (c Pick) apply(e *Evening) error {
	first := e.Wait().Question
	if first == nil || first.Gathered == nil {
		return problem.Say("no question is waiting for a list of units", "ユニットを選ぶ質問は出ていません")
	}
	waiting, unasked := first.Gathered.Units, c.Units
	for q := first; q != nil && q.ID == first.ID && slices.Contains(waiting, e.subjectOf(q.Question)); q = e.Wait().Question {
		unit := e.subjectOf(q.Question)
		waiting, unasked = without(waiting, unit), without(unasked, unit)
		if err := e.fight.Answer(slices.Contains(c.Units, unit)); err != nil {
			return err
		}
		if len(waiting) == 0 {
			break
		}
		if err := e.play(afterOneStep()); err != nil {
			return err
		}
	}
	e.kept = nil
	if len(unasked) > 0 {
		// A rule may stop asking once it has enough.
		return problem.Say("the rules do not offer %s along with the others; name fewer", "ルール上、%sをほかと一緒には選べません。数を減らしてください", e.Roster().Unit(unasked[0]).Name)
	}
	return nil
}

func afterOneStep() func(*fight.Fight) bool {
	steps := 0
	return func(*fight.Fight) bool {
		steps++
		return steps > 1
	}
}
