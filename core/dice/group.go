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
	when  condition
}

const (
	explode    = "!"
	compound   = "!!"
	rerollOnce = "RO"
	reroll     = "RR"
	countHits  = "CS"
)

func (m modifier) filters() bool { return m.when.op == "" }

func (m modifier) explodes() bool { return m.name == explode || m.name == compound }

func (g *diceGroup) has(name string) bool {
	return slices.ContainsFunc(g.modifiers, func(m modifier) bool { return m.name == name })
}

// plain reports that the group is a bare sum of numbered dice.
func (g *diceGroup) plain() bool { return g.modifiers == nil && g.numbered() }

func (d die) numbered() bool { return !d.fudge && d.sides != d66 }

// String always gives an explosion's condition: "3D6!" before ">=10" or "!" would read differently.
func (g *diceGroup) String() string {
	text := fmt.Sprintf("%dD%d%s", g.count, g.sides, g.order)
	if g.fudge {
		text = fmt.Sprintf("%dDF", g.count)
	} else if g.uncounted {
		text = text[1:]
	}
	for _, m := range g.modifiers {
		switch text += m.name; {
		case m.filters():
			text += strconv.Itoa(m.count)
		case m.when.target < 0:
			text += fmt.Sprintf("%s(%d)", strings.TrimPrefix(m.when.op, "="), m.when.target)
		default:
			text += strings.TrimPrefix(m.when.String(), "=")
		}
	}
	return text
}

// span returns the least and the greatest value of one die.
func (d die) span() (low, high int) {
	switch {
	case d.fudge:
		return -1, 1
	case d.sides == d66:
		return 11, 66
	}
	return 1, d.sides
}

// shows reports whether the die can have this value.
func (d die) shows(value int) bool {
	if low, high := d.span(); value < low || value > high {
		return false
	}
	tens, units := value/10, value%10
	return d.sides != d66 || units >= 1 && units <= 6 && d.pair(tens, units) == value
}

// pair reads two dice as a D66.
func (d die) pair(first, second int) int {
	if (d.order == "A" || d.order == "S") && first > second || d.order == "D" && first < second {
		first, second = second, first
	}
	return 10*first + second
}

// meets reports whether some values of the die meet c, and whether all do.
func (d die) meets(c condition) (some, all bool) {
	low, high := d.span()
	all = true
	// A condition can change only at the ends and at its target.
	for _, value := range []int{low, high, c.target} {
		if d.shows(value) {
			some, all = some || c.holds(value), all && c.holds(value)
		}
	}
	return some, all
}
