package scenario

import (
	"errors"
	"maps"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/vm"
	"sunaba/luabind/study"
)

// This file holds the methods that give odds. Each returns what its command's --json prints, and leaves
// the fight as it is.

// odds is t:odds(notation [, { ruleset, house, set, tables }]).
func (s *script) odds(L *lua.LState) int {
	settings := s.settingsAt(L, 2, "the roll's settings", "ruleset", "house", "set", "tables")
	return s.returnOdds(L, s.notationFor(L, settings))
}

// scene returns the fight with the script's units and pins.
func (f *scriptFight) scene(L *lua.LState) study.Scene {
	s := f.script
	if f.replaced {
		s.vm.Raise(L, errReplaced)
	}
	e, err := f.encounter()
	s.vm.Must(L, err)
	e = new(*e)
	e.Sheets = slices.Concat(e.Sheets, f.added)
	for _, pin := range f.inputs.pins {
		answer := &ruleset.Node{Place: pin.place, Value: f.Roster().Plain(pin.value)}
		s.vm.Must(L, e.Sheets[pin.unit-1].Set([]string{"answers", pin.id}, answer))
	}
	// What fails from here on is about other fights, so the log of this one would mislead.
	s.latest = nil
	scene := study.Scene{Rules: f.rules, Encounter: e, Name: f.name, Carried: f.carried}
	hasBegun := f.fight.EntryCount() > 0 || f.fight.Journal().Steps > 0
	if hasBegun || !f.fresh {
		scene.Fight = new(f.fight)
	}
	return scene
}

// simulation reads the settings { n, precision, seed, best, effort, followed_by }, which may have some more keys.
func (f *scriptFight) simulation(L *lua.LState, position int, more ...string) (study.Scene, odds.Config, ruleset.Table) {
	s := f.script
	settings := s.settingsAt(L, position, "the simulation's settings", append(more, "n", "precision", "seed", "best", "effort", "followed_by")...)
	scene := f.sceneWithBest(L, settings)
	later, err := settings["followed_by"].List("followed_by")
	if err != nil {
		s.vm.Raise(L, settings["followed_by"].Wrong("followed_by", problem.Say(`a list, such as { "second.toml" }`, `{ "second.toml" } のようなリスト`)))
	}
	for place, node := range later {
		next := study.Scene{Name: strconv.Itoa(place + 2)}
		if name, isName := node.Value.(string); isName {
			next.Name = name
		}
		next.Encounter, next.Rules = s.readEncounter(L, node, f.overrides.WithoutUnits())
		scene, err = scene.FollowedBy(next)
		s.vm.Must(L, err)
	}
	return scene, s.runConfig(L, settings), settings
}

func (f *scriptFight) sceneWithBest(L *lua.LState, settings ruleset.Table) study.Scene {
	s, scene := f.script, f.scene(L)
	side, effort := settings["best"], settings["effort"]
	if side == nil && effort != nil {
		s.vm.Say(L, `effort belongs to a search for the best play; add best = "SIDE"`, `effort は最善手の探索に使います。best = "陣営" を加えてください`)
	}
	if side == nil {
		return scene
	}
	name, err := side.Text("best")
	s.vm.Must(L, err)
	scene.Best = &study.Best{Side: name}
	if effort == nil {
		return scene
	}
	switch times := effort.Value.(type) {
	case int:
		scene.Best.Effort = float64(times)
	case float64:
		scene.Best.Effort = times
	}
	if isInRange := scene.Best.Effort >= study.LeastEffort && scene.Best.Effort <= study.MostEffort; !isInRange {
		s.vm.Raise(L, effort.Wrong("effort", problem.Say("a number from %v to %v", "%v から %v の数", study.LeastEffort, study.MostEffort)))
	}
	return scene
}

func (s *script) runConfig(L *lua.LState, settings ruleset.Table) odds.Config {
	config := odds.Config{Trials: study.DefaultTrials, Stop: s.Interrupt.Load}
	if node := settings["precision"]; node != nil {
		config.Precision, _ = node.Value.(float64)
		if config.Precision < study.FinestPrecision || config.Precision > study.CoarsestPrecision {
			s.vm.Raise(L, node.Wrong("precision", "a share from 0.00001 to 0.1, such as 0.01 for one point"))
		}
		config.Trials = study.MaxCount
	}
	config.Trials = s.wholeAt(L, settings, "n", 1, study.MaxCount, func() int { return config.Trials })
	config.Seed = uint64(s.wholeAt(L, settings, "seed", 0, 1<<53, s.newSeed))
	return config
}

