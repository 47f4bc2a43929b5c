package luabind_test

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/internal/vm"
	"sunaba/luabind/scenario"
)

var library = ruleset.NewLibrary(os.DirFS("testdata"))

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func definitions(names ...string) (text string) {
	for _, name := range names {
		text += string(must(fs.ReadFile(luabind.Definitions, "types/"+name+".lua")))
	}
	return text
}

func matches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// fieldsOf lists the fields of a class in the definitions, with those of its parent.
func fieldsOf(class string) []string {
	match := regexp.MustCompile(`---@class ` + class + `(?:: (\w+))?\n((?:---@field .*\n)*)`).FindStringSubmatch(definitions("rules", "lists", "scenario"))
	fields := matches(`(?m)^---@field (\w+)`, match[2])
	if match[1] != "" {
		fields = append(fields, fieldsOf(match[1])...)
	}
	return fields
}

func agree(t *testing.T, what string, actual, defined []string, page string) {
	t.Helper()
	slices.Sort(actual)
	if slices.Sort(defined); !slices.Equal(actual, defined) || len(actual) == 0 {
		t.Errorf("%s: the API has\n%v, and the definitions\n%v", what, actual, defined)
	}
	code := strings.Join(matches("`([^`\n]+)`", string(must(os.ReadFile("../docs/"+page)))), " ")
	for _, name := range actual {
		if !regexp.MustCompile(`\b` + name + `\b`).MatchString(code) {
			t.Errorf("%s: docs/%s lacks %s", what, page, name)
		}
	}
}

func brawl() *luabind.Rules {
	return must(luabind.Load(must(library.Ruleset("brawl", ruleset.OnDisk("."))), nil, nil))
}

func TestTheDefinitionsAndTheDocsHaveTheGlobalsOfRules(t *testing.T) {
	rules, standard := brawl(), vm.New(vm.Config{}).Globals()
	own := slices.DeleteFunc(rules.Globals(), func(name string) bool { return name == "tool" || name != "lists" && slices.Contains(standard, name) })
	agree(t, "globals", own, matches(`(?m)^(\w+) = `, definitions("rules", "lists")), "lua-api.md")
	page := string(must(os.ReadFile("../docs/lua-api.md")))
	for name, class := range map[string]string{"rule": "RuleLibrary", "option": "OptionLibrary", "roll": "RollLibrary", "contest": "ContestLibrary", "lists": "ListLibrary"} {
		agree(t, name, rules.Members(name), fieldsOf(class), "lua-api.md")
		for _, documented := range matches(`\b`+name+`\.(\w+)\(`, page) {
			if !slices.Contains(rules.Members(name), documented) {
				t.Errorf("the docs have %s.%s, which does not exist", name, documented)
			}
		}
	}
	for _, documented := range matches("`(\\w+)[({ ]+(?:name|id|key|timing|unit)\\b", page) {
		if !slices.Contains(rules.Globals(), documented) && documented != "weapon" && documented != "function" {
			t.Errorf("the docs have %s, which does not exist", documented)
		}
	}
}

// choices runs a script, with a house rule h.lua beside it, and returns the names that its error offers.
func choices(t *testing.T, house, script string, without ...string) []string {
	t.Helper()
	dir := t.TempDir()
	script = `local function unit(name) return { name = name, side = name, life = 9, tools = { "club" } } end
		local f = sunaba:fight({ ruleset = "brawl", unit = { unit("A"), unit("B") } }, { house = { "h.lua" } }) ` + script
	for name, text := range map[string]string{"h.lua": house, "s.lua": script} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(strings.ReplaceAll(text, "?", "zzzzzzzzzzzzzzzz")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	result, _ := scenario.Run(ruleset.OnDisk(filepath.Join(dir, "s.lua")), scenario.Config{Library: library, Out: io.Discard})
	if result.Err == nil {
		t.Fatalf("%s%s raised no error", house, script)
	}
	offered := strings.Split(strings.Join(matches(`choose from (.*)`, result.Err.Error()), ""), ", ")
	return slices.DeleteFunc(offered, func(name string) bool { return slices.Contains(without, name) })
}

func TestTheDefinitionsAndTheDocsHaveEveryKey(t *testing.T) {
	during := func(code string) string { return `rule.after("turn", function(unit) ` + code + ` end)` }
	for class, house := range map[string]string{
		"Field": `field("x", { ? = 1 })`, "SheetKey": `sheet("x", { ? = 1 })`, "NamedEffect": `effect("x", { ? = 1 })`,
		"ItemKind": `item_kind("x", { ? = 1 })`, "ItemKey": `item_kind("x", { keys = { k = { ? = 1 } } })`,
		"ItemDefinition": `tool("x", { ? = 1 })`, "Option": `option.define("x", { ? = 1 })`, "Question": `question("x", { ? = 1 })`,
		"Action": `action("x", { ? = 1 })`, "Argument": `action("x", { step = type, args = { { ? = 1 } } })`,
		"Event": `event("x", { ? = 1 })`, "Notation": `notation("x", { ? = 1 })`, "Schedule": `schedule { ? = 1 }`,
		"AskDetails": during(`ask("target", unit, { ? = 1 })`), "Modifiers": during(`return modifiers("a", 1).?`),
		"RunningFight": during(`return fight.?`), "Asked": `rule.replace("tactics.move", function(q) return q.? end)`,
	} {
		agree(t, class, choices(t, house, "f:finish()", "damage", "swings"), fieldsOf(class), "lua-api.md")
	}
	verdict := `notation("x", { patterns = "x {n}", roll = function() return { ? = 1 } end })`
	agree(t, "Verdict", choices(t, verdict, `f:roll("x 1")`), fieldsOf("Verdict"), "lua-api.md")
	kinds := strings.Join(matches(`---@alias ResultKind (.*)`, definitions("rules")), "")
	agree(t, "ResultKind", choices(t, `rule.define("x", { returns = "?" }, type)`, ""), matches(`"(\w+)"`, kinds), "lua-api.md")
}

func TestTheDefinitionsAndTheDocsHaveTheMethodsOfScripts(t *testing.T) {
	for class, script := range map[string]string{"Kit": "sunaba:?()", "ScriptedFight": "f:?()", "Session": "sunaba:session():?()"} {
		agree(t, class, choices(t, "", script, "A", "B", "swings"), fieldsOf(class), "scripts.md")
	}
}
