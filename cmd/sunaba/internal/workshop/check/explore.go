package check

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/dice"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

var hole = regexp.MustCompile(`\{\w+\}`)

// explore checks rules with no encounter given: it plays the ruleset's own, as they are and varied
// so as to bring out what the files under check add.
func (c *Check) explore() {
	survey := &luabind.Survey{}
	if len(c.index.Houses) > 0 || !c.index.Ruleset.Dir.BuiltIn() {
		survey = c.index.Survey(func(string) bool { return true })
	}
	c.index.Rules.ReportTo(survey)
	c.rollExamples()
	trials := c.trials()
	if trials == nil {
		c.note("the ruleset has no encounter, so no fight was played; make one with sunaba new encounter, and put it in the folder encounters",
			"このルールセットには戦闘（encounter）がないため、戦闘は試していません。sunaba new encounter で作り、encounters フォルダに置いてください")
	}
	c.play(trials, survey)
	c.pairHouses()
	c.noteStrayFiles()
	for _, doubt := range c.index.Rules.Doubts(survey) {
		if c.owns(doubt.File) && !slices.ContainsFunc(c.told, func(told string) bool { return strings.HasPrefix(told, doubt.String()+":") }) {
			c.note("%s", "%s", doubt)
		}
	}
	_, missed := survey.Parts()
	missed = slices.DeleteFunc(missed, func(part luabind.Part) bool { return !c.owns(part.File) || !ruleset.OnDisk(part.File).IsFile() })
	if len(missed) > 0 && c.told == nil {
		c.note("these never ran, in the tests or in these fights, so they are unchecked:\n%s",
			"次のものはテストでも戦闘でも実行されなかったため、確認できていません：\n%s", term.Parts(missed, c.Lang))
	}
}

// noteStrayFiles names what lies at the top of a ruleset's folder, and is no part of it.
func (c *Check) noteStrayFiles() {
	if c.index.Ruleset.Dir.BuiltIn() || len(c.index.Houses) > 0 {
		return
	}
	for _, file := range c.index.Ruleset.Dir.List() {
		switch name := file.Name(); {
		case ruleset.HasSuffix(name, ".lua") && !ruleset.HasSuffix(name, ruleset.TestSuffix) && !c.index.Rules.IsOwnFile(file.String()):
			c.note("%s is not loaded; list it under files in ruleset.toml, or move it to the folder house to switch it on by name",
				"%s は読み込まれていません。ruleset.toml の files に加えるか、名前で有効にできるよう house フォルダに移してください", file)
		case ruleset.HasSuffix(name, ".toml") && name != ruleset.ManifestName:
			c.note("%s was not played; if it is an encounter, move it to the folder encounters",
				"%s は試していません。戦闘のファイルなら encounters フォルダに移してください", file)
		}
	}
}

// owns reports whether a file is under check: a house rule if there are any, or else the ruleset's own.
func (c *Check) owns(file string) bool {
	if len(c.index.Houses) > 0 {
		return !c.index.Rules.IsOwnFile(file)
	}
	return c.index.Ruleset.Base == nil || !slices.ContainsFunc(c.index.Ruleset.Base.Lineage(), func(set *ruleset.Ruleset) bool {
		return slices.ContainsFunc(set.Files, func(other ruleset.File) bool { return other.String() == file })
	})
}

func (c *Check) trials() (trials []trial) {
	names := c.index.Ruleset.Encounters()
	if len(names) == 0 {
		return nil
	}
	// The name of an encounter says which ruleset it is.
	flags, path := setup.Flags{}.With(c.Flags), strings.TrimRight(c.Ruleset, `/\`)+"/"
	for _, name := range names {
		trials = append(trials, trial{path + name, flags, c.Fights})
	}
	var variations []setup.Flags
	for _, option := range c.index.Rules.Options() {
		if c.declares("option", option.Name) {
			for _, value := range option.OtherValues() {
				variations = append(variations, setup.Flags{Settings: []string{fmt.Sprint(option.Name, "=", value)}})
			}
		}
	}
	for i, variation := range variations {
		trials = append(trials, trial{path + names[i%len(names)], flags.With(variation), c.fightsOfVariation()})
	}
	sample := trial{path + c.index.Ruleset.SampleEncounter(), flags, c.fightsOfVariation()}
	for _, house := range c.index.Ruleset.Houses() {
		if len(c.index.Houses) == 0 {
			trials = append(trials, sample.with(setup.Flags{Houses: []string{house}}))
		}
	}
	return append(trials, c.equipped(sample)...)
}

func (t trial) with(more setup.Flags) trial { return trial{t.encounter, t.flags.With(more), t.fights} }

// fightsOfVariation keeps the check of a whole ruleset, with its many variations, short.
func (c *Check) fightsOfVariation() int {
	const share = 5
	if len(c.index.Houses) == 0 {
		return max(1, c.Fights/share)
	}
	return c.Fights
}

func (c *Check) declares(kind, name string) bool {
	return slices.ContainsFunc(c.index.Rules.Entries(), func(e luabind.Entry) bool { return e.Kind == kind && e.Name == name && c.owns(e.Place.File) })
}

// rollExamples makes each of the game's own rolls, which no fight does.
func (c *Check) rollExamples() {
	const rolls = 20
	for _, roll := range c.index.Rules.GameRolls() {
		example := strings.Join(strings.Fields(hole.ReplaceAllString(roll.Example, "5")), " ")
		command, err := c.index.Rules.Notation(nil).Parse(example)
		seed := c.Seed
		for i := uint64(0); err == nil && i < rolls; i++ {
			var roller dice.Forced
			seed = c.Seed + i
			roller.Seed(seed)
			_, err = command.Roll(&roller)
		}
		if err != nil {
			c.fault(c.phrase("the roll %s", "ダイスコマンド %s", example), err, c.again(c.Line("roll", example, "--seed", strconv.FormatUint(seed, 10))))
		}
	}
}

// pairHouses notes each shipped house rule that cannot load with those under check, or with another.
func (c *Check) pairHouses() {
	var shipped []ruleset.File
	for _, name := range c.index.Ruleset.Houses() {
		file, _ := c.index.Ruleset.House(name, ruleset.OnDisk("."))
		if _, err := c.index.Rules.Vary([]ruleset.File{file}, nil); err == nil && !slices.ContainsFunc(c.index.Houses, file.Same) {
			shipped = append(shipped, file)
		}
	}
	for i, file := range shipped {
		partners := [][]ruleset.File{c.index.Houses}
		if len(c.index.Houses) == 0 {
			partners = slices.Collect(slices.Chunk(shipped[i+1:], 1))
		}
		for _, others := range partners {
			if _, err := c.index.Rules.Vary(append([]ruleset.File{file}, others...), nil); err != nil {
				first, _, _ := strings.Cut(problem.Message(err, c.Lang), "\n")
				c.note("%s cannot be on together with %s:\n%s", "%s は %s と同時には使えません：\n%s", others[0].Name(), file.Name(), first)
			}
		}
	}
}
