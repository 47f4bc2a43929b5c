package luabind

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
)

// declareMeasure is measure(name, { en, ja, event, who, amount }), or measure(name, { en, ja, field, is }).
func (r *Rules) declareMeasure(L *lua.LState) int {
	d, earlier, changes := redeclare(r, L, &r.measures, "measure", "en", "ja", "event", "who", "amount", "field", "is")
	m := &fight.Measure{
		Name: d.name, Label: d.wording(), Events: d.words("event"), Who: d.text("who"), Field: d.text("field"), Words: d.words("is"),
		Chance: !d.has("amount"),
	}
	if amount := d.typed("amount", lua.LTString, lua.LTNumber); amount.Type() == lua.LTString {
		m.Amount = amount.String()
	} else if amount != lua.LNil && amount != lua.LNumber(1) {
		d.failf(`amount is %s; name an entry of the event to add up, or write amount = 1 to count the events`, amount)
	}
	switch {
	case (m.Events == nil) == (m.Field == ""):
		d.failf(`it is taken from events or from a field; give one of event = "..." and field = "..."`)
	case m.Field != "" && (d.has("who") || d.has("amount")), m.Field == "" && d.has("is"):
		d.failf(`who and amount go with event, and is goes with field; remove the one that does not fit`)
	}
	if len(m.Label) == 0 {
		m.Label = fight.Text{"en": strings.ReplaceAll(d.name, "_", " ")}
		if changes {
			m.Label = earlier.Label
		}
	}
	if changes {
		r.measures.entries[d.name] = m
	} else {
		r.measures.register(d, m)
	}
	r.onceLoaded(func() error { return d.wrap(r.CheckMeasure(m)) })
	return 0
}

// CheckMeasure reports an event or a field that the rules do not have. For a field, it sets Chance.
func (r *Rules) CheckMeasure(m *fight.Measure) error {
	for _, id := range m.Events {
		if err := r.CheckEvent(id); err != nil {
			return err
		}
	}
	if m.Field == "" {
		return nil
	}
	f, err := r.fields.find("field", m.Field)
	switch {
	case err != nil:
		return err
	case !slices.Contains(f.scopes, unitScope) || f.index != nil || f.Kind == fight.UnitKind || f.Kind == fight.ItemKind:
		return problem.Say("the field %q cannot be measured; name a field of a unit that holds one number, truth or word",
			"フィールド「%s」は集計できません。数値・真偽・語を1つ持つ、ユニットのフィールドを指定してください", m.Field)
	case (f.Kind == fight.Enum) != (m.Words != nil):
		return problem.Say(`a field of words, and only such a field, needs a measure that says which words count, as in is = { "dead" }`,
			`語を値とするフィールドには（その場合にだけ）、is = { "dead" } のように、数える語を指定した measure が必要です`)
	}
	for _, word := range m.Words {
		if !slices.Contains(f.Values, word) {
			return problem.Unknown("value", word, f.Values)
		}
	}
	m.Chance = f.Kind != fight.Integer
	return nil
}

// CountedEvents names, by id, the events and the rows of tables that a simulation counts.
func (r *Rules) CountedEvents() map[string]fight.Text {
	names := map[string]fight.Text{fight.BarredEvent: r.catalog.EventName(fight.BarredEvent)}
	for _, id := range r.events.names {
		if !isEngines(id) {
			names[id] = r.catalog.EventName(id)
		}
	}
	for _, table := range r.Notation(nil).Tables {
		for place, row := range table.Rows {
			names[fmt.Sprintf("%s:%d", table.Names[0], place+1)] = r.catalog.RowName(table.Names[0], row.Text)
		}
	}
	return names
}

// isEngines reports that rules may only reword an event.
func isEngines(event string) bool {
	_, isKnown := engineEvents[event]
	return isKnown
}

var engineEvents = narrate.NewCatalog().Events

// CheckEvent reports an id that a simulation cannot count. An event's grades are not declared, so it takes any.
func (r *Rules) CheckEvent(id string) error {
	if event, _, _ := strings.Cut(id, ":"); slices.Contains(r.events.names, event) && !isEngines(event) {
		return nil
	}
	known := r.CountedEvents()
	if known[id] == nil {
		return problem.Unknown("event", id, slices.Collect(maps.Keys(known)))
	}
	return nil
}

// Measures implements fight.MeasuringRules.
func (r *Rules) Measures() []fight.Measure {
	return append(converted(r.measures.all(), func(m *fight.Measure) fight.Measure { return *m }), r.moreMeasures...)
}

// AlsoMeasure adds a measure to the rules, and to those that Vary makes from them. It must come before any simulation.
func (r *Rules) AlsoMeasure(m fight.Measure) { r.moreMeasures = append(slices.Clip(r.moreMeasures), m) }
