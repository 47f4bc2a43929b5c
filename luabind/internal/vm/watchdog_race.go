//go:build race

package vm

// raceSlowdown keeps the race detector from making the clock run out before the instructions do.
const raceSlowdown = 20
