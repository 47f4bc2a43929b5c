package dice

import (
	"encoding/hex"
	"errors"
	"math/rand/v2"
)

// Generator rolls seeded dice. It is a plain value: a copy goes on to roll the same faces.
type Generator struct {
	pcg rand.PCG
}

// NewGenerator returns the generator for a seed.
func NewGenerator(seed uint64) *Generator {
	// Neighbouring seeds are spread over the whole state, so that they start unrelated.
	const golden = 0x9e3779b97f4a7c15
	return &Generator{pcg: *rand.NewPCG(seed*golden, ^seed*golden)}
}

// RandomSeed picks a seed that is short enough to type again.
func RandomSeed() uint64 { return rand.Uint64N(1_000_000_000) }

// Roll implements Roller.
func (g *Generator) Roll(request Request) (Result, error) {
	random := rand.New(&g.pcg)
	faces := make([]int, request.Count)
	for i := range faces {
		faces[i] = random.IntN(request.Sides) + 1
	}
	return request.Resolve(faces)
}

// NextSeed draws a seed for another generator.
func (g *Generator) NextSeed() uint64 { return g.pcg.Uint64() }

// Fork returns an unrelated generator, which the state of g decides. It does not advance g.
func (g Generator) Fork() Generator { return *NewGenerator(g.NextSeed()) }

const statePrefix = "pcg:"

// MarshalText gives the generator's state as hexadecimal digits.
func (g Generator) MarshalText() ([]byte, error) {
	state, err := g.pcg.MarshalBinary()
	return hex.AppendEncode(nil, state[len(statePrefix):]), err
}

// UnmarshalText reverses MarshalText.
func (g *Generator) UnmarshalText(text []byte) error {
	state, err := hex.AppendDecode([]byte(statePrefix), text)
	if err != nil || g.pcg.UnmarshalBinary(state) != nil {
		return errors.New("the state of the dice is not 32 hexadecimal digits")
	}
	return nil
}
