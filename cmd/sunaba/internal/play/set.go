package play

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
	"sunaba/luabind/study"
)

// fieldMark, after a unit's name, says that a field is meant whatever the status shows under its name.
const fieldMark = ".field."

// Set changes a value by hand. "Aster.hp" is the first there is of what Aster's status shows under that
// name, a field, and a value of the sheet. "Aster.field.hp" and "Aster.sheet.hp" say which is meant.
// A key with no dot is an option. A side or a group may stand in place of the unit, and "Husk.count" is the size of a group.
type Set struct{ Key, Value string }

func (c Set) apply(e *Evening) error {
	if e.rules == nil {
		return ErrNoRuleset
	}
	key, err := e.wholeKey(c.Key)
	if err != nil {
		return err
	}
	if group, isCount := e.countedBy(key); isCount {
		return e.recount(group, c.Value)
	}
	keys, err := e.keysFor(key)
	for i := 0; i < len(keys) && err == nil; i++ {
		err = e.set(keys[i], c.Value)
	}
	return err
}

// findMaximum reads a key such as "Aster.max HP". A sheet may spell its key so, and that must not reach the field of the same name.
func (s *State) findMaximum(key string) (unit fight.UnitID, sheetKey string, found bool) {
	unit, name, ok := s.unitAndName(key)
	if _, isMaximum := barOfMaximum(name); !ok || !isMaximum {
		return 0, "", false
	}
	sheetKey = s.rules.SheetKey(name)
	_, onSheet := s.rules.SheetKeys()[sheetKey]
	_, alsoMaximum := barOfMaximum(sheetKey)
	return unit, sheetKey, onSheet && !alsoMaximum
}

func (e *Evening) set(key, value string) error {
	if unit, sheetKey, found := e.findMaximum(key); found {
		return e.setSheet(e.Roster().Unit(unit).Name, sheetKey, value)
	}
	if r, found := e.findReading(key); found {
		return e.setReading(r, key, value)
	}
	if unit, word, found := e.findCondition(key); found {
		return e.setCondition(unit, word, key, value)
	}
	if unit, found := e.findNamedPlace(key); found {
		return e.setNamedPlace(unit, key, value)
	}
	return e.setStored(key, value)
}

func (s *State) setField(ref fight.Ref, value string) error {
	return s.fight.Set(ref, s.Word(text.Number(value), s.Roster().Slot(ref).Values))
}

// setStored is Set without regard to what the status shows.
func (s *State) setStored(key, value string) error {
	if ref, ok := s.findField(key); ok {
		return s.setField(ref, value)
	}
	if !strings.Contains(key, ".") {
		return s.setOption(key, value)
	}
	var err error
	for end := strings.LastIndex(key, "."); end > 0; end = strings.LastIndex(key[:end], ".") {
		var id fight.UnitID
		if id, err = s.Roster().FindUnit(key[:end]); err == nil {
			return s.setSheet(s.Roster().Unit(id).Name, withoutSheetMark(key[end+1:]), value)
		}
	}
	if err == nil || strings.HasPrefix(key, "fight.") {
		return s.unknownKey(key)
	}
	return err
}

// withoutSheetMark drops "sheet.", in either language, from the start of a key.
func withoutSheetMark(key string) string {
	if first, rest, found := strings.Cut(key, "."); found && ruleset.EngineKey(first, "sheet") == "sheet" {
		return rest
	}
	return key
}

// Shift adds an amount to a number that the status shows or a field holds. Key is as for Set. For a side or a group,
// each field stops at its bounds.
type Shift struct {
	Key    string
	Amount int
}

// ErrShift is the error of a Shift of anything but a number by a number.
var ErrShift = problem.Say("+= and -= take a field that holds a number, and a whole number, as in set Unit.field -= 3",
	"+= と -= は、「変更 ユニット.項目 -= 3」のように、数値のフィールドと整数に使います")

func (c Shift) apply(e *Evening) error {
	if err := e.NeedFight(); err != nil {
		return err
	}
	key, err := e.wholeKey(c.Key)
	if err != nil {
		return err
	}
	if group, isCount := e.countedBy(key); isCount {
		return e.recount(group, strconv.Itoa(e.sizeOf(group)+c.Amount))
	}
	keys, err := e.keysFor(key)
	for i := 0; i < len(keys) && err == nil; i++ {
		amount := c.Amount
		if e.namesSeveral(key) {
			amount = e.withinBounds(keys[i], amount)
		}
		err = e.shift(keys[i], amount)
	}
	return err
}

// withinBounds shortens an amount that would take a field past one of its bounds.
func (s *State) withinBounds(key string, amount int) int {
	ref, found := s.findField(key)
	now, isNumber := s.fight.Get(ref).(int)
	if !found || !isNumber {
		return amount
	}
	slot := s.Roster().Slot(ref)
	return min(max(now+amount, slot.Min), slot.Max) - now
}

func (e *Evening) shift(key string, amount int) error {
	if _, _, found := e.findMaximum(key); found {
		return ErrShift
	}
	if r, found := e.findReading(key); found {
		return e.setReading(r, key, strconv.Itoa(r.Value+amount))
	}
	ref, found := e.findField(key)
	now, isNumber := e.fight.Get(ref).(int)
	if !found || !isNumber {
		return ErrShift
	}
	return e.fight.Set(ref, now+amount)
}

