package ruleset

import (
	"cmp"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"sunaba/core/problem"
)

// EncounterText is the text of an encounter, which can be given other values and keep its comments and its layout.
type EncounterText struct {
	// Root is the whole of it. Top holds the keys outside the units, and each of Units a Table. All are as they are written.
	Root  *Node
	Top   Table
	Units []*Node

	file    File
	text    string
	unitKey string
}

// ParseEncounterText reads text as if file held it. It checks no value.
func ParseEncounterText(file File, text string) (*EncounterText, error) {
	root, err := parseFile(file, text)
	if err != nil {
		return nil, err
	}
	e := &EncounterText{Root: root, Top: maps.Clone(root.Value.(Table)), file: file, text: text}
	for _, key := range e.Top.Keys() {
		if EngineKey(key, "unit") == "unit" && e.unitKey == "" {
			if e.Units, err = e.Top[key].List("unit"); err != nil {
				return nil, err
			}
			e.unitKey = key
			delete(e.Top, key)
		}
	}
	for _, unit := range e.Units {
		if _, err := unit.Table("a unit"); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// Rewritten gives the text with other values. units has a table for each of Units, or nil to remove that unit, and then
// any new units. unitKey heads them if the text has no heading to copy. Only entries that differ are written again, and no comment is lost.
func (e *EncounterText) Rewritten(top Table, units []Table, unitKey string) (string, error) {
	// It has been parsed, so it has no fault.
	plain, comments, _ := normalizeWithComments(e.text)
	w := &rewriter{lines: strings.Split(strings.TrimRight(e.text, "\n"), "\n"), statements: outline(plain).statements, comments: comments}
	w.above, w.below = map[int]string{}, map[int]string{}
	sections, inline := w.sections(e.unitKey)
	heading := "[[" + tomlKey(unitKey) + "]]"
	if len(sections) > 1 {
		heading = w.withoutComment(sections[1].heading.first)
	}
	w.rewrite(sections[0], e.Top, top)
	w.remove(inline...)
	var added string
	for i, unit := range units {
		switch {
		case i+1 < len(sections):
			w.rewrite(sections[i+1], e.Units[i].Value.(Table), unit)
		case unit != nil:
			added += "\n" + heading + "\n" + unit.TOML()
		}
	}
	text := strings.TrimLeft(w.String(), "\n") + added
	return text, e.checkRewritten(text, top, units)
}

// checkRewritten guards against a layout that the rewriting has misread.
func (e *EncounterText) checkRewritten(text string, top Table, units []Table) error {
	holds := func(node *Node, table Table) bool { return isSameValue(node, &Node{Value: table}) }
	units = slices.DeleteFunc(slices.Clone(units), func(unit Table) bool { return unit == nil })
	if read, err := ParseEncounterText(e.file, text); err == nil && holds(&Node{Value: read.Top}, top) && slices.EqualFunc(read.Units, units, holds) {
		return nil
	}
	return problem.Say("%s is laid out in a way that cannot be changed safely, so nothing was written; change it in a text editor",
		"%s は安全に書き換えられない書き方のため、何も書き込みませんでした。テキストエディタで編集してください", e.file)
}

func isSameValue(a, b *Node) bool {
	return a != nil && b != nil && reflect.DeepEqual(a.Plain(), b.Plain())
}

// section is the top of a file, or one unit.
type section struct {
	// heading is nil for the top. end is the last line before any heading within the section.
	heading *statement
	end     int
	// byKey holds all the statements that give each key's value.
	byKey map[string][]statement
}

// rewriter changes whole lines, which count from 1.
type rewriter struct {
	lines      []string
	statements []statement
	comments   map[int]string
	// above and below hold the text to put around a line, and removed the lines to leave out.
	above, below map[int]string
	removed      []int
}

func (w *rewriter) withoutComment(line int) string {
	written := strings.TrimSpace(w.lines[line-1])
	return strings.TrimSpace(strings.TrimSuffix(written, strings.TrimSpace(w.comments[line])))
}

// sections lists the top and then each unit that has a heading. inline holds any entry that lists the units in place of headings.
func (w *rewriter) sections(unitKey string) (all []*section, inline []statement) {
	all = []*section{{byKey: map[string][]statement{}}}
	// within is the key whose own heading the statements are under, or "".
	current, within := all[0], ""
	for _, s := range w.statements {
		isOfUnits := s.names[0] == unitKey
		switch {
		case s.isHeading && isOfUnits && len(s.names) == 1:
			current, within = &section{heading: &s, end: s.last, byKey: map[string][]statement{}}, ""
			all = append(all, current)
			continue
		case s.isHeading && isOfUnits:
			current, within = all[len(all)-1], s.names[1]
		case s.isHeading:
			current, within = all[0], s.names[0]
		case within == "" && current == all[0] && isOfUnits:
			inline = append(inline, s)
			continue
		case within == "":
			current.end = s.last
		}
		key := cmp.Or(within, s.names[0])
		current.byKey[key] = append(current.byKey[key], s)
	}
	return all, inline
}

// rewrite removes the section if wanted is nil.
func (w *rewriter) rewrite(s *section, old, wanted Table) {
	if wanted == nil {
		w.remove(*s.heading)
	}
	for _, key := range old.Keys() {
		statements := s.byKey[key]
		isOneEntry := len(statements) == 1 && !statements[0].isHeading
		switch {
		case isSameValue(old[key], wanted[key]):
		case isOneEntry && wanted[key] != nil:
			w.replace(statements[0], key, wanted[key])
		default:
			w.remove(statements...)
			if wanted[key] != nil {
				w.below[s.end] += Table{key: wanted[key]}.TOML()
			}
		}
	}
	for _, key := range wanted.Keys() {
		if old[key] == nil {
			w.below[s.end] += Table{key: wanted[key]}.TOML()
		}
	}
}

// remove leaves the comments of statements in their place.
func (w *rewriter) remove(statements ...statement) {
	for _, s := range statements {
		for line := s.first; line <= s.last; line++ {
			if comment := w.comments[line]; comment != "" {
				w.above[line] = comment + "\n"
			}
			w.removed = append(w.removed, line)
		}
	}
}

// writtenKey matches the start of an entry whose key is one bare word, up to its value.
var writtenKey = regexp.MustCompile(`^[\s　]*[\pL\pN_]+[\s　]*[=＝][\s　]*`)

// replace keeps the comment at the end of an entry there, and moves those within it above.
func (w *rewriter) replace(s statement, key string, value *Node) {
	entry := Table{key: value}.TOML()
	if start := writtenKey.FindString(w.lines[s.first-1]); start != "" {
		entry = start + strings.TrimPrefix(entry, tomlKey(key)+" = ")
	}
	w.remove(s)
	if comment := w.comments[s.last]; comment != "" {
		entry = strings.TrimSuffix(entry, "\n") + "  " + comment + "\n"
	}
	w.above[s.last] = entry
}

func (w *rewriter) String() string {
	var text strings.Builder
	text.WriteString(w.below[0])
	for i, line := range w.lines {
		text.WriteString(w.above[i+1])
		if !slices.Contains(w.removed, i+1) {
			text.WriteString(line + "\n")
		}
		text.WriteString(w.below[i+1])
	}
	return strings.TrimRight(text.String(), "\n") + "\n"
}
