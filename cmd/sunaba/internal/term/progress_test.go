package term

import (
	"strings"
	"testing"
	"time"

	"sunaba/cmd/sunaba/internal/report"
	"sunaba/core/odds"
)

// meterAt returns a meter whose work began four seconds ago.
func meterAt(lang string, width int) *Meter {
	began := time.Unix(0, 0)
	return &Meter{out: &strings.Builder{}, lang: lang, began: began, now: func() time.Time { return began.Add(4 * time.Second) }, width: func() int { return width }}
}

func shown(m *Meter, p report.Progress) string {
	out := &strings.Builder{}
	m.out, m.last = out, time.Time{}
	m.Reporting(p)
	return strings.TrimSuffix(strings.TrimPrefix(out.String(), "\r"), "\x1b[K")
}

func leading(kind report.FigureKind, of, name string, value, low, high float64) report.Progress {
	figure := report.Figure{Kind: kind, Of: of, Name: name, Estimate: odds.Estimate{Value: value, Low: low, High: high}, Trials: 300}
	return report.Progress{Played: 300, Planned: 1000, Left: 12 * time.Second, Figures: []report.Figure{{}, figure}, Lead: 1}
}

func TestTheProgressLineDropsWhatMattersLeast(t *testing.T) {
	chance := leading(report.Chance, "", "red wins", 0.625, 0.5, 0.75)
	difference := leading(report.Difference, "charge", "赤の勝利", 0.125, -0.0625, 0.25)
	point := leading(report.Mean, "Aster.answers.counter=true", "rounds", 6.5, 6.25, 6.75)
	for _, c := range []struct {
		lang  string
		width int
		report.Progress
		want string
	}{
		{"en", 100, chance, "red wins 62.5% (50.0 – 75.0%)  [###.......]  300 of 1,000  12s left  Ctrl-C stops"},
		{"en", 80, chance, "red wins 62.5% (50.0 – 75.0%)  300 of 1,000  12s left  Ctrl-C stops"},
		{"en", 60, chance, "red wins 62.5% (50.0 – 75.0%)  300 of 1,000  12s left"},
		{"en", 45, chance, "red wins 62.5% (50.0 – 75.0%)  12s left"},
		{"en", 35, chance, "red wins 62.5% (50.0 – 75.0%)"},
		{"ja", 80, difference, "charge：赤の勝利 +12.5 ポイント（-6.2 … +25.0）  300 / 1,000  残り12秒"},
		{"en", 55, point, "…s.counter=true: rounds 6.50 (6.25 – 6.75)  12s left"},
		{"en", 80, report.Progress{Planned: 1000}, "[..........]  0 of 1,000  Ctrl-C stops"},
		{"en", 80, report.Progress{Played: 9, Left: 4 * time.Second}, "[#####.....]  9 played  4s left  Ctrl-C stops"},
		{"en", 80, report.Progress{Played: 9}, "9 played  Ctrl-C stops"},
		{"en", 80, report.Progress{Played: 1, Planned: 2, Left: 170 * time.Second}, "[#####.....]  1 of 2  3 min left  Ctrl-C stops"},
		{"en", 80, report.Progress{Played: 2, Planned: 10}, "[##........]  2 of 10  16s left  Ctrl-C stops"},
		{"en", 80, report.Progress{Solving: true, States: 1234}, "Solving: 1,234 states so far. Ctrl-C stops."},
	} {
		if got := shown(meterAt(c.lang, c.width), c.Progress); got != c.want {
			t.Errorf("in %d columns:\ngot  %s\nwant %s", c.width, got, c.want)
		}
	}
}

func TestTheProgressLineFitsAnyTerminal(t *testing.T) {
	name := strings.Repeat("ゴブリン\n\x1b[2J", 9)
	for _, lang := range []string{"en", "ja"} {
		for width := 2; width < 200; width++ {
			line := shown(meterAt(lang, width), leading(report.Difference, name, name, 0.125, -0.0625, 0.25))
			if widthOf(line) >= width || strings.ContainsAny(line, "\n\x1b") || width >= 50 && !strings.Contains(line, "+25.0") {
				t.Fatalf("in %d columns: %q", width, line)
			}
		}
	}
}

func TestWhatWasDroppedFromTheProgressLineStaysOut(t *testing.T) {
	m := meterAt("en", 80)
	shown(m, leading(report.Chance, "", "red wins", 0.625, 0.5, 0.75))
	if line := shown(m, leading(report.Chance, "", "A", 1, 0.5, 1)); strings.Contains(line, "[") {
		t.Errorf("the bar is back: %s", line)
	}
}
