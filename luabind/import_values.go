package luabind

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sunaba/core/problem"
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
	// assembled holds the items that were put together from several labels, by the key that has them.
	assembled map[string][]map[string]any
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
		assembled: map[string][]map[string]any{},
	}
	const mostEntries = 1000
	if len(c.Entries) > mostEntries {
		return nil, c.Wrap(problem.Limit(problem.Say("a character is limited to %d values; remove some", "1体の値は%d個までです。減らしてください", mostEntries)))
	}
	if err := l.readEntries(); err != nil {
		return nil, err
	}
	l.finish()
	return l.draft, r.amend(l.draft)
}

func (l *labelReader) readEntries() error {
	// An item must be there before another label can give it a value.
	var parts []func() error
	// item is the one that the columns just before have named.
	var item target
	for _, entry := range l.character.Entries {
		t := l.targetOf(entry.Label)
		_, isNumber := wholeNumberIn(entry.Value)
		if l.isRow && item.path != nil && (t.path == nil || t.key() == "skills" && isNumber) {
			if part := l.partTarget(item.key(), text.Name(entry.Label)); len(part.path) > 1 {
				t = part
				t.position = item.position
			}
		}
		if len(t.path) > 1 {
			parts = append(parts, func() error { return l.read(t, entry) })
			continue
		}
		item = target{}
		if key := l.sheetKeys.entries[t.key()]; key != nil && key.itemKind != "" {
			item = target{path: t.path, position: cmp.Or(t.position, len(l.lists[key.name])+1)}
		}
		if err := l.read(t, entry); err != nil {
			return err
		}
	}
	for _, read := range parts {
		if err := read(); err != nil {
			return err
		}
	}
	return l.settleResources()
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
		left, _ := l.valueOf(l.wholeTarget(key), e)
		if full == nil && e.Max == "" {
			if err := l.give(l.wholeTarget(key), e); err != nil {
				return err
			}
		} else if full != nil && fmt.Sprint(left) != fmt.Sprint(full) {
			l.skip("that %s is now %s; the unit starts with all %v", "%s の現在値 %s（最大の %v で始まります）", e.Label, e.Value, full)
		}
	}
	return nil
}

// keepUnknown keeps a whole number as a skill, and anything else in the notes.
func (l *labelReader) keepUnknown(e foreign.Entry) {
	level, isNumber := wholeNumberIn(e.Value)
	if isNumber && l.skills[e.Label] == nil {
		l.skills[e.Label] = level
		if e.Max != "" && e.Max != e.Value {
			l.notes = append(l.notes, fmt.Sprintf("%s: %s/%s", e.Label, e.Value, e.Max))
		}
		return
	}
	l.notes = append(l.notes, e.Label+": "+e.Value)
	// A palette cannot refer to a note, but it can to a definition of its own.
	if !isNumber && strings.Contains(l.character.Palette, "{"+e.Label+"}") && !strings.Contains(e.Value, "\n") {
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

// give puts a value at its target.
func (l *labelReader) give(t target, e foreign.Entry) error {
	value, err := l.valueOf(t, e)
	if err != nil {
		return l.refuse(t, e, err)
	}
	key, owner := t.key(), l.values
	declared := l.sheetKeys.entries[key]
	if declared != nil && (declared.itemKind != "" || declared.spec.List && declared.spec.Index == nil) {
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

// refuse deals with a number that cannot be read. Another program's label may mean something else, so its value is only set aside.
func (l *labelReader) refuse(t target, e foreign.Entry, cause error) error {
	if l.isRow {
		return cause
	}
	l.skip("%s %q, which is not %s", "%sの「%s」（%sではありません）", e.Label, e.Value, t.spec)
	l.keepUnknown(e)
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
	l.assembled[key.name] = append(l.assembled[key.name], item)
	return item
}

func (l *labelReader) finish() {
	for key, byPosition := range l.lists {
		declared := l.sheetKeys.entries[key]
		for _, item := range l.assembled[key] {
			l.baseOnOwn(declared, item)
		}
		var list []any
		for _, position := range slices.Sorted(maps.Keys(byPosition)) {
			list = append(list, byPosition[position])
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

// baseOnOwn makes an item that is named like one of the rules' start from that one.
func (l *labelReader) baseOnOwn(key *declaredKey, item map[string]any) {
	name, _ := item["name"].(string)
	kind := l.itemKinds.entries[key.itemKind]
	if id := l.itemNamed(kind, name); kind.defined.entries[id] != nil && item["base"] == nil {
		item["base"] = id
		delete(item, "name")
	}
}
