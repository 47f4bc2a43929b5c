package rulesets

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
	"sunaba/luabind"
)

var (
	latinWord = regexp.MustCompile(`[A-Za-z][A-Za-z_]+`)
	// notWords matches a placeholder, and a verb of string.format.
	notWords = regexp.MustCompile(`\{\w+\}|%\w`)
	// sameInJapanese are written in Latin letters in Japanese too.
	sameInJapanese = []string{"HP", "LP", "FP", "GM", "PC", "GCS", "true"}
	quotedID       = regexp.MustCompile(`"([\w+-]+)"`)
)

// checkJapanese reports a text that is empty, or has a word of English or an id.
func checkJapanese(t *testing.T, what, japanese string, names ...string) {
	t.Helper()
	leaks := slices.DeleteFunc(latinWord.FindAllString(notWords.ReplaceAllString(japanese, " "), -1), func(word string) bool {
		return slices.Contains(sameInJapanese, word) || slices.Contains(names, word)
	})
	if japanese == "" {
		t.Errorf("%s has no Japanese", what)
	} else if len(leaks) > 0 {
		t.Errorf("%s has %v in: %s", what, leaks, japanese)
	}
}

// vocabulary is a game with all of its house rules, and the fights of its encounters.
type vocabulary struct {
	*testing.T
	rules  *luabind.Rules
	fights []fight.Fight
}

func forEachVocabulary(t *testing.T, test func(v vocabulary, id string)) {
	for _, id := range library.IDs() {
		t.Run(id, func(t *testing.T) {
			set := must(library.Ruleset(id, here))
			v := vocabulary{T: t, rules: must(luabind.Load(set, houseFiles(set, set.Houses()...), nil))}
			for _, name := range library.Encounters() {
				if strings.HasPrefix(name, id+"/") {
					v.fights = append(v.fights, must(v.rules.Start(must(library.ReadEncounter(name, here, ruleset.Overrides{})), nil)))
				}
			}
			test(v, id)
		})
	}
}

func houseFiles(set *ruleset.Ruleset, names ...string) (files []ruleset.File) {
	for _, name := range names {
		files = append(files, must(set.House(name, here)))
	}
	return files
}

// word gives the Japanese for an id, from the first of the prefixes that has one.
func (v vocabulary) word(id string, prefixes ...string) (word string) {
	for _, prefix := range prefixes {
		word = cmp.Or(word, v.rules.Catalog().Words[prefix+id]["ja"])
	}
	return word
}

// checkChoices reports an id with no word, and a word that two ids of one list share.
func (v vocabulary) checkChoices(what string, ids []string, prefixes ...string) {
	v.Helper()
	meaning := map[string]string{}
	for _, id := range ids {
		checkJapanese(v.T, what+": "+id, cmp.Or(v.word(id, prefixes...), ruleset.JapaneseKey(id)))
		for _, prefix := range prefixes {
			word := text.Name(v.word(id, prefix))
			if other := meaning[word]; word != "" && other != "" && other != id {
				v.Errorf("%s: %s means both %s and %s", what, word, other, id)
			}
			meaning[word] = id
		}
	}
}

// writtenValues finds the lists of values that a declaration spells out. Those of questions and items show nowhere else.
func (v vocabulary) writtenValues(entry luabind.Entry) (lists [][]string) {
	for _, list := range regexp.MustCompile(`values = \{.*?\}`).FindAllString(v.rules.Detail(entry).Source[0].Text, -1) {
		var ids []string
		for _, match := range quotedID.FindAllStringSubmatch(list, -1) {
			ids = append(ids, match[1])
		}
		lists = append(lists, ids)
	}
	return lists
}

func TestEachDeclarationIsDescribedInJapanese(t *testing.T) {
	forEachVocabulary(t, func(v vocabulary, _ string) {
		for _, entry := range v.rules.Entries() {
			// An item with no doc is described by its values.
			isSummary := !strings.HasSuffix(entry.Doc["en"], ".") && entry.Doc["ja"] != ""
			if slices.Contains([]string{"event", "importer"}, entry.Kind) || isSummary {
				continue
			}
			for _, described := range append(v.rules.Detail(entry).Keys, entry) {
				checkJapanese(v.T, "the doc of "+described.Kind+" "+described.Name, described.Doc["ja"])
			}
		}
		catalog := v.rules.Catalog()
		for id, message := range catalog.Events {
			if message.Text["en"] != "" && !strings.HasPrefix(id, "fight.") {
				checkJapanese(v.T, "event "+id, message.Text["ja"])
				checkJapanese(v.T, "the name of event "+id, catalog.EventName(id)["ja"])
			}
		}
		for id, question := range catalog.Questions {
			checkJapanese(v.T, "question "+id, question["ja"])
		}
		for _, measure := range v.rules.Measures() {
			checkJapanese(v.T, "measure "+measure.Name, measure.Label["ja"])
		}
	})
}

