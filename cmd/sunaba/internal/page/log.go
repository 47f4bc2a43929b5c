package page

import (
	"path/filepath"
	"regexp"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/narrate"
	"sunaba/core/ruleset"
)

// Log lays out an evening's log in the form that a file's name asks for.
func Log(path string, lines []play.Line, lang string) ([]byte, error) {
	switch {
	case isHTMLName(path):
		return logHTML(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), lines, lang)
	case ruleset.HasSuffix(path, ".md"), ruleset.HasSuffix(path, ".markdown"):
		return []byte(markdown(lines, lang)), nil
	}
	return []byte(strings.TrimLeft(term.Style{}.Log(lines, lang), "\n")), nil
}

// logLine is a line of narration, as the template of a log takes it. Level 0 is a heading.
type logLine struct {
	Level  int
	Text   string
	Secret bool
}

// logHTML gives a file that needs no other and runs no script.
func logHTML(title string, lines []play.Line, lang string) ([]byte, error) {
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

var (
	markup = regexp.MustCompile("[\\\\`*_<#|~&]")
	// blockMarker is what would begin a list, a quotation or a link's definition at the start of a line.
	blockMarker = regexp.MustCompile(`(?m)^(\s*\d*)([-+=>\[]|[.)](?:\s|$))`)
)

// escape leaves alone the brackets and arrows of a roll, which mean nothing to Markdown as they stand.
func escape(text string) string {
	return strings.ReplaceAll(blockMarker.ReplaceAllString(markup.ReplaceAllString(text, `\$0`), `$1\$2`), "](", `]\(`)
}

// markdown gives lines as headings and nested lists, in which all that they hold stays plain text.
func markdown(lines []play.Line, lang string) string {
	var page strings.Builder
	// open holds the levels of the list items that the next may be nested in.
	var open []int
	for _, line := range lines {
		text := escape(term.TextOf(line, lang))
		if line.Level <= 0 {
			page.WriteString("\n## " + strings.Trim(strings.ReplaceAll(text, "\n", " "), "─ ") + "\n\n")
			open = nil
			continue
		}
		for len(open) > 0 && open[len(open)-1] >= line.Level {
			open = open[:len(open)-1]
		}
		indent := strings.Repeat("  ", len(open))
		page.WriteString(indent + "- " + strings.ReplaceAll(text, "\n", "\\\n  "+indent) + "\n")
		open = append(open, line.Level)
	}
	return strings.Trim(strings.ReplaceAll(page.String(), "\n\n\n", "\n\n"), "\n") + "\n"
}
