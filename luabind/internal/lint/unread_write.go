package lint

import (
	"cmp"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
	"sunaba/luabind/internal/rulebook"
)

// This file finds out whether anything reads what the hooks of users' files put in their subjects.

// subjectWrite is a line at which a hook sets an entry of its subject.
type subjectWrite struct {
	problem.Place
	hook Part
	key  string
}

// followedWrite is a write in the running step, with the table that holds its value.
type followedWrite struct {
	subjectWrite
	table *lua.LTable
	// settled says that the value has been read or replaced.
	settled bool
}

// Writing implements vm.Observer.
func (s *Surveyor) Writing(table *lua.LTable, key, value lua.LValue) {
	name, isText := key.(lua.LString)
	if !isText {
		return
	}
	replaces := false
	for i, earlier := range s.followed {
		if earlier.table == table && earlier.key == string(name) {
			s.followed[i].settled = true
			replaces = true
		}
	}
	// A hook may tidy away what it has stored.
	if replaces && value == lua.LNil {
		return
	}
	if h := s.hookWith(table); h != nil {
		write := subjectWrite{s.vm.Where(), partOf(h, 0), string(name)}
		s.noteWrite(write, false)
		s.follow(write, table)
	}
}

func (s *Surveyor) follow(write subjectWrite, table *lua.LTable) {
	s.followed = append(s.followed, followedWrite{subjectWrite: write, table: table})
	s.vm.ReportReads(true)
}

// hookWith returns the running hook if it is a user's and table is its subject, and otherwise nil.
func (s *Surveyor) hookWith(table *lua.LTable) *rulebook.Hook {
	frames := s.frames()
	if len(frames) == 0 || frames[len(frames)-1].Subject != table {
		return nil
	}
	h := frames[len(frames)-1].Hook
	if h.IsBody() || !slices.Contains(s.files, h.Place.File) || s.vm.Where().File != h.Place.File {
		return nil
	}
	return h
}

// Reading implements vm.Observer.
func (s *Surveyor) Reading(table *lua.LTable, key lua.LValue) {
	for i, write := range s.followed {
		// A table with a metatable may pass the read on to the subject.
		readsTable := write.table == table || table.Metatable != lua.LNil
		readsKey := key == lua.LNil || key == lua.LString(write.key)
		if !write.settled && readsTable && readsKey {
			s.followed[i].settled = true
			s.noteWrite(write.subjectWrite, true)
		}
	}
}

// StepQueued follows the unread writes to a table into the step that gets a copy of the table.
func (s *Surveyor) StepQueued(rule string, table *lua.LTable) {
	if s == nil {
		return
	}
	for _, write := range s.followed {
		if write.table == table && !write.settled && !slices.Contains(s.carried[rule], write.subjectWrite) {
			s.carried[rule] = append(s.carried[rule], write.subjectWrite)
		}
	}
}

// StepBegins takes up the unread writes that were queued for a rule.
func (s *Surveyor) StepBegins(rule string, subject lua.LValue) {
	table, isTable := subject.(*lua.LTable)
	if s == nil || !isTable {
		return
	}
	for _, write := range s.carried[rule] {
		if !s.wasRead(write) {
			s.follow(write, table)
		}
	}
}

// StepEnds stops following the step's writes.
func (s *Surveyor) StepEnds() {
	if s != nil {
		s.followed = nil
		s.vm.ReportReads(false)
	}
}

func (s *Survey) noteWrite(write subjectWrite, read bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.writes[write] = s.writes[write] || read
}

func (s *Survey) wasRead(write subjectWrite) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.writes[write]
}

// unreadWrites lists the lines of a hook that set an entry of its subject, which nothing ever went on to read.
func (l *Linter) unreadWrites(rule *rulebook.Rule, h *rulebook.Hook, s *Survey) (found []*problem.Error) {
	byLine := func(a, b subjectWrite) int { return cmp.Or(a.Line-b.Line, cmp.Compare(a.key, b.key)) }
	for _, write := range slices.SortedFunc(maps.Keys(s.writes), byLine) {
		if write.hook == partOf(h, 0) && !s.writes[write] {
			found = append(found, write.Say("%s.%s was set here, but nothing read the new value in any test or fight; %s",
				"ここで変更した %s.%s は、どのテストや戦闘でも、その後に読まれませんでした。%s", h.SubjectName(), write.key, l.mendLostWrite(rule, h, write.key)))
		}
	}
	return found
}
