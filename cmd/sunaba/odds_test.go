package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sunaba/cmd/sunaba/internal/cli"
)

const (
	plainDuel  = "../../rulesets/cadaver/tests/plain_duel.toml"
	plainSword = "../../rulesets/hahen/tests/plain_duel.toml"
)

func parsed(t *testing.T, text string) (data any) {
	t.Helper()
	check(t, json.Unmarshal([]byte(text), &data))
	return data
}

// at follows a path of keys and indexes, with / between them.
func at(data any, path string) any {
	for key := range strings.SplitSeq(path, "/") {
		if list, ok := data.([]any); ok {
			index, _ := strconv.Atoi(key)
			data = list[index]
		} else {
			object, _ := data.(map[string]any)
			data = object[key]
		}
	}
	return data
}

func TestKnownOddsThroughTheCommands(t *testing.T) {
	for line, wanted := range map[string]map[string]any{
		"odds 2d6>=8": {
			"method": "exact", "mean": 7.0, "sd": math.Sqrt(35.0 / 6), "success/exact": "5/12",
			"distribution/0/value": 2.0, "distribution/0/exact": "1/36", "distribution/10/at_least": 1.0 / 36,
		},
		"odds 100d6>=350":            {"success/p": 0.511661303},
		"odds 20d10kh5":              {"mean": 45.190597411},
		"odds 100d20kh50":            {"mean": 772.108085809},
		"odds 10d6!":                 {"mean": 42.0, "cut_off/p": 0.0},
		"odds -1d4":                  {"mean": -2.5},
		"odds 10000d6kh5000":         {"method": "sampled", "distribution/0/exact": nil},
		"odds choice[a,b,a]":         {"outcomes/a/exact": "2/3", "mean": nil},
		"odds -r cadaver 100 vs 100": {"success/p": 0.470107307},
		"odds -r cadaver 5 vs 4": {
			"outcomes/critical_hit/exact": "1192/19683", "outcomes/hit/p": 7689.0 / 19683, "outcomes/tie/p": 5322.0 / 19683,
			"outcomes/counter/p": 5112.0 / 19683, "outcomes/critical_counter/exact": "368/19683",
		},
		"odds -r cadaver 5 vs 4 --house exploding-sixes": {"method": "exact", "mean": 2.0 / 5},
		"odds 3d6<=10": {"distribution/7/at_most": 0.5},
		"odds --in " + plainDuel + " attack Red Blue": {
			"method": "exact", "events/critical_hit/exact": "1192/19683", "changes/Blue.hp/mean": -(7*7689 + 14*1192) / 19683.0, "changes/Blue.hp/before": 30.0,
		},
		"odds --in " + plainDuel + " 攻撃 Blue Red +1":                       {"events/critical_hit/p": 1 - hitsWithin(5, 5, 2)},
		"odds --in " + plainDuel + " attack Red Blue --set critical=table": {"events/critical.table:6/p": (1192 + 368) / 6 / 19683.0},
		"odds --in " + plainDuel + " attack Red Blue --set Blue.hp=2":      {"outcomes/red/p": (1192 + 7689) / 19683.0, "events/recovery": nil},
		"odds --in " + plainSword + " attack Red Blue":                     {"events/hit/exact": "25/54", "changes/Blue.hp/mean": -977.0 / 288},
		"odds --in " + plainSword + " attack Red Blue --with by-the-book":  {"events/hit/exact": "19/54", "changes/Blue.hp/mean": -745.0 / 288},
		"solve " + plainDuel: {
			"method": "exact", "outcomes/red/p": 0.759958365, "outcomes/red/low": nil, "outcomes/unfinished/p": 0.0, "tactics/Red/answers/counter": true,
		},
		"solve " + plainDuel + " --set Red.answers.major=none --set Blue.answers.major=none": {"outcomes/unfinished/p": 1.0, "rounds/mean": nil},
		"sim " + plainDuel + " -n 1k --set Red.answers.major=none --set Blue.answers.major=none --set max_rounds=3": {
			"method": "sampled", "trials": 1000.0, "outcomes/unfinished/p": 1.0, "rounds/mean": 3.0, "events/turn/mean": 6.0,
		},
		"compare " + plainDuel + " --with Red.magic=9 -n 500": {
			"variants/0/name": "Red.magic=9", "variants/0/difference/red/p": 0.0, "variants/0/difference/red/high": 0.0, "base/trials": 500.0,
		},
		"sweep " + plainDuel + " --vary Red.hp=1..5:2 --vary house=none,charge -n 5": {
			"vary/1": "house", "points/5/values/Red.hp": 5.0, "points/5/values/house": "charge", "points/5/result/trials": 5.0,
		},
	} {
		if testing.Short() && !strings.Contains(line, plainDuel) {
			continue
		}
		data := parsed(t, output(t, 0, append(strings.Fields(line), "--json")...))
		for path, want := range wanted {
			got := at(data, path)
			if number, ok := got.(float64); got != want && (!ok || want == nil || math.Abs(number-want.(float64)) > 1e-9) {
				t.Errorf("%s: %s is %v, want %v", line, path, got, want)
			}
		}
	}
}

