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

type upvalueFields struct {
	next  *lua.Upvalue
	reg   *registerFields
	index int
}

func init() {
	thread := reflect.TypeFor[lua.LState]()
	frame, _ := thread.FieldByName("currentFrame")
	registers, _ := thread.FieldByName("reg")
	checkLayout(reflect.TypeFor[tableFields](), reflect.TypeFor[lua.LTable]())
	checkLayout(reflect.TypeFor[threadFields](), thread)
	checkLayout(reflect.TypeFor[frameFields](), frame.Type.Elem())
	checkLayout(reflect.TypeFor[registerFields](), registers.Type.Elem())
	checkLayout(reflect.TypeFor[upvalueFields](), reflect.TypeFor[lua.Upvalue]())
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

// registerOf returns the place on the stack of the local that an upvalue still shares, or -1.
func registerOf(upvalue *lua.Upvalue) int {
	if upvalue.IsClosed() {
		return -1
	}
	return (*upvalueFields)(unsafe.Pointer(upvalue)).index
}

var stackField, _ = reflect.TypeFor[lua.LState]().FieldByName("stack")

// unwind empties the stacks of a thread whose upvalues are closed, so that it can run another call.
func unwind(L *lua.LState) {
	if thread := threadOf(L); thread.currentFrame != nil {
		stack := reflect.NewAt(stackField.Type, unsafe.Pointer(&thread.stack)).Elem().Interface()
		stack.(interface{ SetSp(int) }).SetSp(0)
		thread.currentFrame = nil
	}
	L.SetTop(0)
}

// ArgsInPlace returns the arguments of a Go function without copying them. They hold only until the stack next changes.
func ArgsInPlace(L *lua.LState) []lua.LValue {
	thread := threadOf(L)
	return thread.reg.array[thread.currentFrame.LocalBase:thread.reg.top]
}

// KeySlots is a quick upper bound on the number of a table's entries.
func KeySlots(table *lua.LTable) int {
	return len(fieldsOf(table).keys) + len(fieldsOf(table).array)
}
