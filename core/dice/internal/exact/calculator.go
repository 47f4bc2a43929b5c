// Package exact does arithmetic on distributions of whole numbers, with no rounding and within a budget.
package exact

import (
	"errors"
	"math"

	"sunaba/core/problem"
)

// ErrTooLarge ends a calculation that would pass its budget.
var ErrTooLarge = errors.New("too large to work out exactly")

// Calculator pays for each step before taking it, from estimates that depend only on the operands.
// After its first error, every result is empty.
type Calculator struct {
	// Work and Memory are what is left to spend: nanoseconds on a nominal core, and bytes.
	Work, Memory float64
	// Negligible is the most probability that one step may cut off from endless dice.
	Negligible float64
	// Interrupted may be nil.
	Interrupted func() bool

	err error
}

// Unlimited returns a calculator that never finds a step too large.
func Unlimited() *Calculator { return &Calculator{Work: math.Inf(1), Memory: math.Inf(1)} }

// Fail ends the calculation with err, unless that is nil or it has ended already.
func (c *Calculator) Fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// Err returns what ended the calculation, or nil.
func (c *Calculator) Err() error {
	if c.err == nil && c.Interrupted != nil && c.Interrupted() {
		c.err = problem.ErrInterrupted
	}
	return c.err
}

// Scope runs calculate, and takes back the memory of all that it made but its result.
func (c *Calculator) Scope(calculate func() Dist) Dist {
	before := c.Memory
	result := calculate()
	c.retain(before, result.poly)
	return result
}

// retain frees what was allocated since Memory had the given value, except for the polynomials in kept.
func (c *Calculator) retain(memory float64, kept ...poly) {
	for _, p := range kept {
		memory -= bytesOf(p.size(), p.words())
		c.Work -= 3 * p.size()
	}
	c.Memory = max(c.Memory, memory)
}

// spend pays for a step, and reports whether it may be taken.
func (c *Calculator) spend(work, memory float64) bool {
	const overhead = 150
	c.Work -= overhead + work + memory/2
	c.Memory -= memory
	return c.affords(0)
}

// affords ends the calculation now if the work ahead would end it later.
func (c *Calculator) affords(work float64) bool {
	if c.Work < work || c.Memory < 0 {
		c.Fail(ErrTooLarge)
	}
	return c.Err() == nil
}

// The estimates take the lengths of numbers in 64-bit words.

const (
	entryBytes = 16
	lookupWork = 100
)

func bytesOf(entries, words float64) float64 { return entries * (entryBytes + 32 + 8*(words+1)) }

func addWork(words float64) float64 { return 15 + words }

func multiplyWork(a, b float64) float64 { return 20 + a*b + addWork(a+b) }

func gcdWork(words float64) float64 { return 300 + 450*words + 4*words*words }
