package luabind

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sunaba/core/dice"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
	"sunaba/luabind/internal/foreign"
)

// labelReader makes a unit of a character's labeled values, by the rules' keys and words.
type labelReader struct {
	*Rules
	*draft
	character foreign.Character
	// isRow says that a person typed the values into a spreadsheet, and can mend one that is wrong.
	isRow bool
	// lists holds the entries of each list by position. A key that holds one item has it at position 1.
	lists  map[string]map[int]any
	skills map[string]any
	// current holds what is left of a resource, by key. It stands for the key only if nothing gives the maximum.
	current        map[string]foreign.Entry
	notes, palette []string
}

// blanks are what people put in a cell that has no value.
var blanks = []string{"", "-", "--", "なし", "無し", "n/a"}

func (r *Rules) draftOf(c foreign.Character, isRow bool) (*draft, error) {
	l := &labelReader{
		Rules: r, character: c, isRow: isRow, notes: []string{c.Notes}, palette: []string{c.Palette},
		draft: &draft{Place: c.Place, values: map[string]any{"name": strings.Join(strings.Fields(c.Name), " ")}, skipped: c.Skipped},
		lists: map[string]map[int]any{}, skills: map[string]any{}, current: map[string]foreign.Entry{},
	}
	const mostEntries = 1000
	if len(c.Entries) > mostEntries {
		return nil, c.Wrap(problem.Limit(problem.Say("a character is limited to %d values; remove some", "1体の値は%d個までです。減らしてください", mostEntries)))
	}
	// An item must be there before a later label can give it a value.
	var parts []func() error
	for _, entry := range c.Entries {
		if t := l.targetOf(entry.Label); len(t.path) > 1 {
			parts = append(parts, func() error { return l.read(t, entry) })
		} else if err := l.read(t, entry); err != nil {
			return nil, err
		}
	}
	for _, read := range append(parts, l.settleResources) {
		if err := read(); err != nil {
			return nil, err
		}
	}
	l.finish()
	return l.draft, r.amend(l.draft)
}

var leftOfMax = regexp.MustCompile(`^(-?\d+) */ *(\d+)$`)

func (l *labelReader) read(t target, e foreign.Entry) error {
	if e.Max == "0" {
		e.Max = ""
	}
	e.Label = strings.Join(strings.Fields(e.Label), " ")
	e.Value = cmp.Or(e.Value, e.Max)
	isOwnValue := slices.Contains(t.spec.Values, l.spell(e.Value, t.spec.Values))
	switch {
	case slices.Contains(blanks, text.Keyword(text.Formula(e.Value))) && !isOwnValue:
	case e.Label == "":
		l.skip("%q, which has no label", "「%s」（項目名がありません）", e.Value)
	case t.path == nil, t.key() == "name", !l.isRow && (t.key() == "count" || t.key() == "tactics"):
		l.keepUnknown(e)
	case t.key() == "notes":
		l.notes = append(l.notes, e.Value)
	case t.key() == "palette":
		l.palette = append(l.palette, e.Value)
	case t.key() == "skills":
		l.readSkillList(e)
	case t.isCurrent:
		l.current[t.key()] = e
	case len(t.path) == 1 && l.isResourceKey(t.key()):
		return l.readResource(t, e)
	default:
		return l.give(t, e)
	}
	return nil
}

// isResourceKey reports whether a key gives the maximum of a number that a fight can use up, such as hit points.
func (r *Rules) isResourceKey(key string) bool {
	field := r.fields.entries[key]
	return field != nil && field.max.String() == key
}

func (l *labelReader) readResource(t target, e foreign.Entry) error {
	if match := leftOfMax.FindStringSubmatch(text.Formula(e.Value)); match != nil {
		e.Value, e.Max = match[1], match[2]
	}
	givesMax := func(other foreign.Entry) bool {
		t2 := l.targetOf(other.Label)
		return t2.isMax && t2.key() == t.key()
	}
	if e.Max != "" || !t.isMax && slices.ContainsFunc(l.character.Entries, givesMax) {
		l.current[t.key()] = e
		if e.Value = e.Max; e.Max == "" {
			return nil
		}
	}
	return l.give(t, foreign.Entry{Label: e.Label, Value: e.Value})
}

