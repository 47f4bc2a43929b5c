package vm

import (
	"context"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
)

const (
	maxStringBytes = 16 << 20
	// maxTextBytes is the limit of a text that Go keeps, and may show many times.
	maxTextBytes = 16 << 10
	// bytesPerInstruction prices the library's work on strings against the budget.
	bytesPerInstruction = 16
)

// budget is a context that counts instructions: gopher-lua calls Done once before each.
type budget struct {
	context.Context
	// interrupt is never nil.
	interrupt *atomic.Bool
	// The padding keeps the counters of VMs on different cores off one cache line.
	_    [64]byte
	left int
	watchdog
	meter
	_ [64]byte
}

var closedChannel = func() chan struct{} {
	done := make(chan struct{})
	close(done)
	return done
}()

func (b *budget) Done() <-chan struct{} {
	b.left--
	b.untilCheck--
	if b.measuring > 0 {
		b.deepest = max(b.deepest, b.depth())
	}
	if b.sample != nil {
		b.countForSample(1)
	}
	if b.left >= 0 && b.untilCheck >= 0 && !b.interrupt.Load() {
		return nil
	}
	// Taking nothing more runs the watchdog, if it is due.
	b.take(0)
	if b.spent() {
		return closedChannel
	}
	if b.beforeEach != nil {
		b.beforeEach()
	}
	return nil
}

func (b *budget) Err() error {
	if b.spent() {
		return context.DeadlineExceeded
	}
	return nil
}

func (b *budget) take(instructions int) {
	b.left -= instructions
	b.untilCheck -= instructions
	if b.untilCheck < 0 {
		b.check()
	}
}

func (b *budget) spent() bool { return b.left < 0 || b.exceeded != nil || b.interrupt.Load() }

// WithOwnBudget runs work with a full budget of instructions, and leaves the running call's budget as it was.
func (vm *VM) WithOwnBudget(work func()) {
	left := vm.budget.left
	defer func() {
		vm.budget.banked += left - vm.budget.left
		vm.budget.left = left
	}()
	vm.budget.banked += vm.config.Instructions - left
	vm.budget.left = vm.config.Instructions
	work()
}

// HalfSpent reports whether the running call has used half of its budget.
func (vm *VM) HalfSpent() bool { return vm.budget.left < vm.config.Instructions/2 }

// Charge takes the cost of work done in Go from the budget.
func (vm *VM) Charge(L *lua.LState, instructions int) {
	if vm.budget.sample != nil {
		vm.budget.countForSample(instructions)
	}
	vm.budget.take(instructions)
	if vm.budget.spent() {
		L.RaiseError("out of instructions")
	}
}

// CheckSize refuses a string of this size if it is past the limit.
func (vm *VM) CheckSize(L *lua.LState, size int) {
	if size > maxStringBytes {
		vm.Raise(L, problem.Limit(problem.Say("a string grew past the limit of %d MB; check the loop that builds it",
			"文字列が上限（%d MB）を超えました。文字列を作っているループを確かめてください", maxStringBytes>>20)))
	}
}

// Reserve checks and pays for a string of this size, before the string is made.
func (vm *VM) Reserve(L *lua.LState, size int) {
	vm.CheckSize(L, size)
	vm.Charge(L, size/bytesPerInstruction)
}

// CheckText refuses a string that is too long for a fight or a report to keep.
func (vm *VM) CheckText(L *lua.LState, value lua.LValue) {
	if text, ok := value.(lua.LString); ok && len(text) > maxTextBytes {
		vm.Raise(L, problem.Limit(problem.Say("a text is longer than the limit of %d KB; shorten it",
			"文字列の長さが上限（%d KB）を超えています。短くしてください", maxTextBytes>>10)))
	}
}