func (s *State) findField(key string) (fight.Ref, bool) {
	if !s.begun {
		return fight.Ref{}, false
	}
	if ref, err := s.Roster().FindRef(key); err == nil {
		return ref, true
	}
	var words []string
	for _, ref := range s.Roster().Refs() {
		words = with(with(words, ref.Field), ref.Key)
	}
	parts := strings.Split(strings.Replace(key, fieldMark, ".", 1), ".")
	for i := 1; i < len(parts); i++ {
		parts[i] = s.Word(parts[i], words)
		// A spelling that only sheets have must not reach past the field of the same name.
		if sheetKey := s.rules.SheetKey(parts[i]); !slices.Contains(words, parts[i]) && slices.Contains(words, sheetKey) {
			parts[i] = sheetKey
		}
	}
	ref, err := s.Roster().FindRef(strings.Join(parts, "."))
	return ref, err == nil
}

// Settable lists the keys that Set takes, the parts of a sheet's lists and tables aside.
func (s *State) Settable() (keys []string) {
	if s.rules == nil {
		return nil
	}
	for _, ref := range s.Roster().Refs() {
		if s.begun && (ref.Unit == 0 || s.fight.View().Present(ref.Unit)) {
			keys = append(keys, s.Roster().Path(ref))
		}
	}
	sheetKeys := slices.Collect(maps.Keys(s.rules.SheetKeys()))
	for _, name := range s.Names() {
		if len(s.Members(name)) > 1 && !slices.Contains(s.Sides(), name) {
			keys = append(keys, name+".count")
		}
		for _, key := range sheetKeys {
			keys = append(keys, name+"."+key)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(append(keys, s.OptionNames()...))))
}

func (s *State) unknownKey(key string) error {
	if near, ok := problem.Nearest(key, s.Settable()); ok {
		return problem.Say("%[1]q is no field, sheet value or option; did you mean %[2]q?",
			"「%s」というフィールド・シートの値・オプションはありません。「%s」のことですか？", key, problem.Term(near))
	}
	return problem.Say("%q is no field, sheet value or option; write Unit.field, and press Tab after the dot for a list",
		"「%s」というフィールド・シートの値・オプションはありません。ユニット.項目 の形で書いてください（ピリオドの後の Tab で一覧）", key)
}

func (s *State) setSheet(unit, key, value string) error {
	first, _, _ := strings.Cut(key, ".")
	known := slices.AppendSeq([]string{"side"}, maps.Keys(s.rules.SheetKeys()))
	if !slices.Contains(known, s.rules.SheetKey(first)) {
		return s.unknownKey(unit + "." + key)
	}
	setting, err := s.sheetSetting(key, value)
	if err != nil {
		return err
	}
	path, shown := unit+"."+setting.Key, unit+".sheet."+setting.Key
	s.ruled("sheet", path, setting.Value.Plain(), problem.Say("Set by hand: %s = %s", "手動で変更：%s = %s", wordedKey(s.Narrator(""), shown), cmp.Or(setting.Written, value)))
	setting.Key = shown
	return s.makeSetting(s.setup, setting, path)
}

// OptionNames lists the options of the rules.
func (s *State) OptionNames() (names []string) {
	if s.rules != nil {
		for _, option := range s.rules.Options() {
			names = append(names, option.Name)
		}
	}
	return names
}

// SetOption changes an option, or max_rounds, and keeps the state.
type SetOption struct{ Name, Value string }

func (c SetOption) apply(e *Evening) error { return e.setOption(c.Name, c.Value) }

func (s *State) setOption(name, value string) error {
	if s.rules == nil {
		return ErrNoRuleset
	}
	known, next := append(s.OptionNames(), "max_rounds"), s.setup
	name = s.Word(name, known)
	var spec ruleset.Spec
	switch at := slices.Index(known, name); {
	case at < 0:
		return problem.Unknown("option", name, known)
	case at < len(s.rules.Options()):
		spec = s.rules.Options()[at].Spec
		next.standingOptions = with(next.standingOptions, name)
	}
	setting, err := s.setting(name, value, spec)
	if err != nil {
		return err
	}
	s.ruled("option", name, setting.Value.Plain(), problem.Say("Option: %s = %s", "オプション：%s = %s", s.wordedID(name), s.wordedID(show(setting.Value.Plain()))))
	return s.makeSetting(next, setting, optionsPath+"."+name)
}

// makeSetting changes the setup, and fails unless the new value fits the rules. path is where the value lands.
func (s *State) makeSetting(next setup, setting ruleset.Setting, path string) error {
	err := s.vary(next, s.asBefore(), study.Change{Setting: setting})
	if bad := (misfit{}); errors.As(err, &bad) && bad.path == path {
		return bad.cause
	} else if err != nil {
		return err
	}
	for _, leftOut := range slices.Sorted(maps.Keys(s.leftOut)) {
		if strings.HasPrefix(leftOut+".", path+".") {
			return s.leftOut[leftOut]
		}
	}
	return nil
}
