package vm

import (
	"encoding/binary"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// StateWriter writes a key for some values of a frozen VM, and for the calls that are running. Two runs with the same
// key go on alike, as long as they get the same from Go. Unlike a Codec it takes any value, but cannot read it back.
type StateWriter struct {
	Key []byte
	// Lazy lists the lazy lists among the values. The key says which of their entries are known, and not what they are.
	Lazy []*LazyList

	vm      *VM
	objects Objects
	// met lists the things with parts that the key has so far.
	met []any
	// identities numbers what is known only by itself. It also keeps those things from being collected, and their addresses from coming again.
	identities map[any]int
	live       map[*lua.FunctionProto][]registerSet
}

// NewStateWriter returns a writer with an empty key.
func (vm *VM) NewStateWriter(objects Objects) *StateWriter {
	return &StateWriter{vm: vm, objects: objects, identities: map[any]int{}, live: map[*lua.FunctionProto][]registerSet{}}
}

// Reset empties the key.
func (w *StateWriter) Reset() { w.Key, w.Lazy, w.met = w.Key[:0], w.Lazy[:0], w.met[:0] }

func (w *StateWriter) put(tag byte, number int) {
	w.Key = binary.AppendVarint(append(w.Key, tag), int64(number))
}

// Identity writes a pointer.
func (w *StateWriter) Identity(pointer any) {
	number, known := w.identities[pointer]
	if !known {
		number = len(w.identities)
		w.identities[pointer] = number
	}
	w.put('@', number)
}

// meet reports whether a thing is new to the key. If not, it writes which of the earlier ones it is.
func (w *StateWriter) meet(thing any) bool {
	if at := slices.Index(w.met, thing); at >= 0 {
		w.put('^', at)
		return false
	}
	w.met = append(w.met, thing)
	return true
}

// Values writes a list of values, of which any may be a Go nil.
func (w *StateWriter) Values(values ...lua.LValue) {
	w.put('[', len(values))
	for _, value := range values {
		w.value(value)
	}
}

func (w *StateWriter) value(value lua.LValue) {
	switch v := value.(type) {
	case nil, *lua.LNilType:
		w.put('-', 0)
	case lua.LBool:
		w.Key = append(w.Key, v.String()[0])
	case lua.LNumber:
		w.Key = binary.BigEndian.AppendUint64(append(w.Key, '#'), math.Float64bits(float64(v)))
	case lua.LString:
		w.put('"', len(v))
		w.Key = append(w.Key, v...)
	case *lua.LTable:
		w.table(v)
	case *lua.LFunction:
		w.function(v)
	case *lua.LUserData:
		w.object(v)
	default:
		w.Identity(v)
	}
}

// table writes the keys that were removed too, because they would return to their old places in the order of pairs.
func (w *StateWriter) table(table *lua.LTable) {
	if w.vm.Frozen(table) {
		w.Identity(table)
	} else if w.meet(table) {
		fields := fieldsOf(table)
		w.put('{', len(fields.keys))
		for _, key := range fields.keys {
			w.value(key)
			w.value(table.RawGetH(key))
		}
		w.Values(fields.array...)
		w.value(table.Metatable)
	}
}

func (w *StateWriter) function(fn *lua.LFunction) {
	if fn.Proto == nil || w.vm.Frozen(fn) {
		w.Identity(fn)
		return
	}
	if !w.meet(fn) {
		return
	}
	w.Identity(fn.Proto)
	for _, upvalue := range fn.Upvalues {
		if w.meet(upvalue) {
			w.put('u', registerOf(upvalue))
			w.value(upvalue.Value())
		}
	}
}

func (w *StateWriter) object(data *lua.LUserData) {
	if list, isLazy := data.Value.(*LazyList); isLazy {
		w.lazyList(list)
	} else if parts := w.objects.Unpack(data); parts == nil || w.vm.Frozen(data) {
		w.Identity(data)
	} else if w.meet(data) {
		w.put('o', 0)
		w.Values(parts...)
	}
}

func (w *StateWriter) lazyList(list *LazyList) {
	if !w.meet(list) {
		return
	}
	w.Lazy = append(w.Lazy, list)
	w.put('?', len(list.Known))
	w.value(lua.LString(list.Kind))
	for _, entry := range list.Known {
		w.value(lua.LBool(entry != nil))
	}
}

// Calls writes where the calls of the running thread have got to, and the values that they may still use. It fails
// if one of them is in Go and so may hold more. But it trusts the thread's first function, and those that isPlain accepts.
func (w *StateWriter) Calls(isPlain func(fn *lua.LFunction, isInnermost bool) bool) bool {
	thread := w.vm.budget.thread
	end := thread.reg.top
	for frame := thread.currentFrame; frame.Parent != nil; frame, end = frame.Parent, frame.Base {
		w.function(frame.Fn)
		if frame.Fn.IsG {
			if !isPlain(frame.Fn, frame == thread.currentFrame) {
				return false
			}
			w.Values(thread.reg.array[frame.LocalBase:end]...)
			continue
		}
		w.put(':', frame.Pc)
		// The arguments of a function with ... lie before its registers.
		w.Values(thread.reg.array[frame.Base+1 : frame.LocalBase]...)
		live := w.liveIn(frame)
		for register, value := range thread.reg.array[frame.LocalBase:end] {
			if register < int(frame.Fn.Proto.NumUsedRegisters) && live.has(register) {
				w.value(value)
			}
		}
	}
	return true
}

// liveIn gives the registers that matter to the instruction that a frame is in the middle of, or to any after it.
func (w *StateWriter) liveIn(frame *frameFields) *registerSet {
	proto := frame.Fn.Proto
	if w.live[proto] == nil {
		w.live[proto] = liveRegisters(proto)
	}
	return &w.live[proto][frame.Pc-1]
}

// Recursing returns a function that loading made, and that the running thread is in twice over, or nil.
func (vm *VM) Recursing() *lua.LFunction {
	for frame := vm.budget.thread.currentFrame; frame != nil; frame = frame.Parent {
		for outer := frame.Parent; outer != nil && !frame.Fn.IsG; outer = outer.Parent {
			if outer.Fn == frame.Fn && vm.Frozen(frame.Fn) {
				return frame.Fn
			}
		}
	}
	return nil
}
