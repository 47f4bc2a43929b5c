package play

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/text"
	"sunaba/luabind"
)

// This file gives the {names} of a chat palette their values.

const (
	// mostReferences and longestExpansion bound the work of one line, since each definition may use the next twice.
	mostReferences   = 1000
	longestExpansion = 10000
)

var (
	// reference leaves out the braces of a TOML table.
	reference  = regexp.MustCompile(`[{｛]\s*([^{}｛｝=＝,"]+?)\s*[}｝]`)
	definition = regexp.MustCompile(`^[/／]{2}\s*([^=＝{}｛｝]+?)\s*[=＝]\s*(.*)$`)
	maximum    = regexp.MustCompile(`^(?:最大|max\.?)(.+)$|^(.+?)\.?(?:の?最大値?|max)$`)
)

var errLongExpansion = problem.Limit(problem.Say("the line grows past the limit of %d references or %d bytes; shorten its definitions",
	"参照%d個・%dバイトの上限を超えました。定義を短くしてください", mostReferences, longestExpansion))

// UnknownName is the error of a reference to nothing.
type UnknownName struct{ *problem.Phrase }

// HasReferences reports whether Expand has anything to do in a line.
func HasReferences(line string) bool { return reference.MatchString(line) }

// DefinitionIn reads a line such as //bonus=2.
func DefinitionIn(line string) (name, value string, found bool) {
	if match := definition.FindStringSubmatch(line); match != nil {
		return match[1], match[2], true
	}
	return "", "", false
}

// Expand puts a text in place of each {name} of a line. A bare name belongs to owner, which may be 0.
func (s *State) Expand(line string, owner fight.UnitID, lang string) (string, error) {
	return (&expansion{State: s, lang: lang, noValue: map[within]bool{}}).expand(line, owner, nil)
}

type expansion struct {
	*State
	lang       string
	references int
	// noValue holds the names that valueOf, which runs rules, has failed to find.
	noValue map[within]bool
}

// within is a name with the unit that it is looked up for.
type within struct {
	owner fight.UnitID
	name  string
}

func (x *expansion) expand(line string, owner fight.UnitID, outer []within) (_ string, err error) {
	length := 0
	expanded := reference.ReplaceAllStringFunc(line, func(written string) (value string) {
		name := reference.FindStringSubmatch(written)[1]
		if err != nil {
			return written
		}
		value, err = x.lookUp(name, owner, outer)
		if length += len(value); length > longestExpansion {
			err = errLongExpansion
		}
		return value
	})
	return expanded, err
}

func (x *expansion) lookUp(written string, owner fight.UnitID, outer []within) (string, error) {
	if x.references++; x.references > mostReferences {
		return "", errLongExpansion
	}
	owner, name, err := x.ownerOf(written, owner)
	if err != nil {
		return "", err
	}
	value, isDefined := x.ownDefinition(owner, name)
	if !isDefined && !x.noValue[within{owner, name}] {
		if value, found := x.valueOf(owner, name, x.lang); found {
			return value, nil
		}
		x.noValue[within{owner, name}] = true
	}
	if !isDefined {
		value, isDefined = findDefinition(x.jottings.Definitions, "", name)
	}
	if !isDefined {
		return "", x.unknownName(owner, name, x.lang)
	}
	isThis := func(w within) bool { return w.owner == owner && text.Name(w.name) == text.Name(name) }
	if at := slices.IndexFunc(outer, isThis); at >= 0 {
		var loop string
		for _, w := range outer[at:] {
			loop += "{" + w.name + "} → "
		}
		return "", problem.Say("the references go round in a loop (%s{%s}); define one of them anew", "参照が循環しています（%s{%s}）。どれかを定義し直してください", loop, name)
	}
	return x.expand(value, owner, append(slices.Clip(outer), within{owner, name}))
}

// ownerOf parts "Aster.melee" into a unit and a name. A name that its usual owner has is taken whole, dots and all.
func (s *State) ownerOf(written string, usual fight.UnitID) (owner fight.UnitID, name string, err error) {
	written = text.Unify(written, ".")
	if s.rules == nil || !strings.Contains(written, ".") {
		return usual, written, nil
	}
	for end := strings.LastIndex(written, "."); end > 0; end = strings.LastIndex(written[:end], ".") {
		if unit, err := s.Roster().FindUnit(written[:end]); err == nil {
			return unit, written[end+1:], nil
		}
	}
	if _, isShared := findDefinition(s.jottings.Definitions, "", written); isShared || s.has(usual, written) {
		return usual, written, nil
	}
	part, rest, _ := strings.Cut(written, ".")
	if usual != 0 && findEntry(s.rules.SheetEntries(s.Roster(), usual), part) != nil {
		return usual, written, nil
	}
	owner, err = s.FindUnit(part)
	return owner, rest, err
}

