package fight

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/phase"
	"sunaba/core/problem"
)

// Restored is a Snapshot brought back under rules that may have changed.
type Restored struct {
	// Fight has no Pending: playing it runs the paused step again, with what that had received.
	Fight Fight
	// Changes says where the rules no longer fit the snapshot, and what was done about it.
	Changes []problem.Wording
	// Dropped names the steps of the agenda that no longer exist.
	Dropped []string
}

// Restore lays a snapshot over a fight as New returned it, on a roster that has each of the
// snapshot's units. Any other unit joins. It fails only for a snapshot that is damaged.
func Restore(start Fight, s Snapshot) (Restored, error) {
	r := &restoration{tx: &Tx{next: start}, roster: start.roster, noted: map[string]bool{}}
	f := &r.tx.next
	if s.Round < 0 || s.Turns < 0 {
		return Restored{}, errors.New("the round or the count of turns is negative")
	}
	if s.Outcome != "" && !slices.Contains(f.roster.Outcomes(), s.Outcome) {
		return Restored{}, fmt.Errorf("the outcome %q is no side", s.Outcome)
	}
	if n := len(s.Agenda); s.Outcome == "" && (n == 0 || s.Agenda[n-1].Step != roundStep) {
		return Restored{}, errors.New("the agenda does not lead to another round")
	}
	f.round, f.turns, f.outcome = s.Round, s.Turns, s.Outcome
	joining, err := r.restoreUnits(s)
	if err != nil {
		return Restored{}, err
	}
	steps, err := r.restoreSteps(s.Agenda)
	if err != nil {
		return Restored{}, err
	}
	f.agenda = agendaOf(append(joining, steps...))
	r.Fight = *f
	return r.Restored, nil
}

type restoration struct {
	Restored
	tx     *Tx
	roster *Roster
	noted  map[string]bool
}

// change notes a change once, however many units it touches.
func (r *restoration) change(phrase *problem.Phrase) {
	if !r.noted[phrase.Error()] {
		r.noted[phrase.Error()] = true
		r.Changes = append(r.Changes, phrase)
	}
}

// restoreUnits restores the units' state. It returns the joining steps of the units that s does not have.
func (r *restoration) restoreUnits(s Snapshot) (joining []Step, err error) {
	saved := map[UnitID]bool{0: true}
	for _, unit := range s.Units {
		id, err := r.roster.FindUnit(unit.Name)
		if err != nil {
			return nil, err
		}
		saved[id] = true
		if err := errors.Join(r.setEngine(id, presentSlot, !unit.Absent), r.setEngine(id, oneOffSlot, unit.OneOff)); err != nil {
			return nil, err
		}
	}
	for unit := UnitID(1); r.roster.has(unit); unit++ {
		if !saved[unit] {
			joining = append(joining, unitSteps(unit, r.tx.next.rules.Schedule().Joining)...)
		}
	}
	for rank, name := range s.Order {
		id, err := r.roster.FindUnit(name)
		if err != nil {
			return nil, err
		}
		r.tx.store(r.tx.engineSlot(id, rankSlot), int32(rank))
	}
	if s.Actor != "" {
		id, err := r.roster.FindUnit(s.Actor)
		if err != nil {
			return nil, err
		}
		r.tx.store(r.tx.engineSlot(0, actorSlot), int32(id))
	}
	r.restoreFields(s, saved)
	return joining, nil
}

func (r *restoration) setEngine(unit UnitID, slot Slot, value Value) error {
	return r.tx.Set(Ref{Unit: unit, Field: slot.Name}, value)
}

// restoreFields fills in the fields of the owners that s has, and shelves what is left over.
func (r *restoration) restoreFields(s Snapshot, owners map[UnitID]bool) {
	if refs, values := r.sameFields(s); refs != nil {
		for i, ref := range refs {
			r.restoreField(ref, values[i])
		}
		return
	}
	values, keys := map[string]any{}, map[string]string{}
	maps.Copy(values, s.Shelved)
	gather := func(owner string, fields map[string]any) {
		for key, value := range fields {
			values[owner+"."+key], keys[owner+"."+key] = value, key
		}
	}
	gather("fight", s.Fields)
	for _, unit := range s.Units {
		name := r.roster.Unit(r.roster.byName[FoldName(unit.Name)]).Name
		gather(name, unit.Fields)
		for item, fields := range unit.Items {
			gather(name+"."+item, fields)
		}
	}
	used := map[string]bool{}
	for _, ref := range r.roster.Refs() {
		path := r.roster.Path(ref)
		if value, ok := values[path]; ok {
			used[path], used[ref.key()] = true, true
			r.restoreField(ref, value)
		} else if owners[ref.Unit] && ref.Item == 0 {
			r.change(problem.Say("the field %s is new, and starts at its default", "値「%s」が増えました。初期値から始まります", problem.Term(ref.key())))
		}
	}
	maps.DeleteFunc(values, func(path string, _ any) bool { return used[path] })
	for _, path := range slices.Sorted(maps.Keys(values)) {
		if key := keys[path]; key != "" && !used[key] {
			r.change(problem.Say("the field %s no longer exists; its values are kept aside", "値「%s」はなくなりました。内容は取っておきます", problem.Term(key)))
		}
	}
	if len(values) > 0 {
		r.tx.next.shelved = values
	}
}

