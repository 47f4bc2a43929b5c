package term

import (
	"fmt"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/problem"
	"sunaba/luabind"
)

// Sheet gives one unit: how it stands, its values, its items, and what the rules of a fight do not use.
func (s Style) Sheet(sheet play.Sheet, lang string) string {
	const indent = "    "
	say := func(en, ja string, args ...any) string { return problem.Say(en, ja, args...).In(lang) }
	heading := func(title string) string { return "  " + s.Paint(Bold, Printable(title)) + "\n" }
	wrapped := func(parts []string, hanging string) string {
		return Printable(Wrap(slices.Concat([]string{indent + parts[0]}, parts[1:]), say(", ", "、"), hanging))
	}
	text := s.Board(sheet.View, lang).Table(false)
	if values := valuesOf(sheet.Entries, lang); values != nil {
		text += heading(say("Values", "シートの値")) + wrapped(values, indent)
	}
	for _, entry := range sheet.Entries {
		if !holdsItems(entry) {
			continue
		}
		name := []rune(entry.Name.In(lang))
		text += heading(strings.ToUpper(string(name[:1])) + string(name[1:]))
		for _, item := range entry.Parts {
			parts := valuesOf(item.Parts, lang)
			for _, effect := range item.Effects {
				parts = append(parts, strings.Join(strings.Fields(effect.In(lang)), " "))
			}
			if slices.Contains(sheet.Unused, item.Spellings[0]) {
				parts = append(parts, say("no effect in a fight", "戦闘での効果なし"))
			}
			if parts == nil {
				parts = []string{item.Name.In(lang)}
			} else {
				parts[0] = say("%s: %s", "%s：%s", item.Name, parts[0])
			}
			text += wrapped(parts, indent+indent)
		}
	}
	var skills []string
	for _, skill := range sheet.Skills {
		skills = append(skills, fmt.Sprint(skill.Name, " ", skill.Level))
	}
	if skills != nil {
		text += heading(say("Skills", "技能")) + wrapped(skills, indent)
	}
	if notes := strings.TrimSpace(strings.ReplaceAll(sheet.Notes, "\r\n", "\n")); notes != "" {
		text += heading(say("Notes", "メモ")) + indent + Printable(strings.ReplaceAll(notes, "\n", "\n"+indent)) + "\n"
	}
	if sheet.Palette != nil {
		text += heading(say("Palette", "パレット")) + indent + Printable(strings.Join(sheet.Palette, "\n"+indent)) + "\n"
	}
	return text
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