func (l *labelReader) settleResources() error {
	for _, key := range slices.Sorted(maps.Keys(l.current)) {
		e, full := l.current[key], l.values[key]
		if full == nil && e.Max == "" {
			if err := l.give(l.wholeTarget(key), e); err != nil {
				return err
			}
		} else if full != nil && text.Formula(e.Value) != fmt.Sprint(full) {
			l.skip("that %s is now %s; the unit starts with all %v", "%s の現在値 %s（最大の %v で始まります）", e.Label, e.Value, full)
		}
	}
	return nil
}

// keepUnknown keeps a whole number as a skill, and anything else in the notes.
func (l *labelReader) keepUnknown(e foreign.Entry) {
	level, err := strconv.Atoi(text.Formula(e.Value))
	if err == nil && l.skills[e.Label] == nil {
		l.skills[e.Label] = level
		if e.Max != "" && e.Max != e.Value {
			l.notes = append(l.notes, fmt.Sprintf("%s: %s/%s", e.Label, e.Value, e.Max))
		}
		return
	}
	l.notes = append(l.notes, e.Label+": "+e.Value)
	// A palette cannot refer to a note, but it can to a definition of its own.
	if err != nil && strings.Contains(l.character.Palette, "{"+e.Label+"}") && !strings.Contains(e.Value, "\n") {
		l.palette = append(l.palette, "//"+e.Label+"="+e.Value)
	}
}

var skillWithLevel = regexp.MustCompile(`^(.*?[^\d\s:=(-])[\s:=(-]*(\d+)\)?$`)

// readSkillList reads a value such as "Stealth 14, First Aid 12".
func (l *labelReader) readSkillList(e foreign.Entry) {
	for _, entry := range splitList(e.Value) {
		if match := skillWithLevel.FindStringSubmatch(strings.Map(text.Width, entry)); match != nil {
			l.keepUnknown(foreign.Entry{Label: match[1], Value: match[2]})
		} else {
			l.notes = append(l.notes, e.Label+": "+entry)
		}
	}
}

