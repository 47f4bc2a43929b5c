package play

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"sunaba/core/fight"
)

// This file keeps from the players what the GM hides.

// Hide keeps the numbers of a unit, a group, a side or everyone from the players, or shows them again. A side's newcomers follow it.
type Hide struct {
	Name   string
	Hidden bool
}

// OnBehalfOf says whose palette the change that is under way comes from.
type OnBehalfOf struct{ Unit fight.UnitID }

var _ Command = OnBehalfOf{}

func (Hide) leavesTheFightAlone()       {}
func (OnBehalfOf) leavesTheFightAlone() {}

func (c Hide) apply(e *Evening) (err error) {
	if e.jottings.Hidden, err = e.reselect(e.jottings.Hidden, c.Name, c.Hidden); err != nil {
		return err
	}
	e.changed = true
	if c.Hidden {
		// Going back a move must never show the players anything.
		e.done, e.undone, e.isForGood = hiddenIn(e.done, c.Name), hiddenIn(e.undone, c.Name), true
	}
	return nil
}

func hiddenIn(changes []change, name string) []change {
	changes = slices.Clone(changes)
	for i := range changes {
		state := &changes[i].state
		// A state that has no such unit stays as it is.
		state.jottings.Hidden, _ = state.reselect(state.jottings.Hidden, name, true)
	}
	return changes
}

func (c OnBehalfOf) apply(e *Evening) error {
	if c.Unit != 0 {
		e.owner = e.Roster().Unit(c.Unit).Name
	}
	return nil
}

// HiddenNames lists the units whose numbers the players are not shown, also those that have left.
func (s *State) HiddenNames() (names []string) {
	for _, sheet := range s.setup.Sheets {
		if s.jottings.Hidden.has(&fight.Unit{Name: sheet.Name, Side: sheet.Side}) {
			names = append(names, sheet.Name)
		}
	}
	return names
}

// ForPlayers returns a view with no question, and with none of the numbers of a hidden unit. Its place stays.
func (s *State) ForPlayers(view View) View {
	c := s.newCensor()
	masked := func(values []fight.Value) (texts []fight.Value) {
		for _, value := range values {
			texts = append(texts, bilingual(func(lang string) string { return c.mask(s.Narrator(lang).Value(value), anyNumber) }))
		}
		return texts
	}
	view.Wait = Wait{Narrator: view.Narrator}
	view.Units = slices.Clone(view.Units)
	for i, unit := range view.Units {
		if !unit.Hidden {
			continue
		}
		shown := &view.Units[i]
		shown.Bars, shown.Modifier, shown.FreeConditions = nil, 0, nil
		shown.Conditions, shown.Marks = masked(unit.Conditions), masked(unit.Marks)
		for _, free := range unit.FreeConditions {
			shown.FreeConditions = append(shown.FreeConditions, c.mask(free, anyNumber))
		}
	}
	return view
}

// LinesForPlayers gives about the last most lines of the current fight, without secret rolls or the numbers of hidden units.
// Earlier fights are left out, since nothing says any longer which of their units were hidden.
func (s *State) LinesForPlayers(most int) (lines []Line) {
	c := s.newCensor()
	first := s.firstRecordForPlayers(most)
	// Before any fight, there are only loose rolls and notes to show.
	isShown := first == 0 && s.setup.Sheets == nil && !slices.ContainsFunc(s.log, (*Record).hasHeading)
	for _, record := range s.log[first:] {
		drawsOnHidden := c.names != nil && (HasReferences(record.Command) || c.namesHidden(record.Command) || c.isHidden(record.Owner))
		for _, line := range record.Lines {
			isShown = isShown || s.begun && line.Level <= 0
			if s.isTitle(line) {
				lines = nil
			} else if isShown && !line.Secret {
				lines = append(lines, Line{Level: line.Level, Text: c.censor(line, drawsOnHidden)})
			}
		}
	}
	return lines
}

func (r *Record) hasHeading() bool {
	return slices.ContainsFunc(r.Lines, func(line Line) bool { return line.Level <= 0 })
}

// isTitle reports whether a line is the one with which Start began the current fight.
func (s *State) isTitle(line Line) bool {
	return line.Level == 0 && len(line.Text) == 1 && line.Text["en"] == s.setup.title
}

// firstRecordForPlayers goes back to the start of the fight, or else to a record with a heading, after which no earlier line matters.
func (s *State) firstRecordForPlayers(most int) int {
	for at, record := range slices.Backward(s.log) {
		most -= len(record.Lines)
		if slices.ContainsFunc(record.Lines, s.isTitle) || most <= 0 && record.hasHeading() {
			return at
		}
	}
	return 0
}

