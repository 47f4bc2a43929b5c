package vm

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"sunaba/core/problem"
)

// Use is the way in which code mentions a name.
type Use int

// The uses. A key is a name after a dot or a colon.
const (
	ReadsGlobal Use = iota
	ReadsKey
	SetsKey
	// Spells is a string, or a key in a table constructor.
	Spells
	// Passes is a key in a table that is written out as an argument of Mention.Of.
	Passes
	// Names is a string that is the first argument of Mention.Of. It Spells too.
	Names
	// Compares is a string on one side of == or ~=, with Mention.Of on the other.
	Compares
	// Shares is any use of the parameter Mention.Of other than to read or set a key that is written out.
	Shares
)

// Mention is one use of a name.
type Mention struct {
	Use
	Name string
	problem.Place
	// Of is the dotted path to the key's holder, or to the function called, if there is one.
	Of string
	// Param is the parameter with which Of begins. It is zero if Of begins with any other variable.
	Param Param
	// Global reports that Of begins with a global.
	Global bool
	// Argument is the string that Of is called with, if a string is compared with such a call.
	Argument string
	// Repeats reports that the mention is in a loop, or in a function nested in the one that has Param.
	// So it may run after code that is written below it.
	Repeats bool
	// Updates reports that a key is read for its own new value, as in hit.dealt = hit.dealt + 1.
	Updates bool
}

// OfParam reports whether Of begins with a parameter.
func (m Mention) OfParam() bool { return m.Param != Param{} }

// Param is a parameter, by the lines of its function and its position from 1.
type Param struct {
	First, Last, Position int
}

// ParamOf returns a function's parameter at position.
func ParamOf(fn *lua.LFunction, position int) Param {
	return Param{fn.Proto.LineDefined, fn.Proto.LastLineDefined, position}
}

// Outline is what can be told of a file without running it.
type Outline struct {
	// Mentions are in the order of the source, but an assignment's values come before its targets.
	Mentions []Mention
	// Locals names every local variable.
	Locals []string
	// KeepsSubjectOf tells which rules the file may call with a subject that the caller can look at afterwards. The name of
	// each such rule contains one of these texts.
	KeepsSubjectOf []string
	// starts holds the first line of each statement at the top level.
	starts []int
	lines  []string
}

// Outline returns the outline of a file that has loaded.
func (vm *VM) Outline(name string) *Outline { return vm.files[name].outline() }

// LinesOf lists the lines on which a statement spells out a text, from a place in that statement on.
// Lua keeps no line for a value, so if the text is not spelled out, the list holds just that place.
func (vm *VM) LinesOf(text string, from problem.Place) (places []problem.Place) {
	if from.File != "" {
		outline := vm.Outline(from.File)
		_, last := outline.Statement(from.Line)
		for _, m := range outline.Mentions {
			spellsText := m.Name == text && (m.Use == Spells || m.Use == Passes)
			if spellsText && m.Line >= from.Line && m.Line <= last {
				places = append(places, m.Place)
			}
		}
	}
	if places == nil {
		return []problem.Place{from}
	}
	return places
}

// outlineOf takes source that compiles.
func outlineOf(file, source string) *Outline {
	chunk, _ := parse.Parse(strings.NewReader(source), "")
	o := &outliner{file: file, Outline: Outline{lines: strings.Split(source, "\n")}}
	for _, stmt := range chunk {
		o.starts = append(o.starts, stmt.Line())
	}
	o.statements(chunk)
	return &o.Outline
}

// Statement returns the lines of the top-level statement around a line, with the comment just above it.
func (o *Outline) Statement(line int) (first, last int) {
	next, _ := slices.BinarySearch(o.starts, line+1)
	first, last = o.starts[max(0, next-1)], len(o.lines)
	if next < len(o.starts) {
		last = o.starts[next] - 1
	}
	isComment := func(n int) bool { return strings.HasPrefix(strings.TrimSpace(o.lines[n-1]), "--") }
	for last > line && (isComment(last) || strings.TrimSpace(o.lines[last-1]) == "") {
		last--
	}
	for first > 1 && isComment(first-1) {
		first--
	}
	return first, last
}

// Lines returns the text from line first to line last.
func (o *Outline) Lines(first, last int) string { return strings.Join(o.lines[first-1:last], "\n") }