// has reports whether a name means something of a unit's own.
func (s *State) has(unit fight.UnitID, name string) bool {
	_, isDefined := s.ownDefinition(unit, name)
	_, isValue := s.valueOf(unit, name, "en")
	return isDefined || isValue
}

func findDefinition(definitions []Definition, unit, name string) (value string, found bool) {
	for _, d := range definitions {
		if d.Unit == unit && text.Name(d.Name) == text.Name(name) {
			return d.Value, true
		}
	}
	return "", false
}

// ownDefinitions lists what has been typed for a unit, and then what its palette defines.
func (s *State) ownDefinitions(unit fight.UnitID) (own []Definition) {
	if unit == 0 {
		return nil
	}
	for _, d := range s.jottings.Definitions {
		if d.Unit == s.Roster().Unit(unit).Name {
			own = append(own, Definition{Name: d.Name, Value: d.Value})
		}
	}
	for _, line := range luabind.CharacterOf(s.Roster(), unit).Palette {
		if name, value, found := DefinitionIn(line); found && value != "" {
			own = append(own, Definition{Name: name, Value: value})
		}
	}
	return own
}

func (s *State) ownDefinition(unit fight.UnitID, name string) (value string, found bool) {
	return findDefinition(s.ownDefinitions(unit), "", name)
}

// valueOf looks a name up among a unit's skills, bars, fields and sheet, in that order.
func (s *State) valueOf(unit fight.UnitID, name, lang string) (value string, found bool) {
	if unit == 0 {
		return "", false
	}
	for _, skill := range luabind.CharacterOf(s.Roster(), unit).Skills {
		if text.Name(skill.Name) == text.Name(name) {
			return strconv.Itoa(skill.Level), true
		}
	}
	prefix := s.Roster().Unit(unit).Name + "."
	bar, isMaximum := barOfMaximum(name)
	if r, found := s.findReading(prefix + bar); found && isMaximum && r.Name != placeName {
		return strconv.Itoa(r.Max), true
	}
	if r, found := s.findReading(prefix + name); found {
		return strconv.Itoa(r.Value), true
	}
	if ref, found := s.findField(prefix + name); found && !isMaximum {
		return s.Narrator(lang).Value(s.fight.Get(ref)), true
	}
	entries := s.rules.SheetEntries(s.Roster(), unit)
	if entry := findEntry(entries, withoutSheetMark(name)); entry != nil && entry.Value != nil {
		return entry.Value.In(lang), true
	}
	if entry := findEntry(entries, bar); isMaximum && entry != nil && entry.Value != nil {
		return entry.Value.In(lang), true
	}
	return s.Roster().Unit(unit).Name, s.rules.SheetKey(name) == "name"
}

// barOfMaximum reads a name such as "max HP".
func barOfMaximum(name string) (bar string, isMaximum bool) {
	if match := maximum.FindStringSubmatch(text.Name(name)); match != nil {
		return match[1] + match[2], true
	}
	return "", false
}

// findEntry follows a path such as "attack.body". An item's name needs no key before it.
func findEntry(entries []luabind.SheetEntry, path string) *luabind.SheetEntry {
	first, rest, goesOn := strings.Cut(path, ".")
	searched := slices.Clone(entries)
	for _, entry := range entries {
		if len(entry.Parts) > 0 && entry.Parts[0].IsItem {
			searched = append(searched, entry.Parts...)
		}
	}
	for _, entry := range searched {
		if !slices.ContainsFunc(entry.Spellings, func(spelling string) bool { return text.Name(spelling) == text.Name(first) }) {
			continue
		}
		if goesOn {
			return findEntry(entry.Parts, rest)
		}
		return &entry
	}
	return nil
}

