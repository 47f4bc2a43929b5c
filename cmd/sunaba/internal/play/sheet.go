package play

import (
	"fmt"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind"
)

// Sheet is all that a front end shows of one unit.
type Sheet struct {
	// View holds only this unit. Before the fight begins, it has no bars, conditions or place from the rules.
	View    View
	Entries []luabind.SheetEntry
	luabind.Character
	// Unused names the skills and items that have no effect in a fight.
	Unused []string
}

// SheetOf describes a unit. It fails if the rule for its status does.
func (s *State) SheetOf(id fight.UnitID) (sheet Sheet, err error) {
	roster := s.Roster()
	unit := Unit{ID: id, Name: roster.Unit(id).Name, Side: roster.Unit(id).Side}
	if s.isPresent(id) && s.begun {
		unit.Modifier = s.fight.View().OneOff(id)
		unit.Status, err = s.fight.Status(id)
	}
	return Sheet{
		View:    View{Units: []Unit{s.withEvening(unit)}, Wait: Wait{Narrator: s.Narrator("")}},
		Entries: s.rules.SheetEntries(roster, id), Character: luabind.CharacterOf(roster, id), Unused: s.rules.Unused(roster, id),
	}, err
}

func (s *State) isPresent(unit fight.UnitID) bool { return s.fight.View().Present(unit) }

// SheetSection is a part of a sheet, worded in one language. Each row is a list of phrases.
type SheetSection struct {
	Title string
	Rows  [][]string
	// HoldsItems says that each row is an item, and IsPalette that each is a line that can be run.
	HoldsItems, IsPalette bool
}

// Sections words the unit's values, its items, and what the rules of a fight do not use.
func (sheet Sheet) Sections(lang string) (sections []SheetSection) {
	say := func(en, ja string) string { return problem.Say(en, ja).In(lang) }
	oneEach := func(lines []string) [][]string { return slices.Collect(slices.Chunk(lines, 1)) }
	if values := valuesOf(sheet.Entries, lang); values != nil {
		sections = append(sections, SheetSection{Title: say("Values", "シートの値"), Rows: [][]string{values}})
	}
	for _, entry := range sheet.Entries {
		if holdsItems(entry) {
			sections = append(sections, sheet.items(entry, lang))
		}
	}
	var skills []string
	for _, skill := range sheet.Skills {
		skills = append(skills, fmt.Sprint(skill.Name, " ", skill.Level))
	}
	if skills != nil {
		sections = append(sections, SheetSection{Title: say("Skills", "技能"), Rows: [][]string{skills}})
	}
	if notes := strings.TrimSpace(strings.ReplaceAll(sheet.Notes, "\r\n", "\n")); notes != "" {
		sections = append(sections, SheetSection{Title: say("Notes", "メモ"), Rows: oneEach(strings.Split(notes, "\n"))})
	}
	if sheet.Palette != nil {
		sections = append(sections, SheetSection{Title: say("Palette", "パレット"), Rows: oneEach(sheet.Palette), IsPalette: true})
	}
	return sections
}

func (sheet Sheet) items(entry luabind.SheetEntry, lang string) SheetSection {
	name := []rune(entry.Name.In(lang))
	section := SheetSection{Title: strings.ToUpper(string(name[:1])) + string(name[1:]), HoldsItems: true}
	for _, item := range entry.Parts {
		parts := valuesOf(item.Parts, lang)
		for _, effect := range item.Effects {
			parts = append(parts, strings.Join(strings.Fields(effect.In(lang)), " "))
		}
		if slices.Contains(sheet.Unused, item.Spellings[0]) {
			parts = append(parts, problem.Say("no effect in a fight", "戦闘での効果なし").In(lang))
		}
		if parts == nil {
			parts = []string{item.Name.In(lang)}
		} else {
			parts[0] = problem.Say("%s: %s", "%s：%s", item.Name, parts[0]).In(lang)
		}
		section.Rows = append(section.Rows, parts)
	}
	return section
}

func holdsItems(entry luabind.SheetEntry) bool { return len(entry.Parts) > 0 && entry.Parts[0].IsItem }

// valuesOf words each entry that is worth showing, but not those that hold items.
func valuesOf(entries []luabind.SheetEntry, lang string) (values []string) {
	for _, entry := range entries {
		switch {
		case entry.IsDefault || holdsItems(entry):
		case entry.IsFlag:
			values = append(values, entry.Name.In(lang))
		case entry.Value != nil:
			values = append(values, entry.Name.In(lang)+" "+entry.Value.In(lang))
		default:
			values = append(values, problem.Say("%s (%s)", "%s（%s）", entry.Name, strings.Join(valuesOf(entry.Parts, lang), " / ")).In(lang))
		}
	}
	return values
}
