package main

import (
	"encoding/xml"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func write(t *testing.T, name, text string) {
	t.Helper()
	check(t, os.WriteFile(name, []byte(text), 0o644))
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	check(t, err)
	return string(text)
}

func TestExhaustiveTheCommandThatCheckPrintsRepeatsTheFailure(t *testing.T) {
	needExhaustive(t)
	t.Chdir(t.TempDir())
	// It fails only for a weapon that no encounter has, on some dice.
	write(t, "my rule.lua", `weapon("glass", { kind = "melee", attribute = "body", damage = "2d6", after = { ["damage.apply"] = function(hit)
		if hit.dealt > 7 then error("shattered by " .. hit.dealt .. " against " .. hit.target.hp) end
	end } })`)
	shown := output(t, 1, "check", "my rule.lua", "-r", "cadaver", "--seed", "1")
	fault := regexp.MustCompile(`my rule.lua:2: shattered by.*`).FindString(shown)
	command := regexp.MustCompile(`to see it again: sunaba (.*)`).FindStringSubmatch(shown)
	if fault == "" || command == nil {
		t.Fatal(shown)
	}
	if again := output(t, 1, words(command[1])...); !strings.Contains(again, fault+"\n") || !strings.Contains(again, "Round 1") {
		t.Errorf("%s gave\n%s\nwant %s, after the whole log", command[1], again, fault)
	}
}

func TestJUnitHoldsEachTestAndFailure(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a_test.lua", "test('<通る> & \\1', function() end)\ntest('fails', function(t) t:equal(1, 2) end)")
	write(t, "b_test.lua", "oops(")
	output(t, 1, "test", "--junit", "out/results.xml")
	var results struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Cases    []struct {
			Name    string `xml:"name,attr"`
			Line    int    `xml:"line,attr"`
			Failure *struct {
				Message string `xml:"message,attr"`
			} `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	check(t, xml.Unmarshal([]byte(read(t, "out/results.xml")), &results))
	if cases := results.Cases; results.Tests != 3 || results.Failures != 2 || !strings.HasPrefix(cases[0].Name, "<通る> & ") || cases[0].Failure != nil ||
		cases[1].Line != 2 || cases[1].Failure.Message != "a_test.lua:2: wanted 2, got 1" || cases[2].Name != "b_test.lua" {
		t.Errorf("got %+v", results)
	}
}

func TestEachLineThatANewEncounterCommentsOutIsTOMLWithAKnownKey(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, id := range []string{"cadaver", "hahen"} {
		output(t, 0, "new", "encounter", id, "-r", id)
		text := read(t, id+".toml")
		if got, want := output(t, 0, "fight", id+".toml", "--seed", "1", "--json"), output(t, 0, "fight", id+"/duel", "--seed", "1", "--json"); got != want {
			t.Errorf("%s: it is another fight than the duel", id)
		}
		// These need values of the user's own.
		write(t, "all.toml", regexp.MustCompile(`(?m)^# (\w+ = )`).ReplaceAllString(regexp.MustCompile(`(?m)^# (shield|thrust|swing) =.*`).ReplaceAllString(text, ""), "$1"))
		if all := read(t, "all.toml"); strings.Count(all, "\n# ") > strings.Count(text, "\n# ")-15 {
			t.Errorf("%s: few lines were commented out:\n%s", id, text)
		}
		output(t, 0, "fight", "all.toml", "--seed", "1")
	}
}

func TestExhaustiveTheLanguageServerAcceptsWhatNewWritesAndFindsMistakes(t *testing.T) {
	needExhaustive(t)
	server, err := exec.LookPath("lua-language-server")
	if err != nil {
		t.Skip("lua-language-server is not installed")
	}
	examples := os.DirFS(must(os.Getwd()) + "/../../rulesets/cadaver/house")
	t.Chdir(t.TempDir())
	output(t, 0, "new", "house", "one", "-r", "cadaver")
	output(t, 0, "new", "house", "two", "-r", "hahen")
	output(t, 0, "new", "ruleset", "three")
	check(t, os.CopyFS("examples", examples))
	write(t, "wrong.lua", `rule.adjsut("pool.base", type)
		field("x", { reset = "rund" })
		roll.sum("label")
		rule.adjust("pool.base", function(pool) return pool:ad("x", 1) end)`)
	shown, _ := exec.CommandContext(t.Context(), server, "--check=.", "--checklevel=Warning", "--logpath="+t.TempDir(), "--metapath="+t.TempDir()).CombinedOutput()
	places := regexp.MustCompile(`[\w/-]+\.lua:\d+`).FindAllString(string(shown), -1)
	for _, want := range []string{"wrong.lua:1", "wrong.lua:2", "wrong.lua:3"} {
		if !strings.Contains(strings.Join(places, " "), want) {
			t.Errorf("it missed %s:\n%s", want, shown)
		}
	}
	for _, place := range places {
		if !strings.Contains(place, "wrong.lua") {
			t.Errorf("it complains of %s:\n%s", place, shown)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
