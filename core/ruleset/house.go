package ruleset

import (
	"regexp"
	"slices"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/text"
)

// Houses lists the names of the house rules that the ruleset ships or inherits.
func (r *Ruleset) Houses() []string {
	return slices.DeleteFunc(r.shipped("house", ".lua"), func(stem string) bool { return HasSuffix(stem+".lua", TestSuffix) })
}

// House locates a house rule: a .lua file relative to from, or one that the ruleset ships.
func (r *Ruleset) House(name string, from File) (File, error) {
	if HasSuffix(name, ".lua") {
		file := from.Join(name)
		return file, file.Check()
	}
	inJapanese := func(shipped string) []string { return []string{r.HouseInJapanese(shipped)} }
	if shipped := text.Match(name, r.Houses(), inJapanese); slices.Contains(r.Houses(), shipped) {
		file, _ := r.Find("house/" + shipped + ".lua")
		return file, nil
	}
	if from.Join(name + ".lua").IsFile() {
		return File{}, problem.Say("%[1]q is not a house rule of the ruleset; for your own file, write %[1]s.lua",
			"「%[1]s」はルールセットのハウスルールではありません。自作のファイルは %[1]s.lua と書きます", name)
	}
	return File{}, problem.Say("%w (the name of a file of your own ends in .lua)", "%w（自作のファイルは .lua まで書きます）",
		problem.Translated(problem.Unknown("house rule", name, r.Houses()), r.HouseInJapanese))
}

// HouseName returns the name by which House finds a file that the ruleset ships, if it does.
func (r *Ruleset) HouseName(file File) (string, bool) {
	shipped, _ := r.Find("house/" + file.Name())
	return strings.TrimSuffix(file.Name(), ".lua"), shipped == file && strings.HasSuffix(file.Name(), ".lua")
}

// japaneseName matches an opening comment whose second line begins with a name and a full-width colon.
var japaneseName = regexp.MustCompile(`^--.*\n--+\s*([^\s：。、]+)：`)

// HouseInJapanese gives the other name by which House finds a house rule that the ruleset ships, or else name itself.
func (r *Ruleset) HouseInJapanese(name string) string {
	const limit = 1 << 20
	file, _ := r.Find("house/" + name + ".lua")
	// A file that cannot be read says so when it is loaded.
	source, _ := file.Read(limit)
	if match := japaneseName.FindStringSubmatch(source); match != nil {
		return match[1]
	}
	return name
}
