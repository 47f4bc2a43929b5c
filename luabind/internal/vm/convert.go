package vm

import (
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/ruleset"
)

const maxDataDepth = 32

// CheckDepth stops a converter that has gone so deep that it must have met a table inside itself.
func (vm *VM) CheckDepth(L *lua.LState, depth int) {
	if depth > maxDataDepth {
		vm.Raisef(L, "tables nest deeper than %d levels; check that none contains itself", maxDataDepth)
	}
}

// Scalar converts nil, a boolean, a finite number or a string. A whole number becomes an int.
func Scalar(value lua.LValue) (any, bool) {
	switch v := value.(type) {
	case *lua.LNilType:
		return nil, true
	case lua.LBool:
		return bool(v), true
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return ruleset.Number(float64(v)), !math.IsNaN(float64(v)) && !math.IsInf(float64(v), 0)
	}
	return nil, false
}

// Node converts Lua data into what a TOML file would give, placed at the running line.
func (vm *VM) Node(L *lua.LState, value lua.LValue) *ruleset.Node {
	return vm.node(L, value, ruleset.Node{Place: vm.Where(), Dir: vm.Dir()}, 0)
}

func (vm *VM) node(L *lua.LState, value lua.LValue, node ruleset.Node, depth int) *ruleset.Node {
	vm.Charge(L, 50)
	table, isTable := value.(*lua.LTable)
	if !isTable {
		scalar, ok := Scalar(value)
		if !ok || scalar == nil {
			vm.Raisef(L, "%s cannot stand here; give a number, text, true or false, or a table of those", Describe(value))
		}
		node.Value = scalar
		return &node
	}
	vm.CheckDepth(L, depth)
	keys := Keys(table)
	if table.Len() > 0 && len(keys) > 0 {
		vm.Raisef(L, "a table mixes a list with key = value entries; use one or the other")
	}
	var list []*ruleset.Node
	entries := ruleset.Table{}
	for _, element := range Elements(table) {
		list = append(list, vm.node(L, element, node, depth+1))
	}
	for _, key := range keys {
		entries[key] = vm.node(L, table.RawGetString(key), node, depth+1)
	}
	node.Value = entries
	if list != nil {
		node.Value = list
	}
	return &node
}

// Data converts scalars, []any and map[string]any into Lua, passing anything else to other.
// Each table that it makes goes through finish.
func (vm *VM) Data(value any, other func(any) lua.LValue, finish func(*lua.LTable) *lua.LTable) lua.LValue {
	switch v := value.(type) {
	case nil:
		return lua.LNil
	case bool:
		return lua.LBool(v)
	case int:
		return Number(v)
	case float64:
		return lua.LNumber(v)
	case string:
		return lua.LString(v)
	case []any:
		elements := make([]lua.LValue, len(v))
		for i, element := range v {
			elements[i] = vm.Data(element, other, finish)
		}
		return finish(vm.List(elements))
	case map[string]any:
		table := vm.L.CreateTable(0, len(v))
		for _, key := range slices.Sorted(maps.Keys(v)) {
			vm.Set(table, key, vm.Data(v[key], other, finish))
		}
		return finish(table)
	}
	return other(value)
}

// Writable is the finish for Data that leaves tables as they are.
func Writable(table *lua.LTable) *lua.LTable { return table }
