package command

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/dice"
	"sunaba/core/problem"
	"sunaba/core/text"
)

// askFaces gets the real dice of a roll that was typed. It returns nil to have them rolled.
func (s *Session) askFaces(roll play.AwaitedRoll) ([]int, error) {
	for {
		s.say(Waiting{Wait: play.Wait{Roll: &roll}})
		if err := s.flush(); err != nil {
			return nil, err
		}
		line, err := s.front.Ask(roll.String() + "> ")
		if errors.Is(err, io.EOF) {
			return nil, problem.ErrInterrupted
		} else if err != nil {
			return nil, err
		}
		faces, ok := facesIn(line, roll.Request)
		if !ok {
			err = problem.Say("%q is no list of faces; type them as 6 5 1, or press Ctrl-C", "「%s」は出目として読めません。6 5 1 のように入力するか、Ctrl-C で取り消してください", line)
		} else if faces != nil {
			_, err = roll.Resolve(faces)
		}
		if err == nil || !s.Interactive {
			return faces, err
		}
		s.complain(err)
	}
}

// SplitFaces cuts a list of faces at its spaces and commas, and gives each in half width.
func SplitFaces(list string) []string {
	return strings.FieldsFunc(text.Keyword(list), func(r rune) bool { return unicode.IsSpace(r) || text.Rune(r) == ',' })
}

// facesIn reads a line of faces. Those of small dice need no spaces. It gives nil for an empty line or "roll".
func facesIn(line string, request dice.Request) (faces []int, ok bool) {
	words := SplitFaces(line)
	if slices.Equal(words, []string{"roll"}) {
		return nil, true
	}
	if request.Sides <= 9 && request.Count > 1 {
		words = strings.Split(strings.Join(words, ""), "")
	}
	for _, word := range words {
		face, err := strconv.ParseUint(word, 10, 31)
		if err != nil {
			return nil, false
		}
		faces = append(faces, int(face))
	}
	return faces, true
}

func (s *Session) diceMode(args arguments) error {
	if len(args.words) == 0 {
		s.tellWhoRolls()
		return nil
	}
	areReal := isOneOf(args.name(), "real", "manual", "typed", "実物", "手動")
	if !areReal && !isOneOf(args.name(), "auto", "自動") {
		return s.misused("dice")
	}
	return s.tellAndDo(s.tellWhoRolls, play.UseRealDice{On: areReal})
}

func (s *Session) tellWhoRolls() {
	if s.evening.RealDice() {
		s.tell("You roll real dice, and type the faces; Enter has sunaba roll one. Type dice auto to stop.",
			"実物のダイスを振り、出目を入力します（Enter だけなら sunaba が振ります）。やめるには「ダイス 自動」です。")
	} else {
		s.tell("sunaba rolls the dice. Type dice real to roll your own.", "ダイスは sunaba が振ります。自分で振るには「ダイス 実物」です。")
	}
}
