// Package memo has a simulation remember the calls that only look at the fight. A step that reads many values, as
// the choice of a target does, is seldom met twice. But the rules and functions that it calls each read little.
//
// A call is remembered only if nothing could tell the memo from the call:
//
//   - All that loading made is frozen. So a function that loading made can reach only its arguments and the fight.
//   - The cache sees to it that the call only read the fight, and the VM that it did not change its arguments.
//   - vm.Codec can copy the arguments and the results exactly, and no result is or holds an argument that could change.
//   - The cache adds up what each call cost, and runs a step afresh if that comes near a limit.
package memo

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/luabind/internal/vm"
)

// Function is something whose calls may be remembered: a rule, a search for a refusal, or a function in Lua.
type Function struct {
	// Name is for a profile. It is empty for a function in Lua that is no rule.
	Name string
	// Body makes the call.
	Body *lua.LFunction
	// IsSearch marks a function that turns many calls into a yes or a no.
	IsSearch bool

	// index is its place in Memos.functions, and number stands for it in the cache, or is 0.
	index, number int32
	// outer is the value that Lua knows a function of its own by. It is nil for anything else.
	outer *lua.LFunction
	record
}

// Memos serves one VM, once that is frozen.
type Memos struct {
	vm        *vm.VM
	objects   vm.Objects
	functions []*Function
	// fingerprint keeps apart the calls of VMs that loaded different things.
	fingerprint uint64
	// cache is the latest that was used. on reports that the running step uses it.
	cache fight.CallCache
	codec *vm.Codec
	on    bool
	// calls counts the calls of Call.
	calls int
	// changeable holds the arguments that could change, for all the calls that are running.
	changeable []lua.LValue
}

// New takes the functions for which the caller will use Call. It adds the functions that loading made, but for those in skip.
func New(machine *vm.VM, objects vm.Objects, functions []*Function, skip map[*lua.LFunction]bool) *Memos {
	m := &Memos{vm: machine, objects: objects, functions: functions, fingerprint: machine.Fingerprint()}
	for _, fn := range machine.FrozenFunctions() {
		if !skip[fn] {
			m.functions = append(m.functions, &Function{Body: new(*fn), outer: fn})
		}
	}
	for i, f := range m.functions {
		f.index = int32(i)
		if f.outer != nil {
			f.outer.GFunction = func(L *lua.LState) int { return m.Call(L, f, vm.ArgsInPlace(L)...) }
		}
	}
	return m
}

// Use turns the memos on with a cache, or off with nil. m may be nil if the cache is.
func (m *Memos) Use(cache fight.CallCache) {
	if m == nil {
		return
	}
	if cache != nil && cache != m.cache {
		m.cache, m.codec = cache, m.vm.NewCodec(cache, m.objects)
		for _, f := range m.functions {
			f.number, f.tooRare = 0, false
			m.divert(f)
		}
	}
	if on := cache != nil; on != m.on {
		m.on = on
		for _, f := range m.functions {
			m.divert(f)
		}
	}
}

// divert makes Lua's calls of one of its functions come to Call, or go straight to the function again.
func (m *Memos) divert(f *Function) {
	if f.outer != nil {
		f.outer.IsG = m.Takes(f)
	}
}

// On reports whether the running step remembers calls. m may be nil.
func (m *Memos) On() bool { return m != nil && m.on }

// Takes reports whether the calls of a function should go by way of Call. m may be nil.
func (m *Memos) Takes(f *Function) bool { return m.On() && !f.dropped && !f.tooRare }

// Call pushes the results of a call, and returns their count.
func (m *Memos) Call(L *lua.LState, f *Function, args ...lua.LValue) int {
	m.vm.NoteDepth()
	m.calls++
	if f.number == 0 {
		f.number = m.cache.Number([]int32{f.index, int32(m.fingerprint), int32(m.fingerprint >> 32)})
	}
	c := m.codec
	c.Words, c.Changeable = append(c.Words[:0], f.number), c.Changeable[:0]
	call := int32(0)
	if f.number != 0 && c.Write(args) {
		call = m.cache.Number(c.Words)
	}
	if call == 0 {
		m.noteRefused(f)
		return invoke(L, f, args)
	}
	start := m.keepChangeable()
	defer m.dropChangeable(start)
	result, err := m.cache.Recall(call)
	m.vm.Must(L, err)
	if result == 0 {
		return m.learn(L, f, call, args, m.changeable[start:])
	}
	f.recalled++
	count := 0
	for words := m.cache.Words(result); len(words) > 0; count++ {
		var value lua.LValue
		value, words = c.Read(words)
		L.Push(value)
	}
	return count
}

// Called returns the function of the call that has a number.
func (m *Memos) Called(call int32) *Function {
	return m.functions[m.cache.Words(m.cache.Words(call)[0])[0]]
}

// Make runs the call that has a number, for fight.CallStep.
func (m *Memos) Make(L *lua.LState, call int32) {
	words := m.cache.Words(call)
	named := m.cache.Words(words[0])
	if named[1] != int32(m.fingerprint) || named[2] != int32(m.fingerprint>>32) {
		return
	}
	var args []lua.LValue
	for words = words[1:]; len(words) > 0; {
		var arg lua.LValue
		arg, words = m.codec.Read(words)
		args = append(args, arg)
	}
	// Writing the arguments again finds the ones that could change.
	c := m.codec
	c.Words, c.Changeable = c.Words[:0], c.Changeable[:0]
	if c.Write(args) {
		m.Called(call).alone++
		start := m.keepChangeable()
		defer m.dropChangeable(start)
		m.learn(L, m.Called(call), call, args, m.changeable[start:])
	}
}

// keepChangeable puts the changeable arguments that the codec has just written on a stack, and returns where they begin.
func (m *Memos) keepChangeable() (start int) {
	start = len(m.changeable)
	m.changeable = append(m.changeable, m.codec.Changeable...)
	return start
}

func (m *Memos) dropChangeable(start int) { m.changeable = m.changeable[:start] }

func invoke(L *lua.LState, f *Function, args []lua.LValue) int {
	top := L.GetTop()
	L.Push(f.Body)
	L.Call(vm.Return(L, args...), lua.MultRet)
	return L.GetTop() - top
}

// learn makes a call, and has the cache keep it if it can.
func (m *Memos) learn(L *lua.LState, f *Function, call int32, args, changeable []lua.LValue) (count int) {
	var took vm.Measured
	calls := m.calls
	tables, givesTables := m.vm.TablesMade(), false
	kept := m.cache.Learn(call, func() (result int32, cost fight.Cost) {
		unchanged := m.vm.Unchanged(changeable, func() {
			took = m.vm.Measure(func() { count = invoke(L, f, args) })
		})
		// The codec refuses a result that is one of the arguments, as it has met those already.
		c, stack := m.codec, vm.ArgsInPlace(L)
		c.Words, c.Changeable = c.Words[:0], append(c.Changeable[:0], changeable...)
		if unchanged && c.Write(stack[len(stack)-count:]) {
			result = m.cache.Number(c.Words)
		}
		givesTables = len(c.Changeable) > len(changeable)
		return result, fight.Cost{Work: took.Instructions, Depth: took.Depth}
	})
	if kept {
		if !givesTables {
			m.vm.Release(tables)
		}
		m.vm.Exclude(took)
		m.noteLearned(f, took.Instructions+innerCall*(m.calls-calls), len(changeable) > 0)
	} else {
		m.noteRefused(f)
	}
	return count
}
