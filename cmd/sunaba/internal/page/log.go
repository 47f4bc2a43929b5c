package page

import (
	"strings"

	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/narrate"
)

// logLine is a line of narration, as the template of a log takes it. Level 0 is a heading.
type logLine struct {
	Level  int
	Text   string
	Secret bool
}

// LogHTML gives an evening's log as one file, which needs no other and runs no script.
func LogHTML(title string, lines []savefile.Line, lang string) ([]byte, error) {
	log := struct {
		Lang, Title string
		Lines       []logLine
	}{Lang: lang, Title: title}
	for _, line := range lines {
		shown := logLine{min(max(0, line.Level), narrate.DeepestLevel), term.TextOf(line, lang), line.Secret}
		if shown.Level == 0 {
			shown.Text = strings.Trim(shown.Text, "─ ")
		}
		log.Lines = append(log.Lines, shown)
	}
	return fill("log.html", lang, log)
}
