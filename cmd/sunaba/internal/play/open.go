package play

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// Open takes up the evening of a save that was read from path, and tells what has changed since.
// Flags that are still waiting apply to it. Go on with Proceed.
func (t *Table) Open(path string, s savefile.Save) error {
	next, err := t.setupFrom(path, s.Setup)
	if err != nil {
		return err
	}
	for _, file := range t.setup.tables {
		if !slices.ContainsFunc(next.tables, file.Same) {
			next.tables = append(next.tables, file)
		}
	}
	flags, state, id := t.flags, s.State, t.config.newID()
	*t = Table{
		config: t.config, evening: id, sitting: id, dice: withGenerator(t.dice, state.Dice), loose: state.LooseDice,
		realDice: state.RealDice, auto: state.Auto, previewed: state.Told, log: slices.Clip(s.Log),
	}
	b, err := next.build(nil, anything)
	if err != nil && next.apply(b.rules, flags.Settings...) == nil {
		b, err = next.build(nil, anything)
	}
	if fault := (*problem.Error)(nil); errors.As(err, &fault) && fault.Line == 0 {
		return problem.Place{File: path, Line: 1}.Say("a sheet no longer fits the rules (%w); mend it with --set Unit.key=VALUE",
			"シートが今のルールに合いません（%w）。--set ユニット.項目=値 で直せます", err)
	} else if err != nil {
		return err
	}
	if names := edited(s.Setup.Sources, b.sources); names != nil {
		t.tell(1, problem.Say("The rules have changed since the save: %s", "セーブの後でルールが変わっています：%s", strings.Join(names, ", ")))
	}
	if err = t.adopt(next, b, state); errors.As(err, new(impossible)) {
		return savefile.Damaged(path, 1, err)
	} else if err != nil {
		return err
	}
	for _, house := range flags.Houses {
		if name := house.Value.(string); t.findHouse(name) < 0 {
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
	t.kept = state.Fight.Waiting
	return t.checkPausedStep()
}

// waiter is the fight.Source that supplies nothing.
type waiter struct{}

func (waiter) Roll(dice.Request) (dice.Result, error)      { return dice.Result{}, fight.ErrPending }
func (waiter) Decide(*fight.Question) (fight.Value, error) { return nil, fight.ErrPending }

// checkPausedStep tries the paused step under today's rules, and falls back to the start of the turn
// if it fails.
func (t *Table) checkPausedStep() error {
	if t.kept == nil || t.fight.Done() {
		return nil
	}
	trial := t.fight
	if err := trial.Step(waiter{}); !errors.Is(err, fight.ErrPending) && err != nil {
		if t.turnStart == nil {
			return err
		}
		t.tell(2, problem.Say("the paused step fails under these rules, so play resumes at the start of the turn: %s",
			"中断していたステップが今のルールでは失敗するため、この手番の最初から再開します：%s", err))
		t.goBackTo(t.turnStart)
	}
	return nil
}

func (t *Table) setupFrom(path string, saved *savefile.Setup) (setup, error) {
	locate := func(name string) ruleset.File {
		file := ruleset.OnDisk(filepath.Dir(path)).Join(name)
		if former := ruleset.OnDisk(saved.Folder).Join(name); !file.IsFile() && !file.IsDir() && (former.IsFile() || former.IsDir()) {
			file = former
		}
		if near, err := filepath.Rel(savefile.Absolute("."), savefile.Absolute(file.String())); err == nil && filepath.IsLocal(near) {
			return ruleset.OnDisk(near)
		}
		return ruleset.OnDisk(savefile.Absolute(file.String()))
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
		return s, savefile.Damaged(path, 1, err)
	}
	var err error
	switch {
	case t.flags.Ruleset != nil:
		s.ruleset, err = t.config.Library.Ruleset(t.flags.Ruleset.Value.(string), here)
	case saved.Ruleset == "":
		return s, nil
	case strings.ContainsAny(saved.Ruleset, `/\`):
		s.ruleset, err = t.config.Library.Open(locate(saved.Ruleset))
	default:
		s.ruleset, err = t.config.Library.Ruleset(saved.Ruleset, here)
	}
	if err != nil {
		return s, problem.Place{File: path, Line: 1}.Wrap(problem.Say("its ruleset cannot be opened: %w (-r opens a save under another folder)",
			"ルールセットを開けません：%w（-r で別のフォルダを指定できます）", err))
	}
	for _, name := range saved.House {
		file, _ := s.ruleset.Find("house/" + name + ".lua")
		if ruleset.HasSuffix(name, ".lua") {
			file = locate(name)
		}
		if s.houses = append(s.houses, file); slices.Contains(saved.StandingHouse, name) {
			s.standingHouses = append(s.standingHouses, file)
		}
	}
	return s, nil
}
