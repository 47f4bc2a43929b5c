package term

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
)

// Picture shows who stands where: along a line if the units have a facing, and otherwise in groups.
// It is empty if none has a place.
func (b *Board) Picture() string {
	spots := map[int][]string{}
	groups, places := map[fight.Value][]string{}, []fight.Value{}
	for _, unit := range b.inRosterOrder() {
		switch name := b.markedName(unit); {
		case unit.Facing == "left":
			spots[unit.Place.(int)] = append(spots[unit.Place.(int)], "<-"+name)
		case unit.Facing == "right":
			spots[unit.Place.(int)] = append(spots[unit.Place.(int)], name+"->")
		case unit.Place != nil:
			if groups[unit.Place] == nil {
				places = append(places, unit.Place)
			}
			groups[unit.Place] = append(groups[unit.Place], name)
		}
	}
	var shown []string
	for _, place := range places {
		shown = append(shown, "( "+strings.TrimSpace(Wrap(groups[place], ", ", "    "))+" )")
	}
	if shown == nil {
		return drawLine(spots)
	}
	return drawLine(spots) + "  " + Wrap(shown, "    ", "  ")
}

func (b *Board) markedName(unit play.Unit) string {
	if unit.Marks == nil {
		return b.name(unit)
	}
	return b.name(unit) + b.style.Paint(Dim, "["+b.word(unit.Marks)+"]")
}

// drawLine stacks the names at each position above a ruler, on which a longer gap is wider. It goes
// on below when it runs out of room.
func drawLine(spots map[int][]string) string {
	const widestGap = 12
	var picture string
	var strip []spot
	width, positions := 0, slices.Sorted(maps.Keys(spots))
	for i, position := range positions {
		s := spot{label: strconv.Itoa(position), names: spots[position], gap: 2}
		if i > 0 {
			s.gap = min(widestGap, 2*(position-positions[i-1]))
		}
		s.width = len(s.label)
		for _, name := range s.names {
			s.width = max(s.width, widthOf(name))
		}
		width += s.gap + s.width
		if width > screenWidth-4 && strip != nil {
			picture += drawStrip(strip)
			strip, width = nil, s.gap+s.width
		}
		strip = append(strip, s)
	}
	if strip == nil {
		return ""
	}
	return picture + drawStrip(strip)
}

type spot struct {
	label      string
	names      []string
	gap, width int
}

func drawStrip(strip []spot) string {
	height := 0
	for _, s := range strip {
		height = max(height, len(s.names))
	}
	rows := make([]string, height+2)
	for _, s := range strip {
		centered := func(text, fill string) string {
			left := (s.width - widthOf(text)) / 2
			return strings.Repeat(fill, s.gap+left) + text + strings.Repeat(fill, s.width-left-widthOf(text))
		}
		names := append(make([]string, height-len(s.names)), s.names...)
		for i, name := range names {
			rows[i] += centered(name, " ")
		}
		rows[height] += centered("+", "-")
		rows[height+1] += centered(s.label, " ")
	}
	rows[height] += "--"
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(strings.TrimRight("  "+row, " ") + "\n")
	}
	return text.String()
}
