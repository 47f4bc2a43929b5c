package vm

import (
	"context"
	"time"

	"sunaba/core/memory"
	"sunaba/core/problem"
)

const (
	instructionsPerCheck = 128
	memoryInterval       = time.Millisecond
	// A call may take timePerInstruction for each instruction of its budget, and at least leastTime.
	// Ordinary code runs out of instructions long before.
	timePerInstruction = 300 * time.Nanosecond
	leastTime          = 3 * time.Second
)

var epoch = time.Now()

// watchdog stops what counting cannot: Lua that fills memory, and Lua whose single instructions are slow,
// as comparing huge strings is. It runs on the VM's own goroutine, and only while Lua does.
type watchdog struct {
	// untilCheck counts instructions down, and stays at 0 once a limit is exceeded.
	untilCheck int
	// beforeEach, if not nil, runs before each instruction. untilCheck then stays at 0 too.
	beforeEach func()
	// exceeded is the limit that the running call has met, or nil.
	exceeded error
	// These are times since epoch. lastCheck is 0 until a call's first check.
	lastCheck, lastMemoryCheck time.Duration
	// The longest gap between checks does not count as work, because the process may have been suspended.
	worked, longestGap, allowed time.Duration
	untimed                     bool
}

func timeFor(instructions int) time.Duration {
	const endless = 1 << 50
	return raceSlowdown * max(leastTime, time.Duration(min(int64(instructions), endless))*timePerInstruction)
}

func (w *watchdog) restart() {
	w.exceeded = nil
	w.lastCheck, w.worked, w.longestGap = 0, 0, 0
}

func (w *watchdog) check() {
	if w.exceeded == nil {
		w.measure()
	}
	w.untilCheck = instructionsPerCheck
	if w.exceeded != nil || w.beforeEach != nil {
		w.untilCheck = 0
	}
}

func (w *watchdog) measure() {
	now := time.Since(epoch)
	if w.lastCheck != 0 && !w.untimed {
		gap := now - w.lastCheck
		w.worked += gap
		w.longestGap = max(w.longestGap, gap)
	}
	w.lastCheck = now
	if w.worked-w.longestGap > w.allowed {
		w.exceeded = tooSlow{w.allowed}
	} else if now-w.lastMemoryCheck >= memoryInterval {
		w.lastMemoryCheck = now
		w.exceeded = memory.Check(0)
	}
}

type tooSlow struct{ allowed time.Duration }

func (tooSlow) Is(target error) bool {
	return target == context.DeadlineExceeded || target == problem.ErrLimit
}

func (t tooSlow) Error() string { return t.In("en") }

func (t tooSlow) In(lang string) string {
	return problem.Say("Lua ran past the limit of %d seconds; look for a loop that never ends, or that works on a huge table or string",
		"Lua の実行時間が上限（%d 秒）を超えました。終わらないループや、巨大なテーブル・文字列を扱うループがないか確かめてください",
		int(t.allowed.Seconds())).In(lang)
}

// Untimed runs work that is not the running call's own, such as a simulation, with the clock stopped.
func (vm *VM) Untimed(work func()) {
	wasUntimed := vm.budget.untimed
	defer func() {
		vm.budget.untimed = wasUntimed
		vm.budget.lastCheck = time.Since(epoch)
	}()
	vm.budget.untimed = true
	work()
}
