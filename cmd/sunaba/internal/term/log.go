package term

import (
	"regexp"
	"strings"

	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/narrate"
	"sunaba/core/problem"
)

// Lines lists the narration of records, with or without the secret rolls.
func Lines(records []*savefile.Record, secrets bool) (lines []savefile.Line) {
	for _, record := range records {
		for _, line := range record.Lines {
			if secrets || !line.Secret {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// TextOf gives a line's text, with a mark if it is secret.
func TextOf(line savefile.Line, lang string) string {
	text := Printable(line.Text.In(lang))
	if line.Secret {
		return problem.Say("[secret] %s", "［シークレット］%s", text).In(lang)
	}
	return text
}

// Log gives lines as indented text.
func (s Style) Log(lines []savefile.Line, lang string) string {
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

var (
	markup = regexp.MustCompile("[\\\\`*_<#|~&]")
	// blockMarker is what would begin a list, a quotation or a link's definition at the start of a line.
	blockMarker = regexp.MustCompile(`(?m)^(\s*\d*)([-+=>\[]|[.)](?:\s|$))`)
)

// escape leaves alone the brackets and arrows of a roll, which mean nothing to Markdown as they stand.
func escape(text string) string {
	return strings.ReplaceAll(blockMarker.ReplaceAllString(markup.ReplaceAllString(text, `\$0`), `$1\$2`), "](", `]\(`)
}

// Markdown gives lines as headings and nested lists, in which all that they hold stays plain text.
func Markdown(lines []savefile.Line, lang string) string {
	var page strings.Builder
	// open holds the levels of the list items that the next may be nested in.
	var open []int
	for _, line := range lines {
		text := escape(TextOf(line, lang))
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
