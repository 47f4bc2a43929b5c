package fight

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"sunaba/core/problem"
	"sunaba/core/text"
)

// FoldName gives the form in which names are compared: without case, width, spaces or underscores.
func FoldName(name string) string { return text.Name(name) }

// FindUnit looks a unit up by name.
func (r *Roster) FindUnit(name string) (UnitID, error) {
	if id := r.byName[FoldName(name)]; id != 0 {
		return id, nil
	}
	names := make([]string, len(r.units))
	for i, unit := range r.units {
		names[i] = unit.Name
	}
	return 0, problem.Unknown("unit", name, names)
}

// FindRef looks a slot up by its Path.
func (r *Roster) FindRef(path string) (Ref, error) {
	var paths []string
	for _, ref := range r.Refs() {
		paths = append(paths, r.Path(ref))
		if FoldName(r.Path(ref)) == FoldName(path) {
			return ref, nil
		}
	}
	return Ref{}, problem.Say("%q is not a field; %s", "「%s」というフィールドはありません。%s", path, problem.Suggest(path, paths))
}

func (r *Roster) findItem(t Type, owner UnitID, name string) (Value, error) {
	if owner == 0 {
		return nil, fmt.Errorf("cannot tell whose %q is meant; give the item itself", name)
	}
	var names []string
	folded := FoldName(name)
	for i, item := range r.Unit(owner).Items {
		if t.Of != "" && item.Kind != t.Of {
			continue
		}
		isWritten := func(word string) bool { return folded != "" && FoldName(word) == folded }
		if isWritten(item.Name) || isWritten(item.Label["en"]) || isWritten(item.Label["ja"]) {
			return ItemID{owner, i + 1}, nil
		}
		names = append(names, item.Name)
	}
	return nil, problem.Say("%s has no %s %q; %s", "%[1]sは「%[3]s」を持っていません。%[4]s", r.Unit(owner).Name, t.noun(), name, problem.Suggest(name, names))
}

var truths = map[string]bool{
	"true": true, "yes": true, "y": true, "はい": true, "false": false, "no": false, "n": false, "いいえ": false,
}

// Parse turns what a user wrote into a value of type t. Items are looked up among those of owner.
func (r *Roster) Parse(t Type, owner UnitID, written Value) (Value, error) {
	switch v := written.(type) {
	case string:
		return r.parseWord(t, owner, v)
	case int:
		if t.Kind == Integer {
			return v, nil
		}
	case bool:
		if t.Kind == Boolean {
			return v, nil
		}
	case UnitID:
		if t.Kind == UnitKind && r.has(v) {
			return v, nil
		}
	case ItemID:
		if t.Kind == ItemKind && (owner == 0 || v.Owner == owner) && (t.Of == "" || r.Item(v).Kind == t.Of) {
			return v, nil
		}
	}
	return nil, fmt.Errorf("expected %s, not %s", t, show(written))
}

func (r *Roster) parseWord(t Type, owner UnitID, word string) (Value, error) {
	switch t.Kind {
	case UnitKind:
		return r.FindUnit(word)
	case ItemKind:
		return r.findItem(t, owner, word)
	case Integer:
		if n, err := strconv.Atoi(text.Unify(text.Keyword(word), "-")); err == nil {
			return n, nil
		}
	case Boolean:
		if truth, ok := truths[FoldName(word)]; ok {
			return truth, nil
		}
	case Enum:
		if value := text.Match(word, t.Values, nil); slices.Contains(t.Values, value) {
			return value, nil
		}
		return nil, problem.Unknown("value", word, t.Values)
	}
	return nil, problem.Say("expected %s, not %q", "「%[2]s」ではなく、%[1]sを指定してください", t, word)
}

// Plain replaces units and items in value by their names. Parse reverses it.
func (r *Roster) Plain(value Value) Value {
	switch v := value.(type) {
	case UnitID:
		return r.Unit(v).Name
	case ItemID:
		return r.Item(v).Name
	case []Value:
		list := make([]Value, len(v))
		for i, element := range v {
			list[i] = r.Plain(element)
		}
		return list
	}
	return value
}

// numbered matches the name of one of several copies, such as "Husk 2".
var numbered = regexp.MustCompile(`^(.+) \d+$`)

// GroupOf gives the name of a numbered unit without its number. For any other unit it is "".
func GroupOf(unit string) string {
	if match := numbered.FindStringSubmatch(unit); match != nil {
		return match[1]
	}
	return ""
}

// IsInGroup reports whether a unit has a group's name, with a number after it or without.
func IsInGroup(unit, group string) bool {
	return group != "" && (FoldName(unit) == FoldName(group) || FoldName(GroupOf(unit)) == FoldName(group))
}
