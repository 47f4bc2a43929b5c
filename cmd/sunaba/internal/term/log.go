package term

import (
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/narrate"
	"sunaba/core/problem"
)

// TextOf gives a line's text, with a mark if it is secret.
func TextOf(line play.Line, lang string) string {
	text := Printable(line.Text.In(lang))
	if line.Secret {
		return problem.Say("[secret] %s", "［シークレット］%s", text).In(lang)
	}
	return text
}

// Log gives lines as indented text.
func (s Style) Log(lines []play.Line, lang string) string {
	var log strings.Builder
	for _, line := range lines {
		text := TextOf(line, lang)
		if line.Level <= 0 {
			text = s.Paint(Bold, text)
		}
		log.WriteString(narrate.Line(line.Level, text))
	}
	return log.String()
}
