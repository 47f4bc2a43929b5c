package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/workshop/lookup"
	"sunaba/core/dice"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// placeholder matches the place of a number in the example of a roll, such as {n}.
var placeholder = regexp.MustCompile(`\{\w+\}`)

// checkRules is the check when no encounter is given. It plays the ruleset's encounters, as they are and
// varied so as to bring out what the files under check add.
func (c *Check) checkRules(index lookup.Index) {
	// A survey tells only of house rules and of files on disk, and it slows the fights.
	var survey *luabind.Survey
	if c.checksHouses() || !c.set.Dir.BuiltIn() {
		survey = index.Survey(lookup.EveryRule)
	}
	c.rules.ReportTo(survey)
	c.rollExamples()
	if len(c.set.Encounters()) == 0 {
		c.note("the ruleset has no encounter, so no fight was played; make one with sunaba new encounter, and put it in the folder encounters",
			"このルールセットには戦闘（encounter）がないため、戦闘は試していません。sunaba new encounter で作り、encounters フォルダに置いてください")
	} else {
		c.play(c.batches(), survey)
	}
	c.noteConflictingHouses()
	c.noteStrayFiles()
	if survey != nil {
		c.noteSurvey(survey)
	}
}

// noteSurvey notes the doubts that a survey raises, and the parts that it never saw run.
func (c *Check) noteSurvey(survey *luabind.Survey) {
	for _, remark := range c.rules.Doubts(survey) {
		lineHasFault := slices.ContainsFunc(c.faults, func(fault string) bool { return strings.HasPrefix(fault, remark.String()+":") })
		if c.isUnderCheck(remark.File) && !lineHasFault {
			c.note("%s", "%s", remark)
		}
	}
	_, missed := survey.Parts()
	missed = slices.DeleteFunc(missed, func(part luabind.Part) bool {
		return !c.isUnderCheck(part.File) || !ruleset.OnDisk(part.File).IsFile()
	})
	if len(missed) > 0 && c.faults == nil {
		c.note("these never ran, in the tests or in these fights, so they are unchecked:\n%s",
			"次のものはテストでも戦闘でも実行されなかったため、確認できていません：\n%s", term.Parts(missed, c.Lang))
	}
}

// noteStrayFiles names the files at the top of a ruleset's folder that are no part of the ruleset.
func (c *Check) noteStrayFiles() {
	if c.set.Dir.BuiltIn() || c.checksHouses() {
		return
	}
	for _, file := range c.set.Dir.List() {
		name := file.Name()
		holdsRules := ruleset.HasSuffix(name, ".lua") && !ruleset.HasSuffix(name, ruleset.TestSuffix)
		switch {
		case holdsRules && !c.rules.IsOwnFile(file.String()):
			c.note("%s is not loaded; list it under files in ruleset.toml, or move it to the folder house to switch it on by name",
				"%s は読み込まれていません。ruleset.toml の files に加えるか、名前で有効にできるよう house フォルダに移してください", file)
		case ruleset.HasSuffix(name, ".toml") && name != ruleset.ManifestName:
			c.note("%s was not played; if it is an encounter, move it to the folder encounters",
				"%s は試していません。戦闘のファイルなら encounters フォルダに移してください", file)
		}
	}
}

// checksHouses reports that house rules are under check, and not the ruleset itself.
func (c *Check) checksHouses() bool { return len(c.houses) > 0 }

// isUnderCheck reports whether a file is one of the house rules under check. If there are none, it reports
// whether the file belongs to the ruleset, and not to one that the ruleset extends.
func (c *Check) isUnderCheck(name string) bool {
	if c.checksHouses() {
		return !c.rules.IsOwnFile(name)
	}
	for _, base := range c.set.Base.Lineage() {
		for _, file := range base.Files {
			if file.String() == name {
				return false
			}
		}
	}
	return true
}

// rollExamples makes each of the game's own rolls, because no fight makes them.
func (c *Check) rollExamples() {
	const rolls = 20
	for _, roll := range c.rules.GameRolls() {
		example := strings.Join(strings.Fields(placeholder.ReplaceAllString(roll.Example, "5")), " ")
		command, err := c.rules.Notation(nil).Parse(example)
		seed := c.Seed
		for i := uint64(0); err == nil && i < rolls; i++ {
			var roller dice.Forced
			seed = c.Seed + i
			roller.Seed(seed)
			_, err = command.Roll(&roller)
		}
		if err != nil {
			c.fault(c.phrase("the roll %s", "ダイスコマンド %s", example), err, c.howToRepeat(c.Line("roll", example, "--seed", fmt.Sprint(seed))))
		}
	}
}

// noteConflictingHouses notes each shipped house rule that cannot load with the house rules under check. If
// there are none, it tries each pair of shipped house rules.
func (c *Check) noteConflictingHouses() {
	if !c.checksHouses() && c.housesLoadTogether() {
		return
	}
	var shipped []ruleset.File
	for _, name := range c.set.Houses() {
		file, _ := c.set.House(name, c.set.Dir)
		_, err := c.rules.Vary([]ruleset.File{file}, nil)
		if err == nil && !slices.ContainsFunc(c.houses, file.Same) {
			shipped = append(shipped, file)
		}
	}
	for i, file := range shipped {
		if c.checksHouses() {
			c.noteConflict(file, c.houses...)
			continue
		}
		for _, other := range shipped[i+1:] {
			c.noteConflict(file, other)
		}
	}
}

// housesLoadTogether reports that all the shipped house rules load at once, and that none overrides anything, which
// could hide a conflict between two others. Then no pair of them conflicts.
func (c *Check) housesLoadTogether() bool {
	var files []ruleset.File
	for _, name := range c.set.Houses() {
		file, _ := c.set.House(name, c.set.Dir)
		files = append(files, file)
	}
	rules, err := c.rules.Vary(files, nil)
	if err != nil {
		return false
	}
	for name := range rules.Sources() {
		overrides := func(change luabind.Change) bool { return change.Ousted || change.Verb == "override" }
		if !rules.IsOwnFile(name) && slices.ContainsFunc(rules.ChangesBy(name), overrides) {
			return false
		}
	}
	return true
}

func (c *Check) noteConflict(house ruleset.File, others ...ruleset.File) {
	if _, err := c.rules.Vary(append([]ruleset.File{house}, others...), nil); err != nil {
		firstLine, _, _ := strings.Cut(problem.Message(err, c.Lang), "\n")
		c.note("%s cannot be on together with %s:\n%s", "%s は %s と同時には使えません：\n%s", others[0].Name(), house.Name(), firstLine)
	}
}
