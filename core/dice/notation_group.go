package dice

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// d66 is the number of sides that means two six-sided dice, read as tens and units.
const d66 = 66

// die is one kind of die.
type die struct {
	sides int
	// fudge reads the faces 1, 2 and 3 as -1, 0 and 1.
	fudge bool
	// order is the letter after D66: A and S put the lower die first, and D the higher.
	order string
	// single makes 66 sides mean one die with that many.
	single bool
}

// diceGroup is like dice with their modifiers, such as "4d6ro1kh3".
type diceGroup struct {
	count int
	die
	// uncounted marks a D66 that was written with no count, which is echoed so.
	uncounted bool
	modifiers []modifier
}

// modifier changes the dice that a group has rolled so far.
type modifier struct {
	// name is one of the constants below, or KH, KL, DH or DL with a count.
	name  string
	count int
	when  conditions
}

const (
	explode    = "!"
	compound   = "!!"
	rerollOnce = "RO"
	reroll     = "RR"
	countHits  = "CS"
	// cancelHits follows countHits, and takes one from the count for each die that meets it.
	cancelHits = "F"
)

// filters reports that m keeps or drops dice by their rank.
func (m modifier) filters() bool { return m.when == nil }

// drops reports that a filter names the dice to drop, and not the dice to keep.
func (m modifier) drops() bool { return m.name[0] == 'D' }

// namesHighest reports that a filter counts from the highest die.
func (m modifier) namesHighest() bool { return m.name[1] == 'H' }

func (m modifier) explodes() bool { return m.name == explode || m.name == compound }

// plain reports that the group is a bare sum of numbered dice.
func (g *diceGroup) plain() bool { return g.modifiers == nil && g.numbered() }

func (d die) numbered() bool { return !d.fudge && !d.paired() }

// paired reports that the die is two six-sided dice, read as tens and units.
func (d die) paired() bool { return d.sides == d66 && !d.single }

// String always spells out an explosion's condition. A bare "3D6!" would be misread if ">=10" or "!" followed it.
func (g *diceGroup) String() string {
	text := fmt.Sprintf("%dD%d%s", g.count, g.sides, g.order)
	if g.fudge {
		text = fmt.Sprintf("%dDF", g.count)
	} else if g.uncounted {
		text = text[1:]
	}
	for _, m := range g.modifiers {
		text += m.String()
	}
	return text
}

func (m modifier) String() string {
	if m.filters() {
		return m.name + strconv.Itoa(m.count)
	}
	var text strings.Builder
	for _, c := range m.when {
		face := strconv.Itoa(c.target)
		if c.target < 0 {
			face = "(" + face + ")"
		}
		text.WriteString(m.name + strings.TrimPrefix(c.op, "=") + face)
	}
	return text.String()
}

// when returns the conditions of the group's last modifier of this name, or nil.
func (g *diceGroup) when(name string) conditions {
	for _, m := range slices.Backward(g.modifiers) {
		if m.name == name {
			return m.when
		}
	}
	return nil
}

// span returns the least and the greatest value of one die.
func (d die) span() (low, high int) {
	switch {
	case d.fudge:
		return -1, 1
	case d.paired():
		return 11, 66
	}
	return 1, d.sides
}

// shows reports whether the die can have this value.
func (d die) shows(value int) bool {
	if d.paired() {
		return slices.Contains(d.pairs(), value)
	}
	low, high := d.span()
	return low <= value && value <= high
}

// pair reads two dice as a D66.
func (d die) pair(first, second int) int {
	lowerFirst, higherFirst := d.order == "A" || d.order == "S", d.order == "D"
	if (lowerFirst && first > second) || (higherFirst && first < second) {
		first, second = second, first
	}
	return 10*first + second
}

// meetsBoth reports whether some value of the die meets a and b at once.
func (d die) meetsBoth(a, b conditions) bool {
	both := func(value int) bool { return a.holds(value) && b.holds(value) }
	if d.paired() {
		return slices.ContainsFunc(d.pairs(), both)
	}
	return slices.ContainsFunc(a.with(b).runs(d.span()), func(run Range) bool { return both(run.Low) })
}
