package table

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/save"
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

func (m moment) saved() save.Moment {
	saved := save.Moment{}
	if m.fight.Roster() != nil {
		saved.Fight = new(m.fight.Snapshot())
	}
	if m.dice.Seeded {
		saved.Dice = &m.dice.Rest
	}
	return saved
}

// withGenerator gives forced a saved generator, if there is one. Forced faces belong to the run.
func withGenerator(forced dice.Forced, generator *dice.Generator) dice.Forced {
	if generator != nil {
		forced.Rest, forced.Seeded = *generator, true
	}
	return forced
}

func (t *Table) state() *save.State {
	now := moment{dice: t.dice}
	if t.begun {
		now.fight = t.fight
	}
	state := &save.State{Moment: now.saved(), LooseDice: t.loose, RealDice: t.realDice, Auto: t.auto, Told: t.previewed}
	if t.turnStart != nil && !t.fight.Done() {
		state.TurnStart = new(t.turnStart.saved())
	}
	return state
}

// Save describes the evening, for a file in folder.
func (t *Table) Save(folder string) save.Save {
	s, base := t.setup, absolute(folder)
	relative := func(file ruleset.File) string {
		path, err := filepath.Rel(base, absolute(file.String()))
		if err != nil {
			return absolute(file.String())
		}
		if path = filepath.ToSlash(path); strings.HasPrefix(path, "../") {
			return path
		}
		return "./" + path
	}
	saved := &save.Setup{
		Folder: base, Title: s.title, Options: s.options, MaxRounds: s.maxRounds,
		StandingOptions: s.standingOptions, Carried: s.carried, Sources: t.sources,
		Units: withTactics(s.units, func(path string) string { return relative(ruleset.OnDisk(path)) }),
	}
	if s.ruleset != nil {
		if saved.Ruleset = s.ruleset.Dir.Name(); !s.ruleset.Dir.BuiltIn() {
			saved.Ruleset = relative(s.ruleset.Dir)
		}
	}
	for _, file := range s.houses {
		if saved.House = append(saved.House, s.houseName(file, relative)); slices.Contains(s.standingHouses, file) {
			saved.StandingHouse = append(saved.StandingHouse, s.houseName(file, relative))
		}
	}
	for _, file := range s.tables {
		saved.Tables = append(saved.Tables, relative(file))
	}
	return save.Save{Setup: saved, State: t.state(), Log: t.log}
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// withTactics returns units with the path of each file of tactics converted.
func withTactics(units []map[string]any, convert func(path string) string) []map[string]any {
	units = slices.Clone(units)
	for i, unit := range units {
		if path, ok := tacticsFile(unit); ok {
			units[i] = maps.Clone(unit)
			units[i]["tactics"] = convert(path)
		}
	}
	return units
}

// Open takes up the evening of a save that was read from path, and tells what has changed since.
// Flags that are still waiting apply to it. Go on with Proceed.
func (t *Table) Open(path string, s save.Save) error {
	next, err := t.setupFrom(path, s.Setup)
	if err != nil {
		return err
	}
	flags, state := t.flags, s.State
	*t = Table{
		config: t.config, dice: withGenerator(t.dice, state.Dice), loose: state.LooseDice, realDice: state.RealDice,
		auto: state.Auto, previewed: state.Told, log: slices.Clip(s.Log),
	}
	b, err := next.build(anything)
	if err != nil {
		return err
	}
	if names := edited(s.Setup.Sources, b.sources); names != nil {
		t.tell(1, problem.Say("The rules have changed since the save: %s", "セーブの後でルールが変わっています：%s", strings.Join(names, ", ")))
	}
	if err = t.adopt(next, b, state); errors.As(err, new(impossible)) {
		return save.Damaged(path, 1, err)
	} else if err != nil {
		return err
	}
	for _, house := range flags.Houses {
		if name := house.Value.(string); !slices.Contains(t.Houses(), name) {
			if err := t.AddHouse(name); err != nil {
				return err
			}
		}
	}
	for _, setting := range flags.Settings {
		if err := t.Set(setting.Key, setting.Written); err != nil {
			return setting.Value.Wrap(err)
		}
	}
	if !t.begun {
		return nil
	}
	return t.checkPausedStep(state.Fight.Waiting)
}

// waiter is the fight.Source that supplies nothing.
type waiter struct{}

func (waiter) Roll(dice.Request) (dice.Result, error)      { return dice.Result{}, fight.ErrPending }
func (waiter) Decide(*fight.Question) (fight.Value, error) { return nil, fight.ErrPending }

// checkPausedStep tries the paused step under today's rules, and falls back to the start of the turn
// if it fails.
func (t *Table) checkPausedStep(waiting *fight.NamedEntry) error {
	if waiting == nil || t.fight.Done() {
		return nil
	}
	trial := t.fight
	if err := trial.Step(waiter{}); !errors.Is(err, fight.ErrPending) && err != nil {
		if t.turnStart == nil {
			return err
		}
		t.tell(2, problem.Say("the paused step fails under these rules, so play resumes at the start of the turn: %s",
			"中断していたステップが今のルールでは失敗するため、この手番の最初から再開します：%s", err))
		t.fight, t.dice, t.previewed, t.told, t.journalled = t.turnStart.fight, t.turnStart.dice, nil, 0, 0
	}
	return nil
}

func (t *Table) setupFrom(path string, saved *save.Setup) (setup, error) {
	locate := func(name string) ruleset.File {
		file := ruleset.OnDisk(filepath.Dir(path)).Join(name)
		if former := ruleset.OnDisk(saved.Folder).Join(name); !file.IsFile() && !file.IsDir() && (former.IsFile() || former.IsDir()) {
			file = former
		}
		if near, err := filepath.Rel(absolute("."), absolute(file.String())); err == nil && filepath.IsLocal(near) {
			return ruleset.OnDisk(near)
		}
		return ruleset.OnDisk(absolute(file.String()))
	}
	s := setup{
		title: saved.Title, options: map[string]any{}, maxRounds: saved.MaxRounds, carried: saved.Carried, standingOptions: saved.StandingOptions,
		units: withTactics(saved.Units, func(name string) string { return locate(name).String() }),
	}
	maps.Copy(s.options, saved.Options)
	for _, name := range saved.Tables {
		s.tables = append(s.tables, locate(name))
	}
	if _, err := s.encounter(skipNothing); err != nil {
		return s, save.Damaged(path, 1, err)
	}
	var err error
	switch {
	case t.flags.Ruleset != nil:
		s.ruleset, err = t.config.Library.Ruleset(t.flags.Ruleset.Value.(string), here)
	case saved.Ruleset == "":
		return s, nil
	case strings.ContainsAny(saved.Ruleset, `/\`):
		s.ruleset, err = ruleset.Open(locate(saved.Ruleset))
	default:
		s.ruleset, err = t.config.Library.Ruleset(saved.Ruleset, here)
	}
	if err != nil {
		return s, problem.Place{File: path, Line: 1}.Wrap(problem.Say("its ruleset cannot be opened: %w (-r opens a save under another folder)",
			"ルールセットを開けません：%w（-r で別のフォルダを指定できます）", err))
	}
	for _, name := range saved.House {
		file := s.ruleset.Dir.Join("house/" + name + ".lua")
		if ruleset.HasSuffix(name, ".lua") {
			file = locate(name)
		}
		if s.houses = append(s.houses, file); slices.Contains(saved.StandingHouse, name) {
			s.standingHouses = append(s.standingHouses, file)
		}
	}
	return s, nil
}