func TestEachIDHasAJapaneseWordOfItsOwn(t *testing.T) {
	forEachVocabulary(t, func(v vocabulary, _ string) {
		names := map[string][]string{}
		for _, entry := range v.rules.Entries() {
			names[entry.Kind] = append(names[entry.Kind], entry.Name)
			switch entry.Kind {
			case "question":
				for _, values := range v.writtenValues(entry) {
					v.checkChoices("answers to "+entry.Name, values, "")
				}
			case "item_kind":
				var keys []string
				for _, key := range v.rules.Detail(entry).Keys {
					keys = append(keys, key.Name)
				}
				for _, ids := range append(v.writtenValues(entry), keys) {
					v.checkChoices(entry.Name, ids, "sheet.", "")
				}
			}
		}
		for _, kind := range []string{"sheet_key", "item_kind", "option", "question", "tactics", "effect"} {
			v.checkChoices(kind, names[kind], "sheet.", "")
		}
		v.checkChoices("field", names["field"], "field.", "")
		v.checkChoices("notation", names["notation"], "")
		v.checkChoices("action", names["action"], "")
		v.checkChoices("term", []string{"round"}, "term.")
		for key, spec := range v.rules.SheetKeys() {
			v.checkChoices("parts of "+key, spec.Index, "sheet.", "")
			if spec.Kind == ruleset.Enum {
				v.checkChoices("values of "+key, spec.Values, "sheet.", "")
			}
		}
		for _, option := range v.rules.Options() {
			v.checkChoices("values of "+option.Name, option.Spec.Values, "sheet.", "")
		}
		for _, action := range v.rules.Actions() {
			for _, param := range action.Params {
				v.checkChoices("arguments of "+action.Name, []string{param.Name}, "")
				v.checkChoices("values of "+param.Name, param.Values, "")
			}
		}
		values := map[string][]string{}
		for _, f := range v.fights {
			for _, ref := range f.Roster().Refs() {
				values[ref.Field] = f.Roster().Slot(ref).Values
			}
		}
		for field, ids := range values {
			v.checkChoices("values of the field "+field, ids, "")
		}
	})
}

func TestASheetReadsEachJapaneseWordBack(t *testing.T) {
	forEachVocabulary(t, func(v vocabulary, _ string) {
		// read gives what the rules make of a value that a sheet has under these keys.
		read := func(value string, keys ...string) *ruleset.Node {
			node := &ruleset.Node{Value: value}
			for _, key := range slices.Backward(keys) {
				node = &ruleset.Node{Value: ruleset.Table{key: node}}
			}
			e := must(v.rules.Respelled(&ruleset.Encounter{Sheets: []ruleset.Sheet{{Values: node.Value.(ruleset.Table)}}}))
			return e.Sheets[0].Values[keys[0]]
		}
		for key, spec := range v.rules.SheetKeys() {
			if word := cmp.Or(ruleset.JapaneseKey(key), v.word(key, "sheet.", "")); v.rules.SheetKey(word) != key {
				v.Errorf("%s is not read as the key %s", word, key)
			}
			for _, id := range spec.Values {
				written := v.rules.InLanguage(ruleset.Table{key: {Value: id}}, "ja")
				word := slices.Collect(maps.Values(written))[0].Value.(string)
				checkJapanese(v.T, key+" = "+id, word)
				if got := read(word, key).Value; got != id {
					v.Errorf("%s = %s is read as %v, not %s", key, word, got, id)
				}
			}
		}
		for _, entry := range v.rules.Entries() {
			takesAmount := strings.HasPrefix(entry.Name, "gives.") || entry.Name == "lasts.rounds" || entry.Name == "lasts.turns"
			if entry.Kind == "effect" && !takesAmount {
				if word := v.word(entry.Name, ""); read(word, "weapons", "effects").Value.(ruleset.Table)["effects"].Value != entry.Name {
					v.Errorf("%s is not read as the effect %s", word, entry.Name)
				}
			}
		}
	})
}

// Few fights reach every reason and every modifier, so this reads them from the source.
func TestTheLuaHasJapaneseForEachReasonAndLabel(t *testing.T) {
	japanese := regexp.MustCompile(`"[^"\n]*"|'[^'\n]*'`)
	label := regexp.MustCompile(`(?::add\(|modifiers\(|roll\.(?:sum|faces|count)\(|purpose = |(?:show|mark)\(|conditions, )"(\w+)"`)
	forEachVocabulary(t, func(v vocabulary, id string) {
		for _, folder := range []string{"", "house/", "sample/", "equipment/", "route/", "tactics/"} {
			for _, name := range must(fs.Glob(FS, id+"/"+folder+"*.lua")) {
				// An importer names the formats that it reads.
				if strings.HasSuffix(name, ruleset.TestSuffix) || strings.HasSuffix(name, "/import.lua") {
					continue
				}
				source := regexp.MustCompile(`(?m)^\s*--.*`).ReplaceAllString(string(must(fs.ReadFile(FS, name))), "")
				for _, match := range label.FindAllStringSubmatch(source, -1) {
					checkJapanese(v.T, name+": "+match[1], v.word(match[1], "modifier.", ""))
				}
				for _, literal := range japanese.FindAllString(source, -1) {
					// An English doc may cite a term of the game, and ends in a full stop.
					if strings.ContainsFunc(literal, func(r rune) bool { return r >= 'ぁ' }) && !strings.HasSuffix(literal, `."`) {
						checkJapanese(v.T, name, literal)
					}
				}
			}
		}
	})
}

