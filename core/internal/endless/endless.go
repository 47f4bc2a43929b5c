// Package endless holds the limit that stops rules which queue each other for ever. The engine and the solver share it.
package endless

import "sunaba/core/problem"

// RoundSteps is the most steps of one round. The largest fight needs far fewer.
const RoundSteps = 200_000

// Round is the error of a round that is still going on at the step of this name.
func Round(step string) error {
	return problem.Limit(problem.Say("one round ran past the limit of %d steps, at %q; check for rules that queue each other without end",
		"1ラウンドの処理の数が上限（%d）を超えました（「%s」）。互いを際限なく queue しているルールがないか確かめてください", RoundSteps, step))
}
