package odds

import (
	"fmt"
	"math"
	"math/big"

	"sunaba/core/dice"
	"sunaba/core/fight"
)

// This file gives results as JSON-ready data, which scripts get too.

type object = map[string]any

func (e Estimate) data(key string) object { return object{key: e.Value, "low": e.Low, "high": e.High} }

func (k EventKind) describe(data object, lang string) object {
	if k.Row > 0 {
		data["table"], data["row"], data["text"] = k.Table, k.Row, k.Text.In(lang)
	}
	return data
}

func withFirst(data object, first int) object {
	if first > 0 {
		data["first"] = first
	}
	return data
}

func (s Summary) outcomes() object {
	outcomes := object{}
	for _, outcome := range s.Outcomes {
		outcomes[outcome.ID] = withFirst(outcome.P.data("p"), outcome.First)
	}
	return outcomes
}

func (s Summary) details(data object, lang string, difference bool) object {
	state, events := object{}, object{}
	for _, field := range s.Fields {
		entry := field.Mean.data("mean")
		state[field.Path] = entry
		if !difference {
			entry["start"] = field.Start
		}
	}
	for _, event := range s.Events {
		entry := event.Mean.data("mean")
		if !difference {
			entry = event.P.data("p")
			entry["mean"] = event.Mean.Value
		}
		events[event.ID] = event.describe(withFirst(entry, event.First), lang)
	}
	data["rounds"], data["state"], data["events"] = s.Rounds.data("mean"), state, events
	measures := object{}
	for _, measured := range s.Measures {
		measures[measured.Name] = measured.data(lang)
	}
	data["measures"] = measures
	return data
}

func (m Measured) data(lang string) object {
	key := "mean"
	if m.Chance {
		key = "p"
	}
	byName := func(portions []Portion) object {
		data := object{}
		for _, portion := range portions {
			data[portion.Name] = portion.data(key)
		}
		return data
	}
	return object{"text": m.Label.In(lang), "all": m.All.data(key), "sides": byName(m.Sides), "units": byName(m.Units)}
}

// Data gives the result for JSON.
func (s Sampled) Data(lang string) map[string]any {
	data := s.details(object{"method": "sampled", "trials": s.Trials, "seed": s.Seed, "outcomes": s.outcomes()}, lang, false)
	lengths := []any{}
	for rounds, count := range s.Lengths {
		if count > 0 {
			lengths = append(lengths, object{"value": rounds, "p": float64(count) / float64(s.Trials)})
		}
	}
	data["rounds"].(object)["distribution"] = lengths
	if s.Interrupted {
		data["interrupted"] = true
	}
	if s.Imprecise {
		data["imprecise"] = true
	}
	if s.Fights != nil {
		fights := make([]any, len(s.Fights))
		for place, f := range s.Fights {
			entry := f.Data(lang)
			entry["reached"] = f.Reached.data("p")
			fights[place] = entry
		}
		data["fights"] = fights
	}
	if s.showsDecisions {
		data["decisions"], data["offer_trials"] = s.decisionsData(), s.OfferTrials
	}
	return data
}

// decisionsData has an entry for each question, which holds the sums of the entries for its units.
func (s Sampled) decisionsData() object {
	describe := func(d Decision) object {
		answers := object{}
		for _, answer := range d.Answers {
			counts := object{"chosen": answer.Chosen}
			if s.OfferTrials > 0 {
				counts["offered"] = answer.Offered
			}
			answers[fmt.Sprint(answer.Value)] = counts
		}
		return object{"asked": d.Asked, "answers": answers}
	}
	data := object{}
	for rest := s.Decisions; len(rest) > 0; {
		sum, units := Decision{Question: rest[0].Question}, object{}
		for ; len(rest) > 0 && rest[0].Question == sum.Question; rest = rest[1:] {
			units[rest[0].Unit] = describe(rest[0])
			sum.Asked += rest[0].Asked
			for _, answer := range rest[0].Answers {
				sum.answer(answer.Value).Chosen += answer.Chosen
				sum.answer(answer.Value).Offered += answer.Offered
			}
		}
		entry := describe(sum)
		entry["units"] = units
		data[sum.Question] = entry
	}
	return data
}

