package page

import (
	"testing"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
)

func TestMarkdownKeepsNamesAsText(t *testing.T) {
	line := func(level int, text string) play.Line {
		return play.Line{Level: level, Text: fight.Text{"en": text}}
	}
	got := markdown([]play.Line{
		line(0, "── Round 1 ──"), line(3, "<b>*Al*</b> [x](y)"), line(1, "1. first"), line(3, "(2D6) > 7[3,4]\n- why"),
	}, "en")
	want := `## Round 1

- \<b>\*Al\*\</b> [x]\(y)
- 1\. first
  - (2D6) > 7[3,4]\
    \- why
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
