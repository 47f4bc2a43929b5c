package problem

import (
	"cmp"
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
}

// Unknown reports a name that is not among the known ones, with the nearest or a list to choose from.
func Unknown(what, name string, known []string) error {
	return Say("unknown %[1]s %[3]q; %[4]s", "%[2]s「%[3]s」はありません。%[4]s",
		what, cmp.Or(japaneseNouns[what], what), name, Suggest(name, known))
}

// Suggest returns the advice for a wrong name: "did you mean ...?" or "choose from ...".
func Suggest(name string, known []string) Wording {
	const longestList = 40
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	if near, ok := Nearest(name, known); ok {
		return Say("did you mean %q?", "「%s」のことですか？", near)
	}
	if len(known) == 0 {
		return Say("there are none to choose from", "候補もありません")
	}
	if len(known) > longestList {
		known = append(known[:longestList], "…")
	}
	return Say("choose from %s", "次から選んでください：%s", strings.Join(known, ", "))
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