// ReferenceNames lists the names that a palette may use for a unit, which may be 0.
func (s *State) ReferenceNames(unit fight.UnitID, lang string) (names []string) {
	for _, d := range slices.Concat(s.ownDefinitions(unit), s.jottings.Definitions) {
		if d.Unit == "" {
			names = with(names, d.Name)
		}
	}
	if unit == 0 {
		return names
	}
	for _, skill := range luabind.CharacterOf(s.Roster(), unit).Skills {
		names = with(names, skill.Name)
	}
	for _, name := range s.BarNames(unit, lang) {
		names = with(names, name)
	}
	for _, entry := range s.rules.SheetEntries(s.Roster(), unit) {
		if entry.Value != nil {
			names = with(names, entry.Name.In(lang))
		}
		for _, part := range entry.Parts {
			if part.Value != nil {
				names = with(names, entry.Name.In(lang)+"."+part.Name.In(lang))
			}
		}
	}
	return names
}

// BarNames lists the bars that a unit's status shows.
func (s *State) BarNames(unit fight.UnitID, lang string) (names []string) {
	if s.begun && unit != 0 {
		for _, bar := range statusOf(&s.fight, unit).Bars {
			names = append(names, s.Narrator(lang).Value(bar.Name))
		}
	}
	return names
}

func (s *State) unknownName(unit fight.UnitID, name, lang string) error {
	if unit == 0 {
		return UnknownName{problem.Say("{%[1]s} has no value; define it with //%[1]s=VALUE, write {UNIT.%[1]s}, or choose a unit with speaker",
			"{%[1]s} の値がありません。//%[1]s=値 で定義するか、{ユニット.%[1]s} と書くか、「話者」でユニットを選んでください", name)}
	}
	mend := problem.Wording(problem.Say("define it with //%s=VALUE, or see the names with show", "//%s=値 で定義するか、「状態 ユニット」で名前を確かめてください", name))
	if entry := findEntry(s.rules.SheetEntries(s.Roster(), unit), name); entry != nil && len(entry.Parts) > 0 {
		mend = problem.Say("name a part of it, as in {%s.%s}", "{%s.%s} のように、どの値かも書いてください", name, entry.Parts[0].Name)
	} else if near, isNear := problem.Nearest(name, s.ReferenceNames(unit, lang)); isNear {
		mend = problem.Suggest(name, []string{near})
	}
	return UnknownName{problem.Say("%s has no value {%s}; %s", "%sに {%s} という値はありません。%s", s.Roster().Unit(unit).Name, name, mend)}
}

// Define gives a name a text, or takes a definition back if Value is "". Name may begin with a unit's name and a dot.
// A bare name is defined for Speaker alone if Speaker has such a name already, and otherwise for every unit that lacks it.
type Define struct {
	Name, Value string
	Speaker     fight.UnitID
}

// Defined is the result of a Define.
type Defined struct{ Definition }

// In implements problem.Wording.
func (d Defined) In(lang string) string {
	name := strings.TrimPrefix(d.Unit+"."+d.Name, ".")
	if d.Value == "" {
		return problem.Say("The definition of {%s} is taken back.", "{%s} の定義を取り消しました。", name).In(lang)
	}
	return fmt.Sprintf("{%s} = %s", name, d.Value)
}

func (Define) leavesTheFightAlone() {}

func (c Define) apply(e *Evening) error {
	if !HasReferences("{" + c.Name + "}") {
		return problem.Say("%q cannot be a name; leave out commas and quotes", "「%s」は名前にできません。カンマと引用符を外してください", c.Name)
	}
	owner, name, err := e.ownerOf(c.Name, c.Speaker)
	if err != nil {
		return err
	}
	defined := Definition{Name: name, Value: c.Value}
	if namesUnit := name != text.Unify(c.Name, "."); namesUnit || e.has(owner, name) {
		defined.Unit = e.Roster().Unit(owner).Name
	}
	isReplaced := func(d Definition) bool { return d.Unit == defined.Unit && text.Name(d.Name) == text.Name(name) }
	if c.Value == "" && !slices.ContainsFunc(e.jottings.Definitions, isReplaced) {
		return problem.Say("the definition has no value; write //%s=2, for example", "定義に値がありません。//%s=2 のように書いてください", c.Name)
	}
	e.jottings.Definitions = slices.DeleteFunc(slices.Clone(e.jottings.Definitions), isReplaced)
	if c.Value != "" {
		e.jottings.Definitions = append(e.jottings.Definitions, defined)
	}
	e.changed = true
	e.emit(Defined{defined})
	return nil
}

// Definitions lists those that have been typed.
func (s *State) Definitions() []Definition { return slices.Clip(s.jottings.Definitions) }
