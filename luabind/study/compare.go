package study

import (
	"cmp"
	"time"

	"sunaba/core/narrate"
	"sunaba/core/odds"
	"sunaba/core/problem"
)

// Comparison is a scene's results beside the results of its variants.
type Comparison struct {
	Base     odds.Sampled
	Variants []odds.Variant
	// Names, Catalogs and Unchosen are parallel to Variants.
	Names    []string
	Catalogs []*narrate.Catalog
	Unchosen [][]Unchosen
	// Best is nil unless the scene has a Best. It then has the base's first, and the results are those of the play that was
	// found. Usual has the variants as the ordinary tactics play them.
	Best  []*Adaptation
	Usual []odds.Variant
	// scenes has the base scene first.
	scenes []Scene
}

// Compare plays the scene and its variants on the same dice.
func (s Scene) Compare(variants []Variant, config odds.Config) (c Comparison, err error) {
	const most = 16
	if len(variants) > most {
		return Comparison{}, problem.Limit(problem.Say("a comparison is limited to %d variants; compare fewer, or use sweep",
			"一度に比較できるのは%d通りまでです。減らすか、sweep を使ってください", most))
	}
	c.scenes = []Scene{s}
	for _, variant := range variants {
		varied, err := s.Vary(variant.Changes...)
		if err != nil {
			return c, err
		}
		c.Names, c.Catalogs = append(c.Names, variant.Name), append(c.Catalogs, varied.Rules.Catalog())
		c.scenes = append(c.scenes, varied)
	}
	if s.Best == nil {
		c.Base, c.Variants, err = playAll(c.scenes, config)
	} else {
		err = c.compareBest(config)
	}
	c.Unchosen = make([][]Unchosen, len(c.Variants))
	// What one fight of a day never offers, another may.
	for i := 0; i < len(c.Variants) && err == nil && s.Later == nil; i++ {
		c.Unchosen[i] = s.unchosenIn(c.scenes[i+1], c.Base, c.Variants[i], config.Stop)
		if c.Best != nil && c.Unchosen[i] != nil {
			err = c.scenes[i+1].appraise(c.Unchosen[i], c.Best[i+1], config)
		}
	}
	return c, err
}

// compareBest lets the side adapt to each scene separately.
func (c *Comparison) compareBest(config odds.Config) error {
	began := time.Now()
	config.Shared = cmp.Or(config.Shared, new(odds.SharedCache))
	for _, scene := range c.scenes {
		scene.expectIn(config.Shared)
	}
	adapted, err := c.adapt(config)
	if err != nil {
		return err
	}
	if c.Base, c.Variants, err = playAll(adapted, afterSearch(config, began)); err != nil {
		return err
	}
	c.Best[0].Usual, c.Usual, err = playAll(c.scenes, forUsualPlay(config, c.Base.Trials))
	for i, usual := range c.Usual {
		c.Best[i+1].Usual = usual.Sampled
	}
	return err
}

// adapt fills in Best, and returns the scenes with the side playing what it has found.
func (c *Comparison) adapt(config odds.Config) (adapted []Scene, err error) {
	if c.Best, err = search(c.scenes, append([]string{""}, c.Names...), config); err != nil {
		return nil, err
	}
	for place, scene := range c.scenes {
		if place == len(c.Best) {
			unsearched, err := scene.unadapted(c.Best[0].Side, c.Best[0].Effort)
			if err != nil {
				return nil, err
			}
			unsearched.Interrupted = true
			c.Best = append(c.Best, unsearched)
		}
		followed, err := scene.following(c.Best[place])
		if err != nil {
			return nil, err
		}
		adapted = append(adapted, followed)
	}
	return adapted, nil
}

// Data gives the comparison for JSON.
func (c Comparison) Data(lang string) map[string]any {
	describe := func(scene int, result object) object {
		if c.Best != nil {
			c.Best[scene].addTo(result)
		}
		return c.scenes[scene].WithTactics(result)
	}
	variants := make([]any, len(c.Variants))
	for i, variant := range c.Variants {
		data := variant.Data(lang)
		data["name"] = c.Names[i]
		describe(i+1, data["result"].(object))
		if c.Best != nil {
			data["usual_difference"] = c.Usual[i].Data(lang)["difference"]
		}
		if i < len(c.Unchosen) && c.Unchosen[i] != nil {
			data["never_chosen"] = unchosenData(c.Unchosen[i])
		}
		variants[i] = data
	}
	return map[string]any{"base": describe(0, c.Base.Data(lang)), "variants": variants}
}
