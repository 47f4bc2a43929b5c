// Package stream gives the dice of a simulation. A die is decided by the seed, the trial, its roll's
// label, the number of earlier rolls with that label, and its place in the roll. So a variant that
// rolls more dice, or other rolls, leaves the rest as they were.
package stream

import (
	"hash/fnv"
	"math/bits"

	"sunaba/core/dice"
)

const golden = 0x9e3779b97f4a7c15

// mix is the output function of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Trial returns the key of a trial.
func Trial(seed uint64, trial int) uint64 { return mix(mix(seed+golden) + uint64(trial)*golden) }

// Part returns the key of a part of a trial, or of a run, that has dice of its own. The numbers tell it from the others.
func Part(whole uint64, numbers ...int) uint64 {
	for _, number := range numbers {
		whole = mix(whole + uint64(number+1)*golden)
	}
	return whole
}

// Label returns the key of a label.
func Label(label string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(label))
	return hash.Sum64()
}

// Roll is the dice of one roll, in order.
type Roll uint64

// Start begins a roll, after so many earlier ones with its label.
func Start(trial, label uint64, earlier int) Roll {
	// No roll has this many dice.
	const room = 1 << 16
	return Roll(mix(trial^label) + uint64(earlier)*room*golden)
}

// Face draws the next die.
func (r *Roll) Face(sides int) int {
	*r += golden
	face, _ := bits.Mul64(mix(uint64(*r)), uint64(sides))
	return int(face) + 1
}

// Resolve draws all the dice of a request.
func (r Roll) Resolve(request dice.Request) (dice.Result, error) {
	faces := make([]int, request.Count)
	for i := range faces {
		faces[i] = r.Face(request.Sides)
	}
	return request.Resolve(faces)
}

// Roller is the dice.Roller of one trial.
type Roller struct {
	trial   uint64
	earlier map[string]int
}

// NewRoller takes the key of a trial.
func NewRoller(trial uint64) *Roller { return &Roller{trial, map[string]int{}} }

// Roll implements dice.Roller.
func (r *Roller) Roll(request dice.Request) (dice.Result, error) {
	r.earlier[request.Label]++
	return Start(r.trial, Label(request.Label), r.earlier[request.Label]-1).Resolve(request)
}
