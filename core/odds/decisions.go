package odds

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sunaba/core/fight"
)

// Decision says how one unit answered one question, over all the trials.
type Decision struct {
	Question, Unit string
	Asked          int
	// Answers is in the order of their names.
	Answers []Answer
	// Items names the items that it chose, and those of its own about which it said yes.
	Items []string
}

// Answer counts one answer. A unit or an item is given by name.
type Answer struct {
	Value  fight.Value
	Chosen int
	// Offered is 0 unless Sampled.OfferTrials is set.
	Offered int
}

// answer returns the count of a value, which it adds if need be.
func (d *Decision) answer(value fight.Value) *Answer {
	at, found := slices.BinarySearchFunc(d.Answers, value, func(a Answer, value fight.Value) int {
		return cmp.Compare(fmt.Sprint(a.Value), fmt.Sprint(value))
	})
	if !found {
		d.Answers = slices.Insert(d.Answers, at, Answer{Value: value})
	}
	return &d.Answers[at]
}

func compareDecisions(a, b Decision) int {
	return cmp.Or(cmp.Compare(a.Question, b.Question), cmp.Compare(a.Unit, b.Unit))
}

// decisions reads a variant's counts. In a run that counts offers, Offered has the times that an answer was passed over.
func (r *run) decisions(variant int) (all []Decision) {
	counts := r.records[variant].own[r.firstEvent():]
	for number, kind := range r.numbering.Kinds()[:len(counts)] {
		given, count := kind.Answer, int(counts[number].sum)
		if given == nil || count == 0 {
			continue
		}
		key := Decision{Question: given.Question, Unit: given.Unit}
		at, found := slices.BinarySearchFunc(all, key, compareDecisions)
		if !found {
			all = slices.Insert(all, at, key)
		}
		d := &all[at]
		if given.PassedOver {
			d.answer(given.Value).Offered += count
			continue
		}
		d.Asked += count
		d.answer(given.Value).Chosen += count
		if at, found := slices.BinarySearch(d.Items, given.Item); !found && given.Item != "" {
			d.Items = slices.Insert(d.Items, at, given.Item)
		}
	}
	return all
}

// countOffers plays the first trials again, and vets every answer in them. Tactics vet only the few that they consider,
// and to vet all in every trial can take more than twice as long. Offers stay uncounted if the vetting meets a fault.
func (r *run) countOffers(results []Variant) {
	const fewest, most, oneIn = 30, 1000, 100
	trials := min(r.played, max(fewest, min(r.played/oneIn, most)))
	config := Config{Seed: r.Seed, Trials: trials, Workers: r.Workers, CacheBytes: r.CacheBytes, Shared: r.Shared, vetsAll: true}
	config.fillDefaults()
	vetting, err := newRun(r.days, config)
	if err != nil || vetting.playAll() != nil {
		return
	}
	for variant := range results {
		results[variant].OfferTrials = trials
		seen := vetting.decisions(variant)
		for i := range results[variant].Decisions {
			d := &results[variant].Decisions[i]
			var first Decision
			if at, found := slices.BinarySearchFunc(seen, *d, compareDecisions); found {
				first = seen[at]
			}
			d.addOffers(first)
		}
	}
}

// addOffers takes an answer to be passed over in the same share of the other answers as it was in the first trials.
func (d *Decision) addOffers(first Decision) {
	for i := range d.Answers {
		d.Answers[i].Offered = d.Answers[i].Chosen
	}
	for _, early := range first.Answers {
		if early.Offered > 0 {
			a := d.answer(early.Value)
			share := float64(early.Offered) / float64(first.Asked-early.Chosen)
			a.Offered += int(math.Round(share * float64(d.Asked-a.Chosen)))
		}
	}
}
