package play

import (
	"path"
	"slices"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// namesFile reports whether the name given to Add is that of a file. A unit's own name may hold a dot too.
func (s *State) namesFile(name string) bool {
	suffix := strings.ToLower(path.Ext(name))
	// A workbook is no sheet, but it is better refused as a file than taken as a unit's name.
	suffixes := append(s.rules.ImportSuffixes(), ".toml", ".xlsx", ".xls", ".ods")
	return slices.Contains(suffixes, suffix) || suffix != "" && here.Join(name).IsFile()
}

// firstSide is for imported characters that have none, before there is any.
const firstSide = "PC"

// importerOf reads what Add brings in. keys are those that it sets afterwards. A character with no side joins the first,
// since one that is pasted should need nothing more.
func (s *State) importerOf(c Add, keys []ruleset.Setting) ruleset.Importer {
	return func(file ruleset.File, beside ruleset.Table) (imported *ruleset.Import, err error) {
		given := ruleset.Table{"side": &ruleset.Node{}}.Over(beside)
		for _, setting := range keys {
			first, _, _ := strings.Cut(setting.Key, ".")
			given[first] = setting.Value
		}
		if c.Text != "" {
			imported, err = s.rules.ImportText(file, c.Text, given)
		} else {
			imported, err = s.rules.Import(file, given)
		}
		if err != nil {
			return nil, err
		}
		side := append(s.Sides(), firstSide)[0]
		for i := range imported.Units {
			unit := &imported.Units[i]
			if unit.Values["side"] == nil && beside["side"] == nil {
				unit.Values["side"] = &ruleset.Node{Place: unit.Place, Value: side}
				unit.Missing = append(unit.Missing, problem.Say("a side, so it joins %s; change that with set %s.side SIDE",
					"陣営（%sに入れます。「変更 %s.陣営 陣営名」で変えられます）", s.sideWord(side), unit.Name))
			}
		}
		return imported, nil
	}
}

func (s *State) sideWord(side string) problem.Wording {
	return bilingual(func(lang string) string { return s.Narrator(lang).Value(side) })
}

// tellOfImports logs what each import took, left out and lacks. An entry may be nil.
func (s *State) tellOfImports(imports ...*ruleset.Import) {
	for _, imported := range imports {
		if imported != nil {
			s.announce(1, imported)
		}
	}
}

// Export writes a unit as a character of ココフォリア, with labels in lang.
func (s *State) Export(unit, lang string) ([]byte, error) {
	if len(s.setup.Sheets) == 0 {
		return nil, s.NeedFight()
	}
	id, err := s.FindUnit(unit)
	if err != nil {
		return nil, err
	}
	return s.rules.Export(&s.fight, id, s.setup.Sheets[id-1], lang)
}
