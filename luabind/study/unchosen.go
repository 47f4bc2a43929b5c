package study

import (
	"slices"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/luabind"
)

// Unchosen is something that a variant adds, and that no unit chose in any trial.
type Unchosen struct {
	// Kind is "question", "action" or "item". Name is its id, and Label, which may be nil, an item's name in each language.
	Kind, Name string
	Label      fight.Text
	// Sides lists those that were seen to have the choice. It is empty if none was, or no unit carries the item.
	Sides []string
	// Pinned says that some unit would have had the choice, but for a pin.
	Pinned bool
	// Always is the one answer that a question always got, or nil if it was never asked.
	Always fight.Value
	// Worth, if not nil, is what it adds to the ordinary tactics, although the best play found does without it.
	Worth *odds.Estimate
}

func unchosenData(all []Unchosen) (data []any) {
	for _, u := range all {
		sides := []any{}
		for _, side := range u.Sides {
			sides = append(sides, side)
		}
		entry := object{"kind": u.Kind, "name": u.Name, "sides": sides, "pinned": u.Pinned}
		if u.Worth != nil {
			entry["worth"] = chanceData(*u.Worth)
		}
		data = append(data, entry)
	}
	return data
}

// isChosenIn reports whether some decisions under the rules choose it.
func (u *Unchosen) isChosenIn(decisions []odds.Decision, rules fight.Rules) bool {
	action, _ := fight.FindAction(rules, u.Name)
	return slices.ContainsFunc(decisions, func(d odds.Decision) bool {
		return slices.ContainsFunc(d.Answers, func(answer odds.Answer) bool {
			switch {
			case answer.Chosen == 0:
				return false
			case u.Kind == "question":
				return d.Question == u.Name && answer.Value != u.Always
			case u.Kind == "action":
				return answer.Value == u.Name && slices.Contains(action.Timings, d.Question)
			}
			return slices.Contains(d.Items, u.Name)
		})
	})
}

// appraise gives a Worth to each thing that one of a search's other findings would choose in the scene.
func (s Scene) appraise(all []Unchosen, a *Adaptation, config odds.Config) error {
	const trials = 30
	for _, other := range slices.Backward(a.Others) {
		alone := *a
		alone.Findings = []odds.Finding{other}
		followed, err := s.following(&alone)
		if err != nil {
			return err
		}
		sampled, err := odds.Sample(followed.Start, forUsualPlay(config, trials))
		if err != nil {
			return err
		}
		for i := range all {
			if all[i].isChosenIn(sampled.Decisions, s.Rules) {
				all[i].Worth = &other.Gain
			}
		}
	}
	return nil
}

// additions compares a variant with its base.
type additions struct {
	base, varied        Scene
	baseFight, ownFight fight.Fight
	// baseDecisions and decisions are those of the trials.
	baseDecisions, decisions []odds.Decision
	// changedNothing says that every trial ended as the base's did.
	changedNothing bool
}

// unchosenIn lists what a variant of the scene adds that was never chosen.
func (s Scene) unchosenIn(varied Scene, base odds.Sampled, result odds.Variant, stop func() bool) []Unchosen {
	a := additions{base: s, varied: varied, baseDecisions: base.Decisions, decisions: result.Decisions}
	a.changedNothing = !slices.ContainsFunc(result.Difference.Outcomes, func(o odds.Outcome) bool { return o.First > 0 })
	var baseErr, err error
	a.baseFight, baseErr = s.Start()
	a.ownFight, err = varied.Start()
	if baseErr != nil || err != nil {
		// They have started for the trials.
		return nil
	}
	sought := slices.Concat(a.actions(), a.carriedItems())
	seekOffers(a.ownFight, sought, stop)
	// An item that is never on offer, such as an art that is always at work, is not there to be chosen.
	sought = slices.DeleteFunc(sought, func(u Unchosen) bool { return u.Kind == "item" && !u.wasOffered() })
	all := slices.Concat(sought, a.questions(len(sought) > 0), a.uncarriedItems())
	if slices.ContainsFunc(all, func(u Unchosen) bool { return u.wasOffered() }) {
		// What was never on offer may only follow from what was never chosen.
		all = slices.DeleteFunc(all, func(u Unchosen) bool { return !u.wasOffered() })
	}
	return all
}

