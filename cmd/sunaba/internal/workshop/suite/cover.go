package suite

import (
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// TemplatesFolder, in a ruleset, holds what a new house rule starts from.
const TemplatesFolder = "templates"

// Coverage is what the tests reached of the rules that they are about.
type Coverage struct {
	Reached, Missed []luabind.Part
	// Unloaded lists the Lua files that no test loaded.
	Unloaded []ruleset.File
}

// Cover sums up a survey of the tests at places. The tests are taken to be about the built-in rulesets among
// those places, and about every file on disk.
func Cover(survey *luabind.Survey, places []ruleset.File, files []File) Coverage {
	foreign := func(part luabind.Part) bool {
		isInPlaces := slices.ContainsFunc(places, func(place ruleset.File) bool { return strings.HasPrefix(part.File, place.String()+"/") })
		return !isInPlaces && !ruleset.OnDisk(part.File).IsFile()
	}
	reached, missed := survey.Parts()
	c := Coverage{Reached: slices.DeleteFunc(reached, foreign), Missed: slices.DeleteFunc(missed, foreign)}
	read := map[string]bool{}
	for _, file := range files {
		for _, name := range file.Reads {
			read[disk.Absolute(name)] = true
		}
	}
	for _, place := range places {
		for _, file := range luaFiles(place) {
			if !read[disk.Absolute(file.String())] {
				c.Unloaded = append(c.Unloaded, file)
			}
		}
	}
	return c
}

func luaFiles(place ruleset.File) (files []ruleset.File) {
	if place.IsFile() && ruleset.HasSuffix(place.Name(), ".lua") {
		return []ruleset.File{place}
	}
	for _, file := range place.List() {
		if file.Name() != TemplatesFolder {
			files = append(files, luaFiles(file)...)
		}
	}
	return files
}

// countParts counts functions and the rows of tables apart.
func countParts(parts []luabind.Part) (functions, rows int) {
	for _, part := range parts {
		if part.Row != "" {
			rows++
		}
	}
	return len(parts) - rows, rows
}

// In implements problem.Wording.
func (c Coverage) In(lang string) string {
	reachedFunctions, reachedRows := countParts(c.Reached)
	functions, rows := countParts(slices.Concat(c.Reached, c.Missed))
	text := problem.Say("The tests reached %d of %d rules and hooks, and %d of %d table rows.\n",
		"テストが通ったのは、ルールとフック %[2]d 個のうち %[1]d 個、表の行 %[4]d 個のうち %[3]d 個です。\n",
		reachedFunctions, functions, reachedRows, rows).In(lang)
	if len(c.Missed) > 0 {
		text += problem.Say("No test reached:\n", "どのテストも通らなかったもの：\n").In(lang) + term.Parts(c.Missed, lang)
	}
	if c.Unloaded != nil {
		text += problem.Say("No test loaded:\n", "どのテストも読み込まなかったファイル：\n").In(lang)
	}
	for _, file := range c.Unloaded {
		text += "  " + term.Printable(file.String()) + "\n"
	}
	return text
}
