package command

import (
	"slices"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
	"sunaba/core/text"
	"sunaba/luabind"
)

// wholeNames puts the whole name of a unit or an item in place of each word that is only a part of one.
func (r actionReader) wholeNames(action fight.Action, words []string) ([]string, error) {
	words = slices.Clone(words)
	for i, word := range words {
		if r.Roster == nil || r.isWhole(action, word) {
			continue
		}
		actor, arguments := r.actorOf(action, words[:i])
		lists := [][]string{r.itemNames(action, actor), r.present}
		if len(arguments) == 0 && play.TakesTarget(action) {
			slices.Reverse(lists)
		}
		// Another unit's item is found last, so that the refusal can be about that.
		for _, names := range append(lists, r.everyItemName(action)) {
			whole, err := play.Whole(word, names)
			if err != nil {
				return words, err
			} else if whole != "" {
				words[i] = whole
				break
			}
		}
	}
	return words, nil
}

// isWhole reports whether a word means something to an action as it stands.
func (r actionReader) isWhole(action fight.Action, word string) bool {
	if _, err := r.Roster.FindUnit(word); err == nil || r.isItem(word) || r.isSkill(word) {
		return true
	}
	return slices.ContainsFunc(action.Params, func(param fight.Param) bool {
		_, err := r.Roster.Parse(param.Type, 0, r.untranslated(action, word))
		return err == nil
	})
}

// isItem reports whether some unit has an item of this name.
func (r actionReader) isItem(word string) bool {
	for unit := fight.UnitID(1); int(unit) <= r.Roster.Len(); unit++ {
		if _, err := r.Roster.Parse(fight.Type{Kind: fight.ItemKind}, unit, word); err == nil {
			return true
		}
	}
	return false
}

// isSkill reports whether some unit has a skill of this name.
func (r actionReader) isSkill(word string) bool {
	for unit := fight.UnitID(1); int(unit) <= r.Roster.Len(); unit++ {
		for _, skill := range luabind.CharacterOf(r.Roster, unit).Skills {
			if text.Name(skill.Name) == text.Name(word) {
				return true
			}
		}
	}
	return false
}

// itemNames lists the items of a unit that an action takes, by their names in both languages.
func (r actionReader) itemNames(action fight.Action, owner fight.UnitID) (names []string) {
	if owner == 0 {
		return nil
	}
	for _, item := range r.Roster.Unit(owner).Items {
		isTaken := func(param fight.Param) bool {
			return param.Kind == fight.ItemKind && (param.Of == "" || param.Of == item.Kind)
		}
		if !slices.ContainsFunc(action.Params, isTaken) {
			continue
		}
		names = append(names, item.Name)
		if label := item.Label["ja"]; label != "" && text.Name(label) != text.Name(item.Name) {
			names = append(names, label)
		}
	}
	return names
}

func (r actionReader) everyItemName(action fight.Action) (names []string) {
	for unit := fight.UnitID(1); int(unit) <= r.Roster.Len(); unit++ {
		names = append(names, r.itemNames(action, unit)...)
	}
	return names
}
