package luabind

import (
	"errors"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

const defaultLevel = 2

// logCost is the instructions that an event or a roll counts for.
const logCost = 100

// declareEvent is event(id, { en, ja, level, name }). It may also reword an event of the engine.
func (r *Rules) declareEvent(L *lua.LState) int {
	d, _, changes := redeclare(r, L, &r.events, "event", "en", "ja", "level", "name")
	message := narrate.Message{Text: d.template(), Level: defaultLevel}
	if earlier, ok := r.catalog.Events[d.name]; ok {
		message.Level = earlier.Level
	}
	if changes {
		message.Text = maps.Clone(r.catalog.Events[d.name].Text)
		maps.Copy(message.Text, d.template())
	} else {
		r.events.register(d, nil)
	}
	if level := d.typed("level", lua.LTNumber); level != lua.LNil {
		message.Level = r.whole(L, level)
		if message.Level < 0 || message.Level > narrate.DeepestLevel {
			d.failf("level is %d; make it from 0 to %d", message.Level, narrate.DeepestLevel)
		}
	}
	if name, ok := readText(d.get("name")); ok {
		r.vm.CheckText(L, lua.LString(name["en"]+name["ja"]))
		r.catalog.Words["event."+d.name] = name
	} else if d.has("name") {
		d.failf(`name cannot be read; write name = { en = "...", ja = "..." }`)
	}
	r.events.entries[d.name] = narrate.Placeholders(message.Text["en"] + message.Text["ja"])
	r.events.places[d.name] = d.place
	r.catalog.Events[d.name] = message
	return 0
}

// template reads the keys "en" and "ja" as texts in which braces name fields.
func (d declaration) template() fight.Text {
	for _, lang := range languages {
		d.r.vm.CheckText(d.L, d.get(lang))
	}
	text := d.wording()
	d.must(d.wrap(errors.Join(narrate.CheckTemplate(text["en"]), narrate.CheckTemplate(text["ja"]))))
	return text
}

// declareWords is words { word = { en, ja, also }, ... }. A later wording replaces an earlier one, but adds to its other spellings.
func (r *Rules) declareWords(L *lua.LState) int {
	r.beginDeclaration(L, "word")
	table := L.CheckTable(1)
	for _, word := range vm.Keys(table) {
		value := table.RawGetString(word)
		if entry, ok := value.(*lua.LTable); ok && entry.RawGetString("also") != lua.LNil {
			r.readDescription(L, "word", word, entry, "en", "ja", "also").declareWord()
			continue
		}
		text, ok := readText(value)
		if !ok {
			r.vm.Raisef(L, `the word %q cannot be read; write %[1]s = { en = "...", ja = "..." }`, word)
		}
		r.vm.CheckText(L, lua.LString(text["en"]+text["ja"]))
		r.catalog.Words[word] = text
	}
	return 0
}

// declareWord reads the keys "en", "ja" and "also" as the words for the declaration's name.
func (d declaration) declareWord() {
	if wording := d.wording(); len(wording) > 0 {
		d.r.vm.CheckText(d.L, lua.LString(wording["en"]+wording["ja"]))
		d.r.catalog.Words[d.name] = wording
	}
	d.r.catalog.Also[d.name] = append(d.r.catalog.Also[d.name], d.words("also")...)
}

// findEvent returns the fields that an event's text names.
func (r *Rules) findEvent(id string) ([]string, error) {
	needed, err := r.events.find("event", id)
	if err != nil {
		return nil, problem.Say(`%w (a new one is declared with event(%q, { en = "..." }))`, `%w（新しいイベントは event(%q, { ja = "..." }) で宣言します）`, err, id)
	}
	return needed, nil
}

// emit is emit(id, fields).
func (r *Rules) emit(L *lua.LState) int {
	r.vm.Charge(L, logCost)
	id := L.CheckString(1)
	needed, err := r.findEvent(id)
	r.vm.Must(L, err)
	var fields fight.Args
	if L.Get(2) != lua.LNil {
		table := L.CheckTable(2)
		fields = r.argsOf(L, table, func(L *lua.LState, key string, value lua.LValue) fight.Value {
			return r.eventValue(L, table, key, value)
		})
	}
	for _, name := range needed {
		if fields.Get(name) == nil {
			r.vm.Say(L, "the text of the event %q (at %s) names {%s}; pass it, as in { %[3]s = ... }",
				"イベント「%s」の文（%s）には {%s} があります。{ %[3]s = ... } の形で渡してください", id, r.events.places[id], name)
		}
	}
	r.vm.Must(L, r.running(L).Emit(id, fields))
	return 0
}

// eventValue converts the entry at key. A phrase may name the other fields.
func (r *Rules) eventValue(L *lua.LState, fields lua.LValue, key string, value lua.LValue) fight.Value {
	if slices.Contains(narrate.ReservedFields(), key) {
		r.vm.Raisef(L, "every event has its own %q; give this field another name", key)
	}
	if sum, ok := sumOf(value); ok {
		return sum
	}
	table, ok := value.(*lua.LTable)
	if !ok {
		return r.handles.Value(L, value, "an event's "+key)
	}
	if isPhrase(table) {
		return r.fillInNow(L, table, fields, r.vm.Where())
	}
	if len(vm.Keys(table)) > 0 {
		r.vm.Raisef(L, "an event's %s cannot be a table with keys; pass its entries as fields of their own", key)
	}
	return converted(vm.Elements(table), func(element lua.LValue) fight.Value {
		return r.handles.Value(L, element, "an entry of an event's "+key)
	})
}
