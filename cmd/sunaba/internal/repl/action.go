package repl

import (
	"slices"
	"strings"

	"sunaba/core/fight"
)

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
		command.Args = append(command.Args, word)
	}
	if err := r.fight.Act(command); err != nil {
		return err
	}
	return r.proceed()
}

// isTarget tells "attack Bram" and "attack Bram lance", where the mover goes unnamed, from
// "attack Bram Aster". It holds if named can be the action's first argument and rest the later ones.
func (r *repl) isTarget(action fight.Action, mover, named fight.UnitID, rest []string) bool {
	if named == mover || len(action.Params) == 0 || action.Params[0].Kind != fight.UnitKind {
		return false
	}
	return len(rest) == 0 || slices.ContainsFunc(action.Params[1:], func(param fight.Param) bool {
		_, err := r.fight.Roster().Parse(param.Type, mover, rest[0])
		return err == nil
	})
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
	const longestName = 6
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
