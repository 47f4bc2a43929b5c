// Package contest compares rolls. It gives winners and margins; rules set the thresholds and name
// the grades.
package contest

// Winner says who won a contest.
type Winner string

// The winners of a contest.
const (
	First  Winner = "first"
	Second Winner = "second"
	Tie    Winner = "tie"
)

// Result is a contest's winner, and by how much. Margin is never negative.
type Result struct {
	Winner Winner
	Margin int
}

// Opposed compares two scores, such as the hits of two pools. The higher wins.
func Opposed(first, second int) Result {
	switch {
	case first > second:
		return Result{First, first - second}
	case second > first:
		return Result{Second, second - first}
	}
	return Result{Tie, 0}
}

// Check is a roll-under check. Margin is negative when the roll is over the target.
// A rule with automatic successes or failures may overwrite Success.
type Check struct {
	Success bool
	Margin  int
}

// Under grades a roll that must not exceed target.
func Under(target, roll int) Check {
	return Check{Success: roll <= target, Margin: target - roll}
}

// Quick compares two checks by their signed margins alone.
func Quick(first, second Check) Result {
	return Opposed(first.Margin, second.Margin)
}

// Regular settles one exchange of a contest that is repeated until exactly one side succeeds.
// A Tie means roll again. The margin is the winner's own.
func Regular(first, second Check) Result {
	switch {
	case first.Success == second.Success:
		return Result{Tie, 0}
	case first.Success:
		return Result{First, max(0, first.Margin)}
	}
	return Result{Second, max(0, second.Margin)}
}
