package dice

import (
	"errors"
	"math"
	"math/rand/v2"

	"sunaba/core/dice/internal/exact"
	"sunaba/core/internal/odometer"
	"sunaba/core/problem"
)

const (
	maxPaths = 20_000
	// maxRollsOnPath stops a Form that rerolls without end and picks no Cases, which has no last path.
	maxRollsOnPath = 100
	// The nominal nanoseconds of one run of a Form, and of each roll that it asks for.
	formRunWork  = 60_000
	formRollWork = 5_000
)

// pathRoller is a Roller and an Enumerator that takes a Form down one path of outcomes.
type pathRoller struct {
	calculator
	choose func(outcomes int) int
	scores map[Request]exact.Dist
	// chance is the probability of the path so far. paths is the number of paths, if all branch as this one does.
	chance exact.Dist
	paths  float64
	rolls  int
	// again is set by ErrAgain.
	again bool
	// isRemote is set once the path has picked a remote case.
	isRemote bool
	// metRemoteFault is set once such a path has failed. The walk goes on, in case a likelier path fails too.
	metRemoteFault bool
}

// Roll implements Roller. It gives the results of Request.Outcomes, without reducing their chances.
func (w *pathRoller) Roll(request Request) (result Result, err error) {
	w.rolls++
	if w.rolls > maxRollsOnPath {
		w.Fail(exact.ErrTooLarge)
	}
	var chance exact.Dist
	if request.Read == Faces {
		result, chance = w.chooseFaces(request)
	} else {
		result, chance = w.chooseScore(request)
	}
	if err := w.Err(); err != nil {
		return Result{}, err
	}
	w.chance = w.Add(w.chance, chance)
	return result, nil
}

func (w *pathRoller) Pick(cases *Cases) (int, error) {
	w.rolls++
	if w.rolls > maxRollsOnPath {
		w.Fail(exact.ErrTooLarge)
	}
	place := w.branch(len(cases.Ways))
	w.isRemote = w.isRemote || cases.IsRemote(place)
	w.chance = w.Add(w.chance, exact.Share(cases.Ways[place], cases.OutOf))
	return place, w.Err()
}

// Negligible leaves about as much to be cut off in all as the built-in dice do.
func (w *pathRoller) Negligible() float64 { return 1e-22 }

func (w *pathRoller) ListsEvents() bool { return false }

func (w *pathRoller) Stopped() bool { return w.Err() != nil }

func (w *pathRoller) branch(outcomes int) int {
	w.paths *= float64(outcomes)
	return w.choose(outcomes)
}

func (w *pathRoller) chooseFaces(request Request) (Result, exact.Dist) {
	rolls := math.Pow(float64(request.Sides), float64(request.Count))
	if rolls > maxPaths {
		w.Fail(exact.ErrTooLarge)
		return Result{}, exact.Dist{}
	}
	return request.nthFaces(w.branch(int(rolls))), exact.Counted(map[int]int{0: 1, 1: int(rolls) - 1}).Between(0, 0)
}

func (w *pathRoller) chooseScore(request Request) (Result, exact.Dist) {
	request.Label = ""
	scores, known := w.scores[request]
	if !known {
		scores = request.scores(w.Calculator)
		w.scores[request] = scores
	}
	if w.Err() != nil {
		return Result{}, exact.Dist{}
	}
	score := scores.Totals()[w.branch(len(scores.Totals()))]
	return Result{Score: score}, scores.Between(score, score).At(0)
}

// walk runs f once, as one of so many runs. Its error ends the calculation.
func (w *pathRoller) walk(f filledForm, runs int) ending {
	w.chance, w.paths, w.rolls, w.isRemote = exact.Certain(0), 1, 0, false
	v := &evaluation{roller: w}
	end, err := f.end(v)
	switch w.again = errors.Is(err, ErrAgain); {
	case w.again:
	case err != nil && w.isRemote && w.Err() == nil && !errors.Is(err, problem.ErrInterrupted):
		w.metRemoteFault = true
	default:
		w.Fail(err)
	}
	if v.drawn*runs > maxDice {
		w.Fail(errTooManyDice)
	}
	return end
}

// expectedPaths is Knuth's estimate of the size of a tree, from random paths. It is exact if all paths branch alike.
func (w *pathRoller) expectedPaths(f filledForm, runs int) (paths float64) {
	const probes = 32
	w.choose = rand.New(rand.NewPCG(0, 0)).IntN
	for probe := 0; probe < probes && w.Err() == nil && !w.again; probe++ {
		w.walk(f, runs)
		paths += w.paths / probes
	}
	return paths
}

// form walks every path of outcomes that f can take.
func (c calculator) form(f filledForm, runs int) runOdds {
	w := &pathRoller{calculator: c, scores: map[Request]exact.Dist{}}
	for {
		w.again = false
		if run := w.walkAll(f, runs); !w.again {
			return run
		}
	}
}

func (w *pathRoller) walkAll(f filledForm, runs int) runOdds {
	c := w.calculator
	if w.expectedPaths(f, runs) > maxPaths && !w.again {
		c.Fail(exact.ErrTooLarge)
	}
	var (
		wheels odometer.Odometer
		seen   endings
		paths  []exact.Dist
	)
	w.choose = wheels.Choose
	// A Form's own work is apart from the calculator's, which still has the runs to add up.
	work := maxPaths * (formRunWork + 4*formRollWork)
	for more := true; more && c.Err() == nil && !w.again; more = wheels.Advance() {
		end := w.walk(f, runs)
		paths = append(paths, w.chance.At(seen.place(end)))
		work -= formRunWork + w.rolls*formRollWork
		if work < 0 || len(paths) > maxPaths {
			c.Fail(exact.ErrTooLarge)
		}
	}
	if w.metRemoteFault && !w.again {
		c.Fail(exact.ErrTooLarge)
	}
	return c.runOf(seen.list, c.Mix(paths...))
}
