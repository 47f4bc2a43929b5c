package main

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sunaba/cmd/sunaba/internal/cli"
)

// output runs sunaba, holds it to an exit code, and returns its standard output.
func output(t *testing.T, code int, args ...string) string {
	t.Helper()
	var out, errOut strings.Builder
	if got := cli.Main(append(args, "--lang", "en"), strings.NewReader(""), &out, &errOut); got != code {
		t.Fatalf("sunaba %s: exit code %d, want %d\n%s%s", strings.Join(args, " "), got, code, &out, &errOut)
	}
	return out.String()
}

type row = map[string]any

func report(t *testing.T, script string, args ...string) []row {
	t.Helper()
	var parsed struct{ Rows []row }
	check(t, json.Unmarshal([]byte(output(t, 0, append([]string{"run", "../../scripts/" + script, "--json"}, args...)...)), &parsed))
	return parsed.Rows
}

// longScripts play thousands of fights unless they are told to play fewer.
var longScripts = []string{"balance.lua", "round_robin.lua"}

func TestEveryScriptRunsAsItIsAndGivesCSV(t *testing.T) {
	scripts, _ := filepath.Glob("../../scripts/*.lua")
	if len(scripts) < 4 {
		t.Errorf("there are only %v", scripts)
	}
	for _, script := range scripts {
		if !slices.Contains(longScripts, filepath.Base(script)) {
			givesCSV(t, script)
		}
	}
}

func TestExhaustiveEveryScriptRunsAsItIsAndGivesCSV(t *testing.T) {
	needExhaustive(t)
	for _, name := range longScripts {
		givesCSV(t, "../../scripts/"+name)
	}
}

func givesCSV(t *testing.T, script string) {
	t.Helper()
	text := output(t, 0, "run", script, "--csv", "--seed", "1")
	if records, err := csv.NewReader(strings.NewReader(text)).ReadAll(); err != nil || len(records) < 2 {
		t.Errorf("%s: %v, %v", script, records, err)
	}
}

func TestTheSetPieceBringsItsReinforcements(t *testing.T) {
	for seed := range 5 {
		names := ""
		for _, unit := range report(t, "set_piece.lua", "wave=3", "help_in=1", "--seed", strconv.Itoa(seed)) {
			names += unit["unit"].(string) + ","
		}
		if want := "Aster,Bram,Vanguard 1,Vanguard 2,Vanguard 3,Cinder,"; !strings.HasPrefix(names, want) {
			t.Errorf("seed %d: the units are %s, want %s first", seed, names, want)
		}
	}
}

func TestTheGauntletCarriesWoundsAndTheCapWithinARun(t *testing.T) {
	rows, lowered := report(t, "gauntlet.lua", "runs=6", "hp=12", "--seed", "1"), false
	for i, now := range rows {
		hp, limit := any(12.0), any(3.0)
		if i > 0 && rows[i-1]["run"] == now["run"] {
			hp, limit = rows[i-1]["hp_after"], rows[i-1]["cap_after"]
		}
		if lowered = lowered || limit != 3.0; now["hp_before"] != hp || now["cap_before"] != limit {
			t.Errorf("fight %d begins with %v, want %v HP and a cap of %v", i+1, now, hp, limit)
		}
	}
	if !lowered {
		t.Error("no fight began with a lowered cap")
	}
}

func TestTheRoundRobinPairsEveryWeaponWithEveryOther(t *testing.T) {
	rows, wins := report(t, "round_robin.lua", "fights=2", "weapons=bone_blade,titan_maul,sinew_bow", "--seed", "1"), 0.0
	for _, weapon := range rows {
		if wins += weapon["wins"].(float64); weapon["fights"] != 4.0 {
			t.Errorf("%v, want 4 fights", weapon)
		}
	}
	if len(rows) != 3 || wins != 6 {
		t.Errorf("%d weapons won %v fights, want 3 and 6", len(rows), wins)
	}
}

func TestTheBalanceCheckFailsOutsideItsBand(t *testing.T) {
	// With 20 wins in 20, Wilson's lower bound is n / (n + z²).
	sure := []string{"fights=20", "--set", "Bram.hp=1", "--set", "Bram.lp=0", "--set", "Aster.hp=999"}
	if got := report(t, "balance.lua", sure...)[0]; got["wins"] != 20.0 || math.Abs(got["low"].(float64)-20/(20+1.96*1.96)) > 0.001 {
		t.Errorf("got %v", got)
	}
	output(t, 1, append([]string{"run", "../../scripts/balance.lua", "most=0.8"}, sure...)...)
	output(t, 1, append([]string{"run", "../../scripts/balance.lua", "side=blue"}, sure...)...)
}
