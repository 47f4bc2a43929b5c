package play

import (
	"slices"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/study"
)

// Houses names the house rules that are switched on, in load order.
func (s *State) Houses() (names []string) {
	for _, file := range s.setup.Houses {
		names = append(names, s.setup.houseName(file, ruleset.File.String))
	}
	return names
}

// HouseWord gives the name of a house rule as it can be typed in each language.
func (s *State) HouseWord(name string) fight.Text {
	return fight.Text{"en": name, "ja": s.setup.Ruleset.HouseInJapanese(name)}
}

// houseList words the house rules that are switched on.
func (s *State) houseList() problem.Wording {
	return problem.Terms(s.Houses(), ", ").(problem.Translatable).Translated(s.setup.Ruleset.HouseInJapanese)
}

// HouseFiles lists the files of the house rules that are in use.
func (s *State) HouseFiles() []ruleset.File { return s.usable(s.setup.Houses) }

// usable returns houses without those that were left out.
func (s *State) usable(houses []ruleset.File) []ruleset.File {
	return slices.DeleteFunc(slices.Clone(houses), func(file ruleset.File) bool { return s.leftOut[file.String()] != nil })
}

// houseName gives the name of a house rule that the ruleset ships, or else the file's path.
func (s *setup) houseName(file ruleset.File, path func(ruleset.File) string) string {
	if stem, shipped := s.Ruleset.HouseName(file); shipped {
		return stem
	}
	return path(file)
}

type (
	// AddHouse switches a house rule on, by name or file, and keeps the state.
	AddHouse struct{ Name string }
	// DropHouse switches one off. What the sheets took from it is left out until it is on again.
	DropHouse struct{ Name string }
)

func (c AddHouse) apply(e *Evening) error {
	name := c.Name
	if e.rules == nil {
		return ErrNoRuleset
	}
	if !ruleset.HasSuffix(name, ".lua") && !slices.Contains(e.setup.Ruleset.Houses(), name) && here.Join(name+".lua").IsFile() {
		name += ".lua"
	}
	file, err := e.setup.Ruleset.House(name, here)
	if err != nil {
		return err
	}
	next := e.setup
	if slices.ContainsFunc(next.Houses, file.Same) {
		return problem.Say("%s is on already; type reload to pick up an edit, or house off %[1]s", "%[1]s はすでに有効です。編集の反映は「再読込」、無効にするには「ハウスルール オフ %[1]s」です", name)
	}
	next.standingHouses = with(next.standingHouses, file)
	e.ruled("house", name, true, problem.Say("House rule on: %s", "ハウスルールを有効にしました：%s", e.HouseWord(name)))
	return e.vary(next, e.asBefore(), study.Change{House: &ruleset.Node{Dir: here, Value: name}})
}

// findHouse returns the place among Houses of one that is named in any way, or -1.
func (s *State) findHouse(name string) int {
	at := slices.IndexFunc(s.setup.Houses, func(file ruleset.File) bool {
		return file.Same(here.Join(name)) || file.Name() == name || file.Name() == name+".lua"
	})
	if shipped, err := s.setup.Ruleset.House(name, here); at < 0 && err == nil {
		return slices.Index(s.setup.Houses, shipped)
	}
	return at
}

// HouseIsMissing reports whether the file of one of Houses could not be read.
func (s *State) HouseIsMissing(name string) bool {
	at := s.findHouse(name)
	return at >= 0 && s.leftOut[s.setup.Houses[at].String()] != nil
}

func (c DropHouse) apply(e *Evening) error {
	if e.rules == nil {
		return ErrNoRuleset
	}
	next := e.setup
	at := e.findHouse(c.Name)
	if at < 0 {
		isOff := problem.Say("the house rule %q is not on; %s", "ハウスルール「%s」は有効になっていません。%s", c.Name, problem.Suggest(c.Name, e.Houses()))
		return problem.Translated(isOff, e.setup.Ruleset.HouseInJapanese)
	}
	e.ruled("house", e.Houses()[at], false, problem.Say("House rule off: %s", "ハウスルールを無効にしました：%s", e.HouseWord(e.Houses()[at])))
	next.standingHouses = without(next.standingHouses, next.Houses[at])
	next.Houses = without(next.Houses, next.Houses[at])
	return e.vary(next, anything)
}
