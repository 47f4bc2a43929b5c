package vm

import lua "github.com/yuin/gopher-lua"

// loan is a table that Lend is keeping an eye on.
type loan struct {
	table   *lua.LTable
	touched bool
}

// Lend runs work, and reports whether all that Lua did with table was to read its entries. If so, any
// table with the same entries in the same order would have served as well, and would be unchanged.
func (vm *VM) Lend(table *lua.LTable, work func()) (onlyRead bool) {
	position := len(vm.loans)
	vm.loans = append(vm.loans, loan{table: table})
	defer func() { vm.loans = vm.loans[:position] }()
	work()
	return !vm.loans[position].touched
}

// touch notes that Lua has changed a table, or has asked about more than its entries.
func (vm *VM) touch(table *lua.LTable) {
	for i := range vm.loans {
		if vm.loans[i].table == table {
			vm.loans[i].touched = true
		}
	}
}