// declared lists what the variant's rules declare and the base's do not.
func (a additions) declared() []luabind.Entry {
	known := a.base.Rules.Entries()
	return slices.DeleteFunc(a.varied.Rules.Entries(), func(entry luabind.Entry) bool {
		return slices.ContainsFunc(known, func(other luabind.Entry) bool { return other.Kind == entry.Kind && other.Name == entry.Name })
	})
}

func (a additions) isDeclared(kind, name string) bool {
	return slices.ContainsFunc(a.declared(), func(entry luabind.Entry) bool { return entry.Kind == kind && entry.Name == name })
}

func (a additions) actions() (all []Unchosen) {
	for _, action := range a.varied.Rules.Actions() {
		u := Unchosen{Kind: "action", Name: action.Name}
		if _, err := fight.FindAction(a.base.Rules, action.Name); err != nil && !u.isChosenIn(a.decisions, a.varied.Rules) {
			all = append(all, u)
		}
	}
	return all
}

// questions lists the new questions that always got one answer, if that declined something or the variant changed nothing.
// A question that the base merely never asks counts as new only in the second case, and if nothing else explains that.
func (a additions) questions(isExplained bool) (all []Unchosen) {
	for _, entry := range a.varied.Rules.Entries() {
		isAsked := func(d odds.Decision) bool { return d.Question == entry.Name }
		if entry.Kind != "question" || slices.ContainsFunc(a.baseDecisions, isAsked) {
			continue
		}
		u, isSingle := a.onlyAnswer(entry.Name)
		declines := u.Always == nil || u.Always == false || u.Always == 0 || u.Always == "none"
		isNew := a.isDeclared("question", entry.Name)
		if isSingle && (isNew && declines || (isNew || !isExplained) && a.changedNothing && u.Always != nil) {
			all = append(all, u)
		}
	}
	return all
}

// onlyAnswer fails if the question got several.
func (a additions) onlyAnswer(question string) (u Unchosen, ok bool) {
	u = Unchosen{Kind: "question", Name: question}
	roster := a.ownFight.Roster()
	for _, d := range a.decisions {
		for _, answer := range d.Answers {
			if d.Question != question || answer.Chosen == 0 {
				continue
			}
			if u.Always != nil && u.Always != answer.Value {
				return u, false
			}
			unit, _ := roster.FindUnit(d.Unit)
			u.Always = answer.Value
			u.offerTo(roster.Unit(unit).Side, roster.Unit(unit).Pins[question] != nil)
		}
	}
	return u, true
}

func (u *Unchosen) wasOffered() bool { return u.Sides != nil || u.Pinned }

func (u *Unchosen) offerTo(side string, isPinned bool) {
	if isPinned {
		u.Pinned = true
	} else if !slices.Contains(u.Sides, side) {
		u.Sides = append(u.Sides, side)
	}
}

// carriedItems lists the items that some unit carries only in the variant, of the kinds that a question is about.
func (a additions) carriedItems() (all []Unchosen) {
	roster := a.ownFight.Roster()
	for _, id := range a.ownFight.Units() {
		unit := roster.Unit(id)
		for _, item := range unit.Items {
			isListed := slices.ContainsFunc(all, func(u Unchosen) bool { return u.Name == item.Name })
			isNew := !carries(a.baseFight.Roster(), unit.Name, item.Name)
			u := Unchosen{Kind: "item", Name: item.Name, Label: item.Label}
			if isNew && !isListed && a.varied.Rules.AsksFor(item.Kind) && !u.isChosenIn(a.decisions, a.varied.Rules) {
				all = append(all, u)
			}
		}
	}
	return all
}

// carries is asked of a unit's name, or with "" of any unit.
func carries(roster *fight.Roster, name, item string) bool {
	for id := range fight.UnitID(roster.Len()) {
		unit := roster.Unit(id + 1)
		if (name == "" || unit.Name == name) && slices.ContainsFunc(unit.Items, func(own fight.Item) bool { return own.Name == item }) {
			return true
		}
	}
	return false
}

// uncarriedItems lists the new items that no unit carries, if the variant changed nothing.
func (a additions) uncarriedItems() (all []Unchosen) {
	for _, entry := range a.declared() {
		isItem := slices.ContainsFunc(a.varied.Rules.Entries(), func(kind luabind.Entry) bool { return kind.Kind == "item_kind" && kind.Name == entry.Kind })
		if isItem && a.changedNothing && !carries(a.ownFight.Roster(), "", entry.Name) {
			all = append(all, Unchosen{Kind: "item", Name: entry.Name, Label: a.varied.Rules.Catalog().Words[entry.Name]})
		}
	}
	return all
}
