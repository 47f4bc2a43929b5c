package study

import (
	"cmp"
	"time"

	"sunaba/core/odds"
)

// Sample is a scene's result over many trials.
type Sample struct {
	odds.Sampled
	// Best is nil unless the scene has a Best. The trials are then those of the play that was found.
	Best  *Adaptation
	Scene Scene
}

// Sample plays the scene many times.
func (s Scene) Sample(config odds.Config) (Sample, error) {
	began := time.Now()
	config.Shared = cmp.Or(config.Shared, new(odds.SharedCache))
	adapted, best, err := s.Adapted(config)
	if err != nil {
		return Sample{}, err
	}
	sample := Sample{Best: best, Scene: s}
	if best == nil {
		sample.Sampled, err = s.play(config)
		return sample, err
	}
	if sample.Sampled, err = adapted.play(afterSearch(config, began)); err != nil {
		return sample, err
	}
	best.Usual, err = s.play(forUsualPlay(config, sample.Trials))
	return sample, err
}

// Data gives the sample for JSON.
func (s Sample) Data(lang string) map[string]any {
	return s.Best.addTo(s.Scene.WithTactics(s.Sampled.Data(lang)))
}