// hitsWithin is the chance that a pool leads another by no more than lead, when one die in three hits.
func hitsWithin(first, second, lead int) (p float64) {
	exactly := func(n, k int) float64 {
		return math.Gamma(float64(n+1)) / math.Gamma(float64(k+1)) / math.Gamma(float64(n-k+1)) * math.Pow(2, float64(n-k)) / math.Pow(3, float64(n))
	}
	for a := range first + 1 {
		for b := max(0, a-lead); b <= second; b++ {
			p += exactly(first, a) * exactly(second, b)
		}
	}
	return p
}

func TestTrialsCanBeReplayed(t *testing.T) {
	sim := func(flags ...string) string {
		return output(t, 0, append([]string{"sim", "cadaver/duel", "--set", "critical=table", "--seed", "5", "--json"}, flags...)...)
	}
	const trials = 12
	summary, wins, firstRow := sim("-n", strconv.Itoa(trials)), 0.0, 0.0
	if other := sim("-n", strconv.Itoa(trials), "--no-cache", "--workers", "3"); other != summary {
		t.Errorf("with other workers and no cache:\n%s\nwant:\n%s", other, summary)
	}
	for trial := trials; trial >= 1; trial-- {
		told := parsed(t, sim("--trial", strconv.Itoa(trial)))
		if at(told, "outcome") == "red" {
			wins++
		}
		if slices.ContainsFunc(at(told, "events").([]any), func(event any) bool { return at(event, "row") == 4.0 }) {
			firstRow = float64(trial)
		}
	}
	data := parsed(t, summary)
	found := at(parsed(t, sim("--first", "critical.table:4")), "trial")
	if at(data, "outcomes/red/p") != wins/trials || at(data, "events/critical.table:4/first") != firstRow || found != firstRow {
		t.Errorf("one by one, red wins %v and row 4 is first in trial %v; --first gives %v, and the summary is %s", wins, firstRow, found, summary)
	}
}

func piped(t *testing.T, lines string, args ...string) string {
	t.Helper()
	var out, errOut strings.Builder
	if code := cli.Main(append(args, "--lang", "en"), strings.NewReader(lines), &out, &errOut); code != 0 {
		t.Fatalf("exit code %d for\n%s\n%s%s", code, lines, &out, &errOut)
	}
	return out.String()
}

func TestThePromptAndScriptsAskAboutTheFightAsItStands(t *testing.T) {
	text := piped(t, `set Red.hp 5
set Blue.hp 5
solve --json
solve --with critical=table --json
odds attack Blue Red --json
odds 5 vs 4 --json
ｓｉｍ ５０ －－ｓｅｅｄ ３ --json
lua print(sunaba:json(f:sim { n = 50, seed = 3 }))
compare Red.hp=30 -n 20 --json
add Green like Red side=green
sweep Green.hp=1,2 -n 5 --json
lua print(sunaba:json { hp = f.Red.hp, round = f.round })`, "play", plainDuel)
	var results []any
	for _, line := range regexp.MustCompile(`(?m)^\{.*`).FindAllString(text, -1) {
		results = append(results, parsed(t, line))
	}
	for path, want := range map[string]float64{
		"0/outcomes/red/p": 0.622273157, "1/outcomes/red/p": 0.621100015, "2/events/tie/p": 5322.0 / 19683, "3/outcomes/tie/p": 5322.0 / 19683,
		"4/state/Red.hp/start": 5, "6/variants/0/result/state/Red.hp/start": 30, "7/points/1/values/Green.hp": 2, "8/hp": 5, "8/round": 1,
	} {
		if got, _ := at(results, path).(float64); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s is %v, want %v", path, at(results, path), want)
		}
	}
	if fmt.Sprint(results[4]) != fmt.Sprint(results[5]) {
		t.Errorf("the command gives\n%v\nand Lua\n%v", results[4], results[5])
	}
}

