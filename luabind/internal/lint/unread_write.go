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

// stepWrites holds the writes of the running step.
type stepWrites struct {
	// made holds every entry that has been written.
	made map[tableEntry]bool
	// unread holds the writes whose value is still there and may yet be read, by key and then by table.
	unread map[string]map[*lua.LTable][]subjectWrite
	// followed reports that unread has ever held a write.
	followed bool
}

type tableEntry struct {
	table *lua.LTable
	key   string
}

// Writing implements vm.Observer.
func (s *Surveyor) Writing(table *lua.LTable, key, value lua.LValue) {
	name, isText := key.(lua.LString)
	if !isText {
		return
	}
	entry := tableEntry{table, string(name)}
	if s.step.made[entry] {
		s.stopFollowing(entry)
		// A hook may tidy away what it has stored.
		if value == lua.LNil {
			return
		}
	}
	if h := s.hookWith(table); h != nil {
		write := subjectWrite{s.vm.Where(), partOf(h, 0), string(name)}
		s.noteWrite(write, false)
		s.follow(write, table)
	}
}

// follow has reads reported for a write, unless the survey knows already that it is read.
func (s *Surveyor) follow(write subjectWrite, table *lua.LTable) {
	if s.step.made == nil {
		s.step = stepWrites{made: map[tableEntry]bool{}, unread: map[string]map[*lua.LTable][]subjectWrite{}}
	}
	s.step.made[tableEntry{table, write.key}] = true
	if s.wasRead(write) {
		return
	}
	if s.step.unread[write.key] == nil {
		s.step.unread[write.key] = map[*lua.LTable][]subjectWrite{}
	}
	s.step.unread[write.key][table] = append(s.step.unread[write.key][table], write)
	s.step.followed = true
	s.vm.ReportReads(true)
}

func (s *Surveyor) stopFollowing(entry tableEntry) {
	delete(s.step.unread[entry.key], entry.table)
	if len(s.step.unread[entry.key]) == 0 {
		delete(s.step.unread, entry.key)
	}
	if len(s.step.unread) == 0 {
		s.vm.ReportReads(false)
	}
}

// FollowsWrites reports whether the running step has had a write to follow.
func (s *Surveyor) FollowsWrites() bool { return s != nil && s.step.followed }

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
	for name, byTable := range s.step.unread {
		switch {
		case key != lua.LNil && key != lua.LString(name):
		case table.Metatable != lua.LNil:
			// A table with a metatable may pass the read on to a subject.
			for subject := range byTable {
				s.noteRead(tableEntry{subject, name})
			}
		case byTable[table] != nil:
			s.noteRead(tableEntry{table, name})
		}
	}
}

func (s *Surveyor) noteRead(entry tableEntry) {
	for _, write := range s.step.unread[entry.key][entry.table] {
		s.noteWrite(write, true)
	}
	s.stopFollowing(entry)
}

// StepQueued follows the unread writes to a table into the step that gets a copy of the table.
func (s *Surveyor) StepQueued(rule string, table *lua.LTable) {
	if s == nil {
		return
	}
	for _, byTable := range s.step.unread {
		for _, write := range byTable[table] {
			if !slices.Contains(s.carried[rule], write) {
				s.carried[rule] = append(s.carried[rule], write)
			}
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
		s.step = stepWrites{}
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
