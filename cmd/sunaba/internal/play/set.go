package play

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sunaba/cmd/sunaba/internal/typed"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

var dots = strings.NewReplacer("．", ".", "。", ".")

// fieldMark, after a unit's name, says that a field is meant whatever the status shows under its name.
const fieldMark = ".field."

// Set changes a value by hand. "Aster.hp" is the first there is of what Aster's status shows under that
// name, a field, and a value of the sheet. "Aster.field.hp" and "Aster.sheet.hp" say which is meant.
// A key with no dot is an option.
func (t *Table) Set(key, value string) error {
	if t.rules == nil {
		return errNoRuleset
	}
	key = dots.Replace(key)
	if r, found := t.findReading(key); found {
		return t.setReading(r, key, value)
	}
	if unit, word, found := t.findCondition(key); found {
		return t.setCondition(unit, word, key, value)
	}
	if unit, found := t.findNamedPlace(key); found {
		return t.setNamedPlace(unit, key, value)
	}
	return t.setStored(key, value)
}

func (t *Table) setField(ref fight.Ref, value string) error {
	return t.fight.Set(ref, t.Word(typed.FoldNumber(value), t.Roster().Slot(ref).Values))
}

// setStored is Set without regard to what the status shows.
func (t *Table) setStored(key, value string) error {
	if ref, ok := t.findField(key); ok {
		return t.setField(ref, value)
	}
	if !strings.Contains(key, ".") {
		return t.SetOption(key, value)
	}
	var err error
	for end := strings.LastIndex(key, "."); end > 0; end = strings.LastIndex(key[:end], ".") {
		var id fight.UnitID
		if id, err = t.Roster().FindUnit(key[:end]); err == nil {
			return t.setSheet(t.Roster().Unit(id).Name, withoutSheetMark(key[end+1:]), value)
		}
	}
	if err == nil || strings.HasPrefix(key, "fight.") {
		return t.unknownKey(key)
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

// Shift adds an amount, or with a sign of -1 takes it away, from a number that the status shows or a field holds.
func (t *Table) Shift(key string, sign int, amount string) error {
	if err := t.NeedFight(); err != nil {
		return err
	}
	key = dots.Replace(key)
	n, err := strconv.ParseInt(typed.FoldNumber(amount), 10, 32)
	if r, found := t.findReading(key); found && err == nil {
		return t.setReading(r, key, strconv.Itoa(r.Value+sign*int(n)))
	}
	ref, found := t.findField(key)
	now, isNumber := t.fight.Get(ref).(int)
	if !found || !isNumber || err != nil {
		return problem.Say("+= and -= take a field that holds a number, and a whole number, as in set Unit.field -= 3",
			"+= と -= は、set ユニット.項目 -= 3 のように、数値のフィールドと整数に使います")
	}
	return t.fight.Set(ref, now+sign*int(n))
}

func (t *Table) findField(key string) (fight.Ref, bool) {
	if !t.begun {
		return fight.Ref{}, false
	}
	if ref, err := t.Roster().FindRef(key); err == nil {
		return ref, true
	}
	var words []string
	for _, ref := range t.Roster().Refs() {
		words = with(with(words, ref.Field), ref.Key)
	}
	parts := strings.Split(strings.Replace(key, fieldMark, ".", 1), ".")
	for i := 1; i < len(parts); i++ {
		parts[i] = t.Word(parts[i], words)
		// A spelling that only sheets have must not reach past the field of the same name.
		if sheetKey := t.rules.SheetKey(parts[i]); !slices.Contains(words, parts[i]) && slices.Contains(words, sheetKey) {
			parts[i] = sheetKey
		}
	}
	ref, err := t.Roster().FindRef(strings.Join(parts, "."))
	return ref, err == nil
}

// Settable lists the keys that Set takes, the parts of a sheet's lists and tables aside.
func (t *Table) Settable() (keys []string) {
	if t.rules == nil {
		return nil
	}
	for _, ref := range t.Roster().Refs() {
		if t.begun && (ref.Unit == 0 || t.fight.View().Present(ref.Unit)) {
			keys = append(keys, t.Roster().Path(ref))
		}
	}
	sheetKeys := slices.Collect(maps.Keys(t.rules.SheetKeys()))
	for _, name := range t.UnitNames() {
		for _, key := range sheetKeys {
			keys = append(keys, name+"."+key)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(append(keys, t.OptionNames()...))))
}

func (t *Table) unknownKey(key string) error {
	if near, ok := problem.Nearest(key, t.Settable()); ok {
		return problem.Say("%q is no field, sheet value or option; %s", "「%s」というフィールド・シートの値・オプションはありません。%s",
			key, problem.Suggest(key, []string{near}))
	}
	return problem.Say("%q is no field, sheet value or option; write Unit.field, and press Tab after the dot for a list",
		"「%s」というフィールド・シートの値・オプションはありません。ユニット.項目 の形で書いてください（ピリオドの後の Tab で一覧）", key)
}

func (t *Table) setSheet(unit, key, value string) error {
	first, _, _ := strings.Cut(key, ".")
	known := slices.AppendSeq([]string{"side"}, maps.Keys(t.rules.SheetKeys()))
	if !slices.Contains(known, t.rules.SheetKey(first)) {
		return t.unknownKey(unit + "." + key)
	}
	setting, err := t.sheetSetting(key, value)
	if err != nil {
		return err
	}
	shown, before := unit+".sheet."+setting.Key, t.fight
	setting.Key = unit + "." + setting.Key
	t.ruled("sheet", setting.Key, setting.Value.Plain(), problem.Say("Set by hand: %s = %s", "手動で変更：%s = %s", shown, cmp.Or(setting.Written, value)))
	if err := t.apply(t.setup, setting, setting.Key); err != nil || !t.begun {
		return err
	}
	return t.fight.FollowStarts(&before)
}

// OptionNames lists the options of the rules.
func (t *Table) OptionNames() (names []string) {
	if t.rules != nil {
		for _, option := range t.rules.Options() {
			names = append(names, option.Name)
		}
	}
	return names
}

// SetOption changes an option, or max_rounds, and keeps the state.
func (t *Table) SetOption(name, value string) error {
	if t.rules == nil {
		return errNoRuleset
	}
	known, next := append(t.OptionNames(), "max_rounds"), t.setup
	name = t.Word(name, known)
	var spec ruleset.Spec
	switch at := slices.Index(known, name); {
	case at < 0:
		return problem.Unknown("option", name, known)
	case at < len(known)-1:
		spec, next.standingOptions = t.rules.Options()[at].Spec, with(next.standingOptions, name)
	}
	setting, err := t.setting(name, value, spec)
	if err != nil {
		return err
	}
	t.ruled("option", name, setting.Value.Plain(), problem.Say("Option: %s = %s", "オプション：%s = %s", name, show(setting.Value.Plain())))
	return t.apply(next, setting, optionsPath+"."+name)
}

// apply rebuilds with a setting, which must fit the rules. path is where it lands in the setup.
func (t *Table) apply(next setup, setting ruleset.Setting, path string) error {
	if err := next.apply(t.rules, setting); err != nil {
		return err
	}
	if err := t.rebuild(next, t.asBefore()); err != nil {
		if fault := (*problem.Error)(nil); errors.As(err, &fault) && fault.File == path {
			return fault.Err
		}
		return err
	}
	for _, ignored := range slices.Sorted(maps.Keys(t.ignored)) {
		if strings.HasPrefix(ignored+".", path+".") {
			return t.ignored[ignored]
		}
	}
	return nil
}
