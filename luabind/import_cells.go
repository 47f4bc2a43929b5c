package luabind

import (
	"regexp"
	"strconv"
	"strings"

	"sunaba/core/dice"
	"sunaba/core/ruleset"
	"sunaba/core/text"
	"sunaba/luabind/internal/foreign"
)

var (
	thousands    = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+$`)
	decimalComma = regexp.MustCompile(`^[-+]?\d+,\d\d?$`)
	// 1.000 is one in some countries, and a thousand in others.
	pointedThousand = regexp.MustCompile(`^[1-9]\d{0,2}\.000$`)
)

var ticks = map[string]any{"○": true, "〇": true, "◯": true, "✓": true, "あり": true, "1": true, "×": false, "0": false}

// valueOf reads a cell. Its error is for a number that cannot be read; the rules judge anything else later.
func (l *labelReader) valueOf(t target, e foreign.Entry) (any, error) {
	if strings.HasPrefix(e.Value, "[") || strings.HasPrefix(e.Value, "{") {
		setting, err := ruleset.ParseSetting("value="+e.Value, l.Place)
		if err == nil && setting.Value.Value != any(e.Value) {
			return setting.Value.Plain(), nil
		}
	}
	switch {
	case t.spec.List && t.spec.Kind == ruleset.Fraction:
		return converted(splitList(strings.ReplaceAll(text.Formula(e.Value), "/", ",")), func(entry string) any { return entry }), nil
	case t.spec.List:
		return converted(splitList(e.Value), func(entry string) any { return entry }), nil
	case t.spec.Kind == ruleset.Boolean && ticks[e.Value] != nil:
		return ticks[e.Value], nil
	case t.spec.Index != nil || t.spec.Kind != ruleset.Integer && t.spec.Kind != ruleset.Fraction:
		return e.Value, nil
	}
	number := text.Formula(e.Value)
	switch {
	case !l.isRow:
		number = l.calculated(number)
	case t.spec.Kind == ruleset.Integer && thousands.MatchString(number):
		number = strings.ReplaceAll(number, ",", "")
	case decimalComma.MatchString(number):
		number = strings.Replace(number, ",", ".", 1)
	case t.spec.Kind == ruleset.Integer && pointedThousand.MatchString(number):
		return nil, l.Say("%s is %s, which may or may not be thousands; write it with digits alone", "%s の %s は桁区切りか小数か分かりません。数字だけで書いてください", e.Label, e.Value)
	}
	return t.spec.Check(e.Label, &ruleset.Node{Place: l.Place, Value: number})
}

// calculated works out a value such as "3+2" or "{Body}*2". It leaves alone one with dice, or that is no sum.
func (l *labelReader) calculated(formula string) string {
	sum := formula
	for _, e := range l.character.Entries {
		if _, err := strconv.Atoi(e.Value); err == nil {
			sum = strings.ReplaceAll(sum, text.Formula("{"+e.Label+"}"), e.Value)
		}
	}
	if expr, err := dice.ParseExpr(sum); err == nil && !expr.HasDice() {
		if total, err := expr.Roll("", dice.NewGenerator(0)); err == nil {
			return strconv.Itoa(total)
		}
	}
	return formula
}

func splitList(value string) (entries []string) {
	for _, entry := range strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(",;\n", text.Rune(r)) }) {
		if entry = strings.TrimSpace(entry); entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

func wholeNumberIn(written string) (int, bool) {
	value, err := ruleset.Spec{Kind: ruleset.Integer}.Check("", &ruleset.Node{Value: written})
	n, _ := value.(int)
	return n, err == nil
}