// sameFields returns the roster's fields and their saved values, if s has those fields and no others. That
// is the usual case, and it needs no paths.
func (r *restoration) sameFields(s Snapshot) (refs []Ref, values []any) {
	if len(s.Shelved) > 0 || len(s.Units) != r.roster.Len() {
		return nil, nil
	}
	count := len(s.Fields)
	for i, unit := range s.Units {
		if unit.Name != r.roster.units[i].Name {
			return nil, nil
		}
		count += len(unit.Fields)
		for _, fields := range unit.Items {
			count += len(fields)
		}
	}
	refs = r.roster.Refs()
	if count != len(refs) {
		return nil, nil
	}
	values = make([]any, len(refs))
	for i, ref := range refs {
		var found bool
		if values[i], found = s.fieldsOf(r.roster, ref)[ref.key()]; !found {
			return nil, nil
		}
	}
	return refs, values
}

func (r *restoration) restoreField(ref Ref, saved any) {
	slot := r.roster.Slot(ref)
	value, found := r.roster.unnamed(saved)
	fitted := value
	if n, ok := value.(int); ok && slot.Kind == Integer {
		fitted = min(max(n, slot.Min), slot.Max)
	}
	stored, err := slot.encode(fitted)
	if found && err == nil {
		r.tx.store(r.roster.index[ref], stored)
	}
	if !found || err != nil || fitted != value {
		if reference, ok := saved.(map[string]any); ok {
			saved = reference["item"]
			if saved == nil {
				saved = reference["unit"]
			}
		}
		r.change(problem.Say("%s cannot be %v any more, and is now %s", "%s は %v にできなくなったため、%s になりました",
			r.roster.Path(ref), saved, show(r.roster.Plain(r.tx.Get(ref)))))
	}
}

// unnamed reverses named, also after JSON. It reports whether the value could be found.
func (r *Roster) unnamed(saved any) (Value, bool) {
	switch v := saved.(type) {
	case nil, bool, int, string:
		return v, true
	case float64:
		if v == math.Trunc(v) && math.Abs(v) <= 1<<53 {
			return int(v), true
		}
		return v, true
	case map[string]any:
		name, _ := v["unit"].(string)
		unit := r.byName[FoldName(name)]
		if unit == 0 || v["item"] == nil {
			return unit, unit != 0
		}
		at := slices.IndexFunc(r.Unit(unit).Items, func(item Item) bool { return v["item"] == item.Name })
		return ItemID{unit, at + 1}, at >= 0
	}
	return nil, false
}

func (r *restoration) restoreSteps(agenda []NamedStep) (steps []Step, err error) {
	for _, named := range agenda {
		step, argsFound := Step{Name: named.Step, paused: named.paused}, true
		for _, name := range slices.Sorted(maps.Keys(named.Args)) {
			value, found := r.roster.unnamed(named.Args[name])
			step.Args = append(step.Args, Arg{name, value})
			argsFound = argsFound && found
		}
		if step.received, err = r.restoreReceived(named.Received); err != nil {
			return nil, err
		}
		if argsFound && r.adapt(step) {
			steps = append(steps, step)
		} else if !slices.Contains(r.Dropped, step.Name) {
			r.Dropped = append(r.Dropped, step.Name)
		}
	}
	return steps, nil
}

// adapt reports whether a step can still run. It turns the name of a phase into its index, in place.
func (r *restoration) adapt(step Step) bool {
	_, hasUnit := step.Args.Get("unit").(UnitID)
	switch step.Name {
	case roundStep, turnsEndStep:
		return true
	case lapseStep:
		return hasUnit
	case orderStep, turnStep:
		round := r.tx.next.rules.Schedule().Round
		index := slices.IndexFunc(round, func(p phase.Phase) bool { return p.Turns && step.Args.Get("phase") == p.Name() })
		if index < 0 {
			index = slices.IndexFunc(round, func(p phase.Phase) bool { return p.Turns })
		}
		at := slices.IndexFunc(step.Args, func(arg Arg) bool { return arg.Name == "phase" })
		if at >= 0 {
			step.Args[at].Value = index
		}
		return at >= 0 && index >= 0 && (hasUnit || step.Name == orderStep)
	}
	return r.tx.next.rules.Knows(step)
}

// restoreReceived leaves out an answer that no longer exists, which is then asked for again.
func (r *restoration) restoreReceived(received []NamedEntry) (entries []Entry, err error) {
	for _, named := range received {
		switch named.Kind {
		case "roll":
			request := dice.Request{Label: named.Name, Count: len(named.Faces), Sides: named.Sides}
			result, err := request.Resolve(named.Faces)
			if err != nil {
				return nil, err
			}
			entries = append(entries, Entry{Roll: &Roll{request, result}})
		case "answer":
			chooser, err := r.roster.FindUnit(named.Unit)
			if err != nil {
				return nil, err
			}
			if value, found := r.roster.unnamed(named.Value); found {
				entries = append(entries, Entry{Answer: &Answer{named.Name, chooser, value}})
			}
		default:
			return nil, fmt.Errorf("a step cannot have received a %q", named.Kind)
		}
	}
	return entries, nil
}
