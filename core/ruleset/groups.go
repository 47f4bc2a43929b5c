package ruleset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/text"
)

var colors = []string{"red", "blue"}

// Members lists the units that a name stands for. That is the unit of that name, or else the numbered copies of one, or else a side.
func (e *Encounter) Members(name string) []string {
	for _, nameOf := range []func(Sheet) string{
		func(s Sheet) string { return s.Name }, func(s Sheet) string { return fight.GroupOf(s.Name) }, func(s Sheet) string { return s.Side },
	} {
		var members []string
		for _, sheet := range e.Sheets {
			if own := nameOf(sheet); own != "" && text.Name(EngineKey(name, colors...)) == text.Name(EngineKey(own, colors...)) {
				members = append(members, sheet.Name)
			}
		}
		if members != nil {
			return members
		}
	}
	return nil
}

// Names lists all that Members takes.
func (e *Encounter) Names() (names []string) {
	for _, sheet := range e.Sheets {
		for _, name := range []string{sheet.Name, fight.GroupOf(sheet.Name), sheet.Side} {
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// SplitKey parts a key such as "Husk.attack.body" into a name that Members takes, and the rest.
func (e *Encounter) SplitKey(key string) (name, rest string, err error) {
	// A name may hold dots itself, so the longest that fits is meant.
	for end := strings.LastIndex(key, "."); end > 0; end = strings.LastIndex(key[:end], ".") {
		if e.Members(key[:end]) != nil {
			return key[:end], key[end+1:], nil
		}
	}
	first, _, _ := strings.Cut(key, ".")
	return "", "", problem.Unknown("unit", first, e.Names())
}

// IsCount reports whether the rest of a key is the count of a group.
func IsCount(rest string) bool { return EngineKey(rest, "count") == "count" }

// Recount is a new count for a group.
type Recount struct {
	// Name is the group's, without a number. Members has the places of its units among the encounter's sheets.
	Name    string
	Members []int
	Count   int
}

// Recount reads the count for a name. Any one unit is a group too.
func (e *Encounter) Recount(name string, value *Node) (r Recount, err error) {
	for at, sheet := range e.Sheets {
		if !fight.IsInGroup(sheet.Name, name) {
			continue
		}
		r.Name, r.Members = cmp.Or(fight.GroupOf(sheet.Name), sheet.Name), append(r.Members, at)
		if text.Name(r.Name) != text.Name(name) {
			return r, value.Say("%s is one of a group; change the count of the whole group, %s", "%sはグループの1体です。グループ全体（%s）の数を変えてください", sheet.Name, r.Name)
		}
	}
	if r.Members == nil {
		return r, value.Say("%s is a side, and only a unit or its numbered copies have a count; name one of those",
			"%s は陣営です。数を変えられるのはユニット（と番号付きの複製）なので、その名前を指定してください", name)
	}
	r.Count, err = wholeNumber("count", value, 0, fight.MaxUnits)
	return r, err
}

// AddCopy adds a copy of a group's first unit, with the lowest number that is free.
func (e *Encounter) AddCopy(r Recount) error {
	sheet := e.Sheets[r.Members[0]]
	isTaken := func(other Sheet) bool { return text.Name(other.Name) == text.Name(sheet.Name) }
	// A unit with no number stands for the first.
	for number := 2; slices.ContainsFunc(e.Sheets, isTaken); number++ {
		sheet.Name = fmt.Sprintf("%s %d", r.Name, number)
	}
	return e.AddSheet(sheet)
}

// recount makes the encounter as its file would with that count. The units that stay keep their own values.
func (e *Encounter) recount(name string, value *Node) error {
	r, err := e.Recount(name, value)
	if err != nil {
		return err
	}
	var sheets []Sheet
	for at, sheet := range e.Sheets {
		if !slices.Contains(r.Members, at) {
			sheets = append(sheets, sheet)
		}
		for i := 0; at == r.Members[0] && i < r.Count; i++ {
			member := sheet
			if i < len(r.Members) {
				member = e.Sheets[r.Members[i]]
			}
			member.Name = memberName(r.Name, i, r.Count)
			sheets = append(sheets, member)
		}
	}
	changed := Encounter{}
	for _, sheet := range sheets {
		if err := changed.AddSheet(sheet); err != nil {
			return value.Say("%w", "%w", err)
		}
	}
	if r.Count == 0 && !changed.hasTwoSides() {
		return value.Say("with no %s, only one side is left; make the count at least 1", "%sがいないと、陣営が1つになります。数を1以上にしてください", r.Name)
	}
	e.Sheets = sheets
	return nil
}

// memberName names the unit at a place in a group, from 0.
func memberName(group string, place, count int) string {
	if count == 1 {
		return group
	}
	return fmt.Sprintf("%s %d", group, place+1)
}

func (e *Encounter) hasTwoSides() bool {
	return slices.ContainsFunc(e.Sheets, func(s Sheet) bool { return s.Side != e.Sheets[0].Side })
}
