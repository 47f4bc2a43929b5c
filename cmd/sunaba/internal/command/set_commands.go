package command

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/text"
)

// keyAndValue reads KEY=VALUE or KEY VALUE. A key may begin with a name that has spaces.
func keyAndValue(args arguments) (key, value string) {
	if key, value, found := text.Cut(args.text, '='); found && !strings.ContainsAny(key, `[{"`) {
		return strings.TrimSpace(key), strings.TrimSpace(value)
	}
	// The key ends at the first word with a dot, unless that is the last word and so the value.
	hasDot := func(word string) bool { return strings.Contains(text.Formula(word), ".") }
	end := 1 + max(0, slices.IndexFunc(args.words[:len(args.words)-1], hasDot))
	return strings.Join(args.words[:end], " "), strings.Join(args.words[end:], " ")
}

// wholeShownName moves words from the start of value to the end of key, if that makes a name that show
// prints with spaces in it.
func (s *Session) wholeShownName(key, value string) (wholeKey, rest string) {
	words := strings.Fields(value)
	for taken := len(words) - 1; taken > 0; taken-- {
		if longer := key + " " + strings.Join(words[:taken], " "); s.evening.Shows(longer) {
			return longer, strings.Join(words[taken:], " ")
		}
	}
	return key, value
}

func (s *Session) set(args arguments) error {
	if s.evening.Rules() == nil {
		return s.evening.NeedFight()
	}
	key, value := keyAndValue(args)
	// In "set Bram hp 12", a space stands for the dot.
	if s.namesUnits(key) && len(args.words) > 2 && key == args.words[0] {
		key, value = key+"."+args.words[1], strings.Join(args.words[2:], " ")
	}
	if key == "" || value == "" {
		return s.misused("set")
	}
	key, value = s.wholeShownName(key, value)
	_, _, hasEquals := text.Cut(args.text, '=')
	for sign, factor := range map[rune]int{'+': 1, '-': -1} {
		field := strings.TrimRightFunc(key, func(r rune) bool { return text.Rune(r) == sign })
		if field == key || !hasEquals {
			continue
		}
		amount, err := strconv.ParseInt(text.Number(value), 10, 32)
		if err != nil {
			return play.ErrShift
		}
		return s.do(play.Shift{Key: strings.TrimSpace(field), Amount: factor * int(amount)})
	}
	if amount := text.Keyword(value); signedNumber.MatchString(amount) && amount[0] == '+' {
		return problem.Say("%[2]s could mean two things; write set %[1]s += %[3]s to add, or set %[1]s %[3]s",
			"%[2]s では決められません。足すなら「変更 %[1]s += %[3]s」、その値にするなら「変更 %[1]s %[3]s」と書いてください", key, amount, amount[1:])
	}
	return s.do(play.Set{Key: key, Value: value})
}

// namesUnits reports whether a word is the name of some units, or a part of one that is no option's name.
func (s *Session) namesUnits(word string) bool {
	options := s.evening.OptionNames()
	_, err := s.evening.FindUnits(word)
	return s.evening.Members(word) != nil || err == nil && !slices.Contains(options, s.evening.Word(word, options))
}

func (s *Session) completeSet(typed []string, partial string) []string {
	if len(typed) > 0 {
		return s.valuesOf(typed[len(typed)-1])
	}
	if strings.Contains(partial, ".") {
		return s.evening.Settable()
	}
	words := s.evening.OptionNames()
	for _, name := range s.evening.Names() {
		words = append(words, name+".")
	}
	return words
}

func (s *Session) modify(args arguments) error {
	if err := s.needFight(); err != nil {
		return err
	}
	words, oneOff, found := splitModifier(args.words)
	clears := !found && args.take("0", "clear", "なし")
	if clears {
		words = args.words
	} else if !found {
		return s.misused("mod")
	}
	if key := strings.Join(words, " "); !clears && s.evening.Shows(key) {
		change := fmt.Sprint("+= ", oneOff.Amount)
		if oneOff.Amount < 0 {
			change = fmt.Sprint("-= ", -oneOff.Amount)
		}
		return problem.Say("mod modifies a unit's next roll; to change %[1]s, write set %[1]s %[2]s",
			"「修正」はユニットの次の判定への修正です。%[1]s を増減するには「変更 %[1]s %[2]s」と書いてください", key, change)
	}
	units := []fight.UnitID{s.evening.Asked()}
	if len(words) > 0 {
		var err error
		if units, err = s.evening.FindUnits(strings.Join(words, " ")); err != nil {
			return err
		}
	}
	var commands []play.Command
	for _, oneOff.Unit = range units {
		if clears && oneOff.Unit != 0 {
			oneOff.Amount = -s.evening.Fight().View().OneOff(oneOff.Unit)
		}
		commands = append(commands, play.Modify(oneOff))
	}
	return s.do(commands...)
}
