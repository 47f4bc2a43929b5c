// Package reroll gives exact odds for rules whose dice can fall in too many ways to try each, as when they reroll without end.
//
// A rule's call is tried on copies of its step, and stopped at each roll. Where two tries have come to the same state,
// in Lua and in the fight, only one goes on, with the chance of both. What is left in the end is a few cases, each with
// one path of rolls that leads to it. The dice.Enumerator picks a case, and the real call follows its path.
package reroll

import (
	"errors"
	"math"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// Host is the rules that a Merger works for.
type Host interface {
	vm.Objects
	// Within runs Lua as part of a step.
	Within(tx *fight.Tx, body func(*lua.LState)) error
	// Run makes a call of a rule, with no memo and no merging of that call itself.
	Run(L *lua.LState, rule *rulebook.Rule, subject lua.LValue) lua.LValue
	// Frames lists the hooks that are running, the innermost last.
	Frames() []rulebook.Frame
	// CallsRules reports whether a function is rule.call, of whose state Frames tells all.
	CallsRules(*lua.LFunction) bool
	WithoutMemos(work func())
}

// callee is a rule, or else a helper: a function that loading made, and that calls itself.
type callee struct {
	rule   *rulebook.Rule
	helper *lua.LFunction
}

// treatment says whether the paths of a callee's calls are merged. At first none are, since most rules roll little.
type treatment int

const (
	untried treatment = iota
	merged
	// A refused callee asks a question, or takes an argument that cannot be copied.
	refused
)

// Merger serves one dice.Enumerator. Whenever it treats something in a new way, it raises dice.ErrAgain.
type Merger struct {
	vm         *vm.VM
	host       Host
	enumerator dice.Enumerator

	treatments map[callee]treatment
	// eager holds the labels whose faces are rolled all at once. The others are rolled one by one as Lua reads them.
	eager map[string]bool
	// exhausted is set once some merging has proved too much work. There is then no more.
	exhausted bool
	totals    map[string]totalCases

	// open holds the calls of rules that are running. spread is that of all the rolls so far.
	open []openCall
	spread
	// follower is nil unless a call is following a path.
	follower *follower
	working
}

// spread measures how widely some rolls branch.
type spread struct {
	rolls int
	// bits is the logarithm of the number of their paths.
	bits float64
}

type openCall struct {
	callee
	before spread
}

// For returns the merger of an enumerator, which is m itself if it serves that one. m may be nil.
func (m *Merger) For(enumerator dice.Enumerator, machine *vm.VM, host Host) *Merger {
	if m != nil && (m.follower != nil || m.enumerator == enumerator) {
		return m
	}
	return &Merger{
		vm: machine, host: host, enumerator: enumerator, working: newWorking(machine, host),
		treatments: map[callee]treatment{}, eager: map[string]bool{}, totals: map[string]totalCases{},
	}
}

// Follows reports that rolls come from a path that is known, and so go in no log. m may be nil.
func (m *Merger) Follows() bool { return m != nil && m.follower != nil }

func (m *Merger) treat(c callee, t treatment) error {
	m.treatments[c] = t
	return dice.ErrAgain
}

func (m *Merger) merges(c callee) bool { return m.treatments[c] == merged && !m.exhausted }

// Call makes a call of a rule. usual makes it as it would be made with no merger.
func (m *Merger) Call(L *lua.LState, tx *fight.Tx, rule *rulebook.Rule, subject lua.LValue, usual func() lua.LValue) (result lua.LValue) {
	c := callee{rule: rule}
	run := func() { result = m.host.Run(L, rule, subject) }
	switch {
	case !m.merges(c):
		depth := len(m.open)
		defer func() { m.open = m.open[:depth] }()
		m.open = append(m.open, openCall{c, m.spread})
		return usual()
	case m.follower != nil:
		m.follower.enter(L, c, []lua.LValue{subject}, run)
	default:
		m.vm.Must(L, m.pickAndFollow(tx, c, subject, run))
	}
	return result
}

func (m *Merger) pickAndFollow(tx *fight.Tx, c callee, subject lua.LValue, run func()) error {
	made, ok := m.describe(c, []lua.LValue{subject})
	if !ok {
		return m.treat(c, refused)
	}
	found, err := m.settle(tx, made)
	if errors.Is(err, errTooMuch) {
		m.exhausted = true
		return dice.ErrAgain
	} else if err != nil {
		return err
	}
	place := 0
	if !found.isCertain() {
		if place, err = m.pick(tx, found.cases); err != nil {
			return err
		}
	}
	m.follower = &follower{Merger: m, choices: found.paths[place].choices(nil), muted: true}
	defer func() { m.follower = nil }()
	tx.Using(m.follower, run)
	return nil
}

func (m *Merger) pick(tx *fight.Tx, cases *dice.Cases) (int, error) {
	if err := m.widen(math.Log2(float64(len(cases.Ways))), false); err != nil {
		return 0, err
	}
	return tx.Pick(cases)
}

// widen comes before a roll that has 2^bits outcomes. It has the innermost call merged that has now branched too widely.
func (m *Merger) widen(bits float64, readsFaces bool) error {
	// One or two rolls that are not read face by face have nothing to merge on the way.
	const mostBits, fewestRolls = 12.3, 3
	floor := 0
	if m.follower != nil {
		floor = m.follower.firstCall
	}
	if m.exhausted || m.follower != nil && m.follower.muted {
		return nil
	}
	m.rolls++
	m.bits += bits
	for i := len(m.open) - 1; i >= floor; i-- {
		call := m.open[i]
		isWide := m.bits-call.before.bits > mostBits && (readsFaces || m.rolls-call.before.rolls >= fewestRolls)
		if isWide && m.treatments[call.callee] == untried {
			return m.treat(call.callee, merged)
		}
	}
	return nil
}
