package report

import (
	"sunaba/luabind/study"
)

// suspectHouseRules reports the mistakes that can be seen in the house rules which variants add. Each would
// otherwise pass for a rule that makes no difference.
func (j *job) suspectHouseRules(variants []study.Variant) {
	var told map[string]bool
	for _, variant := range variants {
		var houses []study.Change
		for _, change := range variant.Changes {
			if change.House != nil {
				houses = append(houses, change)
			}
		}
		if houses == nil || j.Suspect == nil {
			continue
		}
		varied, err := j.Scene.Vary(houses...)
		if err != nil {
			// The command itself reports it.
			continue
		}
		if told == nil {
			told = j.knownSuspicions()
		}
		for _, suspicion := range varied.Rules.Suspicions() {
			if !told[suspicion.Error()] {
				j.Suspect(suspicion)
			}
			told[suspicion.Error()] = true
		}
	}
}

// knownSuspicions holds the suspicions about the scene itself, which whoever loaded it has reported.
func (j *job) knownSuspicions() map[string]bool {
	known := map[string]bool{}
	for _, suspicion := range j.Scene.Rules.Suspicions() {
		known[suspicion.Error()] = true
	}
	return known
}
