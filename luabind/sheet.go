package luabind

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/handle"
)

// engineKeys are the keys of a unit that mean the same in every game.
var engineKeys = []string{"name", "side", "sheet", "count", "answers", "tactics"}

// declareSheetKey is sheet(key, { kind, values, min, max, index, list, of, default, required, check, lent }).
func (r *Rules) declareSheetKey(L *lua.LState) int {
	d := r.declare(L, "sheet key", append([]string{"of", "lent"}, keySettings...)...)
	d.checkFreeName(engineKeys...)
	key := d.declaredKey()
	if key.itemKind != "" {
		r.onceLoaded(func() error {
			_, err := r.itemKinds.find("item kind", key.itemKind)
			return d.wrap(err)
		})
	}
	r.sheetKeys.registerLendable(d, key)
	return 0
}

// SheetKeys returns the keys that a unit's sheet may have, with what each takes. For a key that
// holds items, Values lists the items that the rules define.
func (r *Rules) SheetKeys() map[string]ruleset.Spec {
	keys := map[string]ruleset.Spec{
		"answers": {}, "tactics": {Kind: ruleset.Text, Values: r.tactics.names},
		"skills": {}, "notes": {Kind: ruleset.Text}, "palette": {Kind: ruleset.Text},
	}
	for name, key := range r.sheetKeys.entries {
		spec := key.spec
		if key.itemKind != "" {
			spec.Kind, spec.Values = ruleset.Text, r.itemKinds.entries[key.itemKind].defined.names
		}
		keys[name] = spec
	}
	return keys
}

// SheetValues returns what each key of a sheet comes to, defaults included, but not its items.
func (r *Rules) SheetValues(sheet ruleset.Sheet) (map[string]any, error) {
	sheet, err := sheet.Respelled(sheetSpeller{r})
	if err != nil {
		return nil, err
	}
	unit, err := r.readUnit(sheet)
	if err != nil {
		return nil, err
	}
	values := map[string]any{}
	for name, key := range r.sheetKeys.entries {
		if key.itemKind == "" {
			values[name] = unit.Sheet.(*handle.Sheet).Constants[name]
		}
	}
	return values, nil
}

// Start checks an encounter's sheets against the rules, and returns its fight before the first step.
// The session may be nil.
func (r *Rules) Start(e *ruleset.Encounter, session fight.Session) (fight.Fight, error) {
	f, err := r.start(e, session)
	return f, r.translatedForSheet(err)
}

func (r *Rules) start(e *ruleset.Encounter, session fight.Session) (fight.Fight, error) {
	e, err := r.Respelled(e)
	if err == nil {
		err = r.checkSides(e.Sheets)
	}
	if err != nil {
		return fight.Fight{}, err
	}
	units := make([]*fight.Unit, len(e.Sheets))
	for i, sheet := range e.Sheets {
		if units[i], err = r.readUnit(sheet); err != nil {
			return fight.Fight{}, err
		}
	}
	roster, err := r.rosterOf(units)
	if err != nil {
		return fight.Fight{}, err
	}
	f := fight.New(r, roster, fight.Config{MaxRounds: e.MaxRounds, Session: session})
	for i, sheet := range e.Sheets {
		if err := r.checkSheet(&f, fight.UnitID(i+1), sheet); err != nil {
			return fight.Fight{}, err
		}
	}
	return f, nil
}

func (r *Rules) rosterOf(units []*fight.Unit) (*fight.Roster, error) {
	var slots []fight.Slot
	if err := r.vm.Do(func(L *lua.LState) { slots = r.slotsOf(L, fightScope, 0, nil, nil) }); err != nil {
		return nil, err
	}
	return fight.NewRoster(slots, units...)
}

// Add checks a sheet and brings its unit into a fight on these rules.
func (r *Rules) Add(f *fight.Fight, sheet ruleset.Sheet) error {
	return r.translatedForSheet(r.add(f, sheet))
}

func (r *Rules) add(f *fight.Fight, sheet ruleset.Sheet) error {
	sheet, err := sheet.Respelled(sheetSpeller{r})
	if err != nil {
		return err
	}
	unit, err := r.readUnit(sheet)
	if err != nil {
		return err
	}
	grown := *f
	if err := grown.Add(unit); err != nil {
		return sheet.Wrap(err)
	}
	if err := r.checkSheet(&grown, fight.UnitID(grown.Roster().Len()), sheet); err != nil {
		return err
	}
	*f = grown
	return nil
}

