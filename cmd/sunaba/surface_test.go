package main

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/rulesets"
)

var promise = flag.Bool("promise", false, "add the new public names to "+surfaceFile)

// surfaceFile lists the public names. A line of it is never removed.
const surfaceFile = "testdata/surface.list"

func TestNoPublicNameIsLostOrAddedUnawares(t *testing.T) {
	path, err := filepath.Abs(surfaceFile)
	check(t, err)
	text, err := os.ReadFile(path)
	check(t, err)
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	commands := commandNames(t)
	present := slices.Concat(goNames(t), commands, luaNames(t), gameNames(t), moduleNames(t), eventFields(t, promised), jsonKeys(t, commands))
	present = slices.Compact(slices.Sorted(slices.Values(present)))
	for _, name := range promised {
		if _, found := slices.BinarySearch(present, name); !found {
			t.Errorf("%s is gone, and programs may rely on it; bring it back", name)
		}
	}
	added := slices.DeleteFunc(present, func(name string) bool { return slices.Contains(promised, name) })
	if *promise {
		all := slices.Sorted(slices.Values(append(promised, added...)))
		check(t, os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o644))
	} else if len(added) > 0 {
		t.Errorf("these are public for good once released; make them private, or run this test with -promise:\n%s", strings.Join(added, "\n"))
	}
}

var (
	flagLine    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)`)
	commandLine = regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Za-z]`)
)

func commandNames(t *testing.T, command ...string) []string {
	help, title := output(t, 0, append(slices.Clone(command), "--help")...), strings.Join(append([]string{"sunaba"}, command...), " ")
	names := []string{title}
	for _, match := range flagLine.FindAllStringSubmatch(help, -1) {
		if names = append(names, title+" "+match[2]); match[1] != "" {
			names = append(names, title+" "+match[1])
		}
	}
	for _, match := range commandLine.FindAllStringSubmatch(help, -1) {
		if match[1] != "help" {
			names = append(names, commandNames(t, append(slices.Clone(command), match[1])...)...)
		}
	}
	if command == nil {
		for _, match := range regexp.MustCompile(`(?m)^  ([a-z]+)  +[a-z]`).FindAllStringSubmatch(piped(t, "help", "play"), -1) {
			names = append(names, "prompt "+match[1])
		}
	}
	return names
}

// luaNames reads the definitions for editors, which another test holds to the real API.
func luaNames(t *testing.T) (names []string) {
	files, err := fs.Glob(luabind.Definitions, "types/*.lua")
	check(t, err)
	for _, file := range files {
		text, err := fs.ReadFile(luabind.Definitions, file)
		check(t, err)
		class := ""
		for _, match := range regexp.MustCompile(`(?m)^(?:---@class (\w+)|---@field (\w+)|(\w+) = )`).FindAllStringSubmatch(string(text), -1) {
			switch {
			case match[1] != "":
				class = match[1]
			case match[2] != "":
				names = append(names, "lua "+class+" "+match[2])
			default:
				names = append(names, "lua "+match[3])
			}
		}
	}
	return names
}

func gameNames(t *testing.T) (names []string) {
	library := ruleset.NewLibrary(rulesets.FS)
	for _, id := range library.IDs() {
		for _, flags := range [][]string{nil, {"--kind", "event"}} {
			for _, entry := range at(parsed(t, output(t, 0, append([]string{"rules", "-r", id, "--json"}, flags...)...)), "entries").([]any) {
				names = append(names, id+" "+at(entry, "kind").(string)+" "+at(entry, "name").(string))
			}
		}
	}
	for _, name := range library.Encounters() {
		names = append(names, strings.Replace(name, "/", " encounter ", 1))
	}
	return names
}

// moduleNames lists what the files of the built-in rulesets that are only there to be required give.
func moduleNames(t *testing.T) (names []string) {
	library := ruleset.NewLibrary(rulesets.FS)
	for _, id := range library.IDs() {
		set, err := library.Ruleset(id, ruleset.OnDisk("."))
		check(t, err)
		rules, err := luabind.Load(set, nil, nil)
		check(t, err)
		// A house rule can list a module's keys only by declaring something for each.
		var house strings.Builder
		for file := range rules.Sources() {
			if !slices.ContainsFunc(set.Files, func(listed ruleset.File) bool { return listed.String() == file }) {
				_, module, _ := strings.Cut(strings.TrimSuffix(file, ".lua"), id+"/")
				fmt.Fprintf(&house, "for key in pairs(require(%[1]q)) do event('module.' .. %[1]q .. '.' .. key, {}) end\n", strings.ReplaceAll(module, "/", "."))
			}
		}
		path := filepath.Join(t.TempDir(), "modules.lua")
		check(t, os.WriteFile(path, []byte(house.String()), 0o644))
		rules, err = rules.Vary([]ruleset.File{ruleset.OnDisk(path)}, nil)
		check(t, err)
		for _, entry := range rules.Entries() {
			if name, ok := strings.CutPrefix(entry.Name, "module."); ok {
				names = append(names, id+" module "+name)
			}
		}
	}
	return names
}

// eventFields lists the JSON keys of each kind of event in some fights of the built-in encounters. A change of tactics may
// keep an event out of these fights, so one that did not happen is taken to have the keys that were promised.
func eventFields(t *testing.T, promised []string) (names []string) {
	const fights = 2
	happened := map[string]bool{}
	for _, encounter := range ruleset.NewLibrary(rulesets.FS).Encounters() {
		game, _, _ := strings.Cut(encounter, "/")
		for seed := range fights {
			for _, event := range at(parsed(t, output(t, 0, "fight", encounter, "--json", "--seed", fmt.Sprint(seed))), "events").([]any) {
				kind := game + " event_field " + at(event, "id").(string)
				happened[kind] = true
				for key := range event.(map[string]any) {
					if !slices.Contains([]string{"id", "round", "text", "dice"}, key) {
						names = append(names, kind+" "+key)
					}
				}
			}
		}
	}
	for _, name := range promised {
		if strings.Contains(name, " event_field ") && !happened[name[:strings.LastIndex(name, " ")]] {
			names = append(names, name)
		}
	}
	return names
}