// Data gives the variant for JSON. The outcomes' differences stand apart from the rest, since a side may
// have any name.
func (v Variant) Data(lang string) map[string]any {
	return object{
		"result": v.Sampled.Data(lang), "difference": v.Difference.outcomes(), "other_differences": v.Difference.details(object{}, lang, true),
	}
}

// Data gives the result for JSON. It has no mean of rounds if no fight ends.
func (s Solved) Data() map[string]any {
	outcomes, rounds := object{}, object{"mean": nil}
	for _, outcome := range s.Outcomes {
		outcomes[outcome.ID] = object{"p": outcome.P.Value}
		if outcome.ID != fight.Unfinished && outcome.P.Value > 0 {
			rounds["mean"] = s.Rounds
		}
	}
	data := object{"method": "exact", "states": s.States, "outcomes": outcomes, "rounds": rounds}
	if s.CutOff > 0 {
		data["cut_off"] = object{"p": s.CutOff}
	}
	return data
}

func chanceData(p *big.Rat, trials int) object {
	if trials > 0 {
		return Chance(p, trials).data("p")
	}
	return object{"p": Chance(p, 0).Value, "exact": p.String()}
}

func methodData(trials int, seed uint64) object {
	if trials > 0 {
		return object{"method": "sampled", "trials": trials, "seed": seed}
	}
	return object{"method": "exact"}
}

func (s Spread) addTo(data object, trials int) {
	distribution := make([]any, len(s.Values))
	for i, value := range s.Values {
		entry := chanceData(s.exact[i], trials)
		distribution[i] = entry
		entry["value"] = value
		entry["at_least"], entry["at_most"] = s.AtLeast[i], s.AtMost[i]
	}
	data["mean"], data["sd"], data["distribution"] = s.Mean, s.SD, distribution
	if trials > 0 {
		margin := z95 * s.SD / math.Sqrt(float64(max(1, trials-1)))
		data["low"], data["high"] = s.Mean-margin, s.Mean+margin
	}
}

// RollData gives the odds of a roll for JSON. seed is the one that they were asked with.
func RollData(o dice.Odds, seed uint64, lang string) map[string]any {
	data := methodData(o.Trials, seed)
	if o.Distribution != nil {
		SpreadOf(o.Distribution).addTo(data, o.Trials)
	}
	if o.Success != nil {
		data["success"] = chanceData(o.Success, o.Trials)
	}
	if o.CutOff != nil {
		data["cut_off"] = chanceData(o.CutOff, 0)
	}
	outcomes := object{}
	for _, outcome := range o.Outcomes {
		entry := chanceData(outcome.P, o.Trials)
		data["outcomes"] = outcomes
		outcomes[outcome.ID] = entry
		entry["text"] = outcome.Text.In(lang)
	}
	return data
}

// Data gives the consequences for JSON. seed is the one that they were asked with.
func (c Consequences) Data(seed uint64, lang string) map[string]any {
	data, changes, events, outcomes := methodData(c.Trials, seed), object{}, object{}, object{}
	for _, event := range c.Events {
		events[event.ID] = event.describe(chanceData(event.P, c.Trials), lang)
	}
	for _, outcome := range c.Outcomes {
		outcomes[outcome.Value.(string)] = chanceData(outcome.P, c.Trials)
	}
	for _, change := range c.Changes {
		entry := object{"before": change.Before}
		changes[change.Path] = entry
		if change.Kind == fight.Integer || change.Kind == fight.Boolean {
			change.Shift().addTo(entry, c.Trials)
			continue
		}
		var distribution []any
		for _, after := range change.After {
			chance := chanceData(after.P, c.Trials)
			chance["value"] = after.Value
			distribution = append(distribution, chance)
		}
		entry["distribution"] = distribution
	}
	data["changes"], data["events"], data["outcomes"] = changes, events, outcomes
	if c.CutOff != nil {
		data["cut_off"] = chanceData(c.CutOff, 0)
	}
	return data
}
