package play

import (
	"strconv"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/text"
	"sunaba/luabind"
)

// Adjust is a palette's :HP-3. It adds Amount to a number of a unit, and stops at the number's bounds. With Sets, it sets the number.
type Adjust struct {
	// Keys come from AdjustedKeys.
	Keys   []string
	Amount int
	Sets   bool
}

func (c Adjust) apply(e *Evening) (err error) {
	for i := 0; i < len(c.Keys) && err == nil; i++ {
		if unit, skill, isSkill := e.findSkill(c.Keys[i]); isSkill && !e.isNumber(c.Keys[i]) {
			err = e.setSheet(unit, "skills."+skill.Name, strconv.Itoa(c.from(skill.Level)))
		} else if c.Sets {
			err = e.set(c.Keys[i], strconv.Itoa(c.Amount))
		} else {
			err = e.shift(c.Keys[i], e.withinBar(c.Keys[i], c.Amount))
		}
	}
	return err
}

// from gives what a number with no bounds becomes.
func (c Adjust) from(now int) int {
	if c.Sets {
		return c.Amount
	}
	return now + c.Amount
}

// findSkill looks up "Unit.name" among the unit's skills, where an import keeps each number that the rules lack.
// It passes over one that a definition hides, since a change to it would not show.
func (s *State) findSkill(key string) (unitName string, skill luabind.Skill, found bool) {
	unit, name, ok := s.unitAndName(key)
	if !ok {
		return "", skill, false
	}
	_, isHidden := s.ownDefinition(unit, name)
	for _, skill := range luabind.CharacterOf(s.Roster(), unit).Skills {
		if text.Name(skill.Name) == text.Name(name) && !isHidden {
			return s.Roster().Unit(unit).Name, skill, true
		}
	}
	return "", skill, false
}

func (s *State) isAdjustable(key string) bool {
	_, _, isSkill := s.findSkill(key)
	return isSkill || s.isNumber(key)
}

// withinBar is withinBounds, also for a bar that shows no field of its own name.
func (s *State) withinBar(key string, amount int) int {
	if r, isShown := s.findReading(key); isShown && r.Name != placeName && !s.isStored(key) {
		return min(max(r.Value+amount, 0), r.Max) - r.Value
	}
	return s.withinBounds(key, amount)
}

// AdjustedKeys gives the keys of the numbers that a name stands for. It may begin with the name of a unit, a group
// or a side, and a dot. Otherwise it is the speaker's.
func (s *State) AdjustedKeys(name string, speaker fight.UnitID, lang string) (keys []string, err error) {
	if err := s.NeedFight(); err != nil {
		return nil, err
	}
	key := text.Unify(name, ".")
	switch isBare := !strings.Contains(key, "."); {
	case speaker != 0 && s.isAdjustable(s.Roster().Unit(speaker).Name+"."+key):
		key = s.Roster().Unit(speaker).Name + "." + key
	case isBare && speaker == 0:
		return nil, problem.Say("it is no one's turn; write :UNIT.%s, or choose a unit with speaker", "今は誰の手番でもありません。:ユニット.%s と書くか、「話者」でユニットを選んでください", name)
	case isBare:
		return nil, s.notAdjustable(speaker, name, lang)
	}
	if key, err = s.wholeKey(key); err != nil {
		return nil, err
	}
	if keys, err = s.keysFor(key); err != nil {
		return nil, err
	}
	for _, key := range keys {
		if s.isAdjustable(key) {
			continue
		}
		unit, name, err := s.ownerOf(key, 0)
		if err != nil {
			return nil, err
		}
		return nil, s.notAdjustable(unit, name, lang)
	}
	return keys, nil
}

// isNumber reports whether a key names a number that a status shows or a field holds. A maximum is neither.
func (s *State) isNumber(key string) bool {
	_, isShown := s.findReading(key)
	ref, isField := s.findField(key)
	_, holdsNumber := s.fight.Get(ref).(int)
	_, _, isMaximum := s.findMaximum(key)
	return (isShown || isField && holdsNumber) && !isMaximum
}

func (s *State) notAdjustable(unit fight.UnitID, name, lang string) error {
	whose := s.Roster().Unit(unit).Name
	if s.has(unit, name) {
		return problem.Say("%s's %s does not change in a fight; change the sheet with set, or define it anew with //%[2]s=VALUE",
			"%sの%sは戦闘中に増減する値ではありません。「変更」でシートを変えるか、//%[2]s=値 で定義し直してください", whose, name)
	}
	return problem.Say("%s has no number %q; %s", "%sに「%s」という値はありません。%s", whose, name, problem.Suggest(name, s.BarNames(unit, lang)))
}
