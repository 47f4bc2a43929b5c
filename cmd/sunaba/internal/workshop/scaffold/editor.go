package scaffold

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/workshop/lookup"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

const (
	// TypesFolder holds the definitions for the Lua language server.
	TypesFolder  = ".sunaba"
	settingsName = ".luarc.json"
	// unchecked begins each file of definitions, because the definitions of two rulesets or two folders may overlap.
	unchecked = "---@diagnostic disable\n"
)

// Editor sets up the Lua language server in dir, or in the ruleset's folder around it. It keeps the
// files that are there, and returns the files that it made. If it is told to refresh, it first
// removes its own definitions. The advice, unless it is nil, says what is left to the user.
func (m Maker) Editor(dir ruleset.File, x lookup.Index, refresh bool) (made []File, advice problem.Wording, err error) {
	if enclosing, ok := ruleset.Enclosing(dir); ok {
		dir = enclosing
	}
	types, settings := dir.Join(TypesFolder), dir.Join(settingsName)
	files := append(apiDefinitions(types), builtInModules(types, x)...)
	rulesFile := types.Join(strings.NewReplacer("/", "_", `\`, "_", ":", "_").Replace(x.Ruleset.ID) + "-rules.lua")
	if refresh || !rulesFile.IsFile() {
		files = append(files, File{rulesFile, definitionsOf(x)})
	}
	for i := range files {
		files[i].Text = unchecked + files[i].Text
	}
	if refresh {
		remove(files)
	}
	if text, err := settings.Read(readLimit); err == nil && !strings.Contains(text, TypesFolder) {
		advice = problem.Say(`%s was there already; for your editor to know sunaba, add %q to its "workspace.library".`,
			`%s はすでにあります。エディタで補完を使うには、その "workspace.library" に %q を足してください。`, settings, TypesFolder)
	}
	files = append(files, File{settings, template("luarc.json")})
	made = slices.DeleteFunc(files, func(file File) bool { return file.IsFile() })
	return made, advice, Write(made)
}

func apiDefinitions(types ruleset.File) (files []File) {
	names, _ := fs.Glob(luabind.Definitions, "types/*.lua")
	for _, name := range names {
		text, _ := fs.ReadFile(luabind.Definitions, name)
		files = append(files, File{types.Join("sunaba-" + path.Base(name)), string(text)})
	}
	return files
}

// builtInModules copies what a house rule may require, which an editor cannot see inside the program.
func builtInModules(types ruleset.File, x lookup.Index) (files []File) {
	for _, set := range x.Ruleset.Lineage() {
		for _, file := range set.Dir.List() {
			source, loaded := x.Rules.Sources()[file.String()]
			if set.Dir.BuiltIn() && loaded && !slices.Contains(set.Files, file) {
				files = append(files, File{types.Join(set.ID + "/" + file.Name()), source})
			}
		}
	}
	return files
}
