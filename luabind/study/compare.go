package study

import (
	"sunaba/core/odds"
	"sunaba/core/problem"
)

// Compare plays the scene and its variants on the same dice.
func (s Scene) Compare(variants []Variant, config odds.Config) (Comparison, error) {
	const most = 16
	if len(variants) > most {
		return Comparison{}, problem.Limit(problem.Say("a comparison is limited to %d variants; compare fewer, or use sweep",
			"一度に比較できるのは%d通りまでです。減らすか、sweep を使ってください", most))
	}
	c, starts := Comparison{scenes: []Scene{s}}, []odds.Start{}
	for _, variant := range variants {
		varied, err := s.Vary(variant.Changes...)
		if err != nil {
			return c, err
		}
		c.Names = append(c.Names, variant.Name)
		c.scenes = append(c.scenes, varied)
		starts = append(starts, varied.Start)
	}
	var err error
	c.Base, c.Variants, err = odds.Compare(s.Start, starts, config)
	return c, err
}

// Comparison is a scene's results beside the results of its variants.
type Comparison struct {
	Base     odds.Sampled
	Variants []odds.Variant
	// Names is parallel to Variants. scenes has the base scene first.
	Names  []string
	scenes []Scene
}

// Data gives the comparison for JSON.
func (c Comparison) Data(lang string) map[string]any {
	variants := make([]any, len(c.Variants))
	for i, variant := range c.Variants {
		data := variant.Data(lang)
		data["name"] = c.Names[i]
		c.scenes[i+1].WithTactics(data["result"].(map[string]any))
		variants[i] = data
	}
	return map[string]any{"base": c.scenes[0].WithTactics(c.Base.Data(lang)), "variants": variants}
}
