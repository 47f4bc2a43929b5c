package repl

import (
	"slices"
	"strings"

	"sunaba/core/fight"
)

// longestName is the most words that are tried as one name.
const longestName = 6

// act takes an action. The unit whose move it is need not be named.
func (r *repl) act(action fight.Action, words []string) error {
	words = r.joinNames(words)
	command := fight.Command{Action: action.Name}
	if q := r.question(); q != nil {
		command.Actor = q.Chooser
	}
	if len(words) > 0 {
		if first, err := r.fight.Roster().FindUnit(words[0]); err == nil && !r.isTarget(action, command.Actor, first, words[1:]) {
			command.Actor, words = first, words[1:]
		}
	}
	for _, word := range words {
		command.Args = append(command.Args, r.untranslated(action, word))
	}
	if err := r.fight.Act(command); err != nil {
		return err
	}
	return r.proceed()
}

// isTarget tells "attack Bram" and "attack Bram lance", where the mover goes unnamed, from
// "attack Bram Aster". It holds if named can be the action's first argument, and no unit follows.
func (r *repl) isTarget(action fight.Action, mover, named fight.UnitID, rest []string) bool {
	if named == mover || len(action.Params) == 0 || action.Params[0].Kind != fight.UnitKind {
		return false
	}
	if len(rest) == 0 {
		return true
	}
	_, err := r.fight.Roster().FindUnit(rest[0])
	return err != nil
}

// untranslated gives the argument that a word stands for in the user's language, or else the word.
func (r *repl) untranslated(action fight.Action, word string) string {
	if _, err := r.fight.Roster().FindUnit(word); err == nil {
		return word
	}
	for _, param := range action.Params {
		if at := slices.IndexFunc(param.Values, func(value string) bool { return r.narrator.Value(value) == word }); at >= 0 {
			return param.Values[at]
		}
	}
	return word
}

// findAction reads the action that a line begins with: its name, which may be written with spaces,
// or its translation. The longest name that fits wins. It also returns the rest of the words.
func (r *repl) findAction(words []string) (fight.Action, []string, bool) {
	for n := min(len(words), longestName); n > 0; n-- {
		written := strings.Join(words[:n], " ")
		for _, action := range r.actions() {
			if fight.FoldName(action.Name) == fight.FoldName(written) || r.narrator.Value(action.Name) == written {
				return action, words[n:], true
			}
		}
	}
	return fight.Action{}, nil, false
}

// joinNames puts together the words of a name with spaces, such as "Husk 2" or "bone blade".
func (r *repl) joinNames(words []string) []string {
	roster, names := r.fight.Roster(), map[string]bool{}
	for _, unit := range r.fight.Units() {
		names[fight.FoldName(roster.Unit(unit).Name)] = true
		for _, item := range roster.Unit(unit).Items {
			names[fight.FoldName(item.Name)], names[fight.FoldName(item.Label["en"])] = true, true
		}
	}
	var joined []string
	for len(words) > 0 {
		n := min(len(words), longestName)
		for n > 1 && !names[fight.FoldName(strings.Join(words[:n], ""))] {
			n--
		}
		joined, words = append(joined, strings.Join(words[:n], " ")), words[n:]
	}
	return joined
}
