package search

import (
	"cmp"
	"math"
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/odds/internal/condition"
)

// proposal is a change that might be raced. There are usually too many, so the most promising are.
type proposal struct {
	change
	// promise is about the most that it might gain.
	promise float64
}

// The promise of a change that has not been raced, by where it comes from.
const (
	plainPromise    = 1
	fittedPromise   = 0.5
	followUpPromise = 0.04
	editPromise     = 0.04
	contextPromise  = 0.04
	splitPromise    = 0.02
	pairPromise     = 0.005
)

// proposer gathers the proposals of one cycle.
type proposer struct {
	*searcher
	proposals []proposal
	// footprints has those of the proposals so far. Of two that do the same, the earlier is the simpler.
	footprints map[uint64]bool
	keys       map[string]bool
}

func newProposer(s *searcher) *proposer {
	return &proposer{searcher: s, footprints: map[uint64]bool{}, keys: map[string]bool{}}
}

// propose leaves out a change that does nothing new in the survey.
func (p *proposer) propose(c change, promise float64) {
	if footprint := p.seen.footprint(c, p.plan); footprint != 0 && !p.footprints[footprint] {
		p.footprints[footprint] = true
		p.proposeUnseen(c, promise)
	}
}

// proposeUnseen takes a change whose effect the survey cannot show.
func (p *proposer) proposeUnseen(c change, promise float64) {
	key := c.key()
	if known, wasRaced := p.promises[key]; wasRaced {
		promise = known
	}
	if !p.keys[key] {
		p.keys[key] = true
		p.proposals = append(p.proposals, proposal{c, promise})
	}
}

func adding(rules ...*rule) change { return change{added: newIdea(rules...)} }

// remember keeps what a race has shown of a change, for the cycles to come.
func (s *searcher) remember(r *runner) {
	s.promises[r.key()] = r.bound(1.5)
	if r.stalled {
		s.promises[r.key()] = math.Inf(-1)
	}
}

// best returns so many of the proposals. Those of equal promise take their turns at random.
func (p *proposer) best(count int) (changes []change) {
	order := p.random.Perm(len(p.proposals))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p.proposals[b].promise, p.proposals[a].promise) })
	for _, i := range slices.Sorted(slices.Values(order[:min(count, len(order))])) {
		if !math.IsInf(p.proposals[i].promise, -1) {
			changes = append(changes, p.proposals[i].change)
		}
	}
	return changes
}

// promiseOf is that of an arm's plain rule, once it has been raced.
func (p *proposer) promiseOf(a arm) float64 { return p.promises[adding(a.rule()).key()] }

// proposePlain proposes to give each answer always. It returns the arms that differ in effect.
func (p *proposer) proposePlain(arms []arm) (distinct []arm) {
	for _, a := range arms {
		count := len(p.proposals)
		p.propose(adding(a.rule()), plainPromise)
		if len(p.proposals) > count {
			distinct = append(distinct, a)
		}
	}
	return distinct
}

// proposeConditions proposes each answer under one condition: in place of one usual answer, for one thing that the
// question is about, or for some values of a field. The worse an answer is as a whole, the less these promise.
func (p *proposer) proposeConditions(arms []arm) {
	const mostSplitArms = 16
	slices.SortStableFunc(arms, func(a, b arm) int { return cmp.Compare(p.promiseOf(b), p.promiseOf(a)) })
	for i, a := range arms {
		discount := 1 / (1 + 10*max(0, -p.promiseOf(a)))
		for _, c := range p.fitter(a.unit).Splits(p.seen.altered(a.rule())) {
			if c.IsContext() {
				p.propose(adding(a.rule(c)), contextPromise*discount)
			} else if i < mostSplitArms {
				p.propose(adding(a.rule(c)), splitPromise*discount)
			}
		}
	}
}

const mostConditions = 3

