package play

import (
	"maps"
	"slices"

	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// rollsKept is how far back a roll can be explained.
const rollsKept = 20

// Roll is a roll that can be explained: an event with dice or named modifiers, or else plain notation.
type Roll struct {
	Event    fight.Event
	Narrator narrate.Narrator
	// Plain is nil for an event.
	Plain problem.Wording
}

// Rolls lists the latest rolls, the last first.
func (t *Table) Rolls() []Roll { return t.rolls }

func (t *Table) keep(roll Roll) {
	t.rolls = append([]Roll{roll}, t.rolls[:min(len(t.rolls), rollsKept-1)]...)
}

func (t *Table) remember(narrator narrate.Narrator, events ...fight.Event) {
	for _, event := range events {
		hasSum := slices.ContainsFunc(event.Fields, func(field fight.Arg) bool { _, ok := field.Value.(fight.Sum); return ok })
		if hasSum || event.Rolls != nil {
			t.keep(Roll{Event: event, Narrator: narrator})
		}
	}
}

// Notation knows the ruleset's own rolls and tables, and the user's tables.
func (t *Table) Notation() (notation dice.Notation) {
	if t.rules != nil {
		notation = t.rules.Notation(func(roster *fight.Roster, events []fight.Event) {
			t.remember(narrate.Narrator{Catalog: t.rules.Catalog(), Roster: roster}, events...)
		})
	}
	notation.Tables = append(notation.Tables, t.ownTables()...)
	return notation
}

func (t *Table) ownTables() (tables []*dice.Table) {
	for _, file := range t.setup.tables {
		if table := t.userTables[file]; table != nil {
			tables = append(tables, table)
		}
	}
	return tables
}

// AddTable reads a file of table text, or reads it again.
func (t *Table) AddTable(path string) (*dice.Table, error) {
	file := ruleset.OnDisk(path)
	table, err := ruleset.ReadDiceTable(file)
	if err != nil {
		return nil, err
	}
	t.setup.tables, t.changed = append(slices.DeleteFunc(slices.Clone(t.setup.tables), file.Same), file), true
	tables := map[ruleset.File]*dice.Table{}
	maps.Copy(tables, t.userTables)
	tables[file], t.userTables = table, tables
	return table, nil
}

// RealDice reports whether the table rolls its own dice, and types the faces.
func (t *Table) RealDice() bool { return t.realDice }

// SetRealDice changes RealDice.
func (t *Table) SetRealDice(on bool) { t.realDice, t.changed = on, true }

// looseRoller rolls what was typed as notation.
type looseRoller struct {
	*Table
	ask func(dice.Request) ([]int, error)
}

func (l looseRoller) Roll(request dice.Request) (dice.Result, error) {
	if l.realDice {
		if faces, err := l.ask(request); err != nil {
			return dice.Result{}, err
		} else if faces != nil {
			return request.Resolve(faces)
		}
	}
	if l.begun {
		l.dice.Rest, l.loose = l.loose, l.dice.Rest
		defer func() { l.dice.Rest, l.loose = l.loose, l.dice.Rest }()
	}
	return l.dice.Roll(request)
}

// Roll rolls a command of this table's Notation, and logs it. With real dice, ask supplies the
// faces, or nil to have them rolled.
func (t *Table) Roll(command *dice.Command, ask func(dice.Request) ([]int, error)) (dice.Report, error) {
	earlier := t.rolls
	t.rolls = nil
	report, err := command.Roll(looseRoller{t, ask})
	if err != nil {
		return report, err
	}
	text := bilingual(report.Text)
	if t.rolls == nil {
		t.keep(Roll{Plain: text})
	}
	t.rolls = append(t.rolls, earlier[:min(len(earlier), rollsKept-len(t.rolls))]...)
	t.write(savefile.Line{Level: 1, Text: text, Secret: report.Secret})
	return report, nil
}
