package vm

import (
	"reflect"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua has no API for the few facts below, so this file reads them from its private fields. It
// never writes one. If a new version renames a field, the program stops as it starts.

var (
	tableKeys    = fieldOf(reflect.TypeFor[lua.LTable](), "keys")
	tableArray   = fieldOf(reflect.TypeFor[lua.LTable](), "array")
	runningFrame = fieldOf(reflect.TypeFor[lua.LState](), "currentFrame")
	frameType    = reflect.TypeFor[lua.LState]().Field(runningFrame).Type.Elem()
	frameNumber  = fieldOf(frameType, "Idx")
	frameBase    = fieldOf(frameType, "LocalBase")
	frameCounter = fieldOf(frameType, "Pc")
)

func fieldOf(owner reflect.Type, name string) int {
	field, ok := owner.FieldByName(name)
	if !ok {
		panic("gopher-lua has no field " + owner.Name() + "." + name)
	}
	return field.Index[0]
}

func frameOf(L *lua.LState) reflect.Value {
	return reflect.ValueOf(L).Elem().Field(runningFrame).Elem()
}

// KeySlots counts the keys that a table has room for. Besides its entries, that counts the gaps in its list and
// the keys that were removed. A removed key would return to its old place in the order of pairs.
func KeySlots(table *lua.LTable) int {
	fields := reflect.ValueOf(table).Elem()
	return fields.Field(tableKeys).Len() + fields.Field(tableArray).Len()
}

// Depth is how much of a thread's two stacks is in use. Each stack has a limit.
type Depth struct {
	calls, values int32
}

// DepthOf takes the thread of a Go function that is running.
func DepthOf(L *lua.LState) Depth {
	frame := frameOf(L)
	return Depth{
		calls:  int32(frame.Field(frameNumber).Int()),
		values: int32(frame.Field(frameBase).Int()) + int32(L.GetTop()),
	}
}

// Max returns the greater use of each stack.
func (d Depth) Max(other Depth) Depth {
	return Depth{max(d.calls, other.calls), max(d.values, other.values)}
}

// Within reports whether d uses no more of either stack than other does.
func (d Depth) Within(other Depth) bool { return d.Max(other) == other }

// pendingRead decodes the instruction that a thread is about to run. If that is holder[key], it returns the two,
// and otherwise Go nils.
func pendingRead(L *lua.LState) (holder, key lua.LValue) {
	const (
		opcodeShift, keyShift = 26, 9
		operandMask           = 0x1ff
		// An operand with this bit is the number of a constant. Without it, an operand is the number of a register.
		constantBit = 0x100
	)
	proto := functionAt(L, 0).Proto
	// The counter has already moved on.
	instruction := int(proto.Code[frameOf(L).Field(frameCounter).Int()-1])
	operand := func(bits int) lua.LValue {
		if bits&constantBit != 0 {
			return proto.Constants[bits&operandMask&^constantBit]
		}
		return L.Get(1 + bits&operandMask)
	}
	switch uint32(instruction) >> opcodeShift {
	case uint32(lua.OP_GETTABLE), uint32(lua.OP_GETTABLEKS), uint32(lua.OP_SELF):
		return operand(instruction), operand(instruction >> keyShift)
	}
	return nil, nil
}
