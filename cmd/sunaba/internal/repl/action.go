package repl

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sunaba/cmd/sunaba/internal/render"
	"sunaba/cmd/sunaba/internal/table"
	"sunaba/core/fight"
)

// longestName is the most words that are tried as one name.
const longestName = 6

func (r *repl) actions() []fight.Action {
	if r.table.Rules() == nil {
		return nil
	}
	return r.table.Rules().Actions()
}

// act takes an action. The unit whose move it is need not be named.
func (r *repl) act(action fight.Action, words []string) error {
	if err := r.reachMove(action); err != nil {
		return err
	}
	command := fight.Command{Action: action.Name}
	signed := slices.ContainsFunc(action.Params, func(param fight.Param) bool { return param.Signed })
	if rest, oneOff, found := splitModifier(words); found && (!signed || oneOff.Reason != "") {
		words, command.Modifier, command.Reason = rest, oneOff.Amount, oneOff.Reason
	}
	command.Actor, words = r.actorOf(action, r.joinNames(words))
	for _, word := range words {
		command.Args = append(command.Args, r.untranslated(action, word))
	}
	return r.playOn(r.table.Act(command))
}

// reachMove lets an action be typed at a question that comes before any unit's turn: the questions
// until the first choice of action take their defaults. In a pipe, so does any that a save had open.
func (r *repl) reachMove(action fight.Action) error {
	f, err := r.playing()
	if err != nil || len(action.Timings) == 0 || r.table.Question() == nil || f.Mover() != 0 || f.View().Actor() != 0 && r.interactive {
		return err
	}
	if err := r.table.Delegate(func(now *fight.Fight) bool { return now.Mover() != 0 }); err != nil {
		return err
	}
	return r.table.Proceed()
}

var (
	signedNumber = regexp.MustCompile(`^[-+]\d{1,9}$`)
	// gluedReason is a reason that begins with a non-ASCII letter, after its number.
	gluedReason = regexp.MustCompile(`^([-+＋－ー−][0-9０-９]+)([^[:ascii:]０-９].*)$`)
)

// splitModifier finds a signed number, which begins a one-off modifier. What follows it is the reason.
func splitModifier(words []string) (before []string, oneOff fight.OneOff, found bool) {
	for i, word := range words {
		reason := words[i+1:]
		if match := gluedReason.FindStringSubmatch(word); match != nil {
			word, reason = match[1], append([]string{match[2]}, reason...)
		}
		if word = table.FoldNumber(word); signedNumber.MatchString(word) {
			oneOff.Amount, _ = strconv.Atoi(word)
			oneOff.Reason = render.Printable(strings.Join(reason, " "))
			return words[:i], oneOff, true
		}
	}
	return words, oneOff, false
}

// actorOf returns who acts, and the words that are left for the arguments.
func (r *repl) actorOf(action fight.Action, words []string) (fight.UnitID, []string) {
	actor := r.asked()
	if len(words) > 0 {
		if first, err := r.table.Roster().FindUnit(words[0]); err == nil && !r.isTarget(action, actor, first, words[1:]) {
			return first, words[1:]
		}
	}
	return actor, words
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
	_, err := r.table.Roster().FindUnit(rest[0])
	return err != nil
}

// untranslated gives the argument that a word stands for in the user's language, or else the word.
func (r *repl) untranslated(action fight.Action, word string) string {
	if _, err := r.table.Roster().FindUnit(word); err == nil {
		return word
	}
	for _, param := range action.Params {
		if value := r.table.Word(word, param.Values); slices.Contains(param.Values, value) {
			return value
		}
	}
	if number := table.FoldNumber(word); signedNumber.MatchString(number) {
		return number
	}
	return word
}

// findAction reads the action that a line begins with: its name, which may be written with spaces,
// or its translation. The longest name that fits wins. It also returns the rest of the words.
func (r *repl) findAction(words []string) (fight.Action, []string, bool) {
	for n := min(len(words), longestName); n > 0; n-- {
		written := strings.Join(words[:n], " ")
		for _, action := range r.actions() {
			if r.table.Word(written, []string{action.Name}) == action.Name {
				return action, words[n:], true
			}
		}
	}
	return fight.Action{}, nil, false
}

// joinNames puts together the words of a name with spaces, such as "Husk 2" or "bone blade".
func (r *repl) joinNames(words []string) []string {
	names := map[string]bool{}
	for _, name := range r.table.UnitNames() {
		id, _ := r.table.Roster().FindUnit(name)
		names[fight.FoldName(name)] = true
		for _, item := range r.table.Roster().Unit(id).Items {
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