func TestNamesStayText(t *testing.T) {
	duel, err := os.ReadFile(plainSword)
	check(t, err)
	t.Chdir(t.TempDir())
	const name, side = `<script>x</script>`, `=1+1"><img src=x>`
	write(t, "e.toml", strings.NewReplacer(`"Blue"`, `'`+name+`'`, `"blue"`, `'`+side+`'`).Replace(string(duel)))
	write(t, "h.lua", `event("ring", { en = "\27[2J<b>ring" }) rule.after("maneuver.begin", function() emit("ring") end)`)
	for i, args := range [][]string{
		{"odds", "choice[<b>a,\x1b[2Jb]"}, {"odds", "--in", "e.toml", "attack", "Red", name}, {"sim", "e.toml", "-n", "3"},
		{"compare", "e.toml", "--with", name + ".hp=3", "-n", "3"}, {"sweep", "e.toml", "--vary", name + ".hp=1,2", "-n", "3"},
		{"sweep", "e.toml", "--vary", name + ".hp=1,2", "--vary", "Red.hp=1,2", "--show", side, "-n", "3"},
		{"solve", "e.toml", "--set", name + ".answers.maneuver=do_nothing", "--set", "Red.answers.maneuver=do_nothing"},
	} {
		file := fmt.Sprint(i, ".html")
		if i > 0 {
			args = append(args, "--house", "h.lua")
		}
		text := output(t, 0, append(args, "--html", file)...)
		page, err := os.ReadFile(file)
		check(t, err)
		if bad := regexp.MustCompile(`<script|<img|<b>|\x1b|NaN|Inf\b|ZgotmplZ|https?:`).FindString(string(page)); bad != "" || strings.Contains(text, "\x1b") {
			t.Errorf("%v: found %q in the page, or an escape in %q", args, bad, text)
		}
		if !strings.Contains(string(page), "<svg") || !strings.Contains(string(page), "&lt;") || !strings.Contains(string(page), "<pre>sunaba "+args[0]) {
			t.Errorf("%v: the page lacks a chart, the name or the command:\n%s", args, page)
		}
	}
	if csv := output(t, 0, "sweep", "e.toml", "--vary", "Red.hp=1", "-n", "3", "--csv"); !strings.Contains(csv, `,"'=1+1`) || strings.Contains(csv, `,"=`) {
		t.Errorf("a formula is left in %s", csv)
	}
}

func TestThePagesCommandGivesThePageAgain(t *testing.T) {
	file := filepath.Join(t.TempDir(), "page.html")
	for _, line := range []string{
		"sim cadaver/duel --precision 5% --house charge", "compare cadaver/duel critical=table charge+Bram.hp=20 -n 50",
		"sweep cadaver/duel Aster.hp=9,10 --show rounds -n 50", "odds --in cadaver/duel attack Aster Bram --set Bram.hp=3",
	} {
		first := output(t, 0, append(words(line), "--html", file)...)
		page, err := os.ReadFile(file)
		check(t, err)
		command := strings.ReplaceAll(regexp.MustCompile(`<pre>sunaba (.*)</pre>`).FindStringSubmatch(string(page))[1], "&#34;", `"`)
		if again := output(t, 0, words(strings.ReplaceAll(command, "&#43;", "+"))...); again != first {
			t.Errorf("%s gave\n%s\nand %s\n%s", line, first, command, again)
		}
	}
}

func TestATimedRunNamesTheCommandThatRepeatsIt(t *testing.T) {
	for _, line := range []string{
		"sim cadaver/duel --house charge", "compare cadaver/duel critical=table charge+Bram.hp=20", "sweep cadaver/duel Aster.hp=9,10 house=none,charge",
	} {
		timed := parsed(t, output(t, 0, words(line+" --for 0.3秒 --json")...)).(map[string]any)
		command := strings.TrimPrefix(timed["repeat"].(string), "sunaba ")
		delete(timed, "repeat")
		if again := parsed(t, output(t, 0, words(command+" --json")...)); strings.Contains(command, "--for") || !reflect.DeepEqual(again, timed) {
			t.Errorf("%s gave\n%v\nand %s\n%v", line, timed, command, again)
		}
	}
	atPrompt := func(line string) string { return piped(t, line, "play", plainDuel, "--seed", "4") }
	timed, command, _ := strings.Cut(atPrompt("試行　－－ｆｏｒ　０．１秒"), "To repeat this: ")
	if again := atPrompt(command); !strings.HasPrefix(command, "sim -n ") || again != timed {
		t.Errorf("the prompt gave\n%s\nand %s\n%s", timed, command, again)
	}
}
