package dice

import (
	"strconv"
	"strings"

	"sunaba/core/problem"
)

// Mark says how a part of a result's line may be coloured.
type Mark int

// The marks. Hit is also that of a success, and Miss that of a failure.
const (
	Plain Mark = iota
	Hit
	Miss
	Dropped
)

// line is a result's text, still to be put in a language. Adding to a nil line does nothing.
type line []piece

type piece struct {
	text problem.Wording
	mark Mark
}

type anyLanguage string

func (s anyLanguage) In(string) string { return string(s) }

var arrow = problem.Say(" > ", " ＞ ")

func (l *line) say(text problem.Wording, mark Mark) {
	if l != nil {
		*l = append(*l, piece{text, mark})
	}
}

func (l *line) add(text string) {
	if l != nil {
		l.say(anyLanguage(text), Plain)
	}
}

func (l *line) number(n int, mark Mark) {
	if l != nil {
		l.say(anyLanguage(strconv.Itoa(n)), mark)
	}
}

// length is the number of pieces so far.
func (l *line) length() int {
	if l == nil {
		return 0
	}
	return len(*l)
}

// then begins the next stage of the line.
func (l *line) then() { l.say(arrow, Plain) }

// faces lists faces, and marks those that meet hit.
func (l *line) faces(faces []int, hit condition) {
	for i, face := range faces {
		if i > 0 {
			l.add(",")
		}
		l.number(face, markOf(hit.holds(face)))
	}
}

func markOf(hit bool) Mark {
	if hit {
		return Hit
	}
	return Plain
}

// roll shows a score and its faces: "7[3,4]".
func (l *line) roll(request Request, result Result) {
	var hit condition
	if request.Read == Hits {
		hit = condition{">=", request.HitOn}
	}
	l.number(result.Score, Plain)
	l.add("[")
	l.faces(result.Faces, hit)
	l.add("]")
}

// dice lists dice. One that was rerolled shows as "1→4", and one that compounded as "9[6,3]".
func (l *line) dice(dice []*rolledDie) {
	for i, d := range dice {
		if i > 0 {
			l.add(",")
		}
		for _, earlier := range d.earlier {
			l.say(anyLanguage(strconv.Itoa(earlier)+"→"), Dropped)
		}
		l.number(d.value, d.mark)
		if d.parts != nil {
			l.add("[")
			l.faces(d.parts, condition{})
			l.add("]")
		}
	}
}

func (l line) paint(lang string, paint func(Mark, string) string) string {
	var text strings.Builder
	for _, part := range l {
		text.WriteString(paint(part.mark, part.text.In(lang)))
	}
	return text.String()
}
