package vm

import lua "github.com/yuin/gopher-lua"

// A thread may have 200 calls and 2^18 values on its stacks, and 60 threads may nest. Depth counts all three
// in one unit, so that none of those limits is met below a depth of 200.
const (
	valuesPerDepth = 1 << 10
	depthOfThread  = 4
)

// meter follows how much Lua has done, and how deep it has gone.
type meter struct {
	// banked less the budget that is left only ever rises, by each instruction that counts.
	banked int
	// measuring counts the calls of Measure that are running. deepest is the greatest depth in the innermost.
	measuring, deepest int
	// thread is the one that is running, and base the depth at which it began.
	thread *threadFields
	base   int
	// sample may be nil. unsampled counts the instructions that it has not been told of.
	unsampled int
	sample    func(running *lua.FunctionProto, instructions int)
}

func (m *meter) depth() int {
	if m.thread == nil || m.thread.currentFrame == nil {
		return m.base
	}
	return m.base + m.thread.currentFrame.Idx + m.thread.reg.top/valuesPerDepth
}

// Measured is what some Lua took.
type Measured struct {
	Instructions, Depth int
	// deepest is the meter's, before the work.
	deepest int
}

// Measure runs work, and returns what it took. That counts towards any Measure around this one too, unless it is given to Exclude.
func (vm *VM) Measure(work func()) Measured {
	b := &vm.budget
	before, depth := b.banked-b.left, b.depth()
	outer := max(b.deepest, depth)
	b.deepest = depth
	b.measuring++
	defer func() {
		b.measuring--
		b.deepest = max(b.deepest, outer)
	}()
	work()
	// The 1 makes up for rounding the values down.
	return Measured{Instructions: b.banked - b.left - before, Depth: b.deepest - depth + 1, deepest: outer}
}

// Exclude takes the latest Measure out of those around it.
func (vm *VM) Exclude(latest Measured) {
	vm.budget.banked -= latest.Instructions
	vm.budget.deepest = latest.deepest
}

// NoteDepth lets the running Measure see the depth of a Go function. It sees that of Lua by itself.
func (vm *VM) NoteDepth() { vm.budget.deepest = max(vm.budget.deepest, vm.budget.depth()) }

// Sample has count called every so many instructions, with their number and the function in Lua that is running.
func (vm *VM) Sample(count func(running *lua.FunctionProto, instructions int)) {
	vm.budget.sample = count
}

// instructionsPerSample is a prime, so that the samples do not keep falling on one part of a loop.
const instructionsPerSample = 31

func (m *meter) countForSample(instructions int) {
	m.unsampled += instructions
	if m.unsampled < instructionsPerSample || m.thread == nil {
		return
	}
	instructions = m.unsampled - m.unsampled%instructionsPerSample
	m.unsampled -= instructions
	for frame := m.thread.currentFrame; frame != nil; frame = frame.Parent {
		if !frame.Fn.IsG {
			m.sample(frame.Fn.Proto, instructions)
			return
		}
	}
}
