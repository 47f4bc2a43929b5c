package search

import (
	"slices"

	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/internal/stream"
	"sunaba/core/odds/internal/condition"
	"sunaba/core/policy"
)

// met is a choice that a trial met, and the place of the answer that it gave.
type met struct {
	condition.Sample
	place int
}

// record plays a trial by a plan, and lists its choices.
func (w *worker) record(trial uint64, p plan) (log []met, r result, err error) {
	r, err = w.play(trial, func(c *stepcache.Choice, moment stepcache.Moment) int {
		// A stalled trial has choices without end.
		const longestLog = 5000
		place := p.Choose(c, moment)
		if moment.Earlier < longestLog {
			kept := stepcache.MomentOf(moment.AppendTo(nil))
			log = append(log[:moment.Earlier], met{condition.Sample{Choice: c, Moment: kept}, place})
		}
		return place
	})
	return log, r, err
}

// survey is the choices that some trials met under the plan.
type survey struct {
	logs [][]met
	// byQuestion has all the choices of the logs.
	byQuestion map[string][]met
}

// survey replaces the searcher's, unless it fails.
func (s *searcher) survey(steps int) error {
	const mostChoices = 4000
	type recorded struct {
		log []met
		result
	}
	play := func(w *worker, trial uint64) (recorded, error) {
		log, r, err := w.record(trial, s.plan)
		return recorded{log, r}, err
	}
	v, choices := &survey{byQuestion: map[string][]met{}}, 0
	err := spend(&s.arena, steps, play, func(trials []recorded) bool {
		for _, t := range trials {
			s.noteBase(t.result)
			v.logs = append(v.logs, t.log)
			choices += len(t.log)
			for _, m := range t.log {
				v.byQuestion[m.Choice.Question] = append(v.byQuestion[m.Choice.Question], m)
			}
		}
		return choices < mostChoices
	})
	if err == nil {
		s.seen = v
	}
	return err
}

// fightsIn is about how many trials some steps come to. began is what had been spent before the last survey.
func (s *searcher) fightsIn(steps, began int) int {
	return steps / (1 + (s.spent-began)/len(s.seen.logs))
}

func (v *survey) hasGiven(a arm) bool {
	return slices.ContainsFunc(v.byQuestion[a.question], func(m met) bool { return a.covers(m.Choice) && placeOf(a.answer, m.Choice) == m.place })
}

// footprint is equal for changes that alter the same answers in the survey. It is 0 for one that alters none.
func (v *survey) footprint(c change, p plan) (hash uint64) {
	changed, _ := c.on(p)
	var questions []string
	for _, r := range c.rules() {
		questions = append(questions, r.question)
	}
	for _, question := range slices.Compact(questions) {
		label := stream.Label(question)
		for i, m := range v.byQuestion[question] {
			if place := changed.Choose(m.Choice, m.Moment); place != m.place {
				hash += stream.Part(label, i, place)
			}
		}
	}
	return hash
}

// altered lists the choices at which a rule would give another answer than the plan did.
func (v *survey) altered(r *rule) (samples []condition.Sample) {
	for _, m := range v.byQuestion[r.question] {
		if place := r.choose(m.Choice, m.Moment); place >= 0 && place != m.place {
			samples = append(samples, m.Sample)
		}
	}
	return samples
}

// followed lists the choices at which the plan followed a rule of its own.
func (v *survey) followed(r *rule, p plan) (samples []condition.Sample) {
	for _, m := range v.byQuestion[r.question] {
		if applied, place := p.follow(m.Choice, m.Moment); applied == r && place != m.Choice.Usual {
			samples = append(samples, m.Sample)
		}
	}
	return samples
}

// arm is an answer to a topic.
type arm struct {
	topic
	answer fight.Value
}

func (a arm) rule(when ...condition.Condition) *rule { return &rule{a.topic, when, a.answer} }

// armsOf lists the arms that give the answer at a place.
func (s *searcher) armsOf(c *stepcache.Choice, place int) (arms []arm) {
	var answers []fight.Value
	if placeOf(policy.Most, c) == place {
		answers = append(answers, policy.Most)
	}
	if slices.Index(c.Options, c.Options[place]) == place {
		answers = append(answers, c.Options[place])
	}
	if place == c.Usual {
		answers = append(answers, policy.Usual)
	}
	for _, answer := range answers {
		arms = append(arms, arm{topic{c.Unit, c.Question}, answer})
		if s.hasTeam {
			arms = append(arms, arm{topic{0, c.Question}, answer})
		}
	}
	return arms
}

// placesToTry lists those of a choice's answers other than one. Of many numbers it lists only some.
func placesToTry(c *stepcache.Choice, given int) (places []int) {
	const mostNumbers = 8
	_, isNumber := c.Options[0].(int)
	for place := range c.Options {
		isRound := place&(place-1) == 0 || place == len(c.Options)-1
		if place != given && (!isNumber || len(c.Options) <= mostNumbers || isRound) {
			places = append(places, place)
		}
	}
	return places
}

// arms lists those that would have changed some answer in the survey, in the order in which they were met.
func (s *searcher) arms() (arms []arm) {
	known := map[arm]bool{}
	for _, m := range slices.Concat(s.seen.logs...) {
		for _, place := range placesToTry(m.Choice, m.place) {
			for _, a := range s.armsOf(m.Choice, place) {
				if !known[a] {
					known[a] = true
					arms = append(arms, a)
				}
			}
		}
	}
	return arms
}
