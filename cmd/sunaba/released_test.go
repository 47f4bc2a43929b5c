package main

import (
	"os/exec"
	"strings"
	"testing"
)

// firstRelease holds programs that were written against the first release. They are never edited.
const firstRelease = "testdata/released/1"

func TestTheRulesetAndHouseRulesOfTheFirstReleasePassTheirTests(t *testing.T) {
	t.Chdir(firstRelease)
	if report := output(t, 0, "test", "joust", "house"); !strings.Contains(report, "10 passed") || strings.Contains(report, "warning") {
		t.Errorf("want 10 tests to pass with no warning:\n%s", report)
	}
	output(t, 0, "check", "joust", "--fights", "1", "--seed", "1")
	output(t, 0, "fight", "cadaver/boss", "--house", "house/frostbite.lua", "--seed", "1")
	output(t, 0, "fight", "hahen/ambush", "--house", "house/grit.lua", "--seed", "1")
}

func TestTheScriptOfTheFirstReleaseRuns(t *testing.T) {
	t.Chdir(firstRelease)
	// Rose never misses and her foes never ride, so a joust takes a round for each point of their seats.
	want := "joust,winner,rounds,renown\n1,red,2,1\n2,red,2,2\n3,red,3,3\n"
	got := output(t, 0, "run", "campaign.lua", "jousts=3", "--csv", "--seed", "1")
	if got = strings.ReplaceAll(strings.TrimPrefix(got, "\uFEFF"), "\r", ""); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestTheGoClientOfTheFirstReleaseRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	client := exec.CommandContext(t.Context(), "go", "run", "./client")
	client.Dir = firstRelease
	got, err := client.CombinedOutput()
	// The ruleset's own tests work out the chance of 2/9. In the client's game, a round ends it one time in two.
	want := `played: red 1 2 0
narrated: Iris falls.
restored: red
compared: 1
solved: 0.2222
its own game: 0.3333 in 2.0 rounds
rolled: 8 2
`
	if err != nil || string(got) != want {
		t.Errorf("got %v and\n%swant\n%s", err, got, want)
	}
}
