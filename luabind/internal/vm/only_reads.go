package vm

import lua "github.com/yuin/gopher-lua"

// watchedTable is the table of a call of OnlyReads that has not yet returned.
type watchedTable struct {
	table   *lua.LTable
	touched bool
}

// OnlyReads runs work, and reports whether all that Lua did with table was to read its entries. If so, any
// table with the same entries in the same order would have served as well, and would be unchanged.
func (vm *VM) OnlyReads(table *lua.LTable, work func()) (onlyRead bool) {
	position := len(vm.watched)
	vm.watched = append(vm.watched, watchedTable{table: table})
	defer func() { vm.watched = vm.watched[:position] }()
	work()
	return !vm.watched[position].touched
}

// touch notes that Lua has changed a table, or has asked about more than its entries.
func (vm *VM) touch(table *lua.LTable) {
	for i := range vm.watched {
		if vm.watched[i].table == table {
			vm.watched[i].touched = true
		}
	}
}
