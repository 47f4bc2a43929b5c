package reroll

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/dice"
	"sunaba/core/fight"
)

// choice is the place of the case that a path took at one fork.
type choice int

// entersCall marks the start of an inner call that is merged, whose own choices follow.
const entersCall choice = -1

// path is a list of choices that shares its start with others. Its last part is one choice, and then any inner path.
type path struct {
	before, inner *path
	last          choice
}

// choices appends those of p, which is nil if it has none.
func (p *path) choices(list []choice) []choice {
	if p == nil {
		return list
	}
	return p.inner.choices(append(p.before.choices(list), p.last))
}

// fork is where a try has run out of choices. It is some cases, which may be those of a roll, or an inner call.
type fork struct {
	cases *dice.Cases
	call  *call
	// tx is the try as it was then, for a call.
	tx *fight.Tx
}

var errAsks = errors.New("the call asks a question")

// follower is the fight.Source and the dice.Enumerator of a call that follows a path.
type follower struct {
	*Merger
	choices []choice
	used    int
	// muted is set while the rolls are those of a call that is merged already.
	muted bool

	// The rest is for a try, which stops at the first fork after its path.
	isTrial bool
	// firstCall and firstFrame are where the try's own calls and hooks begin.
	firstCall, firstFrame int
	args                  []lua.LValue
	lazyLabels            []string
	fork                  *fork
	// isMergeable reports that the merger's writer has the whole state of Lua at the fork.
	isMergeable bool
}

func (f *follower) Pick(cases *dice.Cases) (int, error) {
	for f.used < len(f.choices) {
		f.used++
		if c := f.choices[f.used-1]; c != entersCall {
			return int(c), nil
		}
	}
	return 0, f.stopAt(fork{cases: cases})
}

// Roll is not reached, since the merger picks each roll from its cases.
func (f *follower) Roll(dice.Request) (dice.Result, error) { return dice.Result{}, errTooMuch }

func (f *follower) Decide(*fight.Question) (fight.Value, error) { return nil, errAsks }

func (f *follower) Enumerator() dice.Enumerator { return f }

func (f *follower) Negligible() float64 { return f.enumerator.Negligible() }

func (f *follower) ListsEvents() bool { return f.enumerator.ListsEvents() }

func (f *follower) Stopped() bool { return f.enumerator.Stopped() }

// enter makes an inner call that is merged.
func (f *follower) enter(L *lua.LState, c callee, args []lua.LValue, run func()) {
	// The bits are about those of a roll that is read for its hits or its sum.
	const usualBits = 3
	if f.used < len(f.choices) && f.choices[f.used] == entersCall {
		f.used++
	} else if f.used == len(f.choices) && f.isTrial {
		made, ok := f.describe(c, args)
		if !ok {
			f.vm.Raise(L, f.treat(c, refused))
		}
		f.vm.Raise(L, f.stopAt(fork{call: &made}))
	}
	f.vm.Must(L, f.widen(usualBits, false))
	defer func(was bool) { f.muted = was }(f.muted)
	f.muted = true
	run()
}

// stopAt notes a fork and the state of Lua there. It returns the error that ends the try.
func (f *follower) stopAt(at fork) error {
	if helper := f.vm.Recursing(); helper != nil && f.treatments[callee{helper: helper}] == untried && !f.isHookedTwice(helper) {
		return f.treat(callee{helper: helper}, merged)
	}
	f.fork = &at
	w, frames := f.writer, f.host.Frames()[f.firstFrame:]
	w.Reset()
	f.isMergeable = w.Calls(func(fn *lua.LFunction, isInnermost bool) bool {
		// A function that rolls does so first, and the diverted call of a helper does nothing else.
		return f.host.CallsRules(fn) || isInnermost && (at.call == nil || fn == at.call.helper)
	})
	w.Values(f.args...)
	for _, frame := range frames {
		w.Identity(frame.Hook)
		w.Values(frame.Subject, frame.Result, frame.Total)
		w.Values(frame.Carriers...)
	}
	return fight.ErrPending
}

// isHookedTwice reports that a function recurs as the hook of a rule, which is then merged as a rule.
func (f *follower) isHookedTwice(fn *lua.LFunction) bool {
	count := 0
	for _, frame := range f.host.Frames()[f.firstFrame:] {
		if frame.Hook.Function == fn {
			count++
		}
	}
	return count > 1
}
