package fight

// Snapshot is the state of a fight with everything given by name, so that it outlives a change of
// the rules. It is ready for JSON, in which a unit is {"unit": name} and an item {"unit", "item"}.
// The log and the journal are no part of it.
type Snapshot struct {
	Round   int    `json:"round"`
	Turns   int    `json:"turns"`
	Outcome string `json:"outcome,omitempty"`
	Actor   string `json:"actor,omitempty"`
	// Order lists the units that have a place in the turn order.
	Order  []string       `json:"order"`
	Fields map[string]any `json:"fields"`
	Units  []UnitSnapshot `json:"units"`
	Agenda []NamedStep    `json:"agenda"`
	// Shelved holds, by path, the values of fields that the rules once had, in case they come back.
	Shelved map[string]any `json:"shelved,omitempty"`
	// Waiting is the question or roll that the fight is paused at, without its answer or faces.
	Waiting *NamedEntry `json:"waiting,omitempty"`
}

// UnitSnapshot is one unit's part of a Snapshot. An indexed field has a key such as "defense.body".
type UnitSnapshot struct {
	Name   string                    `json:"name"`
	Absent bool                      `json:"absent,omitempty"`
	OneOff int                       `json:"modifier,omitempty"`
	Fields map[string]any            `json:"fields"`
	Items  map[string]map[string]any `json:"items,omitempty"`
}

// NamedStep is a Step in a Snapshot. A phase is named by its first rule.
type NamedStep struct {
	Step string         `json:"step"`
	Args map[string]any `json:"args,omitempty"`
	// Received holds the dice and answers that a paused step has had so far.
	Received []NamedEntry `json:"received,omitempty"`
	// paused is not saved, since a fight that is opened plays on to the same pause.
	paused bool
}

// NamedEntry is an Entry by name. Kind is roll, answer, action, set, modifier, join or leave, and
// Name is the roll's label, the question, the action or the field.
type NamedEntry struct {
	Kind   string `json:"kind"`
	Name   string `json:"name,omitempty"`
	Unit   string `json:"unit,omitempty"`
	Value  any    `json:"value,omitempty"`
	Sides  int    `json:"sides,omitempty"`
	Faces  []int  `json:"faces,omitempty"`
	Amount int    `json:"modifier,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// Snapshot describes the fight as it stands. Restore reverses it.
func (f *Fight) Snapshot() Snapshot {
	view, roster := f.View(), f.roster
	s := Snapshot{Round: f.round, Turns: f.turns, Outcome: f.outcome, Order: []string{}, Fields: map[string]any{}, Agenda: []NamedStep{}}
	if actor := view.Actor(); actor != 0 {
		s.Actor = roster.Unit(actor).Name
	}
	for _, unit := range view.Order() {
		if f.Get(Ref{Unit: unit, Field: rankSlot.Name}) != rankSlot.Start {
			s.Order = append(s.Order, roster.Unit(unit).Name)
		}
	}
	for i, unit := range roster.units {
		id := UnitID(i + 1)
		s.Units = append(s.Units, UnitSnapshot{unit.Name, !view.Present(id), view.OneOff(id), map[string]any{}, map[string]map[string]any{}})
	}
	for _, ref := range roster.Refs() {
		fields := s.fieldsOf(roster, ref)
		if fields == nil {
			fields = map[string]any{}
			s.Units[ref.Unit-1].Items[roster.Item(ItemID{ref.Unit, ref.Item}).Name] = fields
		}
		fields[ref.key()] = roster.named(view.Get(ref))
	}
	for step := range f.agenda.All() {
		s.Agenda = append(s.Agenda, f.nameStep(step))
	}
	s.Shelved, s.Waiting = f.shelved, f.waiting()
	return s
}

// fieldsOf returns the fields of a ref's owner, or nil for an item that has none. The units must be in the roster's order.
func (s *Snapshot) fieldsOf(roster *Roster, ref Ref) map[string]any {
	switch {
	case ref.Item != 0:
		return s.Units[ref.Unit-1].Items[roster.Item(ItemID{ref.Unit, ref.Item}).Name]
	case ref.Unit != 0:
		return s.Units[ref.Unit-1].Fields
	}
	return s.Fields
}

func (ref Ref) key() string {
	if ref.Key == "" {
		return ref.Field
	}
	return ref.Field + "." + ref.Key
}

func (f *Fight) nameStep(step Step) NamedStep {
	named := NamedStep{step.Name, map[string]any{}, f.roster.nameEntries(step.received), step.paused}
	for _, arg := range step.Args {
		named.Args[arg.Name] = f.roster.named(arg.Value)
	}
	if step.Name == orderStep || step.Name == turnStep {
		named.Args["phase"] = f.rules.Schedule().Round[step.Args.Get("phase").(int)].Name()
	}
	return named
}

func (f *Fight) waiting() *NamedEntry {
	switch {
	case f.pending == nil:
		return nil
	case f.pending.Roll != nil:
		return &NamedEntry{Kind: "roll", Name: f.pending.Roll.Label, Sides: f.pending.Roll.Sides}
	}
	return &NamedEntry{Kind: "answer", Name: f.pending.Question.ID, Unit: f.roster.Unit(f.pending.Question.Chooser).Name}
}

func (r *Roster) named(value Value) any {
	switch v := value.(type) {
	case UnitID:
		return map[string]any{"unit": r.Unit(v).Name}
	case ItemID:
		return map[string]any{"unit": r.Unit(v.Owner).Name, "item": r.Item(v).Name}
	}
	return value
}

// EntryCount returns the length of the journal.
func (f *Fight) EntryCount() int { return f.journal.len() }

// NamedEntries returns the journal from the given position on.
func (f *Fight) NamedEntries(start int) []NamedEntry {
	return f.roster.nameEntries(f.journal.since(start))
}

func (r *Roster) nameEntries(entries []Entry) []NamedEntry {
	var named []NamedEntry
	for _, entry := range entries {
		named = append(named, r.nameEntry(entry))
	}
	return named
}

func (r *Roster) nameEntry(e Entry) NamedEntry {
	switch {
	case e.Roll != nil:
		return NamedEntry{Kind: "roll", Name: e.Roll.Label, Sides: e.Roll.Sides, Faces: e.Roll.Faces}
	case e.Answer != nil:
		return NamedEntry{Kind: "answer", Name: e.Answer.ID, Unit: r.Unit(e.Answer.Chooser).Name, Value: r.named(e.Answer.Value)}
	case e.Command != nil:
		c := e.Command
		return NamedEntry{Kind: "action", Name: c.Action, Unit: r.Unit(c.Actor).Name, Value: r.Plain(append([]Value{}, c.Args...)),
			Amount: c.Modifier, Reason: c.Reason}
	case e.Edit != nil:
		return NamedEntry{Kind: "set", Name: r.Path(e.Edit.Ref), Value: r.named(e.Edit.Value)}
	case e.OneOff != nil:
		return NamedEntry{Kind: "modifier", Unit: r.Unit(e.OneOff.Unit).Name, Amount: e.OneOff.Amount, Reason: e.OneOff.Reason}
	case e.Join != nil:
		return NamedEntry{Kind: "join", Unit: e.Join.Name}
	}
	return NamedEntry{Kind: "leave", Unit: r.Unit(e.Leave).Name}
}
