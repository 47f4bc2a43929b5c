package vm

import (
	"context"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"
)

const (
	maxStringBytes = 16 << 20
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
	_    [64]byte
}

var closed = func() chan struct{} {
	done := make(chan struct{})
	close(done)
	return done
}()

func (b *budget) Done() <-chan struct{} {
	if b.left--; b.spent() {
		return closed
	}
	return nil
}

func (b *budget) Err() error {
	if b.spent() {
		return context.DeadlineExceeded
	}
	return nil
}

func (b *budget) spent() bool { return b.left < 0 || b.interrupt.Load() }

// Apart runs work with a whole budget of its own, and leaves the running call's as it was.
func (vm *VM) Apart(work func()) {
	defer func(left int) { vm.budget.left = left }(vm.budget.left)
	vm.budget.left = vm.config.Instructions
	work()
}

// HalfSpent reports whether the running call has used half of its budget.
func (vm *VM) HalfSpent() bool { return vm.budget.left < vm.config.Instructions/2 }

// InstructionsLeft returns what remains of the running call's budget.
func (vm *VM) InstructionsLeft() int { return vm.budget.left }

// Charge takes the cost of work done in Go from the budget.
func (vm *VM) Charge(L *lua.LState, instructions int) {
	if vm.budget.left -= instructions; vm.budget.spent() {
		L.RaiseError("out of instructions")
	}
}

func (vm *VM) checkSize(L *lua.LState, size float64) {
	if size > maxStringBytes {
		vm.raiseLimit(L, "a string grew past the limit of %d MB; check the loop that builds it", maxStringBytes>>20)
	}
}

// reserve is called before a string of this size is made.
func (vm *VM) reserve(L *lua.LState, size float64) {
	vm.checkSize(L, size)
	vm.Charge(L, int(size)/bytesPerInstruction)
}
