package ruleset

import (
	"slices"
	"strconv"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/text"
)

// japaneseKeys translates the keys that mean the same in every game.
var japaneseKeys = map[string]string{
	"ルールセット": "ruleset", "ハウスルール": "house", "最大ラウンド数": "max_rounds", "オプション": "options", "ユニット": "unit",
	"名前": "name", "陣営": "side", "数": "count", "シート": "sheet", "回答": "answers", "行動方針": "tactics",
	"ベース": "base", "効果": "effects", "継承": "extends", "ファイル": "files", "形式": "format",
	"技能": "skills", "メモ": "notes", "パレット": "palette",
	// Sides are often called by these colors, and a setting names a side before any rules have given their words.
	"赤": "red", "青": "blue",
}

var unitKeys = []string{"name", "side", "count", "sheet", "answers", "tactics"}

// EngineKey returns the one of keys that was written, in any case and width, or in Japanese if it is a
// key of every game. Otherwise it returns what was written.
func EngineKey(written string, keys ...string) string {
	// Many games call a round a turn.
	if key, ok := japaneseKeys[strings.Replace(text.Name(written), "ターン", "ラウンド", 1)]; ok && slices.Contains(keys, key) {
		return key
	}
	return text.Match(written, keys, nil)
}

// JapaneseKey gives the Japanese for a key of every game, or "".
func JapaneseKey(key string) string {
	for japanese, english := range japaneseKeys {
		if english == key {
			return japanese
		}
	}
	return ""
}

// term words a key for an error. The rules translate those that are their own.
func term(key string) problem.Wording {
	if list, ok := strings.CutPrefix(key, entryOf); ok {
		return problem.Say(entryOf+"%s", "%sの中身", term(list))
	}
	return problem.Term(key).Translated(JapaneseKey)
}

// entryOf begins the name of an element of a list.
const entryOf = "an entry of "

// Speller knows how the rules spell what a user wrote. A path holds the keys that lead to it, as the
// rules spell them, without positions in lists. What a Speller does not know, it returns as written.
type Speller interface {
	Key(path []string, written string) string
	Value(path []string, written string) any
}

// Respelled returns a copy of t in the speller's spelling. Two spellings of a key are an error, unless
// one is a Setting made over the other.
func (t Table) Respelled(speller Speller) (Table, error) { return t.respelled(speller, nil) }

func (t Table) respelled(speller Speller, path []string) (Table, error) {
	table, err := t.rekeyed(func(written string) string { return speller.Key(path, written) })
	for _, key := range table.Keys() {
		if err == nil {
			table[key], err = table[key].respelled(speller, append(slices.Clip(path), key))
		}
	}
	return table, err
}

func (n *Node) respelled(speller Speller, path []string) (_ *Node, err error) {
	switch v := n.Value.(type) {
	case string:
		return n.holding(speller.Value(path, v)), nil
	case Table:
		table, err := v.respelled(speller, path)
		return n.holding(table), err
	case []*Node:
		list := make([]*Node, len(v))
		for i := 0; i < len(v) && err == nil; i++ {
			list[i], err = v[i].respelled(speller, path)
		}
		return n.holding(list), err
	}
	return n, nil
}

// rekeyed returns a copy of t with each key as spell gives it.
func (t Table) rekeyed(spell func(written string) string) (Table, error) {
	table, spellings := Table{}, map[string]string{}
	for _, written := range t.Keys() {
		key, node := spell(written), t[written]
		switch other := table[key]; {
		case other == nil || node.precedence > other.precedence:
			table[key], spellings[key] = node, written
		case node.precedence == other.precedence:
			return nil, node.Say("%q and %q (at %s) are the same key; remove one of the two",
				"「%s」と「%s」（%s）は同じ項目です。どちらかを消してください", written, spellings[key], other.Place)
		}
	}
	return table, nil
}

func (t Table) withEngineKeys(keys ...string) (Table, error) {
	return t.rekeyed(func(written string) string { return EngineKey(written, keys...) })
}

// Respelled returns the sheet in the speller's spelling. A unit's own values win over the values of its sheet
// file, and values from Set win over both, however each key was spelled.
func (s Sheet) Respelled(speller Speller) (Sheet, error) {
	layers, edits := s.layers, s.edits
	if layers == nil {
		layers = []Table{s.Values}
	}
	s.Values, s.layers, s.edits = nil, nil, nil
	for _, layer := range layers {
		table, err := layer.Respelled(speller)
		if err != nil {
			return s, err
		}
		s.Values = table.Over(s.Values)
	}
	for _, edit := range edits {
		var keys []string
		path := slices.Clone(edit.path)
		for i, part := range path {
			if _, err := strconv.Atoi(text.Formula(part)); err != nil {
				path[i] = speller.Key(keys, part)
				keys = append(keys, path[i])
			}
		}
		value, err := edit.value.respelled(speller, keys)
		if err == nil {
			err = s.checkParts(speller, path, edit.value)
		}
		if err == nil {
			s.Values, err = s.Values.with(path, value)
		}
		if err != nil {
			return s, err
		}
	}
	return s, nil
}

// checkParts refuses a path into a text, unless that names an item and the path is one of the item's keys.
func (s Sheet) checkParts(speller Speller, path []string, value *Node) error {
	var keys []string
	node := &Node{Value: s.Values}
	for i, part := range path {
		switch held := node.Value.(type) {
		case Table:
			node, keys = held[part], append(keys, part)
		case []*Node:
			node = nil
			if at, err := strconv.Atoi(text.Formula(part)); err == nil && at >= 1 && at <= len(held) {
				node = held[at-1]
			}
		default:
			// Only an item has the key base.
			if speller.Key(keys, "BASE") != "base" {
				return errNoPart(node, part, value)
			} else if i < len(path)-1 {
				return value.Say("the %s of %s can only be replaced as a whole; give all of it", "%[2]sの %[1]s は、一部だけを変えられません。全体を指定してください", part, node.describe())
			}
		}
		if node == nil {
			break
		}
	}
	return nil
}
