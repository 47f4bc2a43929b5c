package luabind

import (
	"cmp"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
)

// subjectWrite is a line at which a hook sets an entry of its subject.
type subjectWrite struct {
	problem.Place
	hook Part
	key  string
}

// writeFollower is a vm.Observer. It tells a survey whether anything reads what the hooks of users' files
// put in their subjects.
type writeFollower struct {
	rules *Rules
	files []string
	// made holds the writes of the running step.
	made []followedWrite
	// carried holds, for each rule, the unread writes that have ever been queued for it.
	carried map[string][]subjectWrite
}

type followedWrite struct {
	subjectWrite
	table *lua.LTable
	// settled says that the value has been read or replaced.
	settled bool
}

func (f *writeFollower) Writing(table *lua.LTable, key, value lua.LValue) {
	name, isText := key.(lua.LString)
	if !isText {
		return
	}
	replaces := false
	for i, earlier := range f.made {
		if earlier.table == table && earlier.key == string(name) {
			f.made[i].settled = true
			replaces = true
		}
	}
	// A hook may tidy away what it has stored.
	if replaces && value == lua.LNil {
		return
	}
	if h := f.hookWith(table); h != nil {
		write := subjectWrite{f.rules.vm.Where(), h.part(0), string(name)}
		f.made = append(f.made, followedWrite{subjectWrite: write, table: table})
		f.rules.survey.noteWrite(write, false)
		f.rules.vm.ReportReads(true)
	}
}

// hookWith returns the running hook if it is a user's and table is its subject, and otherwise nil.
func (f *writeFollower) hookWith(table *lua.LTable) *hook {
	frames := f.rules.frames
	if len(frames) == 0 || frames[len(frames)-1].subject != table {
		return nil
	}
	h := frames[len(frames)-1].hook
	if h.isBody() || !slices.Contains(f.files, h.place.File) || f.rules.vm.Where().File != h.place.File {
		return nil
	}
	return h
}

func (f *writeFollower) Reading(table *lua.LTable, key lua.LValue) {
	for i, write := range f.made {
		// A table with a metatable may pass the read on to the subject.
		reaches := write.table == table || table.Metatable != lua.LNil
		if !write.settled && reaches && (key == lua.LNil || key == lua.LString(write.key)) {
			f.made[i].settled = true
			f.rules.survey.noteWrite(write.subjectWrite, true)
		}
	}
}

// queueing follows the unread writes to a table into the step that gets a copy of it. It takes nil, which follows nothing.
func (f *writeFollower) queueing(rule string, table *lua.LTable) {
	if f == nil {
		return
	}
	for _, write := range f.made {
		if write.table == table && !write.settled && !slices.Contains(f.carried[rule], write.subjectWrite) {
			f.carried[rule] = append(f.carried[rule], write.subjectWrite)
		}
	}
}

// beginStep takes nil, which follows nothing.
func (f *writeFollower) beginStep(rule string, subject lua.LValue) {
	table, isTable := subject.(*lua.LTable)
	if f == nil || !isTable {
		return
	}
	for _, write := range f.carried[rule] {
		if !f.rules.survey.wasRead(write) {
			f.made = append(f.made, followedWrite{subjectWrite: write, table: table})
			f.rules.vm.ReportReads(true)
		}
	}
}

// endStep takes nil, which follows nothing.
func (f *writeFollower) endStep() {
	if f != nil {
		f.made = nil
		f.rules.vm.ReportReads(false)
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
func (r *Rules) unreadWrites(h *hook, s *Survey) (doubts []*problem.Error) {
	byLine := func(a, b subjectWrite) int { return cmp.Or(a.Line-b.Line, cmp.Compare(a.key, b.key)) }
	for _, write := range slices.SortedFunc(maps.Keys(s.writes), byLine) {
		if write.hook == h.part(0) && !s.writes[write] {
			doubts = append(doubts, write.Say("%s.%s was set here, but nothing read the new value in any test or fight; %s",
				"ここで変更した %s.%s は、どのテストや戦闘でも、その後に読まれませんでした。%s", h.parameter(), write.key, r.mendLostWrite(h, write.key)))
		}
	}
	return doubts
}
