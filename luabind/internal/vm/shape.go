package vm

import (
	"iter"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Besides its entries, a table of gopher-lua keeps a list of its keys and a map from each key to its place in that
// list. Building those two takes most of the time of making a table. So tables that were given the same
// keys in the same order share them, as a shape.
//
// gopher-lua would add a new key to what is shared. So nothing but this file may store a key that is
// not a list's in a table, and a test holds that.

const (
	// A table that would pass one of these limits gets keys of its own.
	mostShapes  = 4096
	widestShape = 24
	longestKey  = 64
)

// shape is the keys of a table, in order. It is a Lua value only so that it can lie just past the end of
// its own list of keys, where a table finds it.
type shape struct {
	names  []string
	keys   []lua.LValue
	places map[lua.LValue]int
	// next holds the shape that a table has after each key is stored. For a key that it has already, that is the same shape.
	next map[string]*shape
	// latest is the entry of next that was used last, and latestName its key.
	latest     *shape
	latestName string
	// before is the shape without the last key. It may be nil.
	before *shape
}

func (*shape) String() string       { return "shape" }
func (*shape) Type() lua.LValueType { return lua.LTUserData }

// shapes holds the shapes of one VM.
type shapes struct {
	empty *shape
	count int
	// written holds the keys of each constructor, by the text that the repair made of them.
	written map[string]constructor
}

type constructor struct {
	names []string
	// full is the table's shape if no value is nil. It is nil if there was no room for it.
	full *shape
}

func newShapes() shapes { return shapes{empty: newShape(nil), written: map[string]constructor{}} }

func newShape(names []string) *shape {
	s := &shape{names: names, places: map[lua.LValue]int{}, next: map[string]*shape{}}
	keys := make([]lua.LValue, len(names)+1)
	for i, name := range names {
		keys[i] = lua.LString(name)
		s.places[keys[i]] = i
		s.next[name] = s
	}
	keys[len(names)] = s
	s.keys = keys[:len(names)]
	return s
}

// shapeOf returns nil for a table that has no keys yet, or has keys of its own.
func shapeOf(table *tableFields) *shape {
	count := len(table.keys)
	if count == cap(table.keys) {
		return nil
	}
	s, _ := table.keys[:count+1][count].(*shape)
	return s
}

// with returns the shape after a key is stored, or nil if there is no room for it.
func (all *shapes) with(s *shape, name string) *shape {
	if s.latest != nil && s.latestName == name {
		return s.latest
	}
	next := s.next[name]
	if next == nil && all.count < mostShapes && len(s.names) < widestShape && len(name) <= longestKey {
		name = strings.Clone(name)
		next = newShape(append(slices.Clip(s.names), name))
		next.before = s
		s.next[name] = next
		all.count++
	}
	s.latest, s.latestName = next, name
	return next
}

func (all *shapes) constructor(names []string) constructor {
	c := constructor{names, all.empty}
	for _, name := range names {
		if c.full != nil {
			c.full = all.with(c.full, name)
		}
	}
	return c
}

// unshare gives a table keys of its own.
func unshare(table *tableFields) {
	if shapeOf(table) != nil {
		table.keys = append([]lua.LValue{}, table.keys...)
		table.k2i = maps.Clone(table.k2i)
	}
}

// Set stores an entry in a table, as rawset would. It makes no check for a frozen table.
func (vm *VM) Set(table *lua.LTable, name string, value lua.LValue) {
	fields := fieldsOf(table)
	if value == lua.LNil {
		delete(fields.strdict, name)
		return
	}
	s := shapeOf(fields)
	if fields.keys == nil {
		s = vm.shapes.empty
	}
	if s != nil {
		entries := entriesOf(fields)
		count := len(entries)
		entries[name] = value
		if len(entries) == count {
			return
		}
		s = vm.shapes.with(s, name)
	}
	if s == nil {
		unshare(fields)
		table.RawSetString(name, value)
		return
	}
	fields.keys, fields.k2i = s.keys, s.places
}

// Unset removes an entry. If its key was the last to be added, the table is then as if it had never had it.
func (vm *VM) Unset(table *lua.LTable, name string) {
	fields := fieldsOf(table)
	delete(fields.strdict, name)
	last := len(fields.keys) - 1
	if last < 0 || fields.keys[last] != lua.LString(name) {
		return
	}
	if s := shapeOf(fields); s != nil && s.before != nil {
		fields.keys, fields.k2i = s.before.keys, s.before.places
		return
	}
	unshare(fields)
	delete(fields.k2i, lua.LString(name))
	fields.keys = slices.Delete(fields.keys, last, last+1)
}

// setAny is Set for a key of any type.
func (vm *VM) setAny(L *lua.LState, table *lua.LTable, key, value lua.LValue) {
	if name, ok := key.(lua.LString); ok {
		vm.Set(table, string(name), value)
		return
	}
	unshare(fieldsOf(table))
	L.RawSet(table, key, value)
}

// construct makes a table with one value for each key.
func (vm *VM) construct(c constructor, values []lua.LValue) *lua.LTable {
	table := vm.NewTable()
	if c.full == nil || slices.Contains(values, lua.LNil) {
		for i, name := range c.names {
			vm.Set(table, name, values[i])
		}
		return table
	}
	fields := fieldsOf(table)
	for i, name := range c.names {
		entriesOf(fields)[name] = values[i]
	}
	fields.keys, fields.k2i = c.full.keys, c.full.places
	return table
}

// newRecord stands in for a constructor whose keys are all names. It takes the keys as one text, and then the values.
// For {} it takes nothing.
func (vm *VM) newRecord(L *lua.LState) int {
	args := ArgsInPlace(L)
	if len(args) == 0 {
		return Return(L, vm.NewTable())
	}
	written := string(args[0].(lua.LString))
	c, ok := vm.shapes.written[written]
	if !ok {
		c = vm.shapes.constructor(strings.Split(written, keySeparator))
		vm.shapes.written[written] = c
	}
	return Return(L, vm.construct(c, args[1:]))
}

// Named visits the entries of a table whose keys are text, in the order that pairs would.
func Named(table *lua.LTable) iter.Seq2[string, lua.LValue] {
	return func(yield func(string, lua.LValue) bool) {
		fields := fieldsOf(table)
		for _, key := range fields.keys {
			name, isText := key.(lua.LString)
			if !isText {
				continue
			}
			if value, ok := fields.strdict[string(name)]; ok && !yield(string(name), value) {
				return
			}
		}
	}
}

// entryAfter is a quicker Table.Next, for a table of this shape and the key at a place.
func (s *shape) entryAfter(place int, table *lua.LTable) (key, value lua.LValue) {
	for place++; place < len(s.names); place++ {
		if value, ok := fieldsOf(table).strdict[s.names[place]]; ok {
			return s.keys[place], value
		}
	}
	return lua.LNil, lua.LNil
}
