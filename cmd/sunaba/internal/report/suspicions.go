package report

import (
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/luabind/study"
)

// warnOfHouseRules reports the mistakes that can be seen in the house rules which variants add. Each would
// otherwise pass for a rule that makes no difference.
func (q *Inquiry) warnOfHouseRules(variants []study.Variant) {
	var told map[string]bool
	for _, variant := range variants {
		var houses []study.Change
		for _, change := range variant.Changes {
			if change.House != nil {
				houses = append(houses, change)
			}
		}
		if houses == nil {
			continue
		}
		varied, err := q.Scene.Vary(houses...)
		if err != nil {
			// The command itself reports it.
			continue
		}
		if told == nil {
			told = q.knownSuspicions()
		}
		for _, suspicion := range varied.Rules.Suspicions() {
			if !told[suspicion.Error()] {
				q.warn(term.Warning(suspicion).In(q.Lang))
			}
			told[suspicion.Error()] = true
		}
	}
}

// knownSuspicions holds those of the scene itself, which whoever loaded it has reported.
func (q *Inquiry) knownSuspicions() map[string]bool {
	known := map[string]bool{}
	for _, suspicion := range q.Scene.Rules.Suspicions() {
		known[suspicion.Error()] = true
	}
	return known
}
