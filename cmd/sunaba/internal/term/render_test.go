package term

import (
	"strings"
	"testing"

	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/fight"
	"sunaba/core/narrate"
)

func board(units ...shownUnit) *Board {
	for i := range units {
		units[i].id = fight.UnitID(i + 1)
	}
	return &Board{narrator: narrate.Narrator{Catalog: narrate.NewCatalog(), Lang: "en"}, units: units}
}

func standing(name string, place int, facing string, hp int) shownUnit {
	return shownUnit{Status: fight.Status{Place: place, Facing: facing, Bars: []fight.Bar{{Name: "hp", Value: hp, Max: 100}}}, name: name, side: "red"}
}

func TestTheTableAlignsWideAndColoredNames(t *testing.T) {
	b := board(standing("黒騎士", 0, "", 99), standing("Al", 0, "", 1), standing("Bo", 0, "", -5))
	b.units[1].acting, b.units[1].color, b.units[2].oneOff = true, Red, -2
	want := `    1  黒騎士  red  hp 99/100 [#########.]  at 0
  * 2  Al      red  hp 1/100  [#.........]  at 0  (auto)
    3  Bo      red  hp -5/100 [..........]  at 0  next roll -2
`
	for _, b.style = range []Style{{}, {colored: true}} {
		got := b.Table(true, func(id fight.UnitID) bool { return id == 2 })
		if colorCode.ReplaceAllString(got, "") != want || strings.Contains(got, "\x1b") != b.style.colored {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestWhatDoesNotFitTheTerminalMovesBelow(t *testing.T) {
	b := board(standing("Al", 0, "", 50), standing("Bo", 1, "", 50))
	b.style.width, b.units[0].Conditions = 44, []fight.Value{"stunned", "lying"}
	want := `  Al  red  hp 50/100 [#####.....]  at 0
        stunned, lying
  Bo  red  hp 50/100 [#####.....]  at 1
`
	if got := b.Table(false, nil); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestThePictureStacksThoseWhoShareAPlace(t *testing.T) {
	got := board(standing("騎士", -1, "right", 1), standing("Al", 1, "left", 1), standing("Bo", 1, "right", 1)).Picture()
	want := `              <-Al
    騎士->    Bo->
  ----+--------+----
      -1       1
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestThePictureOfACrowdFitsTheScreen(t *testing.T) {
	for _, facing := range []string{"left", ""} {
		var units []shownUnit
		for n := range 60 {
			units = append(units, standing("兵士", n*n/50, facing, 1))
		}
		picture := board(units...).Picture()
		for line := range strings.Lines(picture) {
			if widthOf(line) > screenWidth || strings.Count(picture, "兵士") != len(units) {
				t.Fatalf("got\n%s", picture)
			}
		}
	}
}

func TestMarkdownKeepsNamesAsText(t *testing.T) {
	line := func(level int, text string) savefile.Line {
		return savefile.Line{Level: level, Text: fight.Text{"en": text}}
	}
	got := Markdown([]savefile.Line{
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
