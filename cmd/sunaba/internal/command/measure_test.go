package command

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"sunaba/cmd/sunaba/internal/report"
)

func TestTimesAreReadAsPeopleWriteThem(t *testing.T) {
	for want, texts := range map[time.Duration][]string{
		5 * time.Second:        {"5s", "5", "５", "５ｓ", "5秒", "５秒間", "5 Sec"},
		90 * time.Second:       {"1.5m", "1m30s", "1分30秒", "１．５分", "1 min 30 s"},
		500 * time.Millisecond: {"500ms", ".5", "0.5s"},
		24 * time.Hour:         {"24h", "24時間"},
		0:                      {"0", "0s", "-5s", "s", " ", "5x", "1m30", "1 30", "1.2.3", "nan", "inf", "1e3", "25h", strings.Repeat("9", 400)},
	} {
		for _, text := range texts {
			if got, err := readDuration(text); got != want || (err != nil) != (want == 0) {
				t.Errorf("%s: got %v and %v, want %v", text, got, err, want)
			}
		}
	}
}

func TestTheLastProgressHasTheFiguresOfTheResult(t *testing.T) {
	for _, c := range []struct {
		line    string
		played  int
		figures int
		lead    report.Figure
		// path leads to the estimate in the result's data.
		path string
	}{
		{"sim 40 --with Aster.hp=1", 40, 4, report.Figure{Kind: report.Chance, Name: "blue wins"}, "outcomes blue"},
		{"compare Aster.magic=1 Aster.hp=1 -n 40", 40, 8, report.Figure{Kind: report.Difference, Of: "Aster.hp=1", Name: "red wins"}, "variants 1 difference red"},
		{"sweep Aster.hp=4,8 Bram.hp=9 --show rounds -n 40", 80, 2, report.Figure{Kind: report.Mean, Of: "Aster.hp=8 Bram.hp=9", Name: "rounds"}, "points 1 result rounds"},
		{"sweep Aster.hp=4,8,9 --for 1h -n 40", 120, 3, report.Figure{Kind: report.Chance, Of: "Aster.hp=8", Name: "red wins"}, "points 1 result outcomes red"},
	} {
		s, front := duel(t)
		enter(t, s, c.line+" --json")
		var data any = front.replies[slices.IndexFunc(front.replies, func(reply Reply) bool { _, ok := reply.(Report); return ok })].(Report).Data
		for key := range strings.FieldsSeq(c.path) {
			if list, ok := data.([]any); ok {
				data = list[key[0]-'0']
			} else {
				data = data.(map[string]any)[key]
			}
		}
		p, entry := front.progress, data.(map[string]any)
		got := p.Figures[p.Lead]
		want := c.lead
		want.Color = got.Color
		want.Value, want.Low, want.High, want.Trials = got.Value, entry["low"].(float64), entry["high"].(float64), 40
		if got != want || len(p.Figures) != c.figures || p.Played != c.played || p.Planned != c.played || p.Left != 0 {
			t.Errorf("%s: got %+v, want the lead %+v", c.line, p, want)
		}
	}
}

func TestTheFlagsOfAMeasureAreCompleted(t *testing.T) {
	s, _ := duel(t)
	for line, want := range map[string]string{"sim --f": "[--first  --for ]", "走査 --for 5": "[5s ]", "solve --f": "[]", "compare char": "[charge ]"} {
		if _, got, _ := s.Complete(line, len([]rune(line))); fmt.Sprint(got) != want {
			t.Errorf("%s: got %q, want %s", line, got, want)
		}
	}
}
