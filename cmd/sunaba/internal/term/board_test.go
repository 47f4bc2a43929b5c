package term

import (
	"strings"
	"testing"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
	"sunaba/core/narrate"
)

func board(units ...play.Unit) *Board {
	for i := range units {
		units[i].ID = fight.UnitID(i + 1)
	}
	return Style{}.Board(play.View{Units: units, Wait: play.Wait{Narrator: narrate.Narrator{Catalog: narrate.NewCatalog()}}}, "en")
}

func standing(name string, place int, facing string, hp int) play.Unit {
	return play.Unit{Status: fight.Status{Place: place, Facing: facing, Bars: []fight.Bar{{Name: "hp", Value: hp, Max: 100}}}, Name: name, Side: "red"}
}

func TestTheTableAlignsWideAndColoredNames(t *testing.T) {
	b := board(standing("黒騎士", 0, "", 99), standing("Al", 0, "", 1), standing("Bo", 0, "", -5))
	b.units[1].Acting, b.units[1].Auto, b.units[2].Modifier = true, true, -2
	want := `    1  黒騎士  red  hp 99/100 [#########.]  at 0
  * 2  Al      red  hp 1/100  [#.........]  at 0  (auto)
    3  Bo      red  hp -5/100 [..........]  at 0  next roll -2
`
	for _, b.style = range []Style{{}, {colored: true}} {
		got := b.Table(true)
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
	if got := b.Table(false); got != want {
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
		var units []play.Unit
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
