package play

import (
	"maps"
	"slices"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/study"
)

type (
	// Roll rolls what the Notation reads, and logs it. With real dice, Faces holds those of each of its rolls so
	// far, or nil for one that the generator is to roll. The error is NeedsFaces until there are enough.
	Roll struct {
		Text  string
		Faces [][]int
	}
	// AddTable reads a file of table text, or reads it again.
	AddTable struct{ Path string }
	// UseRealDice says whether the players roll their own dice, and give the faces.
	UseRealDice struct{ On bool }
)

// NeedsFaces is the error of a Roll that lacks the faces of some real dice.
type NeedsFaces struct{ AwaitedRoll }

func (n NeedsFaces) Error() string { return n.In("en") }

func (Roll) leavesTheFightAlone()     {}
func (AddTable) leavesTheFightAlone() {}

// rollsKept is how far back a roll can be explained.
const rollsKept = 20

// Explainable is a roll that can be explained: an event with dice or named modifiers, or else plain notation.
type Explainable struct {
	Narrated
	// Plain is nil for an event.
	Plain problem.Wording
}

// Rolls lists the latest rolls, the last first.
func (s *State) Rolls() []Explainable { return s.rolls }

func (s *State) keep(roll Explainable) {
	s.rolls = append([]Explainable{roll}, s.rolls[:min(len(s.rolls), rollsKept-1)]...)
}

// remember keeps an event if there is a roll in it to explain.
func (s *State) remember(event Narrated) {
	if event.hasRoll() {
		s.keep(Explainable{Narrated: event})
	}
}

func (n Narrated) hasRoll() bool {
	hasSum := slices.ContainsFunc(n.Fields, func(field fight.Arg) bool {
		_, isSum := field.Value.(fight.Sum)
		return isSum
	})
	return hasSum || n.Rolls != nil
}

// Notation knows the ruleset's own rolls and tables, and the user's tables.
func (s *State) Notation() dice.Notation { return study.Notation(s.rules, nil, s.ownTables()) }

// SeparateNotation is Notation on rules of its own, so another goroutine may use it while play goes on.
func (s *State) SeparateNotation() (dice.Notation, error) {
	scene, err := s.Scene()
	return study.Notation(scene.Rules, nil, s.ownTables()), err
}

func (s *State) ownTables() (tables []*dice.Table) {
	for _, file := range s.setup.tables {
		if table := s.userTables[file]; table != nil {
			tables = append(tables, table)
		}
	}
	return tables
}

func (c AddTable) apply(e *Evening) error {
	file := ruleset.OnDisk(c.Path)
	table, err := ruleset.ReadDiceTable(file)
	if err != nil {
		return err
	}
	e.setup.tables = append(slices.DeleteFunc(slices.Clone(e.setup.tables), file.Same), file)
	tables := map[ruleset.File]*dice.Table{}
	maps.Copy(tables, e.userTables)
	tables[file] = table
	e.userTables = tables
	e.changed = true
	return nil
}

// RealDice reports whether the players roll their own dice.
func (s *State) RealDice() bool { return s.realDice }

var _ Command = UseRealDice{}

func (c UseRealDice) apply(e *Evening) error {
	e.realDice = c.On
	e.changed = true
	return nil
}

// looseRoller rolls the dice of a Roll.
type looseRoller struct {
	*State
	faces [][]int
	// wanted is set once the faces have run out. A ruleset's own roll would pass the error on as text.
	wanted *NeedsFaces
}

func (l *looseRoller) Roll(request dice.Request) (dice.Result, error) {
	if l.realDice {
		if len(l.faces) == 0 {
			l.wanted = &NeedsFaces{AwaitedRoll{Request: request, narrator: l.Narrator("")}}
			return dice.Result{}, l.wanted
		}
		faces := l.faces[0]
		l.faces = l.faces[1:]
		if faces != nil {
			return request.Resolve(faces)
		}
	}
	if l.begun {
		swap := func() { l.dice.Rest, l.loose = l.loose, l.dice.Rest }
		swap()
		defer swap()
	}
	return l.dice.Roll(request)
}

func (c Roll) apply(e *Evening) error {
	told := func(roster *fight.Roster, events []fight.Event) {
		for _, event := range events {
			e.remember(Narrated{event, narrate.Narrator{Catalog: e.rules.Catalog(), Roster: roster}})
		}
	}
	command, err := study.Notation(e.rules, told, e.ownTables()).Parse(c.Text)
	if err != nil {
		return err
	}
	earlier, roller := e.rolls, &looseRoller{State: &e.State, faces: c.Faces}
	e.rolls = nil
	report, err := command.Roll(roller)
	if roller.wanted != nil {
		return *roller.wanted
	} else if err != nil {
		return err
	}
	rolled := Rolled{Report: report}
	for _, roll := range slices.Backward(e.rolls) {
		rolled.rolls = append(rolled.rolls, roll.Narrated)
	}
	if e.rolls == nil {
		e.keep(Explainable{Plain: bilingual(report.Text)})
	}
	e.rolls = append(e.rolls, earlier[:min(len(earlier), rollsKept-len(e.rolls))]...)
	e.emit(rolled)
	return nil
}
