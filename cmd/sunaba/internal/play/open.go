package play

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// Open takes up the evening of a save that was read from Path, and tells what has changed since.
// Overrides that are still waiting apply to it.
type Open struct {
	Path string
	Saved
}

// Damaged reports a fault at a line of a save.
func Damaged(path string, line int, cause error) error {
	return problem.Place{File: path, Line: line}.Say(
		"the save is damaged (%w), and has been left as it is; mend it, or open another (resume list shows the autosaves)",
		"セーブが壊れています（%w）。ファイルは変更していません。修正するか、別のものを開いてください（自動保存の一覧は「再開 一覧」）", cause)
}

func (c Open) apply(e *Evening) error {
	next, err := c.setup(&e.State)
	if err != nil {
		return err
	}
	overrides := e.overrides
	b, err := next.build(nil, anything)
	// The overrides may mend a sheet that no longer fits.
	if err != nil && next.override(b, overrides.Settings) == nil {
		b, err = next.build(nil, anything)
	}
	if fault := (*problem.Error)(nil); errors.As(err, &fault) && fault.Line == 0 {
		return problem.Place{File: c.Path, Line: 1}.Say("a sheet no longer fits the rules (%w); mend it with --set Unit.key=VALUE",
			"シートが今のルールに合いません（%w）。--set ユニット.項目=値 で直せます", err)
	} else if err != nil {
		return err
	}
	id := e.run.newID()
	e.State = State{
		run: e.run, saveID: id, autosaveID: id, dice: withGenerator(e.dice, c.State.Dice), loose: c.State.LooseDice,
		realDice: c.State.RealDice, auto: c.State.Auto, previewed: c.State.Told, jottings: c.State.Jottings, log: slices.Clip(c.Log),
	}
	if names := edited(c.Setup.Sources, b.sources); names != nil {
		e.announce(1, problem.Say("The rules have changed since the save: %s", "セーブの後でルールが変わっています：%s", strings.Join(names, ", ")))
	}
	if err := e.restore(next, b, c.State); errors.As(err, new(impossible)) {
		return Damaged(c.Path, 1, err)
	} else if err != nil {
		return err
	}
	if err := e.override(overrides); err != nil || !e.begun {
		return err
	}
	e.kept = c.State.Fight.Waiting
	if err := e.checkPausedStep(); err != nil {
		return err
	}
	view, err := e.View()
	e.emit(Resumed{view})
	return err
}

// override makes settings that are not checked against the rules, but take their spelling if they have loaded.
func (s *setup) override(b built, settings []ruleset.Setting) (err error) {
	e := new(s.Encounter)
	for _, setting := range settings {
		if err := e.Apply(setting); err != nil {
			return err
		}
	}
	if b.rules != nil {
		e, err = b.rules.Respelled(e)
	}
	s.Encounter = *e
	return err
}

func (e *Evening) override(overrides ruleset.Overrides) error {
	for _, house := range overrides.Houses {
		if name := house.Value.(string); e.findHouse(name) < 0 {
			if err := (AddHouse{name}).apply(e); err != nil {
				return err
			}
		}
	}
	for _, setting := range overrides.Settings {
		if err := (Set{setting.Key, setting.Written}).apply(e); err != nil {
			return setting.Value.Wrap(err)
		}
	}
	return nil
}

// waiter is the fight.Source that supplies nothing.
type waiter struct{}

func (waiter) Roll(dice.Request) (dice.Result, error)      { return dice.Result{}, fight.ErrPending }
func (waiter) Decide(*fight.Question) (fight.Value, error) { return nil, fight.ErrPending }

// checkPausedStep tries the paused step under today's rules, and falls back to the start of the turn
// if it fails.
func (s *State) checkPausedStep() error {
	if s.kept == nil || s.fight.Done() {
		return nil
	}
	trial := s.fight
	if err := trial.Step(waiter{}); !errors.Is(err, fight.ErrPending) && err != nil {
		if s.turnStart == nil {
			return err
		}
		s.announce(2, problem.Say("the paused step fails under these rules, so play resumes at the start of the turn: %s",
			"中断していたステップが今のルールでは失敗するため、この手番の最初から再開します：%s", err))
		s.goBackTo(s.turnStart)
	}
	return nil
}

// locate finds a file that the save names: beside the save, or else where it was when the save was written.
func (c Open) locate(name string) ruleset.File {
	exists := func(file ruleset.File) bool { return file.IsFile() || file.IsDir() }
	file := ruleset.OnDisk(filepath.Dir(c.Path)).Join(name)
	if former := ruleset.OnDisk(c.Setup.Folder).Join(name); !exists(file) && exists(former) {
		file = former
	}
	if near, err := filepath.Rel(absolute(here), absolute(file)); err == nil && filepath.IsLocal(near) {
		return ruleset.OnDisk(near)
	}
	return ruleset.OnDisk(absolute(file))
}

// setup reads that of the save. The tables that are loaded now stay.
func (c Open) setup(now *State) (s setup, err error) {
	saved := c.Setup
	s = setup{title: saved.Title, carried: saved.Carried, standingOptions: saved.StandingOptions}
	s.MaxRounds = saved.MaxRounds
	s.Options = ruleset.NodeOf(saved.Options).Value.(ruleset.Table)
	for _, name := range saved.Tables {
		s.tables = append(s.tables, c.locate(name))
	}
	for _, file := range now.setup.tables {
		if !slices.ContainsFunc(s.tables, file.Same) {
			s.tables = append(s.tables, file)
		}
	}
	for _, unit := range saved.Units {
		if err := c.addUnit(&s, unit); err != nil {
			return s, Damaged(c.Path, 1, err)
		}
	}
	switch library := now.run.Library; {
	case now.overrides.Ruleset != nil:
		s.Ruleset, err = library.Ruleset(now.overrides.Ruleset.Value.(string), here)
	case saved.Ruleset == "":
		return s, nil
	case strings.ContainsAny(saved.Ruleset, `/\`):
		s.Ruleset, err = library.Open(c.locate(saved.Ruleset))
	default:
		s.Ruleset, err = library.Ruleset(saved.Ruleset, here)
	}
	if err != nil {
		return s, problem.Place{File: c.Path, Line: 1}.Wrap(problem.Say("its ruleset cannot be opened: %w (-r opens a save under another folder)",
			"ルールセットを開けません：%w（-r で別のフォルダを指定できます）", err))
	}
	for _, name := range saved.House {
		file, _ := s.Ruleset.Find("house/" + name + ".lua")
		if ruleset.HasSuffix(name, ".lua") {
			file = c.locate(name)
		}
		s.Houses = append(s.Houses, file)
		if slices.Contains(saved.StandingHouse, name) {
			s.standingHouses = append(s.standingHouses, file)
		}
	}
	return s, nil
}

func (c Open) addUnit(s *setup, unit map[string]any) error {
	sheets, err := ruleset.Sheets(placeNode(ruleset.NodeOf(unit), fmt.Sprint(unit["name"]), anything))
	if err != nil {
		return err
	}
	for _, sheet := range sheets {
		if _, ok := tacticsFile(sheet); ok {
			tactics := sheet.Values["tactics"]
			tactics.Value = c.locate(tactics.Value.(string)).String()
		}
		if err := s.AddSheet(sheet); err != nil {
			return err
		}
	}
	return nil
}
