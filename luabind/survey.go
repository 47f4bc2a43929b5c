package luabind

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/vm"
)

// Survey watches rules as they run: which of their parts are reached, and what their subjects hold.
// Any number of Rules may report to one at once. The zero value is ready, and nil watches nothing.
type Survey struct {
	// Subjects says whose subjects to record. If nil, none are.
	Subjects func(rule string) bool

	mutex    sync.Mutex
	reached  map[Part]bool
	subjects map[string]*Shape
	// discarded holds the hooks that returned a value, as if they could change the result.
	discarded map[Part]bool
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
	// Before and After count the times that it was there as the rule began, and once it had its result.
	Before, After int
}

// ReportTo makes the rules report to a survey, which slows them.
func (r *Rules) ReportTo(s *Survey) {
	r.survey, r.follower = s, nil
	r.vm.Observe(nil)
	if s == nil {
		return
	}
	r.follower = &writeFollower{rules: r, files: r.vm.FilesOnDisk(), carried: map[string][]subjectWrite{}}
	r.vm.Observe(r.follower)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.reached == nil {
		s.reached, s.subjects, s.discarded = map[Part]bool{}, map[string]*Shape{}, map[Part]bool{}
		s.writes = map[subjectWrite]bool{}
	}
	for _, called := range r.rules.entries {
		for _, h := range called.parts() {
			// What the engine supplies has no code to reach, and a replacement may oust a body for good.
			if fn, ok := h.fn.(*lua.LFunction); ok && fn.IsG || h.effect == nil && h != called.body && h.isBody() {
				continue
			}
			for row := range 1 + len(diceTableOf(h.fn).rows()) {
				s.reached[h.part(row)] = s.reached[h.part(row)]
			}
		}
	}
}

// part names the hook itself for row 0.
func (h *hook) part(row int) Part {
	part := Part{Place: h.place, Rule: h.rule, Verb: string(h.verb)}
	if h.effect != nil {
		part.Effect = h.effect.name
	}
	if row > 0 {
		cells := diceTableOf(h.fn).Rows[row-1]
		part.Place, part.Row = cells.Place, cells.String()
	}
	return part
}

func (s *Survey) reach(h *hook, row int) {
	if s == nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if reached, counts := s.reached[h.part(row)]; counts && !reached {
		s.reached[h.part(row)] = true
	}
}

func (s *Survey) discard(h *hook) {
	if s != nil {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.discarded[h.part(0)] = true
	}
}

// Parts lists those that were reached and those that were not, by file and line.
func (s *Survey) Parts() (reached, missed []Part) {
	for _, part := range slices.SortedFunc(maps.Keys(s.reached), func(a, b Part) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Row, b.Row),
			cmp.Compare(a.Verb, b.Verb), cmp.Compare(a.Effect, b.Effect))
	}) {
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

func (s *Survey) meet(r *Rules, rule string, subject lua.LValue, after bool) {
	if s == nil || s.Subjects == nil || !s.Subjects(rule) {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.subjects[rule] == nil {
		s.subjects[rule] = &Shape{}
	}
	s.subjects[rule].add(r, subject, after, 2)
}

func (s *Shape) add(r *Rules, value lua.LValue, after bool, depth int) {
	const mostWords = 12
	if after {
		s.After++
	} else {
		s.Before++
	}
	if value == lua.LNil {
		return
	}
	s.Kinds = inserted(s.Kinds, r.kindOf(value))
	if value.Type() == lua.LTString && len(s.Words) < mostWords {
		s.Words = inserted(s.Words, value.String())
	}
	table, ok := value.(*lua.LTable)
	if !ok || depth == 0 {
		return
	}
	if s.Entries == nil {
		s.Entries = map[string]*Shape{}
	}
	for _, key := range vm.Keys(table) {
		if s.Entries[key] == nil {
			s.Entries[key] = &Shape{}
		}
		s.Entries[key].add(r, table.RawGetString(key), after, depth-1)
	}
}

func inserted(sorted []string, word string) []string {
	if at, found := slices.BinarySearch(sorted, word); !found {
		return slices.Insert(sorted, at, word)
	}
	return sorted
}

func (r *Rules) kindOf(value lua.LValue) string {
	switch plain, _ := r.handles.Plain(value); id := plain.(type) {
	case fight.UnitID:
		return "unit"
	case fight.ItemID:
		return r.tx.Roster().Unit(id.Owner).Items[id.Index-1].Kind
	case string:
		return "text"
	}
	if _, ok := sumOf(value); ok {
		return "modifiers"
	}
	if handle.IsPart(value) {
		return "table"
	}
	return value.Type().String()
}