// proposeEdits proposes to drop each idea of the plan, and to widen or narrow each of its rules.
func (p *proposer) proposeEdits() {
	for _, old := range p.plan {
		p.propose(change{dropped: old}, editPromise)
		for at, r := range old.rules {
			edit := func(when []condition.Condition, promise float64) {
				rules := slices.Clone(old.rules)
				rules[at] = r.with(when)
				p.propose(change{old, newIdea(rules...)}, promise)
			}
			for i, c := range r.when {
				edit(slices.Concat(r.when[:i], r.when[i+1:]), editPromise)
				for _, amount := range []int{-1, 1, -2, 2, -4, 4} {
					if c.IsThreshold() {
						edit(slices.Concat(r.when[:i], []condition.Condition{c.Shifted(amount)}, r.when[i+1:]), editPromise)
					}
				}
			}
			if len(r.when) == mostConditions {
				continue
			}
			for _, c := range p.fitter(r.unit).Splits(p.seen.followed(r, p.plan)) {
				edit(append(slices.Clip(r.when), c), 1.5*splitPromise)
			}
		}
	}
}

// proposePairs proposes some answers to two topics at once, since either may be of no use without the other.
func (p *proposer) proposePairs(arms []arm) {
	const mostPairs = 500
	for range min(mostPairs, 2*len(arms)*len(arms)) {
		i, j := p.random.IntN(len(arms)), p.random.IntN(len(arms))
		if a, b := arms[min(i, j)], arms[max(i, j)]; a.topic != b.topic {
			p.propose(adding(a.rule(), b.rule()), pairPromise)
		}
	}
}

// proposeFollowUps tries each answer that the plan never gives, to see which choices it leads to. It proposes
// the answer together with each answer to those, as with an action and the item that it uses.
func (p *proposer) proposeFollowUps(arms []arm) error {
	arms = slices.DeleteFunc(slices.Clone(arms), func(a arm) bool { return p.followUps[a] != nil && p.seen.hasGiven(a) })
	for _, a := range arms {
		if _, isKnown := p.followUps[a]; !isKnown && !p.seen.hasGiven(a) {
			rules, err := p.scout(a)
			if err != nil {
				return err
			}
			p.followUps[a] = rules
		}
		for _, second := range p.followUps[a] {
			p.proposeUnseen(adding(a.rule(), second), followUpPromise)
		}
	}
	return nil
}

// scout returns a rule for each other answer to the choices that only this arm leads to.
func (p *proposer) scout(a arm) (rules []*rule, err error) {
	const trials = 4
	first := a.rule()
	changed, _ := adding(first).on(p.plan)
	logs, err := batch(&p.arena, trials, func(w *worker, trial uint64) ([]met, error) {
		log, _, err := w.record(trial, changed)
		return log, tryingError(err, []*rule{first})
	})
	known := map[string]bool{}
	for _, m := range slices.Concat(logs...) {
		when, follows := p.follows(a, m.Choice)
		if !follows {
			continue
		}
		for _, place := range placesToTry(m.Choice, m.place) {
			second := arm{topic{a.unit, m.Choice.Question}, m.Choice.Options[place]}.rule(when...)
			if key := newIdea(second).key; !known[key] {
				known[key] = true
				rules = append(rules, second)
			}
		}
	}
	return rules, err
}

// follows reports whether a choice is about the arm's answer, and gives the condition for that, or is new altogether.
func (p *proposer) follows(a arm, c *stepcache.Choice) (when []condition.Condition, follows bool) {
	if a.unit != 0 && a.unit != c.Unit || a.question == c.Question {
		return nil, false
	}
	_, isWord := a.answer.(string)
	if at := slices.IndexFunc(c.About, func(arg fight.Arg) bool { return arg.Value == a.answer }); at >= 0 && isWord {
		return []condition.Condition{condition.On(c.About[at].Name, a.answer)}, true
	}
	return nil, p.seen.byQuestion[c.Question] == nil
}
