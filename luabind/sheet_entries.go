package luabind

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/luabind/internal/handle"
)

// SheetEntry is a part of a sheet as people read it: a key with its value, or else something with Parts.
// The parts of a key are its indexed values or its items, and the parts of an item are its keys.
type SheetEntry struct {
	Name fight.Text
	// Spellings holds every way to write the name.
	Spellings []string
	Value     fight.Text
	Parts     []SheetEntry
	// IsDefault marks a value that the rules give every sheet that leaves it out, and that says nothing of note.
	IsDefault bool
	// IsFlag marks a value that is true, for which the name says enough.
	IsFlag bool
	// IsItem marks an item, and Effects says what it does.
	IsItem  bool
	Effects []fight.Text
}

// SheetEntries lists the keys of a unit that have a value, in the order in which the rules declare them.
func (r *Rules) SheetEntries(roster *fight.Roster, unit fight.UnitID) []SheetEntry {
	return r.entriesOf(roster, unit, r.sheetKeys.all(), handle.SheetOf(roster, unit).Constants, false)
}

func (r *Rules) entriesOf(roster *fight.Roster, unit fight.UnitID, keys []*declaredKey, values handle.Constants, ofItem bool) (entries []SheetEntry) {
	for _, key := range keys {
		entry, value := r.entryNamed(key.name), values[key.name]
		list, isList := value.([]any)
		if !isList {
			list = []any{value}
		}
		switch indexed, isIndexed := value.(map[string]any); {
		case value == nil || len(list) == 0:
			continue
		case key.itemKind != "":
			for _, item := range list {
				entry.Parts = append(entry.Parts, r.itemEntry(roster, fight.ItemID{Owner: unit, Index: int(item.(handle.ItemIndex))}))
			}
		case isIndexed:
			entry.IsDefault = true
			for _, index := range key.spec.Index {
				if part := r.entryNamed(index); indexed[index] != nil {
					part.Value = r.worded(key, indexed[index])
					entry.Parts = append(entry.Parts, part)
					entry.IsDefault = entry.IsDefault && indexed[index] == 0
				}
			}
		default:
			fallback := r.defaultOf(key, values)
			isBlank := !isList && slices.Contains([]any{0, false, "", pass}, value)
			entry.Value = r.worded(key, list...)
			isUsual := reflect.DeepEqual(value, fallback)
			entry.IsDefault = isUsual && (ofItem || isBlank || value == true) || isBlank && fallback == nil
			entry.IsFlag = value == true
		}
		entries = append(entries, entry)
	}
	return entries
}

// defaultOf gives what a key would hold if it were left out. It is nil if that is nothing, or cannot be worked out.
func (r *Rules) defaultOf(key *declaredKey, values handle.Constants) (fallback any) {
	_ = r.vm.Do(func(L *lua.LState) { fallback = r.fallbackOf(L, key, values) })
	return fallback
}

func (r *Rules) entryNamed(word string) SheetEntry {
	name := r.wordFor(word)
	name["en"] = strings.ReplaceAll(name["en"], "_", " ")
	return SheetEntry{Name: name, Spellings: append(r.allSpellings([]string{word}), name["ja"])}
}

// worded translates the words of an enum, and a text that has the word "text.TEXT". It leaves any other text as it is.
func (r *Rules) worded(key *declaredKey, values ...any) fight.Text {
	worded := fight.Text{}
	for _, lang := range languages {
		words := converted(values, func(value any) string {
			if _, isTruth := value.(bool); isTruth || key.spec.Values != nil {
				return r.narratedWord(fmt.Sprint(value)).In(lang)
			}
			return cmp.Or(r.catalog.Words["text."+fmt.Sprint(value)][lang], fmt.Sprint(value))
		})
		worded[lang] = strings.Join(words, " / ")
	}
	return worded
}

// narratedWord is wordFor, but prefers the word of the log to that of a sheet.
func (r *Rules) narratedWord(word string) fight.Text {
	worded := r.wordFor(word)
	maps.Copy(worded, r.catalog.Words[word])
	return worded
}

func (r *Rules) itemEntry(roster *fight.Roster, id fight.ItemID) SheetEntry {
	item, constants := roster.Item(id), handle.SheetOf(roster, id.Owner).Items[id.Index-1]
	entry := SheetEntry{Name: fight.Text{}, Spellings: []string{item.Name}, IsItem: true}
	for _, lang := range languages {
		entry.Name[lang] = narrate.Narrator{Roster: roster, Lang: lang}.Value(id)
		entry.Spellings = append(entry.Spellings, entry.Name[lang])
	}
	entry.Parts = r.entriesOf(roster, id.Owner, r.itemKinds.entries[item.Kind].keys, constants.Constants, true)
	amounts, _ := constants.Constants["effects"].(map[string]any)
	for _, effect := range constants.Effects {
		if amount, isListed := amounts[effect]; isListed {
			entry.Effects = append(entry.Effects, r.wordedEffect(effect, amount))
		} else if doc := r.docOf(item.Kind, strings.TrimPrefix(effect, item.Kind+" ")); doc["en"] != "" {
			entry.Effects = append(entry.Effects, doc)
		}
	}
	if notes, _ := constants.Constants["notes"].(string); notes != "" {
		entry.Effects = append(entry.Effects, fight.Text{"en": notes})
	}
	return entry
}

// wordedEffect gives an effect as a sheet would write it.
func (r *Rules) wordedEffect(effect string, amount any) fight.Text {
	name := r.entryNamed(effect).Name
	if amount == nil || amount == true {
		return name
	}
	signed := fmt.Sprint(amount)
	if !strings.HasPrefix(signed, "-") {
		signed = "+" + strings.TrimPrefix(signed, "+")
	}
	return fight.Text{"en": name["en"] + " " + signed, "ja": name["ja"] + signed}
}

// docOf returns the description that a declaration gave, or nil.
func (r *Rules) docOf(kind, name string) fight.Text {
	for _, entry := range slices.Backward(r.entries) {
		if entry.Kind == kind && entry.Name == name && entry.Doc["en"] != "" {
			return entry.Doc
		}
	}
	return nil
}
