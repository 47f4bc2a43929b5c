// Package dice holds roll requests, the generators that answer them, their exact distributions and
// dice notation.
package dice

import (
	"fmt"

	"sunaba/core/problem"
)

const (
	maxSides = 1_000_000
	maxDice  = 10_000
)

// Reading says what a rule learns from a roll. The less it learns, the fewer outcomes there are.
type Reading string

// The readings of a roll.
const (
	Sum   Reading = "sum"
	Hits  Reading = "hits"
	Faces Reading = "faces"
)

// Request asks for Count dice of Sides sides. Label names the roll's purpose.
type Request struct {
	Label string
	Count int
	Sides int
	Read  Reading
	// HitOn is the lowest face that counts when Read is Hits.
	HitOn int
}

// Result answers a Request. Score is the count of hits, or else the sum.
// Faces is nil when exact enumeration supplies only the score.
type Result struct {
	Faces []int
	Score int
}

// Roller supplies dice. It may assume that the request passed Check.
type Roller interface {
	Roll(Request) (Result, error)
}

func (r Request) String() string { return fmt.Sprintf("%dd%d", r.Count, r.Sides) }

// Check refuses a request that is impossible or too large.
func (r Request) Check() error {
	switch {
	case r.Count < 0:
		return problem.Say("cannot roll %d dice; the count must be 0 or more", "%d個のダイスは振れません。0個以上にしてください", r.Count)
	case r.Sides < 1:
		return problem.Say("a die cannot have %d sides; give it at least 1", "%d面のダイスは振れません。1面以上にしてください", r.Sides)
	case r.Count > maxDice:
		return problem.Limit(problem.Say("%d dice are more than the limit of %d; roll fewer",
			"%d個は上限の%d個を超えています。減らしてください", r.Count, maxDice))
	case r.Sides > maxSides:
		return problem.Limit(problem.Say("%d sides are more than the limit of %d; use a smaller die",
			"%d面は上限の%d面を超えています。減らしてください", r.Sides, maxSides))
	}
	return nil
}

// Resolve reads faces as the request asks, refusing faces that its dice cannot show.
func (r Request) Resolve(faces []int) (Result, error) {
	if len(faces) != r.Count {
		return Result{}, problem.Say("%s needs %d faces, but %d were given", "%sには出目が%d個必要ですが、%d個でした",
			r.describe(), r.Count, len(faces))
	}
	result := Result{Faces: faces}
	for _, face := range faces {
		if face < 1 || face > r.Sides {
			return Result{}, problem.Say("%s cannot show a %d; give faces from 1 to %d", "%sで%dは出ません。1から%dにしてください",
				r.describe(), face, r.Sides)
		}
		switch {
		case r.Read != Hits:
			result.Score += face
		case face >= r.HitOn:
			result.Score++
		}
	}
	return result, nil
}

func (r Request) describe() *problem.Phrase {
	if r.Label == "" {
		return problem.Say("the roll %s", "%s", r)
	}
	return problem.Say("the %q roll (%s)", "このロール（%[2]s）", r.Label, r)
}
