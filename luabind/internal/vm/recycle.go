package vm

import lua "github.com/yuin/gopher-lua"

// Nothing that a step makes outlasts it, so the next step can use the same tables again. That spares the garbage
// collector, and they are still in the processor's cache.

const (
	mostRecycled = 2048
	// A table that has grown past these gives up its map or its list.
	mostKeptKeys, mostKeptElements = 8, 32
)

// recycler holds tables, of which the first used are taken.
type recycler struct {
	tables []*lua.LTable
	used   int
	on     bool
}

// Recycle says whether Go keeps nothing of the tables that the coming outermost Call makes. It is for Config.Prepare.
func (vm *VM) Recycle(on bool) {
	vm.recycler.on = on && vm.frozen != nil
	vm.recycler.used = 0
}

// TablesMade returns a mark for Release.
func (vm *VM) TablesMade() int { return vm.recycler.used }

// Release says that nothing holds any of the tables that were made since a mark.
func (vm *VM) Release(mark int) { vm.recycler.used = mark }

// NewTable makes an empty table, which may last only until the outermost Call has returned.
func (vm *VM) NewTable() *lua.LTable {
	r := &vm.recycler
	if !r.on || r.used == mostRecycled {
		return vm.L.CreateTable(0, 0)
	}
	if r.used == len(r.tables) {
		r.tables = append(r.tables, vm.L.CreateTable(0, 0))
	}
	table := r.tables[r.used]
	r.used++
	fields := fieldsOf(table)
	if len(fields.keys) > mostKeptKeys {
		fields.strdict = nil
	} else if len(fields.keys) > 0 {
		clear(fields.strdict)
	}
	if cap(fields.array) > mostKeptElements {
		fields.array = nil
	}
	fields.Metatable, fields.array = lua.LNil, fields.array[:0]
	fields.dict, fields.keys, fields.k2i = nil, nil, nil
	return table
}

// Append adds an element to a list that Go is making.
func Append(list *lua.LTable, value lua.LValue) {
	fields := fieldsOf(list)
	fields.array = append(fields.array, value)
}

// entriesOf returns the map of a table's text keys, which it makes if need be.
func entriesOf(table *tableFields) map[string]lua.LValue {
	if table.strdict == nil {
		table.strdict = map[string]lua.LValue{}
	}
	return table.strdict
}
