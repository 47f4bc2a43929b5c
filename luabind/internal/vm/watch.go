package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// watchedValue is an argument of a call of Unchanged that has not yet returned.
type watchedValue struct {
	value   lua.LValue
	changed bool
}

// Unchanged runs work, and reports whether Lua left all of values as they were. It also reports false if work
// depended on where it was called from.
func (vm *VM) Unchanged(values []lua.LValue, work func()) bool {
	start, placeReads := len(vm.watched), vm.placeReads
	for _, value := range values {
		vm.watched = append(vm.watched, watchedValue{value: value})
	}
	defer func() { vm.watched = vm.watched[:start] }()
	work()
	for _, watched := range vm.watched[start:] {
		if watched.changed {
			return false
		}
	}
	return vm.placeReads == placeReads
}

// Changed reports whether Lua has changed a value since a call of Unchanged, which is still running, was given it.
func (vm *VM) Changed(value lua.LValue) bool {
	return slices.Contains(vm.watched, watchedValue{value, true})
}

// touch notes that Lua is about to change a value.
func (vm *VM) touch(value lua.LValue) {
	for i := range vm.watched {
		if vm.watched[i].value == value {
			vm.watched[i].changed = true
		}
	}
}