func TestEachCheckOfASheetAnswersInJapanese(t *testing.T) {
	const sword = `{ name = "剣", skill = 12, damage = "1d cut"`
	for _, c := range []struct{ encounter, settings, advice string }{
		{"cadaver", "kind=driver", `種別 = "エネミー"`},
		{"cadaver", "kind=minion", "「LP」を消して"},
		{"cadaver", "kind=boss; bond=1", "「絆ダイス」を消して"},
		{"cadaver", "kind=minion; lp=0; bond=0", "ダメージ = 7"},
		{"cadaver", "resists=true", "「抵抗」"},
		{"hahen", `weapons=["broadsword"]`, "技能レベル = 12"},
		{"hahen", `weapons=[{ name = "剣", skill = 12, type = "cut", damage = "強い" }]`, "振り+1"},
		{"hahen", `weapons=[{ name = "剣", skill = 12, damage = "1d(2) 切り", divisor = 3 }]`, "「徹甲除数」"},
		{"hahen", `weapons=[{ name = "剣", skill = 12, damage = "1d 切り", type = "cr" }]`, "「ダメージ型」"},
		{"hahen", "weapons=[" + sword + `, reach = "遠い" }]`, "長さ「遠い」"},
		{"hahen", "weapons=[" + sword + ", range = [20, 10] }]", "射程 = [15, 20]"},
		{"hahen", "weapons=[" + sword + ", natural = true, hands = 1 }]", "「手」を消して"},
		{"hahen", "weapons=[" + sword + `, thrust_damage = "1d", thrusting = true }]`, "「突き攻撃」"},
		{"hahen", "weapons=[" + sword + ", parry = 10 }]", "「受け」"},
		{"hahen", "weapons=[" + sword + ", thrown = true }]", "射程 = [10, 15]"},
		{"hahen", "weapons=[" + sword + ", off_hand = true }]", "1番目の武器の「逆手」"},
		{"hahen", "weapons=[" + sword + ", hands = 2 }, " + sword + ", off_hand = true }]", "2番目の武器の「逆手」"},
		{"hahen", "hands=false", "素手扱い = true"},
		{"hahen", `hands=false; weapons=[]; shield={ base = "small_shield", skill = 12 }`, "「盾」を消して"},
		{"hahen", "innate=[" + sword + " }]", "「武器」へ移す"},
		{"hahen", `traits=["戦闘即応", "戦闘即応"]`, "1番目の特徴"},
		{"hahen", "encumbrance=1; load=10", "「荷物」"},
		{"hahen", "load=9999", "荷重 = 4"},
		{"hahen", "st=99", "体力40まで"},
		{"hahen", "swing=強い", "振り「強い」"},
		{"hahen", `thrust="2d(2)"`, "ダイスだけ"},
	} {
		name := c.encounter + "/duel"
		unit := must(library.ReadEncounter(name, here, ruleset.Overrides{})).Sheets[0].Name
		var settings []string
		for part := range strings.SplitSeq(c.settings, "; ") {
			settings = append(settings, unit+"."+part)
		}
		e := must(library.ReadEncounter(name, here, setting(settings...)))
		_, err := must(luabind.Load(e.Ruleset, nil, nil)).Start(e, nil)
		placed, ok := errors.AsType[*problem.Error](err)
		if !ok {
			t.Errorf("%s: got %v, want an error with a place", c.settings, err)
			continue
		}
		message := problem.Say("%w", "%w", placed.Err).In("ja")
		checkJapanese(t, c.settings, message, e.Sheets[0].Name, e.Sheets[1].Name)
		if !strings.Contains(message, c.advice) {
			t.Errorf("%s: %s lacks %s", c.settings, message, c.advice)
		}
	}
}

func TestAJapaneseLogHasNoEnglish(t *testing.T) {
	t.Parallel()
	for _, name := range library.Encounters() {
		e := must(library.ReadEncounter(name, here, ruleset.Overrides{}))
		var names []string
		for _, sheet := range e.Sheets {
			names = append(names, strings.Fields(sheet.Name)...)
		}
		for _, houses := range append(slices.Collect(slices.Chunk(e.Ruleset.Houses(), 1)), nil) {
			rules := must(luabind.Load(e.Ruleset, houseFiles(e.Ruleset, houses...), e.Options))
			lines := map[string]bool{}
			for seed := range uint64(2) {
				f := must(rules.Start(e, nil))
				if err := f.Play(fight.Auto{Roller: dice.NewGenerator(seed)}, nil); err != nil {
					t.Fatal(err)
				}
				narrator := rules.Narrator(&f, "ja")
				for _, event := range f.Events(0) {
					lines[narrator.Sentence(event)] = true
					for _, roll := range event.Rolls {
						lines[narrator.Value(roll.Label)] = true
					}
				}
			}
			delete(lines, "")
			for line := range lines {
				checkJapanese(t, fmt.Sprint(name, houses), line, names...)
			}
		}
	}
}
