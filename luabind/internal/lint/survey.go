package lint

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// Survey holds what was seen as rules ran. Any number of Surveyors may report to one at once.
// Package luabind makes it public, as it does Part and Shape, so their exported members are promised.
type Survey struct {
	// Subjects says whose subjects to record. If nil, none are.
	Subjects func(rule string) bool

	mutex    sync.Mutex
	reached  map[Part]bool
	subjects map[string]*Shape
	// dropped holds the hooks that returned a value, as if they could change the result.
	dropped map[Part]bool
	// writes says of each write that was made whether anything ever read it.
	writes map[subjectWrite]bool
}

// Part is a function of a rule, or a row of its table.
type Part struct {
	problem.Place
	Rule string
	// Verb is "define", "before", "replace", "adjust" or "after". Effect names the effect or item that holds it, if any.
	Verb, Effect string
	// Row is the range of a table's row, such as "1-4", or "" for the function or table itself.
	Row string
}

// Shape sums up the values that were seen in one place.
type Shape struct {
	// Kinds holds "unit", a kind of item, "number", "boolean", "text", "modifiers", "table" or "function".
	Kinds []string
	// Words holds the first few texts.
	Words []string
	// Entries holds the shapes of a table's entries, two levels deep.
	Entries map[string]*Shape
	// Before counts the times that the place was there as the rule began, and After once the rule had its result.
	Before, After int
}

// Surveyor reports what one set of rules does to a Survey. A nil Surveyor reports nothing.
type Surveyor struct {
	*Survey
	vm *vm.VM
	// files names the files on disk.
	files  []string
	kindOf func(lua.LValue) string
	frames func() []rulebook.Frame
	// reported holds the parts that the survey has been told of.
	reported map[hookRow]bool
	step     stepWrites
	// carried holds, for each rule, the unread writes that have ever been queued for it.
	carried map[string][]subjectWrite
}

// hookRow is a Part that is quick to look up.
type hookRow struct {
	hook *rulebook.Hook
	row  int
}

// Watch returns the Surveyor of the rules, or nil if there is no survey. kindOf names the kind of a value, and
// frames lists the hooks that are running, the innermost last.
func (l *Linter) Watch(survey *Survey, kindOf func(lua.LValue) string, frames func() []rulebook.Frame) *Surveyor {
	l.VM.Observe(nil)
	if survey == nil {
		return nil
	}
	survey.addParts(l.Rules)
	s := &Surveyor{
		Survey: survey, vm: l.VM, files: l.VM.FilesOnDisk(), kindOf: kindOf, frames: frames,
		reported: map[hookRow]bool{}, carried: map[string][]subjectWrite{},
	}
	l.VM.Observe(s)
	return s
}

// prepare makes the maps of a zero Survey.
func (s *Survey) prepare() {
	if s.reached == nil {
		s.reached, s.dropped = map[Part]bool{}, map[Part]bool{}
		s.subjects = map[string]*Shape{}
		s.writes = map[subjectWrite]bool{}
	}
}

// addParts lists the parts of rules that can be reached.
func (s *Survey) addParts(rules []*rulebook.Rule) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.prepare()
	for _, rule := range rules {
		for _, h := range rule.AllHooks() {
			rows := 0
			if h.Rolled != nil {
				rows = len(h.Rolled.Rows)
			}
			suppliedByEngine := h.Rolled == nil && !h.InLua()
			replacedForGood := h.IsBody() && h.Effect == nil && h != rule.Body
			if suppliedByEngine || replacedForGood {
				continue
			}
			for row := range 1 + rows {
				// A part that other rules have reached stays reached.
				s.reached[partOf(h, row)] = s.reached[partOf(h, row)]
			}
		}
	}
}

// partOf counts rows from 1. Row 0 is the hook itself.
func partOf(h *rulebook.Hook, row int) Part {
	part := Part{Place: h.Place, Rule: h.Rule, Verb: string(h.Verb), Effect: h.EffectName()}
	if row > 0 {
		cells := h.Rolled.Rows[row-1]
		part.Place, part.Row = cells.Place, cells.String()
	}
	return part
}