var (
	anyNumber = regexp.MustCompile(`[-+]?\p{Nd}[\p{Nd}.,dD+-]*\p{Nd}|[-+]?\p{Nd}[dD]?`)
	anyDice   = regexp.MustCompile(`\p{Nd}+[dD]\p{Nd}*(?:[-+]\p{Nd}+)?`)
	// sums and faces stand in brackets. Even their length would tell something.
	sums  = regexp.MustCompile(` ?(?:\([^()]*\p{Nd}[^()]*\)|（[^（）]*\p{Nd}[^（）]*）)`)
	faces = regexp.MustCompile(` ?\[[^\[\]]*\p{Nd}[^\[\]]*\]`)
)

// censor takes the numbers of hidden units out of the lines of a log, in order. A line does not say whose its numbers
// are, so it goes by the names in the line and in those before it, and errs toward hiding.
type censor struct {
	// names holds those of all units, the longest first. It is nil if none is hidden.
	names, hidden []string
	// isInvolved says that the turn so far has named a hidden unit, and hasActed that a line of it began with one.
	isInvolved, hasActed bool
}

func (s *State) newCensor() *censor {
	c := &censor{hidden: s.HiddenNames()}
	if c.hidden == nil {
		return c
	}
	for _, sheet := range s.setup.Sheets {
		c.names = append(c.names, sheet.Name)
	}
	for _, name := range slices.Clone(c.hidden) {
		if group := fight.GroupOf(name); group != "" {
			c.names, c.hidden = with(c.names, group), with(c.hidden, group)
		}
	}
	slices.SortStableFunc(c.names, func(a, b string) int { return len(b) - len(a) })
	return c
}

// split cuts a text at the names in it, which are the pieces at odd places.
func (c *censor) split(text string) (pieces []string) {
	start := 0
	for at := 0; at < len(text); at++ {
		if i := slices.IndexFunc(c.names, func(name string) bool { return strings.HasPrefix(text[at:], name) }); i >= 0 {
			pieces = append(pieces, text[start:at], c.names[i])
			start = at + len(c.names[i])
			at = start - 1
		}
	}
	return append(pieces, text[start:])
}

func (c *censor) namesIn(text string) (names []string) {
	for i, piece := range c.split(text) {
		if i%2 == 1 {
			names = append(names, piece)
		}
	}
	return names
}

func (c *censor) isHidden(name string) bool { return slices.Contains(c.hidden, name) }

func (c *censor) namesHidden(text string) bool {
	return slices.ContainsFunc(c.namesIn(text), c.isHidden)
}

// mask drops the faces and the sums of a text, and puts a question mark for whatever numbers match, except within a name.
func (c *censor) mask(text string, numbers *regexp.Regexp) string {
	text = faces.ReplaceAllString(text, "")
	for sums.MatchString(text) {
		text = sums.ReplaceAllString(text, "")
	}
	pieces := c.split(text)
	for i := 0; i < len(pieces); i += 2 {
		pieces[i] = numbers.ReplaceAllString(pieces[i], "?")
	}
	return strings.Join(pieces, "")
}

// censor words the next line. drawsOnHidden says that the command which wrote it may have read a hidden unit's values.
func (c *censor) censor(line Line, drawsOnHidden bool) fight.Text {
	if c.names == nil {
		return line.Text
	}
	names := c.namesIn(line.Text["en"] + "\n" + line.Text["ja"])
	namesHidden, hiddenLeads := slices.ContainsFunc(names, c.isHidden), len(names) > 0 && c.isHidden(names[0])
	if line.Level <= 0 || c.beginsTurn(line) {
		c.isInvolved, c.hasActed = false, false
	}
	c.isInvolved, c.hasActed = c.isInvolved || namesHidden, c.hasActed || hiddenLeads
	isOfAction := line.Level > 1
	switch {
	case namesHidden, line.Level == 1 && drawsOnHidden, isOfAction && names == nil && c.isInvolved:
		return bilingual(func(lang string) string { return c.mask(line.Text.In(lang), anyNumber) })
	case isOfAction && c.hasActed:
		// The faces may be the hidden unit's. A mark in their place keeps their total from being read as a target.
		return bilingual(func(lang string) string { return c.mask(faces.ReplaceAllString(line.Text.In(lang), " [?]"), anyDice) })
	}
	return line.Text
}

// beginsTurn reports whether a line is nothing but a name with signs around it. Any other line at that level may
// be a note or a roll that has cut into an action.
func (c *censor) beginsTurn(line Line) bool {
	pieces := c.split(line.Text["en"])
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return line.Level == 1 && len(pieces) == 3 && !strings.ContainsFunc(pieces[0]+pieces[2], isWord)
}
