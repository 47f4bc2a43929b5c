package repl

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

// askFaces gets the real dice of a roll that was typed. It returns nil to have them rolled.
func (r *repl) askFaces(request dice.Request) ([]int, error) {
	for {
		r.sayRoll(request, 0)
		if err := r.flush(); err != nil {
			return nil, err
		}
		line, err := r.input.read(request.String() + "> ")
		if errors.Is(err, io.EOF) {
			return nil, problem.ErrInterrupted
		} else if err != nil {
			return nil, err
		}
		faces, ok := facesIn(line, request)
		if !ok {
			err = problem.Say("%q is no list of faces; type them as 6 5 1, or press Ctrl-C", "「%s」は出目として読めません。6 5 1 のように入力するか、Ctrl-C で取り消してください", line)
		} else if faces != nil {
			_, err = request.Resolve(faces)
		}
		if err == nil || !r.interactive {
			return faces, err
		}
		r.complain("", term.Red, err)
	}
}

// facesIn reads a line of faces. Those of small dice need no spaces. It gives nil for an empty line or "roll".
func facesIn(line string, request dice.Request) (faces []int, ok bool) {
	words := strings.FieldsFunc(fold(line), func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == '、' })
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

// sayRoll asks for faces. roller is 0 if it is not known whose they are.
func (r *repl) sayRoll(request dice.Request, roller fight.UnitID) {
	if !r.interactive {
		return
	}
	what, whose := request.String(), ""
	if request.Label != "" {
		what = r.phrase("%s (%s)", "%s（%s）", request, r.narrator().Catalog.Label(request.Label))
	}
	if roller != 0 {
		whose = r.phrase(" for %s", "%sの", r.narrator().Value(roller))
	}
	r.say(r.style.Paint(term.Cyan, r.phrase("? Roll %s%s, and type the faces.", "? %[2]s%[1]sを振って、出目を入力してください。", what, whose)) + "\n")
}

func (r *repl) diceMode(args arguments) error {
	switch mode := fold(args.name()); mode {
	case "":
	case "real", "manual", "typed", "実物", "手動":
		r.table.SetRealDice(true)
	case "auto", "自動":
		r.table.SetRealDice(false)
	default:
		return r.misused("dice")
	}
	if r.table.RealDice() {
		r.tell("You roll real dice, and type the faces; Enter has sunaba roll one. Type dice auto to stop.",
			"実物のダイスを振り、出目を入力します（Enter だけなら sunaba が振ります）。やめるには dice auto です。")
	} else {
		r.tell("sunaba rolls the dice. Type dice real to roll your own.", "ダイスは sunaba が振ります。自分で振るには dice real です。")
	}
	if len(args.words) == 0 {
		return nil
	}
	return r.proceed()
}
