package rulesets

import (
	"flag"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"regexp"
	"strings"
	"sync"
	"testing"

	"sunaba/core/conformance"
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/scenario"
)

var (
	library = ruleset.NewLibrary(FS)
	here    = ruleset.OnDisk(".")
	seeds   = flag.Uint64("seeds", 1, "how many fights the conformance suite plays for each variation")
	trials  = flag.Int("trials", 6, "how many trials of each variation are played both with the step cache and without")
	fights  = flag.Uint64("fights", 10, "how many fights of each shipped encounter are played to see that they end")
)

func TestScenariosPassAndReachEveryRule(t *testing.T) {
	for _, id := range library.IDs() {
		survey := &luabind.Survey{}
		t.Run(id, func(t *testing.T) {
			for _, file := range scenario.FindTests(must(library.Ruleset(id, here)).Dir) {
				t.Run(file.Name(), func(t *testing.T) {
					t.Parallel()
					runScenarios(t, file, survey)
				})
			}
		})
		// A run of only some tests reaches only some rules.
		if reached, missed := survey.Parts(); flag.Lookup("test.run").Value.String() == "" && (len(reached) == 0 || len(missed) > 0) {
			t.Errorf("%s: the tests reach %d parts, but not %v", id, len(reached), missed)
		}
	}
}

func runScenarios(t *testing.T, file ruleset.File, survey *luabind.Survey) {
	body, tests := scenario.Run(file, scenario.Config{Library: library, Lang: "en", Out: io.Discard, Survey: survey})
	if body.Err != nil || len(tests) == 0 {
		t.Fatalf("no test ran: %v", body.Err)
	}
	for _, result := range tests {
		t.Run(result.Name, func(t *testing.T) {
			if result.Err != nil {
				t.Errorf("%v\n%s", result.Err, result.Log)
			}
		})
	}
}

// The titles of two variations that every encounter has.
const plain, everyHouseRule = "plain", "every house rule"

// variation is one way to play an encounter.
type variation struct {
	encounter, title string
	overrides        ruleset.Overrides
}

func (v variation) String() string { return v.encounter + "/" + v.title }

func (v variation) isDuel() bool { return strings.HasSuffix(v.encounter, "/duel") }

// everyVariation lists each encounter as it is, with each house rule and with all, and with each other
// value of each option that has a few.
var everyVariation = sync.OnceValue(func() (all []variation) {
	for _, name := range everyEncounter() {
		all = append(all, variation{name, plain, ruleset.Overrides{}})
		var houses []*ruleset.Node
		for _, house := range must(library.ReadEncounter(name, here, ruleset.Overrides{})).Ruleset.Houses() {
			houses = append(houses, &ruleset.Node{Value: house})
			all = append(all, variation{name, house, ruleset.Overrides{Houses: []*ruleset.Node{{Value: house}}}})
		}
		all = append(all, variation{name, everyHouseRule, ruleset.Overrides{Houses: houses}})
		rules, _ := start(name, ruleset.Overrides{})
		for _, option := range rules.Options() {
			for _, value := range option.OtherValues() {
				title := fmt.Sprint(option.Name, "=", value)
				all = append(all, variation{name, title, setting(title)})
			}
		}
	}
	return all
})

// everyEncounter lists those that the rulesets ship or keep among their tests.
func everyEncounter() []string {
	names := library.Encounters()
	for _, id := range library.IDs() {
		for _, file := range here.Join(id + "/tests").List() {
			if strings.HasSuffix(file.Name(), ".toml") {
				names = append(names, id+"/tests/"+file.Name())
			}
		}
	}
	return names
}

func TestConformance(t *testing.T) {
	for _, v := range everyVariation() {
		if v.title == plain || v.isDuel() && !testing.Short() {
			checkConformance(t, v, 0, *seeds)
		}
	}
}

func TestExhaustiveConformance(t *testing.T) {
	needExhaustive(t)
	for _, v := range everyVariation() {
		if v.title == plain {
			checkConformance(t, v, *seeds, *seeds*5)
		} else if !v.isDuel() {
			checkConformance(t, v, 0, *seeds)
		}
	}
}

// checkConformance plays the fights of a variation that are numbered from first up to, but not including, end.
func checkConformance(t *testing.T, v variation, first, end uint64) {
	t.Run(v.String(), func(t *testing.T) {
		t.Parallel()
		_, f := start(v.encounter, v.overrides)
		base := uint64(crc32.ChecksumIEEE([]byte(v.title)))
		for seed := base + first; seed < base+end; seed++ {
			if _, err := conformance.Check(f, seed); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
	})
}

func TestTacticsLeaveUnderOneFightInAHundredUnfinished(t *testing.T) {
	if testing.Short() {
		t.Skip("this takes several seconds")
	}
	for _, name := range library.Encounters() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, first := start(name, ruleset.Overrides{})
			outcomes, rounds, longest := map[string]uint64{}, 0, 0
			for seed := range *fights {
				f := first
				if err := f.Play(fight.Auto{Roller: dice.NewGenerator(seed)}, nil); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				outcomes[f.Outcome()]++
				rounds, longest = rounds+f.Round(), max(longest, f.Round())
			}
			t.Logf("%s: %v; %.1f rounds on average, and at most %d", name, outcomes, float64(rounds)/float64(*fights), longest)
			if 100*outcomes[fight.Unfinished] >= *fights {
				t.Errorf("%d of %d fights are unfinished", outcomes[fight.Unfinished], *fights)
			}
		})
	}
}

func TestEveryMessageIsInBothLanguages(t *testing.T) {
	for _, v := range everyVariation() {
		if v.title != everyHouseRule {
			continue
		}
		rules, f := start(v.encounter, v.overrides)
		catalog := rules.Narrator(&f, "en").Catalog
		texts := maps.Clone(catalog.Questions)
		for id, message := range catalog.Events {
			texts["event "+id] = message.Text
		}
		for id, text := range texts {
			if text["en"] == "" || text["ja"] == "" {
				t.Errorf("%s: %s lacks a language", v.encounter, id)
			}
		}
	}
}

// A ruleset's page lists its rulings by number, and each is the title of a test.
func TestDocsListTheTestedRulingsAndTheOptions(t *testing.T) {
	const limit = 1 << 20
	documented, tested := regexp.MustCompile(`(?m)^(\d+\. .*)\.$`), regexp.MustCompile(`(?m)^test\("(\d+\. .*)", function`)
	for _, id := range library.IDs() {
		page := must(ruleset.OnDisk("../docs/" + id + ".md").Read(limit))
		counts := map[string]int{}
		for _, match := range documented.FindAllStringSubmatch(page, -1) {
			counts[strings.ReplaceAll(match[1], "`", "")]++
		}
		for _, file := range scenario.FindTests(here.Join(id)) {
			for _, match := range tested.FindAllStringSubmatch(must(file.Read(limit)), -1) {
				counts[match[1]]--
			}
		}
		for ruling, count := range counts {
			if count != 0 {
				t.Errorf("%s: only in the docs or only in the tests: %s", id, ruling)
			}
		}
		set := must(library.Ruleset(id, here))
		for _, option := range must(luabind.Load(set, nil, nil)).Options() {
			if !regexp.MustCompile(fmt.Sprintf("\\| `%s` \\|[^|]*\\| `%v` \\|", option.Name, option.Value)).MatchString(page) {
				t.Errorf("%s: the docs lack the option %s with its default, %v", id, option.Name, option.Value)
			}
		}
	}
}
