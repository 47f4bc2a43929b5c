package vm

import (
	"context"
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua has no API for the few facts below, so this file reaches its private fields through copies of its
// types. If a new version lays one out differently, the program stops as it starts.

type tableFields struct {
	Metatable lua.LValue
	array     []lua.LValue
	dict      map[lua.LValue]lua.LValue
	strdict   map[string]lua.LValue
	keys      []lua.LValue
	k2i       map[lua.LValue]int
}

// threadFields, frameFields and registerFields leave out the fields after the last one that is needed.
type threadFields struct {
	G            *lua.Global
	Parent       *lua.LState
	Env          *lua.LTable
	Panic        func(*lua.LState)
	Dead         bool
	Options      lua.Options
	stop         int32
	reg          *registerFields
	stack        context.Context // Any interface would do.
	alloc        unsafe.Pointer
	currentFrame *frameFields
}

type frameFields struct {
	Idx       int
	Fn        *lua.LFunction
	Parent    *frameFields
	Pc        int
	Base      int
	LocalBase int
}

type registerFields struct {
	array []lua.LValue
	top   int
}

func init() {
	thread := reflect.TypeFor[lua.LState]()
	frame, _ := thread.FieldByName("currentFrame")
	registers, _ := thread.FieldByName("reg")
	checkLayout(reflect.TypeFor[tableFields](), reflect.TypeFor[lua.LTable]())
	checkLayout(reflect.TypeFor[threadFields](), thread)
	checkLayout(reflect.TypeFor[frameFields](), frame.Type.Elem())
	checkLayout(reflect.TypeFor[registerFields](), registers.Type.Elem())
}

func checkLayout(ours, theirs reflect.Type) {
	for field := range ours.Fields() {
		original, ok := theirs.FieldByName(field.Name)
		if !ok || original.Offset != field.Offset || original.Type.Size() != field.Type.Size() {
			panic("gopher-lua has moved the field " + theirs.Name() + "." + field.Name)
		}
	}
}

func fieldsOf(table *lua.LTable) *tableFields { return (*tableFields)(unsafe.Pointer(table)) }

func threadOf(L *lua.LState) *threadFields { return (*threadFields)(unsafe.Pointer(L)) }

// ArgsInPlace returns the arguments of a Go function without copying them. They hold only until the stack next changes.
func ArgsInPlace(L *lua.LState) []lua.LValue {
	thread := threadOf(L)
	return thread.reg.array[thread.currentFrame.LocalBase:thread.reg.top]
}

// KeySlots counts the keys that a table has room for. Besides its entries, that counts the gaps in its list and
// the keys that were removed. A removed key would return to its old place in the order of pairs.
func KeySlots(table *lua.LTable) int {
	return len(fieldsOf(table).keys) + len(fieldsOf(table).array)
}

// Depth is how much of a thread's two stacks is in use. Each stack has a limit.
type Depth struct {
	calls, values int32
}

// DepthOf takes the thread of a Go function that is running.
func DepthOf(L *lua.LState) Depth {
	thread := threadOf(L)
	return Depth{calls: int32(thread.currentFrame.Idx), values: int32(thread.reg.top)}
}

// Max returns the greater use of each stack.
func (d Depth) Max(other Depth) Depth {
	return Depth{max(d.calls, other.calls), max(d.values, other.values)}
}

// Within reports whether d uses no more of either stack than other does.
func (d Depth) Within(other Depth) bool { return d.Max(other) == other }

// The layout of an instruction.
const (
	opcodeShift, keyShift = 26, 9
	operandMask           = 0x1ff
	// An operand with this bit is the number of a constant. Without it, an operand is the number of a register.
	constantBit = 0x100
)

// readKeysAsValues replaces each read of holder.name with one of holder["name"]. They do the same, but
// the first allocates a copy of the key whenever it calls __index, as every read from a unit does.
func readKeysAsValues(proto *lua.FunctionProto) {
	for i, instruction := range proto.Code {
		if instruction>>opcodeShift == uint32(lua.OP_GETTABLEKS) {
			proto.Code[i] = uint32(lua.OP_GETTABLE)<<opcodeShift | instruction&(1<<opcodeShift-1)
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		readKeysAsValues(inner)
	}
}

// pendingRead decodes the instruction that a thread is about to run. If that is holder[key], it returns the two,
// and otherwise Go nils.
func pendingRead(L *lua.LState) (holder, key lua.LValue) {
	frame := threadOf(L).currentFrame
	proto := frame.Fn.Proto
	// The counter has already moved on.
	instruction := int(proto.Code[frame.Pc-1])
	operand := func(bits int) lua.LValue {
		if bits&constantBit != 0 {
			return proto.Constants[bits&operandMask&^constantBit]
		}
		return L.Get(1 + bits&operandMask)
	}
	switch uint32(instruction) >> opcodeShift {
	case uint32(lua.OP_GETTABLE), uint32(lua.OP_SELF):
		return operand(instruction), operand(instruction >> keyShift)
	}
	return nil, nil
}
