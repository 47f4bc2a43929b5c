package web

import (
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/report"
	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
)

// linesShown is how much of the log a page is sent. The command log shows the rest.
const linesShown = 300

// scene is what both the GM and the players are shown, in one language. It is all that the players are sent.
type scene struct {
	Lang, Title, Game string
	// Round is "" before the first, and Outcome until the fight is decided.
	Round, Outcome string
	// Units are in turn order, and Sides in that of their first units.
	Units []unitView
	Sides []sideView
	// PlaceWord is what the game calls a place.
	PlaceWord string
	Log       []line
}

// tableView is what the GM is shown.
type tableView struct {
	scene
	Revision int
	// FirstLine is the place of the first line of Log in the whole log.
	FirstLine int
	// HasRules says that a ruleset is chosen, and HasBegun that the units are no longer being gathered.
	HasRules, HasBegun, IsOver        bool
	CanUndo, CanRedo, RealDice, InLua bool
	Question                          *questionView
	// Roll asks for the faces of real dice, or is "".
	Roll string
	// Houses names the house rules that are on.
	Houses         []string
	Notices        []block
	PlayersAddress string
}

type sideView struct{ Name, Label, Color string }

type unitView struct {
	Name, Color               string
	Side                      string
	Acting, Auto, Hidden, Out bool
	Bars                      []barView
	// Marks holds the few conditions that the board shows.
	Conditions, FreeConditions, Marks []string
	// Place is "" for a unit that stands nowhere. With a Facing, it is a whole number along a line.
	Place, Facing string
}

type barView struct {
	fight.Bar
	Label string
}

type line struct {
	Level int
	Text  string
	// HasWhy says that a click can explain the line.
	Secret, HasWhy bool
}

func linesOf(lines []play.Line, lang string) []line {
	shown := make([]line, len(lines))
	for i, l := range lines {
		shown[i] = line{l.Level, l.Text.In(lang), l.Secret, l.Rolls() != nil}
	}
	return shown
}

// views needs the table's mutex.
func (t *table) views() (gm tableView, players scene) {
	state, lang := t.session.State(), t.session.Lang
	gm = tableView{
		Revision: t.revision, HasRules: state.Rules() != nil, HasBegun: state.Fight() != nil, RealDice: state.RealDice(), InLua: t.session.InLua,
		Notices: t.notices(), PlayersAddress: t.server.guard.address(t.server.guard.playersToken),
	}
	gm.CanUndo, gm.CanRedo = t.session.Undoable()
	for _, file := range state.HouseFiles() {
		gm.Houses = append(gm.Houses, houseLabel(state.Ruleset(), file, lang))
	}
	view, err := state.ViewOrGathering()
	if err != nil {
		gm.Notices = append(gm.Notices, block{Kind: "fault", Text: problem.Message(err, lang)})
	}
	gm.IsOver = view.Over
	if view.Question != nil {
		gm.Question = questionOf(view.Question, state, lang)
	} else if view.Roll != nil {
		gm.Roll = view.Roll.In(lang)
	}
	lines := play.Lines(state.Log(), true)
	gm.FirstLine = max(0, len(lines)-linesShown)
	gm.scene = t.sceneOf(view, lines[gm.FirstLine:])
	return gm, t.sceneOf(state.ForPlayers(view), state.LinesForPlayers(linesShown))
}

func (t *table) notices() []block {
	notices := slices.Clip(t.opening)
	tell := func(en, ja string, args ...any) {
		notices = append(notices, block{Kind: "fault", Text: problem.Say(en, ja, args...).In(t.session.Lang)})
	}
	if t.session.IsUnsaved() {
		tell("The autosave is failing, so the latest play is in no file. Use Save.", "自動保存に失敗しているため、最新の進行は未保存です。「保存」を使ってください。")
	}
	if t.reloadFault != nil {
		tell("An edit to the rules could not be loaded: %s", "編集されたルールを読み込めませんでした：%s", t.reloadFault)
	}
	return notices
}

func (t *table) sceneOf(view play.View, lines []play.Line) scene {
	state, lang := t.session.State(), t.session.Lang
	narrator := state.Narrator(lang)
	s := scene{Lang: lang, PlaceWord: narrator.Value("place"), Log: linesOf(lines, lang)}
	s.Title = t.titleOf(state.Title())
	if set := state.Ruleset(); set != nil {
		s.Game = set.NameIn(lang)
	}
	for i, told := range lines {
		// Only the title of a fight is in no language.
		if told.Level == 0 && len(told.Text) == 1 {
			s.Log[i].Text = t.titleOf(s.Log[i].Text)
		}
	}
	if view.Round > 0 {
		s.Round = strings.Trim(narrator.Sentence(fight.Event{ID: fight.RoundEvent, Fields: fight.Args{{Name: "number", Value: view.Round}}}), "─ ")
	}
	s.Outcome = outcomeOf(view, narrator)
	sides := state.Sides()
	for i, side := range sides {
		s.Sides = append(s.Sides, sideView{side, narrator.Value(side), report.ColorOf(side, i)})
	}
	for _, unit := range view.Units {
		shown := unitViewOf(unit, narrator)
		shown.Color = report.ColorOf(unit.Side, max(0, slices.Index(sides, unit.Side)))
		s.Units = append(s.Units, shown)
	}
	return s
}

// titleOf words the name of a fight. One that was made on the spot is named after its game.
func (t *table) titleOf(name string) string {
	if set := t.session.State().Ruleset(); set != nil && name == set.Name {
		return set.NameIn(t.session.Lang)
	}
	label, _ := nameAndAbout(t.library, name, t.session.Lang)
	return strings.TrimSuffix(label, ".toml")
}

func outcomeOf(view play.View, narrator narrate.Narrator) string {
	event := fight.Event{ID: fight.WonEvent, Fields: fight.Args{{Name: "side", Value: view.Outcome}, {Name: "rounds", Value: view.Round}}}
	switch view.Outcome {
	case "":
		return ""
	case fight.Draw:
		event.ID = fight.DrawEvent
	case fight.Unfinished:
		event.ID = fight.UnfinishedEvent
	}
	return narrator.Sentence(event)
}

func unitViewOf(unit play.Unit, narrator narrate.Narrator) unitView {
	shown := unitView{
		Name: unit.Name, Side: unit.Side, Acting: unit.Acting, Auto: unit.Auto, Hidden: unit.Hidden, Out: unit.Out,
		FreeConditions: unit.FreeConditions, Facing: unit.Facing,
	}
	for _, bar := range unit.Bars {
		shown.Bars = append(shown.Bars, barView{bar, narrator.Value(bar.Name)})
	}
	for _, condition := range unit.Conditions {
		shown.Conditions = append(shown.Conditions, narrator.Value(condition))
	}
	if unit.Modifier != 0 {
		shown.Conditions = append(shown.Conditions, unit.NextRoll().In(narrator.Lang))
	}
	for _, mark := range unit.Marks {
		shown.Marks = append(shown.Marks, narrator.Value(mark))
	}
	if unit.Place != nil {
		shown.Place = narrator.Value(unit.Place)
	}
	return shown
}
