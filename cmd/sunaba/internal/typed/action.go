package typed

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/fight"
	"sunaba/core/narrate"
)

// longestName is the most words that are tried as one name.
const longestName = 6

// Reader reads actions.
type Reader struct {
	narrate.Narrator
	Actions []fight.Action
	// Mover is the unit that need not be named, or 0.
	Mover fight.UnitID
}

// Command reads the words that follow an action's name.
func (r Reader) Command(action fight.Action, words []string) fight.Command {
	command := fight.Command{Action: action.Name}
	signed := slices.ContainsFunc(action.Params, func(param fight.Param) bool { return param.Signed })
	if rest, oneOff, found := SplitModifier(words); found && (!signed || oneOff.Reason != "") {
		words, command.Modifier, command.Reason = rest, oneOff.Amount, oneOff.Reason
	}
	command.Actor, words = r.ActorOf(action, r.JoinNames(words))
	for _, word := range words {
		command.Args = append(command.Args, r.untranslated(action, word))
	}
	return command
}

var (
	signedNumber = regexp.MustCompile(`^[-+]\d{1,9}$`)
	// gluedReason is a reason that begins with a non-ASCII letter, after its number.
	gluedReason = regexp.MustCompile(`^([-+＋－ー−][0-9０-９]+)([^[:ascii:]０-９].*)$`)
)

// IsSigned reports whether a word is a number after + or -.
func IsSigned(word string) bool { return signedNumber.MatchString(word) }

// SplitModifier finds a signed number, which begins a one-off modifier. What follows it is the reason.
func SplitModifier(words []string) (before []string, oneOff fight.OneOff, found bool) {
	for i, word := range words {
		reason := words[i+1:]
		if match := gluedReason.FindStringSubmatch(word); match != nil {
			word, reason = match[1], append([]string{match[2]}, reason...)
		}
		if word = FoldNumber(word); signedNumber.MatchString(word) {
			oneOff.Amount, _ = strconv.Atoi(word)
			oneOff.Reason = term.Printable(strings.Join(reason, " "))
			return words[:i], oneOff, true
		}
	}
	return words, oneOff, false
}

// ActorOf returns who acts, and the words that are left for the arguments.
func (r Reader) ActorOf(action fight.Action, words []string) (fight.UnitID, []string) {
	actor := r.Mover
	if len(words) > 0 {
		if first, err := r.Roster.FindUnit(words[0]); err == nil && !r.isTarget(action, actor, first, words[1:]) {
			return first, words[1:]
		}
	}
	return actor, words
}

// isTarget tells "attack Bram" and "attack Bram lance", where the mover goes unnamed, from
// "attack Bram Aster". It holds if named can be the action's first argument, and no unit follows.
func (r Reader) isTarget(action fight.Action, mover, named fight.UnitID, rest []string) bool {
	if named == mover || len(action.Params) == 0 || action.Params[0].Kind != fight.UnitKind {
		return false
	}
	if len(rest) == 0 {
		return true
	}
	_, err := r.Roster.FindUnit(rest[0])
	return err != nil
}

// untranslated gives the argument that a word stands for in the user's language, or else the word.
func (r Reader) untranslated(action fight.Action, word string) string {
	if _, err := r.Roster.FindUnit(word); err == nil {
		return word
	}
	for _, param := range action.Params {
		if value := Word(r.Catalog, word, param.Values); slices.Contains(param.Values, value) {
			return value
		}
	}
	if number := FoldNumber(word); signedNumber.MatchString(number) {
		return number
	}
	return word
}

// FindAction reads the action that a line begins with: its name, which may be written with spaces,
// or its translation. The longest name that fits wins. It also returns the rest of the words.
func (r Reader) FindAction(words []string) (fight.Action, []string, bool) {
	for n := min(len(words), longestName); n > 0; n-- {
		written := strings.Join(words[:n], " ")
		for _, action := range r.Actions {
			if Word(r.Catalog, written, []string{action.Name}) == action.Name {
				return action, words[n:], true
			}
		}
	}
	return fight.Action{}, nil, false
}

// JoinNames puts together the words of a name with spaces, such as "Husk 2" or "bone blade".
func (r Reader) JoinNames(words []string) []string {
	names := map[string]bool{}
	for id := fight.UnitID(1); r.Roster != nil && int(id) <= r.Roster.Len(); id++ {
		names[fight.FoldName(r.Roster.Unit(id).Name)] = true
		for _, item := range r.Roster.Unit(id).Items {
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