func (s *script) newSeed() int { return int(s.dice.NextSeed() % 1_000_000_000) }

// wholeAt reads a setting that is a whole number. It calls otherwise only if the setting is left out.
func (s *script) wholeAt(L *lua.LState, settings ruleset.Table, key string, least, most int, otherwise func() int) int {
	node := settings[key]
	if node == nil {
		return otherwise()
	}
	n, ok := node.Value.(int)
	if !ok || n < least || n > most {
		s.vm.Raise(L, node.Wrong(key, problem.Say("a whole number from %d to %d", "%d から %d の整数", least, most)))
	}
	return n
}

// returnResult raises err, or else returns the data.
func (s *script) returnResult(L *lua.LState, config odds.Config, err error, data func() map[string]any) int {
	if trial, ok := errors.AsType[*odds.TrialError](err); ok {
		fault := &problem.Error{Err: trial.Err}
		errors.As(trial.Err, &fault)
		advice := problem.Say("in trial %[1]d; f:replay(%[1]d, %[2]d) plays it again",
			"第%[1]d試行。f:replay(%[1]d, %[2]d) で再現できます", trial.Trial, config.Seed)
		err = &problem.Error{Place: fault.Place, Err: fault.Err, Notes: fault.Notes, Advice: advice}
	}
	if s.Interrupt.Load() {
		err = problem.ErrInterrupted
	}
	s.vm.Must(L, err)
	return vm.Return(L, s.vm.Data(data(), func(seed any) lua.LValue { return lua.LNumber(seed.(uint64)) }, vm.Writable))
}

// odds is f:odds(action, actor, ...), or f:odds(notation).
func (f *scriptFight) odds(L *lua.LState) int {
	s := f.script
	if L.GetTop() == 1 {
		return s.returnOdds(L, f.notation())
	}
	command := f.command(L)
	config := odds.Config{Seed: s.Seed, Trials: study.DefaultTrials, Stop: s.Interrupt.Load}
	consequences, _, err := f.scene(L).Settle(func(*fight.Fight) (fight.Command, error) { return command, nil }, config)
	return s.returnResult(L, config, err, func() map[string]any { return consequences.Data(config.Seed, s.Lang) })
}

// sim is f:sim([settings]).
func (f *scriptFight) sim(L *lua.LState) int {
	s := f.script
	scene, config, _ := f.simulation(L, 1)
	config.CountOffers = true
	sample, err := scene.Sample(config)
	return s.returnResult(L, config, err, func() map[string]any { return sample.Data(s.Lang) })
}

// hint is f:hint([{ unit, question, n }]).
func (f *scriptFight) hint(L *lua.LState) int {
	s := f.script
	settings := s.settingsAt(L, 1, "the hint's settings", "unit", "question", "n")
	config := odds.HintConfig{Stop: s.Interrupt.Load}
	config.Trials = s.wholeAt(L, settings, "n", 1, study.MaxCount, func() int { return odds.DefaultHintTrials })
	if node := settings["unit"]; node != nil {
		unit, err := f.Roster().Parse(fight.Type{Kind: fight.UnitKind}, 0, node.Value)
		s.vm.Must(L, err)
		config.Unit = unit.(fight.UnitID)
	}
	if node := settings["question"]; node != nil {
		var err error
		config.Question, err = node.Text("question")
		s.vm.Must(L, err)
		if _, known := f.rules.Catalog().Questions[config.Question]; !known {
			s.vm.Raise(L, problem.Unknown("question", config.Question, slices.Collect(maps.Keys(f.rules.Catalog().Questions))))
		}
	}
	hint, err := f.scene(L).Hint(config)
	return s.returnResult(L, odds.Config{}, err, hint.Data)
}

