package command

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/text"
)

// This file runs a line of a chat palette. A palette may be someone else's, so no line of it is ever a command or Lua.

// isPaletteMark reports whether a line begins with the : of a change, or the // of a definition.
func isPaletteMark(line string) bool {
	return strings.HasPrefix(text.Keyword(line), ":") || strings.HasPrefix(text.Keyword(line), "//")
}

var heading = regexp.MustCompile(`^([#＃■□◆◇●○▼▽▲△★☆━─═]|[-=＝ー]{3}|【[^{｛]*】$)`)

func isHeading(line string) bool { return heading.MatchString(line) }

func isSpeech(line string) bool {
	return strings.HasPrefix(line, "「") && strings.HasSuffix(line, "」")
}

// runPaletteLine takes a line as a heading, a definition, a change, an action, a roll, or else speech. speaker may be 0.
func (s *Session) runPaletteLine(written string, speaker fight.UnitID) error {
	if name, value, found := play.DefinitionIn(written); found {
		return s.jot(play.Define{Name: name, Value: value, Speaker: speaker})
	}
	if isRemark := strings.HasPrefix(text.Keyword(written), "//"); isRemark || isHeading(written) && !s.isRoll(written) {
		return nil
	}
	line, err := s.expand(written, speaker)
	if err != nil {
		return err
	}
	if _, err := s.apply("", play.OnBehalfOf{Unit: speaker}); err != nil {
		return err
	}
	if strings.HasPrefix(text.Keyword(line), ":") {
		return s.adjustAll(line, speaker)
	}
	if action, rest, isAction := s.reader().findAction(Split(line)); isAction && s.meansAction(line) {
		if slices.Contains(s.paletteOf(speaker), written) {
			rest = s.withActor(speaker, action, rest)
		}
		return s.act(action, rest)
	}
	looksLikeDice := strings.ContainsFunc(line, unicode.IsDigit) && s.evening.Notation().Claims(line)
	if _, err := strconv.Atoi(text.Number(line)); err == nil {
		s.say(Note{Plain, written + " = " + line})
		return nil
	} else if s.isRoll(line) || looksLikeDice {
		return s.roll(line)
	}
	return s.jot(play.Speech{Unit: speaker, Text: line})
}

// withActor puts a unit's name before the arguments of an action, unless they say who acts.
func (s *Session) withActor(actor fight.UnitID, action fight.Action, words []string) []string {
	reader := s.reader()
	reader.mover = actor
	whole, _ := reader.wholeNames(action, reader.joinNames(words))
	if _, rest := reader.actorOf(action, whole); len(rest) == len(whole) {
		return slices.Concat([]string{s.evening.Roster().Unit(actor).Name}, words)
	}
	return words
}

// expand is that of the evening, except that a roll's comment may have braces that name nothing.
func (s *Session) expand(line string, speaker fight.UnitID) (string, error) {
	expanded, err := s.evening.Expand(line, speaker, s.Lang)
	if errors.As(err, new(play.UnknownName)) && s.isRoll(line) && !signedReference.MatchString(line) {
		s.warn(err)
		return line, nil
	}
	return expanded, err
}

var (
	signedReference = regexp.MustCompile(`[-+*/<>=＋－＜＞＝]\s*[{｛]`)
	nextChange      = regexp.MustCompile(`[\s　]+[:：]`)
	// plainAmount is a number, with any words that are glued to it.
	plainAmount = regexp.MustCompile(`^([-+]?\d{1,9})([^[:ascii:]].*)?$`)
	bracketed   = regexp.MustCompile(`\([^()]*\)`)
)

// adjustAll runs one or more changes, as in ":HP-3 :LP-1".
func (s *Session) adjustAll(line string, speaker fight.UnitID) error {
	if err := s.needFight(); err != nil {
		return err
	}
	for _, change := range nextChange.Split(string([]rune(line)[1:]), -1) {
		if err := s.adjust(change, speaker); err != nil {
			return err
		}
	}
	s.remindOfQuestion()
	return nil
}

// adjust runs a change that has lost its colon. A name may itself have a minus or a ー in it, so each sign is tried.
func (s *Session) adjust(change string, speaker fight.UnitID) error {
	var unknown error
	for at, r := range change {
		sign, name := text.Rune(r), strings.TrimSpace(change[:at])
		if !strings.ContainsRune("+-=", sign) || name == "" {
			continue
		}
		keys, err := s.evening.AdjustedKeys(name, speaker, s.Lang)
		if err != nil {
			// The likeliest name to explain ends at the last sign before a number.
			if unknown == nil || !strings.ContainsFunc(name, unicode.IsDigit) {
				unknown = err
			}
			continue
		}
		amount, err := s.amountOf(name, sign, change[at+len(string(r)):])
		if err != nil {
			return err
		}
		if sign == '-' {
			amount = -amount
		}
		return s.jot(play.Adjust{Keys: keys, Amount: amount, Sets: sign == '='})
	}
	if unknown == nil {
		return problem.Say("a change needs a name, a sign and an amount; write :HP-3, :HP+3 or :HP=3", "名前、符号、量を続けて、:HP-3、:HP+3、:HP=3 のように書いてください")
	}
	return unknown
}

// amountOf reads what follows the sign of a change: a number, or dice or arithmetic, which it rolls. Any further words are a comment.
func (s *Session) amountOf(name string, sign rune, written string) (int, error) {
	words := strings.Fields(text.Formula(written))
	unfinished := problem.Say("the change has no amount; write :%s%c3, for example", "増減する量がありません。:%s%c3 のように書いてください", name, sign)
	if len(words) == 0 {
		return 0, unfinished
	}
	if match := plainAmount.FindStringSubmatch(words[0]); match != nil {
		return strconv.Atoi(match[1])
	}
	formula, outside := words[0], words[0]
	for bracketed.MatchString(outside) {
		outside = bracketed.ReplaceAllString(outside, "0")
	}
	if sign == '-' && strings.ContainsAny(outside, "+-") || len(words) > 1 && strings.ContainsAny(words[1][:1], "+-*/") {
		return 0, problem.Say("the amount could be read in two ways; write it in brackets and without spaces, as in :%s%c(%s)",
			"量の読み方が2通りあります。:%s%c(%s) のように、空白を入れず括弧で囲んでください", name, sign, strings.Join(words, ""))
	}
	if !strings.ContainsFunc(formula, unicode.IsLetter) {
		formula = "C(" + formula + ")"
	} else if !strings.ContainsFunc(formula, unicode.IsDigit) {
		return 0, unfinished
	}
	if err := s.roll(formula); err != nil {
		return 0, err
	}
	for _, reply := range slices.Backward(s.replies) {
		if rolled, isRoll := reply.(play.Rolled); isRoll {
			return rolled.Total, nil
		}
	}
	return 0, unfinished
}
