package stepcache

import (
	"errors"

	"sunaba/core/problem"
)

var (
	// ErrTooLarge is matched by every refusal to work something out exactly.
	ErrTooLarge = errors.New("there is too much to work out exactly")
	// ErrOverBudget is matched as well by a refusal that a larger budget would put off.
	ErrOverBudget = errors.New("the budget is spent")
)

// tooLargeError says which limit was met.
type tooLargeError struct {
	cause      problem.Wording
	overBudget bool
}

// TooLarge makes the error of a limit that is fixed.
func TooLarge(cause problem.Wording) error { return tooLargeError{cause: cause} }

// OverBudget makes the error of a limit that the caller has set.
func OverBudget(cause problem.Wording) error { return tooLargeError{cause: cause, overBudget: true} }

func (r tooLargeError) Is(target error) bool {
	return target == ErrTooLarge || target == problem.ErrLimit || target == ErrOverBudget && r.overBudget
}

func (r tooLargeError) Error() string { return r.In("en") }

// In implements problem.Wording.
func (r tooLargeError) In(lang string) string {
	return problem.Say("the fight is too large to solve exactly: %s", "この戦闘は大きすぎて、厳密には解けません。%s", r.cause).In(lang)
}