// replay is f:replay(trial, seed). It plays this very fight to its end.
func (f *scriptFight) replay(L *lua.LState) int {
	roller := odds.Dice(uint64(L.CheckInt64(2)), L.CheckInt(1))
	return f.returnSelf(L, f.change(func(next *fight.Fight, in *inputs) error {
		pinned := inputs{pins: in.pins, interrupt: in.interrupt}
		return next.Play(source{roller, &pinned, next.Roster()}, nil)
	}))
}

// solve is f:solve([{ states, best }]).
func (f *scriptFight) solve(L *lua.LState) int {
	s := f.script
	settings := s.settingsAt(L, 1, "the solver's settings", "states", "best")
	states := s.wholeAt(L, settings, "states", 1, study.MaxCount, func() int { return odds.DefaultStates })
	solved, err := f.sceneWithBest(L, settings).Solve(odds.SolveConfig{States: states, Stop: func(int) bool { return s.Interrupt.Load() }})
	if errors.Is(err, odds.ErrTooLarge) {
		err = problem.Say("%w; use f:sim()", "%w。f:sim() を使ってください", err)
	}
	return s.returnResult(L, odds.Config{}, err, solved.Data)
}

// firstTexts reads the first argument, which is one text or a list of them.
func (s *script) firstTexts(L *lua.LState) (texts []string) {
	values := []lua.LValue{L.Get(1)}
	if list, ok := values[0].(*lua.LTable); ok {
		entries := 0
		list.ForEach(func(_, _ lua.LValue) { entries++ })
		values = vm.Elements(list)
		if entries == 0 || entries != len(values) {
			s.vm.Raisef(L, `the list is empty or has named entries; write texts as on the command line, such as { "critical=table", "Aster.hp=5" }`)
		}
	}
	for _, value := range values {
		if value.Type() != lua.LTString {
			s.vm.Raisef(L, `expected text as on the command line, such as "KEY=VALUE", or a list of them, not %s`, vm.Describe(value))
		}
		texts = append(texts, value.String())
	}
	return texts
}

// parseTexts reads the variants or ranges of the first argument.
func parseTexts[T any](s *script, L *lua.LState, parse func(string, problem.Place, func(string) ruleset.File) (T, error)) (parsed []T) {
	for _, text := range s.firstTexts(L) {
		one, err := parse(text, s.vm.Where(), s.dirOf)
		s.vm.Must(L, err)
		parsed = append(parsed, one)
	}
	return parsed
}

// compare is f:compare(variants [, settings]).
func (f *scriptFight) compare(L *lua.LState) int {
	s := f.script
	variants := parseTexts(s, L, study.ParseVariant)
	scene, config, _ := f.simulation(L, 2)
	config.CountOffers = true
	comparison, err := scene.Compare(variants, config)
	return s.returnResult(L, config, err, func() map[string]any { return comparison.Data(s.Lang) })
}

// sweep is f:sweep(ranges [, settings]).
func (f *scriptFight) sweep(L *lua.LState) int {
	s := f.script
	axes := parseTexts(s, L, study.ParseAxis)
	scene, config, settings := f.simulation(L, 2, "show")
	if node := settings["show"]; node != nil {
		shown, err := node.Text("show")
		if err == nil {
			scene, _, err = scene.Find(shown)
		}
		s.vm.Must(L, err)
	}
	sweep, err := scene.Sweep(axes, config)
	return s.returnResult(L, config, err, func() map[string]any { return sweep.Data(s.Lang) })
}

// tune is f:tune(range, goal [, settings]).
func (f *scriptFight) tune(L *lua.LState) int {
	s := f.script
	axis, err := study.ParseAxis(L.CheckString(1), s.vm.Where(), s.dirOf)
	s.vm.Must(L, err)
	aim := study.Aim{Axis: axis, Goal: L.CheckString(2), GoalPlace: s.vm.Where()}
	scene, config, settings := f.simulation(L, 3, "with")
	if node := settings["with"]; node != nil {
		written, err := node.Text("with")
		s.vm.Must(L, err)
		variant, err := study.ParseVariant(written, s.vm.Where(), s.dirOf)
		s.vm.Must(L, err)
		aim.With = []study.Variant{variant}
	}
	tuning, err := scene.Tune(aim, config)
	return s.returnResult(L, config, err, func() map[string]any { return tuning.Data(s.Lang) })
}
