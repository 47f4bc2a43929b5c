package play

import (
	"slices"

	"sunaba/cmd/sunaba/internal/workshop/lookup"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// Houses names the house rules that are switched on, in load order.
func (t *Table) Houses() (names []string) {
	for _, file := range t.setup.houses {
		names = append(names, t.setup.houseName(file, ruleset.File.String))
	}
	return names
}

// Index returns the rules at the table, for looking things up in.
func (t *Table) Index() (lookup.Index, error) {
	if t.rules == nil {
		return lookup.Index{}, errNoRuleset
	}
	return lookup.Index{Library: t.config.Library, Ruleset: t.setup.ruleset, Houses: t.usable(t.setup.houses), Rules: t.rules}, nil
}

// usable returns houses without those that were left out.
func (t *Table) usable(houses []ruleset.File) []ruleset.File {
	return slices.DeleteFunc(slices.Clone(houses), func(file ruleset.File) bool { return t.ignored[file.String()] != nil })
}

// houseName gives the name of a house rule that the ruleset ships, or else the file's path.
func (s *setup) houseName(file ruleset.File, path func(ruleset.File) string) string {
	if stem, shipped := s.ruleset.HouseName(file); shipped {
		return stem
	}
	return path(file)
}

// AddHouse switches a house rule on, by name or file, and keeps the state.
func (t *Table) AddHouse(name string) error {
	if t.rules == nil {
		return errNoRuleset
	}
	if !ruleset.HasSuffix(name, ".lua") && !slices.Contains(t.setup.ruleset.Houses(), name) && here.Join(name+".lua").IsFile() {
		name += ".lua"
	}
	file, err := t.setup.ruleset.House(name, here)
	if err != nil {
		return err
	}
	next := t.setup
	if slices.ContainsFunc(next.houses, file.Same) {
		return problem.Say("%s is on already; type reload to pick up an edit, or house off %[1]s", "%[1]s はすでに有効です。編集の反映は reload、無効にするには house off %[1]s です", name)
	}
	next.houses, next.standingHouses = with(next.houses, file), with(next.standingHouses, file)
	t.ruled("house", name, true, problem.Say("House rule on: %s", "ハウスルールを有効にしました：%s", name))
	return t.rebuild(next, t.asBefore())
}

// findHouse returns the place among Houses of one that is named in any way, or -1.
func (t *Table) findHouse(name string) int {
	return slices.IndexFunc(t.setup.houses, func(file ruleset.File) bool {
		return file.Same(here.Join(name)) || file.Name() == name || file.Name() == name+".lua"
	})
}

// HouseIsMissing reports whether the file of one of Houses could not be read.
func (t *Table) HouseIsMissing(name string) bool {
	at := t.findHouse(name)
	return at >= 0 && t.ignored[t.setup.houses[at].String()] != nil
}

// DropHouse switches a house rule off. What the sheets took from it is left out until it is on again.
func (t *Table) DropHouse(name string) error {
	if t.rules == nil {
		return errNoRuleset
	}
	next := t.setup
	at := t.findHouse(name)
	if at < 0 {
		return problem.Say("the house rule %q is not on; %s", "ハウスルール「%s」は有効になっていません。%s", name, problem.Suggest(name, t.Houses()))
	}
	t.ruled("house", t.Houses()[at], false, problem.Say("House rule off: %s", "ハウスルールを無効にしました：%s", t.Houses()[at]))
	next.houses, next.standingHouses = without(next.houses, next.houses[at]), without(next.standingHouses, next.houses[at])
	return t.rebuild(next, anything)
}
