package rulesets

import (
	"slices"
	"strings"
	"testing"

	"sunaba/core/ruleset"
	"sunaba/luabind"
)

func TestEachRulesetShipsShortTestedHouseRulesThatLoadTogether(t *testing.T) {
	const fewest, longest = 5, 40
	for _, id := range library.IDs() {
		set := must(library.Ruleset(id, here))
		var files []ruleset.File
		for _, name := range set.Houses() {
			file := must(set.House(name, here))
			if lines := strings.Count(must(file.Read(1<<20)), "\n"); lines > longest {
				t.Errorf("%s has %d lines; split the rule that it changes", file, lines)
			}
			if !file.Dir().Join(name + ruleset.TestSuffix).IsFile() {
				t.Errorf("%s has no test beside it", file)
			}
			for _, other := range files {
				for _, pair := range [][]ruleset.File{{file, other}, {other, file}} {
					if _, err := luabind.Load(set, pair, nil); err != nil {
						t.Error(err)
					}
				}
			}
			files = append(files, file)
		}
		if len(files) < fewest {
			t.Errorf("%s has only %v", id, set.Houses())
		}
	}
}

// Only files on disk are suspected, so this opens each ruleset from there.
func TestTheSpellingCheckFindsNothingInTheBuiltInRules(t *testing.T) {
	for _, id := range library.IDs() {
		set := must(library.Open(here.Join(id)))
		files := []ruleset.File{set.Dir.Join("templates/house.lua")}
		for _, name := range set.Houses() {
			files = append(files, must(set.House(name, here)))
		}
		for _, houses := range append(slices.Collect(slices.Chunk(files, 1)), nil) {
			for _, suspicion := range must(luabind.Load(set, houses, nil)).Suspicions() {
				t.Error(suspicion)
			}
		}
	}
}
