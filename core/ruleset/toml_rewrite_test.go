package ruleset

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// handWritten has each way of laying out a value, and a numbered comment at each place where one can stand.
const handWritten = `# c1 Friday's fight
ruleset = "game"  # c2

[options]
luck = 2 # c3

# c4 the hero
[[unit]] # c5
name   = "Aster # no comment"
ＨＰ　＝　３０　＃ c6
attack.body = 3 # c7
attack.will = 1
weapons = [ # c8
  "blade", # c9
  # c10
  "bow",
] # c11
notes = """
two
lines"""
[unit.defense] # c12
body = 2 # c13

[[unit]]
name = 'Bram'
[[unit.arts]] # c14
name = "Roar"
[[unit.arts]]
name = "Bite" # c15
# c16 the end
`

func parsedText(t *testing.T, text string) (*EncounterText, []Table) {
	t.Helper()
	e, err := ParseEncounterText(OnDisk("party.toml"), text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	var units []Table
	for _, unit := range e.Units {
		units = append(units, maps.Clone(unit.Value.(Table)))
	}
	return e, units
}

func TestRewritingTouchesOnlyWhatHasChanged(t *testing.T) {
	e, units := parsedText(t, handWritten)
	if got, err := e.Rewritten(e.Top, units, "unit"); err != nil || got != handWritten {
		t.Errorf("with no change, got %v and\n%s", err, got)
	}
	units[0]["weapons"] = NodeOf([]any{"axe"})
	units[1]["hp"] = NodeOf(9)
	want := strings.NewReplacer(
		"weapons = [ # c8\n  \"blade\", # c9\n  # c10\n  \"bow\",\n] # c11", "# c8\n# c9\n# c10\nweapons = [\"axe\"]  # c11",
		"name = 'Bram'\n", "name = 'Bram'\nhp = 9\n",
	).Replace(handWritten) + "\n[[unit]]\nname = \"Cass\"\n"
	if got, err := e.Rewritten(e.Top, append(units, Table{"name": NodeOf("Cass")}), "ユニット"); err != nil || got != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}

func TestAnyRewritingKeepsEveryCommentAndReadsBack(t *testing.T) {
	comments := regexp.MustCompile(`[#＃] c\d+`)
	values := []any{7, "a \"b\" # c\n", []any{1, 2}, map[string]any{"体": true}, []any{map[string]any{"name": strings.Repeat("long ", 30)}}}
	inline := "ruleset = \"game\"\nunit = [ # c1\n  { name = \"A\" }, # c2\n  { name = \"B\" },\n]\n[options] # c3\nluck = 1\n"
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		original := []string{handWritten, inline}[trial%2]
		e, units := parsedText(t, original)
		top := maps.Clone(e.Top)
		units = append(units, Table{})
		for _, table := range append(units, top) {
			for _, key := range append(table.Keys(), "新しい") {
				if roll := random.IntN(4); roll == 0 {
					delete(table, key)
				} else if roll == 1 {
					table[key] = NodeOf(values[random.IntN(len(values))])
				}
			}
		}
		gone := random.IntN(len(units))
		units[gone] = nil
		text, err := e.Rewritten(top, units, "unit")
		if err != nil {
			t.Fatalf("trial %d: %v\n%s", trial, err, text)
		}
		if got, want := fmt.Sprint(comments.FindAllString(text, -1)), fmt.Sprint(comments.FindAllString(original, -1)); got != want {
			t.Fatalf("trial %d has the comments %s, want %s\n%s", trial, got, want, text)
		}
		if _, read := parsedText(t, text); len(read) != len(units)-1 {
			t.Fatalf("trial %d has %d units\n%s", trial, len(read), text)
		}
	}
}
