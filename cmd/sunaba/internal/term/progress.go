package term

import (
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"

	"sunaba/cmd/sunaba/internal/report"
)

// Reporting shows the progress of a report.
func (m *Meter) Reporting(p report.Progress) {
	if !m.isDue(300 * time.Millisecond) {
		return
	}
	if p.Solving {
		m.show("Solving: %s states so far. Ctrl-C stops.", "計算中：ここまでの状態数 %s。Ctrl-C で中断", report.Grouped(p.States))
		return
	}
	// A bare count or a search brings no forecast, so its work is taken to go at an even pace.
	if (len(p.Figures) == 0 || p.Searching) && p.Left == 0 && p.Played > 0 && p.Planned > 0 {
		p.Left = time.Duration(float64(m.now().Sub(m.began)) * float64(p.Planned-p.Played) / float64(p.Played))
	}
	m.write(m.progressLine(p))
}

// progressLine leaves out what matters least, until the line fits. That stays out, so that the line does not flicker.
func (m *Meter) progressLine(p report.Progress) string {
	room, left := m.room(), m.timeLeft(p.Left)
	estimate, count, hint := m.estimate(p, room), m.count(p), m.say("Ctrl-C stops", "Ctrl-C で中断")
	layouts := [][]string{
		{estimate, m.bar(p), count, left, hint},
		{estimate, count, left, hint},
		{estimate, count, left},
	}
	for ; m.layout < len(layouts); m.layout++ {
		if line := spaced(layouts[m.layout]...); widthOf(line) <= room {
			return line
		}
	}
	if line := spaced(m.estimate(p, room-widthOf(gap+left)), left); widthOf(line) <= room {
		return line
	}
	return estimate
}

const gap = "  "

// spaced joins the parts that are not empty.
func spaced(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), gap)
}

// estimate words the leading figure, if there is one. It shortens the names, but never the numbers, to fit the room.
func (m *Meter) estimate(p report.Progress, room int) string {
	const shortestName = 6
	if len(p.Figures) == 0 {
		return ""
	}
	figure := p.Figures[p.Lead]
	value, within := figure.Texts()
	numbers := m.say(" %s (%s)", " %s（%s）", value, within)
	if figure.Kind == report.Difference {
		numbers = m.say(" %s points (%s)", " %s ポイント（%s）", value, within)
	}
	room -= widthOf(numbers)
	name := OneLine(figure.Name)
	if figure.Of == "" {
		return runewidth.Truncate(name, max(shortestName, room), "…") + numbers
	}
	colon := m.say(": ", "：")
	room -= widthOf(colon)
	name = runewidth.Truncate(name, max(shortestName, room/2, room-widthOf(OneLine(figure.Of))), "…")
	return endOf(OneLine(figure.Of), max(shortestName, room-widthOf(name))) + colon + name + numbers
}

// endOf shortens a text from its start, since the end of a setting is its value.
func endOf(text string, width int) string {
	if widthOf(text) <= width {
		return text
	}
	return runewidth.TruncateLeft(text, widthOf(text)-width+widthOf("…"), "…")
}

// bar goes by the trials if they are planned, and otherwise by the time. With neither there is none.
func (m *Meter) bar(p report.Progress) string {
	const columns = 10
	if p.Planned == 0 && p.Left == 0 {
		return ""
	}
	elapsed := m.now().Sub(m.began)
	done := elapsed.Seconds() / (elapsed + p.Left).Seconds()
	if p.Planned > 0 {
		done = float64(p.Played) / float64(p.Planned)
	}
	filled := int(columns * done)
	return "[" + strings.Repeat("#", filled) + strings.Repeat(".", columns-filled) + "]"
}

func (m *Meter) count(p report.Progress) string {
	if p.Searching {
		return m.say("searching: %d%%", "探索中 %d%%", 100*p.Played/p.Planned)
	}
	if p.Planned == 0 {
		return m.say("%s played", "%s回", report.Grouped(p.Played))
	}
	return m.say("%s of %s", "%s / %s", report.Grouped(p.Played), report.Grouped(p.Planned))
}

// timeLeft is coarser the longer the time, which is only a forecast.
func (m *Meter) timeLeft(left time.Duration) string {
	switch {
	case left == 0:
		return ""
	case left < 100*time.Second:
		return m.say("%.0fs left", "残り%.0f秒", max(1, left.Seconds()))
	case left < 100*time.Minute:
		return m.say("%.0f min left", "残り%.0f分", left.Minutes())
	}
	return m.say("%.0f h left", "残り%.0f時間", left.Hours())
}
