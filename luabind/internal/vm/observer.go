package vm

import lua "github.com/yuin/gopher-lua"

// Observer is told what Lua does with the entries of tables.
type Observer interface {
	// Writing comes before each assignment to an entry.
	Writing(table *lua.LTable, key, value lua.LValue)
	// Reading comes before an entry is read, but only while reads are reported. The key nil stands for all of them.
	Reading(table *lua.LTable, key lua.LValue)
}

// Observe sets the observer. It may be nil.
func (vm *VM) Observe(observer Observer) { vm.observer = observer }

// ReportReads turns the reports of reads on or off. Lua runs much more slowly while they are on.
func (vm *VM) ReportReads(on bool) {
	vm.budget.beforeEach = nil
	if on {
		// The calls that are running must not be remembered, or the observer would miss what they do.
		vm.placeReads++
		vm.budget.beforeEach = vm.inspectInstruction
		vm.budget.untilCheck = 0
	}
}

// Watch tells an observer of every read and write, until stop is called. It fails if the VM has an observer already.
func (vm *VM) Watch(observer Observer) (stop func(), ok bool) {
	if vm.observer != nil {
		return nil, false
	}
	vm.Observe(observer)
	vm.ReportReads(true)
	return func() {
		vm.Observe(nil)
		vm.ReportReads(false)
	}, true
}

// NoteRead reports a read that Go makes for Lua. The key nil stands for all entries.
func (vm *VM) NoteRead(table *lua.LTable, key lua.LValue) {
	if vm.budget.beforeEach != nil {
		vm.observer.Reading(table, key)
	}
}

// inspectInstruction reports the read that the next instruction makes, if it makes one.
func (vm *VM) inspectInstruction() {
	holder, key := pendingRead(vm.running[len(vm.running)-1])
	if table, ok := holder.(*lua.LTable); ok && key != lua.LNil {
		vm.observer.Reading(table, key)
	}
}