// Reach notes that a hook has run, or a row of its table. Row 0 is the hook itself.
func (s *Surveyor) Reach(h *rulebook.Hook, row int) {
	if s == nil || s.reported[hookRow{h, row}] {
		return
	}
	s.reported[hookRow{h, row}] = true
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if _, listed := s.reached[partOf(h, row)]; listed {
		s.reached[partOf(h, row)] = true
	}
}

// SeeReturn notes a hook that returns a value which nothing will use.
func (s *Surveyor) SeeReturn(rule *rulebook.Rule, h *rulebook.Hook, returned lua.LValue) {
	if s == nil || returned == lua.LNil {
		return
	}
	if h.Verb == rulebook.Before || h.Verb == rulebook.After && rule.Returns.Fits != nil {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.dropped[partOf(h, 0)] = true
	}
}

// Parts lists the parts that were reached and the parts that were not, by file and line.
func (s *Survey) Parts() (reached, missed []Part) {
	byPlace := func(a, b Part) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Row, b.Row),
			cmp.Compare(a.Verb, b.Verb), cmp.Compare(a.Effect, b.Effect))
	}
	for _, part := range slices.SortedFunc(maps.Keys(s.reached), byPlace) {
		if s.reached[part] {
			reached = append(reached, part)
		} else {
			missed = append(missed, part)
		}
	}
	return reached, missed
}

// Subject returns what a rule was given, or nil if it never ran.
func (s *Survey) Subject(rule string) *Shape { return s.subjects[rule] }

// AddSubject adds what another survey saw a rule being given.
func (s *Survey) AddSubject(rule string, seen *Shape) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.prepare()
	shapeAt(s.subjects, rule).merge(seen)
}

func (s *Shape) merge(other *Shape) {
	s.Before += other.Before
	s.After += other.After
	for _, kind := range other.Kinds {
		s.Kinds = inserted(s.Kinds, kind)
	}
	for _, word := range other.Words {
		s.addWord(word)
	}
	if s.Entries == nil && other.Entries != nil {
		s.Entries = map[string]*Shape{}
	}
	for key, entry := range other.Entries {
		shapeAt(s.Entries, key).merge(entry)
	}
}

func (s *Shape) addWord(word string) {
	const mostWords = 12
	if len(s.Words) < mostWords {
		s.Words = inserted(s.Words, word)
	}
}

// SeeSubject records a rule's subject: once as the rule begins, and again after it has its result.
func (s *Surveyor) SeeSubject(rule string, subject lua.LValue, after bool) {
	const depth = 2
	if s == nil || s.Subjects == nil || !s.Subjects(rule) {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	shapeAt(s.subjects, rule).add(s.kindOf, subject, after, depth)
}

// shapeAt adds an empty shape if the key has none.
func shapeAt(shapes map[string]*Shape, key string) *Shape {
	if shapes[key] == nil {
		shapes[key] = &Shape{}
	}
	return shapes[key]
}

func (s *Shape) add(kindOf func(lua.LValue) string, value lua.LValue, after bool, depth int) {
	if after {
		s.After++
	} else {
		s.Before++
	}
	if value == lua.LNil {
		return
	}
	s.Kinds = inserted(s.Kinds, kindOf(value))
	if value.Type() == lua.LTString {
		s.addWord(value.String())
	}
	table, ok := value.(*lua.LTable)
	if !ok || depth == 0 {
		return
	}
	if s.Entries == nil {
		s.Entries = map[string]*Shape{}
	}
	for _, key := range vm.Keys(table) {
		shapeAt(s.Entries, key).add(kindOf, table.RawGetString(key), after, depth-1)
	}
}

func inserted(sorted []string, word string) []string {
	if at, found := slices.BinarySearch(sorted, word); !found {
		return slices.Insert(sorted, at, word)
	}
	return sorted
}