func splitList(value string) (entries []string) {
	for _, entry := range strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(",;\n", text.Rune(r)) }) {
		if entry = strings.TrimSpace(entry); entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

// give puts a value at its target.
func (l *labelReader) give(t target, e foreign.Entry) error {
	value, err := l.valueOf(t, e)
	if err != nil && l.isRow {
		return err
	} else if err != nil {
		l.skip("%s %q, which is not %s", "%sの「%s」（%sではありません）", e.Label, e.Value, t.spec)
		l.keepUnknown(e)
		return nil
	}
	key, owner := t.key(), l.values
	declared := l.sheetKeys.entries[key]
	if declared != nil && (declared.itemKind != "" || declared.spec.List) {
		if l.lists[key] == nil {
			l.lists[key] = map[int]any{}
		}
		if len(t.path) == 1 {
			addToList(l.lists[key], t.position, value)
			return nil
		}
		owner = l.itemAt(declared, max(1, t.position))
	} else if len(t.path) > 1 {
		if owner, _ = l.values[key].(map[string]any); owner == nil {
			owner = map[string]any{}
			l.values[key] = owner
		}
	}
	last := t.path[len(t.path)-1]
	switch earlier := owner[last]; {
	case earlier == nil:
		owner[last] = value
	case fmt.Sprint(earlier) == fmt.Sprint(value):
	case l.isRow:
		return l.Say("%s is given twice, as %v and as %v; remove one of the two columns", "%s が2回あり、値が違います（%v と %v）。どちらかの列を消してください", e.Label, earlier, value)
	default:
		l.skip("%s %q, since it is already %v", "%sの「%s」（すでに %v があります）", e.Label, e.Value, earlier)
	}
	return nil
}

func addToList(list map[int]any, position int, value any) {
	entries, isList := value.([]any)
	if !isList {
		entries = []any{value}
	}
	position = max(1, position)
	for _, entry := range entries {
		for list[position] != nil {
			position++
		}
		list[position] = entry
	}
}

// itemAt returns the table of an item, which so far may have been only a name.
func (l *labelReader) itemAt(key *declaredKey, position int) map[string]any {
	list := l.lists[key.name]
	item, isTable := list[position].(map[string]any)
	if isTable {
		return item
	}
	item = map[string]any{}
	if name, isNamed := list[position].(string); isNamed {
		item["name"] = name
	}
	list[position] = item
	return item
}

var (
	thousands    = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+$`)
	decimalComma = regexp.MustCompile(`^[-+]?\d+,\d\d?$`)
	// 1.000 is one in some countries, and a thousand in others.
	pointedThousand = regexp.MustCompile(`^[1-9]\d{0,2}\.000$`)
)

var ticks = map[string]any{"○": true, "〇": true, "◯": true, "✓": true, "あり": true, "1": true, "×": false, "0": false}

// valueOf reads a cell. Its error is for a number that cannot be read; the rules judge anything else later.
func (l *labelReader) valueOf(t target, e foreign.Entry) (any, error) {
	if strings.HasPrefix(e.Value, "[") || strings.HasPrefix(e.Value, "{") {
		setting, err := ruleset.ParseSetting("value="+e.Value, l.Place)
		if err == nil && setting.Value.Value != any(e.Value) {
			return setting.Value.Plain(), nil
		}
	}
	switch {
	case t.spec.List && t.spec.Kind == ruleset.Fraction:
		return converted(splitList(strings.ReplaceAll(text.Formula(e.Value), "/", ",")), func(entry string) any { return entry }), nil
	case t.spec.List:
		return converted(splitList(e.Value), func(entry string) any { return entry }), nil
	case t.spec.Kind == ruleset.Boolean && ticks[e.Value] != nil:
		return ticks[e.Value], nil
	case t.spec.Index != nil || t.spec.Kind != ruleset.Integer && t.spec.Kind != ruleset.Fraction:
		return e.Value, nil
	}
	number := text.Formula(e.Value)
	switch {
	case !l.isRow:
		number = l.calculated(number)
	case t.spec.Kind == ruleset.Integer && thousands.MatchString(number):
		number = strings.ReplaceAll(number, ",", "")
	case decimalComma.MatchString(number):
		number = strings.Replace(number, ",", ".", 1)
	case t.spec.Kind == ruleset.Integer && pointedThousand.MatchString(number):
		return nil, l.Say("%s is %s, which may or may not be thousands; write it with digits alone", "%s の %s は桁区切りか小数か分かりません。数字だけで書いてください", e.Label, e.Value)
	}
	return t.spec.Check(e.Label, &ruleset.Node{Place: l.Place, Value: number})
}

// calculated works out a value such as "3+2" or "{Body}*2". It leaves alone one with dice, or that is no sum.
func (l *labelReader) calculated(formula string) string {
	sum := formula
	for _, e := range l.character.Entries {
		if _, err := strconv.Atoi(e.Value); err == nil {
			sum = strings.ReplaceAll(sum, text.Formula("{"+e.Label+"}"), e.Value)
		}
	}
	if expr, err := dice.ParseExpr(sum); err == nil && !expr.HasDice() {
		if total, err := expr.Roll("", dice.NewGenerator(0)); err == nil {
			return strconv.Itoa(total)
		}
	}
	return formula
}

func (l *labelReader) finish() {
	for key, byPosition := range l.lists {
		declared := l.sheetKeys.entries[key]
		var list []any
		for _, position := range slices.Sorted(maps.Keys(byPosition)) {
			list = append(list, l.basedOnOwn(declared, byPosition[position]))
		}
		if len(list) == 1 && !declared.spec.List {
			l.values[key] = list[0]
		} else if list != nil {
			l.values[key] = list
		}
	}
	if len(l.skills) > 0 {
		l.values["skills"] = l.skills
	}
	if notes := strings.TrimSpace(strings.Join(l.notes, "\n")); notes != "" {
		l.values["notes"] = notes
	}
	if palette := strings.TrimSpace(strings.Join(l.palette, "\n")); palette != "" {
		l.values["palette"] = converted(strings.Split(palette, "\n"), func(line string) any { return line })
	}
}

// basedOnOwn makes an item that is named like one of the rules' start from that one.
func (l *labelReader) basedOnOwn(key *declaredKey, entry any) any {
	item, _ := entry.(map[string]any)
	if name, isNamed := item["name"].(string); isNamed && item["base"] == nil && key.itemKind != "" {
		if id, _ := (sheetSpeller{l.Rules}).Value([]string{key.name}, name).(string); l.itemKinds.entries[key.itemKind].defined.entries[id] != nil {
			item["base"] = id
			delete(item, "name")
		}
	}
	return entry
}
