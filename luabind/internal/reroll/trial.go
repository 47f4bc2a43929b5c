package reroll

import (
	"encoding/binary"
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/dice"
	"sunaba/core/memory"
	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

// Work is counted in instructions of Lua, and a try and each of its rolls count as some more. One call may take a few seconds of it, and
// all the calls together about ten times that.
const trialWork, rollWork, mostCallWork, mostWork = 200, 10, 100_000_000, 1_000_000_000

var errTooMuch = errors.New("there is too much to merge")

// working is what a merger needs to try calls.
type working struct {
	codec  *vm.Codec
	writer *vm.StateWriter
	// known holds what calls have come to. A call has several entries if the fight makes a difference to it.
	known    map[callKey][]*outcomes
	requests map[dice.Request]rollCases
	// bodies holds the code of each helper, whose own calls are diverted while calls are tried.
	bodies map[*lua.LFunction]*lua.LFunction
	// underWay lists the callees whose calls are being tried.
	underWay        []callee
	work, workLimit int
	// buffer is reused for the choices of each try.
	buffer []choice
}

func newWorking(machine *vm.VM, objects vm.Objects) working {
	return working{
		codec: machine.NewCodec(&lists{numbers: map[string]int32{}}, objects), writer: machine.NewStateWriter(objects),
		known: map[callKey][]*outcomes{}, requests: map[dice.Request]rollCases{}, bodies: map[*lua.LFunction]*lua.LFunction{},
	}
}

// lists implements vm.Numbering.
type lists struct {
	numbers map[string]int32
	all     [][]int32
}

func textOf(words []int32) string {
	var text []byte
	for _, word := range words {
		text = binary.AppendVarint(text, int64(word))
	}
	return string(text)
}

func (l *lists) Number(words []int32) int32 {
	key := textOf(words)
	if l.numbers[key] == 0 {
		l.all = append(l.all, slices.Clone(words))
		l.numbers[key] = int32(len(l.all))
	}
	return l.numbers[key]
}

func (l *lists) Words(number int32) []int32 { return l.all[number-1] }

// trying runs work that tries calls. It is no part of the step's own time or instructions.
func (m *Merger) trying(work func()) {
	m.workLimit = min(m.work+mostCallWork, mostWork)
	m.host.WithoutMemos(func() {
		for c := range m.treatments {
			if c.helper != nil && m.merges(c) {
				defer m.divert(c.helper)()
			}
		}
		m.vm.Untimed(func() { m.vm.Exclude(m.vm.Measure(work)) })
	})
}

// divert makes Lua's calls of a helper come to the follower, until restore is called.
func (m *Merger) divert(helper *lua.LFunction) (restore func()) {
	original := *helper
	m.bodies[helper] = &original
	helper.IsG = true
	helper.GFunction = func(L *lua.LState) (count int) {
		args := vm.Args(L, 1)
		m.follower.enter(L, callee{helper: helper}, args, func() { count = invoke(L, &original, args) })
		return count
	}
	return func() { *helper = original }
}

// invoke pushes the results of a call, and returns their count.
func invoke(L *lua.LState, fn *lua.LFunction, args []lua.LValue) int {
	top := L.GetTop()
	L.Push(fn)
	L.Call(vm.Return(L, args...), lua.MultRet)
	return L.GetTop() - top
}

// try makes the call along a path, on a copy of its step. It returns the fork that it came to, or nil if the call ended.
// The key is equal for tries that are then in the same state. It is "" if that cannot be told.
func (g *graph) try(along *path) (at *fork, key string, err error) {
	m, made := g.Merger, g.made
	if m.work > m.workLimit {
		return nil, "", errTooMuch
	} else if m.enumerator.Stopped() {
		return nil, "", problem.ErrInterrupted
	}
	m.buffer = along.choices(m.buffer[:0])
	f := &follower{Merger: m, choices: m.buffer, isTrial: true, firstCall: len(m.open), firstFrame: len(m.host.Frames())}
	copied, tables, spread := g.rehearsal.Copy(f), m.vm.TablesMade(), m.spread
	m.follower = f
	took := m.vm.Measure(func() {
		m.vm.WithOwnBudget(func() { err = m.host.Within(copied, func(L *lua.LState) { f.run(L, made, &g.usage) }) })
	})
	m.follower, m.spread = nil, spread
	m.vm.Release(tables)
	m.work += trialWork + rollWork*f.used + took.Instructions
	switch {
	case f.fork != nil && f.fork.call != nil:
		f.fork.tx = copied
		// The inner call may be given the subject.
		g.usage.useAll()
	case f.fork == nil && err != nil:
		return nil, "", f.explain(made.callee, err)
	case f.fork == nil && len(m.writer.Lazy) > 0:
		// The faces would be read after the call has ended.
		return nil, "", m.rollEagerly(f.lazyLabels...)
	}
	if f.isMergeable {
		key = string(append(m.writer.Key, g.rehearsal.Changes(copied)...))
	}
	return f.fork, key, nil
}

// run makes the call of a try. Its arguments count as part of the state, since the caller may read them afterwards.
func (f *follower) run(L *lua.LState, made call, used *usage) {
	for words := made.args; len(words) > 0; {
		var arg lua.LValue
		arg, words = f.codec.Read(words)
		f.args = append(f.args, arg)
	}
	if len(used.used) < len(used.numbers) {
		used.subject = f.args[0]
		if stop, ok := f.vm.Watch(used); ok {
			defer stop()
		} else {
			used.useAll()
		}
	}
	if made.rule != nil {
		L.Push(f.host.Run(L, made.rule, f.args[0]))
	} else {
		invoke(L, f.bodies[made.helper], f.args)
	}
	f.writer.Reset()
	f.writer.Values(vm.Args(L, 1)...)
	f.writer.Values(f.args...)
	f.isMergeable = true
}

// explain decides what a try's error means for the merging.
func (f *follower) explain(c callee, err error) error {
	switch {
	case errors.Is(err, dice.ErrAgain), errors.Is(err, errTooMuch), errors.Is(err, memory.ErrFull):
		return err
	case errors.Is(err, errAsks):
		return f.treat(c, refused)
	case errors.Is(err, problem.ErrLimit):
		return errTooMuch
	case f.lazyLabels != nil:
		// Perhaps the faces were used in a way that takes a real list.
		return f.rollEagerly(f.lazyLabels...)
	}
	return err
}