func (r *Rules) readUnit(sheet ruleset.Sheet) (*fight.Unit, error) {
	known := r.unitKeys()
	if err := sheet.Values.Only(problem.Say("the unit %s", "ユニット「%s」", sheet.Name), known...); err != nil {
		return nil, err
	}
	for _, key := range []string{"name", "sheet", "count"} {
		if node := sheet.Values[key]; node != nil {
			return nil, node.Say("a unit's %s cannot be changed from here; edit the encounter",
				"ユニットの %s はここでは変更できません。戦闘ファイルを編集してください", problem.Term(key))
		}
	}
	answers, err := sheet.Values["answers"].Table("answers")
	if err != nil {
		return nil, err
	}
	sheet.Values = maps.Clone(sheet.Values)
	character, err := r.readCharacter(sheet.Values)
	if err != nil {
		return nil, err
	}
	constants := &handle.Sheet{Constants: handle.Constants{"name": sheet.Name, "side": sheet.Side}, Extras: character}
	constants.Constants[skillLevelsKey] = character.skillLevels()
	if constants.Tactics, err = r.tacticsOf(sheet.Name, sheet.Values["tactics"]); err != nil {
		return nil, err
	}
	unit := &fight.Unit{Name: sheet.Name, Side: sheet.Side, Sheet: constants, Pins: map[string]fight.Value{}}
	for _, id := range answers.Keys() {
		if r.questions.entries[id] == nil {
			if err := answers.Misplaced(id); err != nil {
				return nil, err
			}
			if slices.Contains(known, r.SheetKey(id)) {
				return nil, answers[id].Say(
					"%s is a key of a unit, not a question; move it above [unit.answers], or add the missing [[unit]] if it begins another unit",
					"%s は質問ではなくユニットの項目です。[ユニット.回答] より上に移すか、別のユニットならその前に [[ユニット]] を足してください", problem.Term(id))
			}
		}
		unit.Pins[id] = answers[id].Value
	}
	err = r.vm.Do(func(L *lua.LState) {
		o := keyOwner{Place: sheet.Place, title: sheet.Name, written: sheet.Values, values: constants.Constants, lacking: sheet.Lacking}
		for _, key := range r.sheetKeys.all() {
			if key.itemKind != "" {
				o.values[key.name] = r.readCarried(L, key, o, unit)
			} else {
				r.readKey(L, key, o)
			}
		}
		unit.Slots = append(r.slotsOf(L, unitScope, 0, o.values, o.written), unit.Slots...)
	})
	r.remarkOnSkills(character)
	return unit, err
}

// readCarried reads a key that holds an item, or a list of them.
func (r *Rules) readCarried(L *lua.LState, key *declaredKey, o keyOwner, unit *fight.Unit) any {
	node := o.written[key.name]
	if node == nil {
		required := lua.LVAsBool(r.evaluate(L, key.required, o.values))
		if required && o.lacking != nil {
			o.lacking(key.name, nil)
		} else if required {
			r.vm.Raise(L, o.Say("%s has no %s; add %[2]s = ...",
				"%s に %s がありません。%[2]s = … を足してください", o.title, problem.Term(key.name)))
		}
		if fallback := r.evaluate(L, key.fallback, o.values); fallback != lua.LNil {
			node = r.vm.Node(L, fallback)
			node.Place = key.place
		}
	}
	if !key.spec.List {
		if node == nil {
			return nil
		}
		return r.readItem(L, key, node, unit)
	}
	nodes, err := node.List(key.name)
	r.vm.Must(L, err)
	return converted(nodes, func(node *ruleset.Node) any { return r.readItem(L, key, node, unit) })
}

// checkSheet runs the checks that need the whole roster: pinned answers, and each key's own.
func (r *Rules) checkSheet(f *fight.Fight, unit fight.UnitID, sheet ruleset.Sheet) error {
	answers, _ := sheet.Values["answers"].Table("answers")
	for _, id := range answers.Keys() {
		if err := r.CheckAnswer(f.Roster(), unit, id, answers[id].Value); err != nil {
			return answers[id].Wrap(err)
		}
	}
	return r.within(f.View(), func(L *lua.LState) {
		for _, key := range r.sheetKeys.all() {
			r.checkKey(L, key, keyOwner{Place: sheet.Place, written: sheet.Values}, r.handles.ToLua(unit))
		}
	})
}
