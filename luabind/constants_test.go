package luabind

import (
	"errors"
	"path/filepath"
	"reflect"
	"testing"

	"sunaba/core/fight"
	"sunaba/core/odds"
)

// constantsHouse uses every kind of constant, in steps and in calls.
const constantsHouse = `sheet("zeal", { default = 1 })
sheet("limit", { default = 99 })
sheet("marks", { list = true, default = { 1 } })
field("zeal", { reset = "turn" })
field("glory", { max = "limit" })
question("boast", { default = false })
local function pride(unit) return unit.zeal + unit.marks[1] + option.get("bonus") end
rule.after("turn", function(unit)
  unit.glory = pride(unit) + (ask("boast", unit) and 10 or 0)
  unit.zeal = 0
end)`

func (s setup) starter(t *testing.T) odds.Start {
	return func() (fight.Fight, error) { return s.start(t) }
}

func TestVariantsThatShareACacheComeOutAsTheyDoAlone(t *testing.T) {
	tactics := map[string]string{"t.lua": `local bold = option.get("bonus") > 0 return { boast = function() return bold end }`}
	folder := t.TempDir()
	useFile := "A.tactics='" + filepath.Join(folder, "t.lua") + "'"
	shared := new(odds.SharedCache)
	var starts []odds.Start
	var alone []odds.Sampled
	for _, settings := range [][]string{
		{}, {"bonus=3"}, {"A.life=4"}, {"A.armor=2"}, {"A.zeal=5"}, {"A.marks=[4]"}, {"A.speed=0.5"}, {"max_rounds=2"},
		{"A.answers.boast=true"}, {"A.tools=[{base='club',damage='2d6'}]"}, {useFile}, {useFile, "bonus=1"}, {},
	} {
		start := setup{houses: []string{constantsHouse}, settings: settings, files: tactics, folder: folder}.starter(t)
		want, err := odds.Sample(start, odds.Config{Trials: 40, Workers: 1, NoCache: true})
		if err != nil {
			t.Fatal(settings, err)
		}
		if got, err := odds.Sample(start, odds.Config{Trials: 40, Shared: shared}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v after the others: %v\n%+v, want\n%+v", settings, err, got.Fields, want.Fields)
		}
		starts, alone = append(starts, start), append(alone, want)
	}
	_, variants, err := odds.Compare(starts[0], starts[1:], odds.Config{Trials: 40})
	if err != nil {
		t.Fatal(err)
	}
	for i, variant := range variants {
		if !reflect.DeepEqual(variant.Sampled, alone[i+1]) {
			t.Errorf("variant %d beside the others:\n%+v, want\n%+v", i+1, variant.Fields, alone[i+1].Fields)
		}
	}
}

func TestAWriteThatOnlyOneVariantForbidsFailsThere(t *testing.T) {
	base := house(constantsHouse)
	base.folder = t.TempDir()
	narrow := base
	narrow.settings = []string{"A.limit=1"}
	_, _, err := odds.Compare(base.starter(t), []odds.Start{narrow.starter(t)}, odds.Config{Trials: 5, Workers: 1})
	if fault, ok := errors.AsType[*odds.TrialError](err); !ok || fault.Variant != 1 || fault.Trial != 1 {
		t.Errorf("got %v", err)
	}
}

func TestAVariantDoesNotRunAgainWhatDoesNotUseItsChange(t *testing.T) {
	base := slowTurn("is_hurt(unit)")
	base.folder = t.TempDir()
	varied := base
	varied.settings = []string{"bonus=1"}
	config := odds.Config{Trials: 300, Shared: new(odds.SharedCache)}
	_, f := varied.rules(t)
	config.Shared.Expect(f)
	if first := spentIn(t, base, config)["turnafter"].Instructions; first == 0 {
		t.Fatal("the hook never ran")
	}
	if again := spentIn(t, varied, config)["turnafter"].Instructions; again != 0 {
		t.Errorf("the hook took %d instructions in the variant", again)
	}
}

// A program might give each worker rules that loaded from a folder of its own.
func TestWorkersWhoseRulesLoadedDifferentlyNeverRunEachOthersCalls(t *testing.T) {
	start := house(constantsHouse).starter(t)
	want, _ := odds.Sample(start, odds.Config{Trials: 200, Workers: 1, NoCache: true})
	if got, err := odds.Sample(start, odds.Config{Trials: 200, Workers: 2}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%v\n%+v, want\n%+v", err, got.Fields, want.Fields)
	}
}
