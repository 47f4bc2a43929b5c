package problem

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"sunaba/core/text"
)

// japaneseNouns translates what a user can misname at the table.
var japaneseNouns = map[string]string{
	"unit": "ユニット", "action": "行動", "value": "値", "option": "オプション", "command": "コマンド",
	"house rule": "ハウスルール", "question": "質問", "unit or side": "ユニット・陣営", "side": "陣営", "topic": "項目", "key": "項目",
	"rule": "ルール", "effect": "効果", "event": "イベント", "timing": "タイミング", "field": "フィールド", "argument": "引数",
	"tactics": "行動方針",
}

// untranslatedNouns holds the things whose names are a user's own, or are typed the same in both languages.
var untranslatedNouns = []string{"unit", "unit or side", "rule", "event", "command"}

// Unknown reports a name that is not among the known ones, with the nearest or a list to choose from.
func Unknown(what, name string, known []string) error {
	var noun, advice any = Term(what), Suggest(name, known)
	if japanese, ok := japaneseNouns[what]; ok {
		noun = Say("%[1]s", "%[2]s", what, japanese)
	}
	if slices.Contains(untranslatedNouns, what) {
		advice = suggestion{name, termsOf(known)}.phrase("en")
	}
	return Say("unknown %s %q; %s", "%s「%s」はありません。%s", noun, name, advice)
}

// Suggest returns the advice for a wrong name: "did you mean ...?" or "choose from ...". The known names count as Terms.
func Suggest(name string, known []string) Wording {
	return Say("%s", "%s", suggestion{name, termsOf(slices.Clone(known))})
}

type suggestion struct {
	name string
	terms
}

func (s suggestion) In(lang string) string { return s.phrase(lang).In(lang) }

func (s suggestion) Translated(japanese Glossary) Wording {
	return suggestion{s.name, s.translated(japanese)}
}

// phrase lists the names in one language, but looks for the nearest in both.
func (s suggestion) phrase(lang string) *Phrase {
	const longestList = 40
	sorted := func(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
	if near, ok := Nearest(s.name, sorted(slices.Concat(s.ids, s.in("ja")))); ok {
		return Say("did you mean %q?", "「%s」のことですか？", near)
	}
	known := sorted(s.in(lang))
	if len(known) == 0 {
		return Say("there are none to choose from", "候補もありません")
	}
	if len(known) > longestList {
		known = append(known[:longestList], "…")
	}
	return Say("choose from %[1]s", "次から選んでください：%[2]s", strings.Join(known, ", "), strings.Join(known, "、"))
}

// Nearest finds the known name that name is most likely a misspelling of.
func Nearest(name string, known []string) (string, bool) {
	const longestName = 100
	if len(name) > longestName {
		return "", false
	}
	folded := strings.ToLower(strings.Map(text.Width, name))
	length := utf8.RuneCountInString(folded)
	best, bestDistance := "", min(length, (length+2)/3+1)
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(folded, strings.ToLower(candidate))
		tied := best != "" && distance == bestDistance
		if distance < bestDistance || (tied && sharedStart(folded, candidate) > sharedStart(folded, best)) {
			best, bestDistance = candidate, distance
		}
	}
	return best, best != ""
}

func sharedStart(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
