package play

import (
	"cmp"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/ruleset"
)

// wordedKey gives a key such as "Aster.defense.body" in both languages. In Japanese it can be typed too.
func wordedKey(narrator narrate.Narrator, key string) fight.Text {
	parts, first := strings.Split(key, "."), 1
	for end := len(parts) - 1; end > first; end-- {
		if _, err := narrator.Roster.FindUnit(strings.Join(parts[:end], ".")); err == nil {
			first = end
		}
	}
	for i := first; i < len(parts); i++ {
		narrated, onSheet := narrator.Catalog.Words[parts[i]]["ja"], narrator.Catalog.Words["sheet."+parts[i]]["ja"]
		if hasIndex := i < len(parts)-1; hasIndex && onSheet != "" {
			narrated = onSheet
		}
		parts[i] = cmp.Or(narrated, onSheet, ruleset.JapaneseKey(parts[i]), parts[i])
	}
	return fight.Text{"en": key, "ja": strings.Join(parts, ".")}
}

// wordedID gives an id, which is how English shows it, with its Japanese.
func (s *State) wordedID(id string) fight.Text {
	return fight.Text{"en": id, "ja": s.Narrator("ja").Value(id)}
}
