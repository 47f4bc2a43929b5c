package vm

import (
	"hash/maphash"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// frozenSet holds what loading made. Tables and variables made later are free to change, since
// nothing frozen can come to point to them. So they do not outlast their step.
type frozenSet struct {
	// values is in an order that depends only on what was loaded. numbers gives the place of each.
	values  []lua.LValue
	numbers map[lua.LValue]int32
	// tables is a quicker way to find a table, which every write does.
	tables   map[*lua.LTable]bool
	upvalues map[*lua.Upvalue]bool
	// unfolded holds the code that each function had before.
	unfolded map[*lua.LFunction]*lua.FunctionProto
}

// Freeze makes the globals, the modules and everything reachable from them or from roots read-only.
func (vm *VM) Freeze(roots []lua.LValue) {
	vm.Thaw()
	set := &frozenSet{numbers: map[lua.LValue]int32{}, tables: map[*lua.LTable]bool{}, upvalues: map[*lua.Upvalue]bool{}}
	set.add(vm.L.G.Global)
	byName := func(a, b ruleset.File) int { return strings.Compare(a.String(), b.String()) }
	for _, file := range slices.SortedFunc(maps.Keys(vm.modules), byName) {
		set.add(vm.modules[file])
	}
	for _, root := range roots {
		set.add(root)
	}
	// The list grows as it is read.
	for i := 0; i < len(set.values); i++ {
		eachPart(set.values[i], set.add)
	}
	vm.frozen = set
	set.unfolded = map[*lua.LFunction]*lua.FunctionProto{}
	for _, fn := range vm.FrozenFunctions() {
		set.unfolded[fn] = fn.Proto
		fn.Proto = foldFunction(fn)
	}
}

func (set *frozenSet) add(value lua.LValue) {
	switch value.(type) {
	case *lua.LTable, *lua.LUserData, *lua.LFunction:
	default:
		return
	}
	if _, known := set.numbers[value]; known {
		return
	}
	set.numbers[value] = int32(len(set.values))
	set.values = append(set.values, value)
	switch v := value.(type) {
	case *lua.LTable:
		set.tables[v] = true
	case *lua.LFunction:
		for _, upvalue := range v.Upvalues {
			set.upvalues[upvalue] = true
		}
	}
}

// eachPart visits the values that a table or a function holds.
func eachPart(value lua.LValue, visit func(lua.LValue)) {
	switch v := value.(type) {
	case *lua.LTable:
		for key, entry := range Entries(v) {
			visit(key)
			visit(entry)
		}
		visit(v.Metatable)
	case *lua.LFunction:
		for _, upvalue := range v.Upvalues {
			if upvalue != nil {
				visit(upvalue.Value())
			}
		}
	}
}

// Frozen reports whether Freeze reached a value.
func (vm *VM) Frozen(value lua.LValue) bool {
	if vm.frozen == nil {
		return false
	}
	if table, ok := value.(*lua.LTable); ok {
		return vm.frozen.tables[table]
	}
	_, frozen := vm.frozen.numbers[value]
	return frozen
}

// FrozenNumber returns the same number for a frozen value on every VM that has this one's Fingerprint.
func (vm *VM) FrozenNumber(value lua.LValue) int32 { return vm.frozen.numbers[value] }

// FrozenFunctions lists the functions in Lua that Freeze reached.
func (vm *VM) FrozenFunctions() (functions []*lua.LFunction) {
	for _, value := range vm.frozen.values {
		if fn, ok := value.(*lua.LFunction); ok && fn.Proto != nil {
			functions = append(functions, fn)
		}
	}
	return functions
}

var fingerprintSeed = maphash.MakeSeed()

// Fingerprint is the same for two frozen VMs of one process only if they loaded the same files in the same order, and those made the same values.
func (vm *VM) Fingerprint() uint64 {
	var hash maphash.Hash
	hash.SetSeed(fingerprintSeed)
	for _, name := range vm.loaded {
		maphash.WriteComparable(&hash, [2]string{name, vm.files[name].source})
	}
	for _, value := range vm.frozen.values {
		maphash.WriteComparable(&hash, value.Type())
		if fn, ok := value.(*lua.LFunction); ok {
			maphash.WriteComparable(&hash, PlaceOf(fn))
		}
		eachPart(value, func(part lua.LValue) {
			if number, isFrozen := vm.frozen.numbers[part]; isFrozen {
				maphash.WriteComparable(&hash, number)
			} else if part != nil {
				maphash.WriteComparable(&hash, [2]string{part.Type().String(), part.String()})
			}
		})
	}
	return hash.Sum64()
}

// Thaw lets more be loaded. Call Freeze again afterwards.
func (vm *VM) Thaw() {
	if vm.frozen == nil {
		return
	}
	for fn, proto := range vm.frozen.unfolded {
		fn.Proto = proto
	}
	vm.frozen = nil
}

// Constant makes a table from Go read-only, and returns it.
func (vm *VM) Constant(table *lua.LTable) *lua.LTable {
	table.Metatable = vm.constant
	return table
}

// CheckWritable raises an error if value, a table or something else with state, is frozen. It comes before
// every change that Lua makes to one.
func (vm *VM) CheckWritable(L *lua.LState, value lua.LValue) {
	vm.touch(value)
	if table, ok := value.(*lua.LTable); ok && table.Metatable == vm.constant {
		vm.Say(L, "this table is a constant and cannot be changed; change a copy, or declare a field",
			"このテーブルは定数なので変更できません。コピーを変更するか、field で宣言してください")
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
