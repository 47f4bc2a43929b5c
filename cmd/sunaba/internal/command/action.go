package command

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
	"sunaba/core/text"
	"sunaba/luabind"
)

// longestName is the most words that are tried as one name.
const longestName = 6

// actionReader reads an action and its arguments, in either language.
type actionReader struct {
	narrate.Narrator
	actions []fight.Action
	// mover is the unit that need not be named, or 0.
	mover fight.UnitID
	// present names the units that a part of a name may stand for.
	present []string
}

func (s *Session) reader() actionReader {
	return actionReader{s.narrator(), s.actions(), s.evening.Asked(), s.evening.UnitNames()}
}

func (s *Session) actions() []fight.Action {
	if s.evening.Rules() == nil {
		return nil
	}
	return s.evening.Rules().Actions()
}

func (s *Session) actionNames() (names []string) {
	for _, action := range s.actions() {
		names = append(names, action.Name)
	}
	return names
}

// act takes an action. The unit whose move it is need not be named.
func (s *Session) act(action fight.Action, words []string) error {
	if err := s.needFight(); err != nil {
		return err
	}
	if len(action.Timings) > 0 && s.maySkipToMove() {
		events, err := s.apply("", play.Delegate{Until: play.NextMove})
		if err != nil {
			return err
		}
		s.sayEvents(events)
	}
	command, err := s.reader().command(action, words)
	if err != nil {
		return err
	}
	err = s.move("", play.Act(command))
	// While another question is open, nobody has the move, and the refusal says so.
	mover := s.evening.Fight().Mover()
	if err != nil && len(action.Timings) > 0 && command.Actor == mover && s.reader().suitsAnother(action, words, command) {
		return problem.Say("%w\nIt is %s's turn.", "%w\n今は%sの手番です。", err, s.evening.Roster().Unit(mover).Name)
	}
	return err
}

// suitsAnother reports whether a command for the mover reads as if it were meant for another unit. That is so if it
// names an item that only others have, or has the mover where a target would stand.
func (r actionReader) suitsAnother(action fight.Action, words []string, command fight.Command) bool {
	var first fight.UnitID
	if len(command.Args) > 0 {
		first, _ = r.Roster.FindUnit(command.Args[0].(string))
	}
	namesMover := len(r.joinNames(words)) > len(command.Args) && command.Modifier == 0
	if play.TakesTarget(action) && (first == r.mover || first == 0 && namesMover) {
		return true
	}
	return slices.ContainsFunc(command.Args, func(word fight.Value) bool {
		_, err := r.Roster.Parse(fight.Type{Kind: fight.ItemKind}, r.mover, word)
		return err != nil && r.isItem(word.(string))
	})
}

// maySkipToMove reports whether an action may be typed at the open question, which then takes its default.
// That holds before any unit's turn. In a pipe, it also holds for a question that a save had open.
func (s *Session) maySkipToMove() bool {
	f := s.evening.Fight()
	isOtherQuestion := s.evening.Wait().Question != nil && f.Mover() == 0
	return isOtherQuestion && (f.View().Actor() == 0 || !s.Interactive)
}

// AskAboutAction makes the query one for the odds of the action that words give.
func (q *Query) AskAboutAction(words []string) {
	q.Words = words
	q.ReadAction = func(f *fight.Fight, narrator narrate.Narrator) (fight.Command, error) {
		reader := actionReader{narrator, f.Rules().Actions(), cmp.Or(f.Mover(), f.View().Actor()), nil}
		for _, unit := range f.Units() {
			reader.present = append(reader.present, f.Roster().Unit(unit).Name)
		}
		if order := f.Order(); reader.mover == 0 && len(order) > 0 {
			reader.mover = order[0]
		}
		action, rest, ok := reader.findAction(words)
		if !ok {
			_, err := fight.FindAction(f.Rules(), words[0])
			return fight.Command{}, problem.Translated(err, func(id string) string { return narrator.Catalog.Words[id]["ja"] })
		}
		command, err := reader.command(action, rest)
		if rules, isLua := f.Rules().(*luabind.Rules); isLua && err == nil {
			return rules.Meant(f.View(), command)
		}
		return command, err
	}
}

