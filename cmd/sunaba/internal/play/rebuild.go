package play

import (
	"errors"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/study"
)

// vary makes changes to a setup, builds its rules anew, and carries the fight over to them. It picks up no edit.
func (s *State) vary(next setup, tolerates func(path string) bool, changes ...study.Change) error {
	var b built
	scene := study.Scene{Rules: s.rules, Encounter: &next.Encounter, Fight: s.Fight()}
	_, restored, err := scene.VaryWith(func(e *ruleset.Encounter) (_ *luabind.Rules, _ fight.Fight, err error) {
		if e, err = s.rules.Respelled(e); err == nil {
			next.Encounter = *e
			b, err = next.build(&s.built, tolerates)
		}
		return b.rules, b.fight, err
	}, changes...)
	if err != nil {
		return err
	}
	if !s.begun {
		return s.adopt(next, b, nil, nil)
	}
	return s.adopt(next, b, &restored, s.savedState().TurnStart)
}

// asBefore tolerates only what is already being left out.
func (s *State) asBefore() func(path string) bool {
	leftOut := s.leftOut
	return func(path string) bool { return leftOut[path] != nil }
}

// Scene returns a fight that has begun, as reports take it, and any later encounters as Load would carry it into them. Once the
// fight is decided, the scene is only those. Its rules are its own, so another goroutine may report on it while play goes on.
func (s *State) Scene(later ...string) (study.Scene, error) {
	b, err := s.setup.build(&s.built, s.asBefore())
	scene := study.Scene{Rules: b.rules, Encounter: b.accepted, Fight: s.Fight(), Name: s.setup.title, Carried: s.setup.carried}
	if later != nil && s.fight.Outcome() != "" && err == nil {
		scene, err = s.laterScene(later[0])
		scene.Carried, later = s.carriedOn(), later[1:]
	}
	for i := 0; i < len(later) && err == nil; i++ {
		var next study.Scene
		if next, err = s.laterScene(later[i]); err == nil {
			scene, err = scene.FollowedBy(next)
		}
	}
	return scene, err
}

func (s *State) laterScene(name string) (study.Scene, error) {
	encounter, err := s.readEncounter(name)
	if err != nil {
		return study.Scene{}, err
	}
	next, err := s.setupOf(encounter, ruleset.Overrides{})
	if err != nil {
		return study.Scene{}, err
	}
	b, err := next.build(nil, s.asBefore())
	return study.Scene{Rules: b.rules, Encounter: b.accepted, Name: name}, err
}

// impossible is the error of a state that no rules could have made.
type impossible struct{ error }

// restore is adopt for a fight that is still a snapshot, if state has one.
func (s *State) restore(next setup, b built, state *SavedState) error {
	if state.Fight == nil {
		return s.adopt(next, b, nil, nil)
	}
	now, err := fight.Restore(b.fight, *state.Fight)
	if err != nil {
		return impossible{err}
	}
	return s.adopt(next, b, &now, state.TurnStart)
}

// adopt puts what a setup built on the table, and tells what no longer fits. now is nil if no fight has begun.
func (s *State) adopt(next setup, b built, now *fight.Restored, turnStart *SavedMoment) error {
	for _, notice := range b.notices {
		if !slices.ContainsFunc(s.notices, func(old problem.Wording) bool { return old.In("en") == notice.In("en") }) {
			s.announce(2, notice)
		}
	}
	s.setup, s.built = next, b
	s.begun, s.changed = now != nil, true
	s.turnStart, s.choice = nil, nil
	s.told, s.journalled = 0, 0
	if now == nil {
		return nil
	}
	if turnStart != nil && turnStart.Fight != nil {
		earlier, err := fight.Restore(b.fight, *turnStart.Fight)
		if err != nil {
			return impossible{err}
		}
		s.turnStart = &moment{earlier.Fight, withGenerator(s.dice, turnStart.Dice)}
		gone := slices.DeleteFunc(slices.Clone(now.Dropped), func(name string) bool { return slices.Contains(earlier.Dropped, name) })
		if len(gone) > 0 {
			s.announce(2, problem.Say("the step %s can no longer be taken, so play resumes at the start of the turn",
				"ステップ %s が実行できなくなったため、この手番の最初から再開します", strings.ReplaceAll(strings.Join(gone, ", "), "@", "")))
			now, s.dice, s.previewed = &earlier, s.turnStart.dice, nil
		}
	}
	for _, change := range now.Changes {
		if phrase, isPhrase := change.(*problem.Phrase); isPhrase {
			change = problem.Say("%s", "%s", s.rules.Translated(phrase))
		}
		s.announce(2, change)
	}
	for _, name := range now.Dropped {
		s.announce(2, problem.Say("the step %s no longer exists, and is skipped", "ステップ %s はなくなったため、飛ばします", name))
	}
	s.fight = now.Fight
	// Rules that cannot show the fight are refused now, while the old ones can still be kept.
	_, err := s.View()
	return err
}

// Reload reads the Lua and the tables again, and keeps the state. With Anyway, a sheet's value or a
// file that no longer fits is left out, and is no error.
type Reload struct{ Anyway bool }

func (c Reload) apply(e *Evening) error {
	if e.rules == nil && e.setup.tables == nil {
		return ErrNoRuleset
	}
	tolerates := e.asBefore()
	if c.Anyway {
		tolerates = anything
	}
	b, err := e.setup.build(nil, tolerates)
	if errors.As(err, new(misfit)) {
		return problem.Say("%w\nTo go on without that value, type reload anyway.", "%w\nこの値を使わずに続けるには「再読込 強行」と入力してください。", err)
	} else if err != nil {
		return err
	}
	if names := strings.Join(edited(e.sources, b.sources), ", "); names != "" {
		e.ruled("reload", names, nil, problem.Say("Reloaded. Changed: %s", "再読み込みしました。変更：%s", names))
	} else {
		e.ruled("reload", "", nil, problem.Say("Reloaded. No Lua file has changed.", "再読み込みしました。Lua ファイルに変更はありません。"))
	}
	return e.restore(e.setup, b, e.savedState())
}
