package luabind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

// phrase is a text whose braces name values. They are its own, or come from its context, such as the action
// that it refuses. It is filled in only when needed, because most refusals are never shown.
type phrase struct {
	text         fight.Text
	own, context fight.Args
	place        problem.Place
}

// isPhrase reports whether value is a string, or a table with a string under "en" or "ja".
func isPhrase(value lua.LValue) bool {
	if table, ok := value.(*lua.LTable); ok {
		return table.RawGetString("en").Type() == lua.LTString || table.RawGetString("ja").Type() == lua.LTString
	}
	return value.Type() == lua.LTString
}

// readPhrase reads a value for which isPhrase holds. The plain entries of context may be named too.
func (r *Rules) readPhrase(L *lua.LState, value, context lua.LValue, place problem.Place) *phrase {
	p := &phrase{text: fight.Text{}, context: r.plainArgs(L, context), place: place}
	table, ok := value.(*lua.LTable)
	if !ok {
		p.text["en"] = value.String()
		return p
	}
	for _, key := range vm.Keys(table) {
		if entry := table.RawGetString(key); isWording(key, entry) {
			p.text[key] = entry.String()
		} else {
			p.own = append(p.own, fight.Arg{Name: key, Value: r.phraseValue(L, key, entry)})
		}
	}
	return p
}

// checkPhrase raises any error that readPhrase would, and keeps nothing.
func (r *Rules) checkPhrase(L *lua.LState, value lua.LValue, context *lua.LTable) {
	r.vm.NoteRead(context, lua.LNil)
	if table, ok := value.(*lua.LTable); ok {
		for key, entry := range vm.Named(table) {
			if !isWording(key, entry) {
				r.phraseValue(L, key, entry)
			}
		}
	}
}

// isWording reports whether an entry of a phrase is its text in some language, and not a value to name.
func isWording(key string, entry lua.LValue) bool {
	return slices.Contains(languages, key) && entry.Type() == lua.LTString
}

func (r *Rules) phraseValue(L *lua.LState, key string, entry lua.LValue) fight.Value {
	return r.handles.Value(L, entry, "a phrase's "+key)
}

// fillIn puts the values into a phrase, in each language that it has.
func (r *Rules) fillIn(p *phrase, roster *fight.Roster) (fight.Text, error) {
	named := narrate.Placeholders(p.text["en"] + p.text["ja"])
	fields := slices.Concat(p.own, p.context)
	known := converted(fields, func(field fight.Arg) string { return field.Name })
	for _, name := range named {
		if !slices.Contains(known, name) {
			return nil, p.place.Errorf("the text %q names {%s}, which has no value here; %s",
				p.text.In("en"), name, problem.Suggest(name, known))
		}
	}
	for _, field := range p.own {
		if !slices.Contains(named, field.Name) {
			return nil, p.place.Errorf("the text %q is given %s, which it does not name; write {%[2]s} in it, "+
				"or en or ja for a language", p.text.In("en"), field.Name)
		}
	}
	worded := fight.Text{}
	for lang, template := range p.text {
		worded[lang] = narrate.Narrator{Catalog: r.catalog, Roster: roster, Lang: lang}.Fill(template, fields)
	}
	return worded, nil
}

// fillInNow reads and fills in a value for which isPhrase holds, and raises an error if it cannot.
func (r *Rules) fillInNow(L *lua.LState, value, context lua.LValue, place problem.Place) fight.Text {
	text, err := r.fillIn(r.readPhrase(L, value, context, place), r.running(L).Roster())
	r.vm.Must(L, err)
	return text
}

// refusalOf returns the fight.Refusal that a reason gives, or else the fault in its text.
func (r *Rules) refusalOf(reason *phrase, roster *fight.Roster) error {
	text, err := r.fillIn(reason, roster)
	if err != nil {
		return err
	}
	return fight.Refusal{Reason: text}
}

// newVet makes a question's Vet out of a check that runs Lua and gives a reason or nil. Each
// candidate has a budget of its own, because a prompt vets them all where the step itself needs one.
// If check gives untoldReason, it may be called again with knownRefused, and must then give the true reason.
func (r *Rules) newVet(check func(L *lua.LState, candidate fight.Value, knownRefused bool) *phrase) func(fight.Value) (fight.Reason, error) {
	tx, roster := r.tx, r.tx.Roster()
	vet := func(candidate fight.Value, knownRefused bool) (reason *phrase, err error) {
		r.vm.WithOwnBudget(func() {
			err = r.vm.Do(func(L *lua.LState) {
				r.tx.Look(func() { reason = check(L, candidate, knownRefused) })
			})
		})
		return reason, err
	}
	return func(candidate fight.Value) (fight.Reason, error) {
		reason, err := vet(candidate, false)
		if reason == nil {
			return nil, err
		}
		return func() error {
			if reason != untoldReason || r.tx != tx {
				return r.refusalOf(reason, roster)
			}
			told, err := vet(candidate, true)
			if err != nil {
				return err
			}
			return r.refusalOf(told, roster)
		}, nil
	}
}