// command reads the words that follow an action's name.
func (r actionReader) command(action fight.Action, words []string) (fight.Command, error) {
	command := fight.Command{Action: action.Name}
	takesSignedNumber := slices.ContainsFunc(action.Params, func(param fight.Param) bool { return param.Signed })
	if rest, oneOff, found := splitModifier(words); found && (!takesSignedNumber || oneOff.Reason != "") {
		words, command.Modifier, command.Reason = rest, oneOff.Amount, oneOff.Reason
	}
	words, err := r.wholeNames(action, r.joinNames(words))
	command.Actor, words = r.actorOf(action, words)
	for _, word := range words {
		command.Args = append(command.Args, r.untranslated(action, word))
	}
	return command, err
}

var (
	signedNumber = regexp.MustCompile(`^[-+]\d{1,9}$`)
	// gluedReason is a sign and digits, and then a reason that begins with a letter outside ASCII.
	gluedReason = regexp.MustCompile(`^([^0-9０-９][0-9０-９]+)([^[:ascii:]０-９].*)$`)
)

// splitModifier finds a signed number, which begins a one-off modifier. What follows it is the reason.
func splitModifier(words []string) (before []string, oneOff fight.OneOff, found bool) {
	for i, word := range words {
		reason := words[i+1:]
		if match := gluedReason.FindStringSubmatch(word); match != nil {
			word, reason = match[1], append([]string{match[2]}, reason...)
		}
		if number := text.Number(word); signedNumber.MatchString(number) {
			oneOff.Amount, _ = strconv.Atoi(number)
			oneOff.Reason = narrate.Printable(strings.Join(reason, " "))
			return words[:i], oneOff, true
		}
	}
	return words, oneOff, false
}

// actorOf returns who acts, and the words that are left for the arguments.
func (r actionReader) actorOf(action fight.Action, words []string) (fight.UnitID, []string) {
	if len(words) > 0 {
		if first, err := r.Roster.FindUnit(words[0]); err == nil && !r.isTarget(action, first, words[1:]) {
			return first, words[1:]
		}
	}
	return r.mover, words
}

// isTarget reports whether the unit that is named first is the action's target, as Bram is in "attack Bram"
// and "attack Bram lance". In "attack Bram Aster", another unit follows, so Bram is the one who acts.
func (r actionReader) isTarget(action fight.Action, named fight.UnitID, rest []string) bool {
	if named == r.mover || !play.TakesTarget(action) {
		return false
	}
	if len(rest) == 0 {
		return true
	}
	_, err := r.Roster.FindUnit(rest[0])
	return err != nil
}

// untranslated gives the argument that a word stands for in the user's language, or else the word.
func (r actionReader) untranslated(action fight.Action, word string) string {
	if _, err := r.Roster.FindUnit(word); err == nil {
		return word
	}
	for _, param := range action.Params {
		if value := play.Word(r.Catalog, word, param.Values); slices.Contains(param.Values, value) {
			return value
		}
	}
	if number := text.Number(word); signedNumber.MatchString(number) {
		return number
	}
	return word
}

// findAction reads the action that a line begins with: its name, which may be written with spaces,
// or its translation. The longest name that fits wins. It also returns the rest of the words.
func (r actionReader) findAction(words []string) (fight.Action, []string, bool) {
	for n := min(len(words), longestName); n > 0; n-- {
		written := strings.Join(words[:n], " ")
		for _, action := range r.actions {
			if play.Word(r.Catalog, written, []string{action.Name}) == action.Name {
				return action, words[n:], true
			}
		}
	}
	return fight.Action{}, nil, false
}

// joinNames puts together the words of a name with spaces, such as "Husk 2" or "bone blade".
func (r actionReader) joinNames(words []string) []string {
	names := map[string]bool{}
	for id := fight.UnitID(1); r.Roster != nil && int(id) <= r.Roster.Len(); id++ {
		names[text.Name(r.Roster.Unit(id).Name)] = true
		for _, item := range r.Roster.Unit(id).Items {
			names[text.Name(item.Name)] = true
			names[text.Name(item.Label["en"])] = true
		}
	}
	var joined []string
	for len(words) > 0 {
		n := min(len(words), longestName)
		for n > 1 && !names[text.Name(strings.Join(words[:n], ""))] {
			n--
		}
		joined = append(joined, strings.Join(words[:n], " "))
		words = words[n:]
	}
	return joined
}
