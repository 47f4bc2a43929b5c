package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
)

// frozenSet holds what loading made. Tables and variables made later are free to change, since
// nothing frozen can come to point to them. So they do not outlast their step.
type frozenSet struct {
	// Tables are apart from other values, because every write looks one up.
	tables   map[*lua.LTable]bool
	values   map[lua.LValue]bool
	upvalues map[*lua.Upvalue]bool
}

// Freeze makes the globals, the modules and everything reachable from them or from roots read-only.
func (vm *VM) Freeze(roots []lua.LValue) {
	set := &frozenSet{map[*lua.LTable]bool{}, map[lua.LValue]bool{}, map[*lua.Upvalue]bool{}}
	todo := append(slices.Clone(roots), vm.L.G.Global)
	for _, module := range vm.modules {
		todo = append(todo, module)
	}
	for len(todo) > 0 {
		value := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if value == nil || set.values[value] {
			continue
		}
		switch v := value.(type) {
		case *lua.LTable:
			set.values[v], set.tables[v] = true, true
			v.ForEach(func(key, entry lua.LValue) { todo = append(todo, key, entry) })
			todo = append(todo, v.Metatable)
		case *lua.LUserData:
			set.values[v] = true
		case *lua.LFunction:
			set.values[v] = true
			for _, upvalue := range v.Upvalues {
				if upvalue != nil {
					set.upvalues[upvalue] = true
					todo = append(todo, upvalue.Value())
				}
			}
		}
	}
	vm.frozen = set
}

// Frozen reports whether Freeze reached a value.
func (vm *VM) Frozen(value lua.LValue) bool {
	if vm.frozen == nil {
		return false
	}
	if table, ok := value.(*lua.LTable); ok {
		return vm.frozen.tables[table]
	}
	return vm.frozen.values[value]
}

// Thaw lets more be loaded. Call Freeze again afterwards.
func (vm *VM) Thaw() { vm.frozen = nil }

// Constant makes a table from Go read-only, and returns it.
func (vm *VM) Constant(table *lua.LTable) *lua.LTable {
	table.Metatable = vm.constant
	return table
}

// CheckWritable raises an error if value, a table or something else with state, is frozen. It comes before
// every change that Lua makes to one.
func (vm *VM) CheckWritable(L *lua.LState, value lua.LValue) {
	if table, ok := value.(*lua.LTable); ok {
		vm.touch(table)
		if table.Metatable == vm.constant {
			vm.Say(L, "this table is a constant and cannot be changed; change a copy, or declare a field",
				"このテーブルは定数なので変更できません。コピーを変更するか、field で宣言してください")
		}
	}
	if vm.Frozen(value) {
		vm.refuseHiddenState(L, problem.Say("this %s was made when the file loaded", "この %s はファイルの読み込み時に作られたものです", value.Type()))
	}
}

func (vm *VM) refuseHiddenState(L *lua.LState, what problem.Wording) {
	vm.Say(L, "a rule may not keep hidden state, and %s; undo, saves and odds would not know of the change. To remember something, "+
		`declare a field instead, as in field("charge", { max = 9 }), and use unit.charge`,
		"ルールは隠れた状態を持てません。%s。この変更は undo やセーブ、確率計算に反映されないため、覚えておきたい値は "+
			`field("charge", { max = 9 }) のように宣言し、unit.charge で読み書きしてください`, what)
}
