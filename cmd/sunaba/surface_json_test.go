package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// jsonCommands are run in the folder of the first release. Between them they print every JSON key that the docs
// list, but for "interrupted". Their ruleset never changes, so the keys that come from it are as fixed as the rest.
var jsonCommands = []string{
	`fight joust/final --seed 1 --set crowd=true --set Iris.seat=6 --set Rose.seat=6`,
	`roll "4d6kh3>=10 strength" --seed 1`,
	`roll "x2 S2d6" --seed 1`,
	`roll "4d6 kh3" --seed 1`,
	`roll 3U6[6] --seed 1`,
	`roll 5TY6 --seed 1`,
	`roll choice[a,b] --seed 1`,
	`roll weather.txt --seed 1`,
	`roll -r joust "tilt 3" --seed 1`,
	`odds 1d6!>=4`,
	`odds 4d1000000kh3>=9 --seed 1`,
	`odds -r joust "tilt 3"`,
	`odds --in joust/final ride Rose Iris --set crowd=true --set Iris.seat=1`,
	`sim joust/final -n 50 --for 1h --precision 1% --seed 1 --set crowd=true --set Iris.tactics=idle --set Rose.skill=1 --set max_rounds=9`,
	`compare joust/final --with heavy+crowd=true --for 1h -n 50 --seed 1`,
	`sweep joust/final --vary Iris.seat=1..2 --for 1h -n 50 --seed 1`,
	`sim joust/final -n 50 --profile --seed 1 --set crowd=true --set Iris.tactics=idle --set Rose.skill=1 --set max_rounds=9`,
	`tune joust/final --vary Iris.seat=1..2 --with heavy --goal even -n 50 --seed 1`,
	`sim joust/final joust/final -n 50 --seed 1`,
	`sim joust/final joust/final --trial 1 --seed 1`,
	`sweep joust/final --vary Iris.seat=1..2 --show Iris.seat -n 50 --seed 1`,
	`sim joust/final --trial 1 --seed 1`,
	`solve joust/final`,
	`solve joust/final --best red --set Rose.tactics=idle`,
	`sim joust/final --best red --effort 0.01 -n 50 --seed 1 --set Rose.tactics=idle`,
	`compare joust/final --with Rose.lances.2=oak --best red --effort 0.01 -n 50 --seed 1 --set Rose.answers.lance=ash`,
	`sweep joust/final --vary Iris.seat=1..2 --best red --effort 0.01 -n 50 --seed 1`,
	`rules -r joust`,
	`rules -r joust force`,
	`rules -r joust crowd`,
	`rules -r joust heavy`,
	`import ../../riders.csv -r joust`,
	`run campaign.lua --seed 1`,
}

// jsonKeys lists the path and the kind of each value that the commands print.
func jsonKeys(t *testing.T, commandNames []string) (names []string) {
	t.Chdir(firstRelease)
	for _, line := range jsonCommands {
		args := words(line)
		names = append(names, keyPaths("json "+args[0]+" ", parsed(t, output(t, 0, append(args, "--json")...)))...)
	}
	for _, name := range commandNames {
		command, hasJSON := strings.CutSuffix(strings.TrimPrefix(name, "sunaba "), " --json")
		if hasJSON && !slices.ContainsFunc(jsonCommands, func(line string) bool { return strings.HasPrefix(line, command+" ") }) {
			t.Errorf("%s takes --json; add it to jsonCommands", command)
		}
	}
	return names
}

func keyPaths(path string, value any) (paths []string) {
	switch v := value.(type) {
	case map[string]any:
		for key, entry := range v {
			paths = append(paths, keyPaths(path+"/"+key, entry)...)
		}
	case []any:
		for _, element := range v {
			paths = append(paths, keyPaths(path+"[]", element)...)
		}
	case nil:
	default:
		paths = append(paths, fmt.Sprintf("%s %T", path, value))
	}
	return paths
}
