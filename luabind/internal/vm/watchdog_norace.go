//go:build !race

package vm

const raceSlowdown = 1
