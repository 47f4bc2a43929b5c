package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"sunaba/core/fight"
	"sunaba/core/odds"
)

// grouped writes a count with commas.
func grouped(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// percent never rounds a chance to none or all unless it is so.
func percent(p float64, decimals int) string {
	least := math.Pow(10, -float64(decimals))
	switch {
	case p <= 0 || p >= 1:
		return fmt.Sprintf("%.0f%%", 100*p)
	case 100*p < least/2:
		return fmt.Sprintf("<%.*f%%", decimals, least)
	case 100*p >= 100-least/2:
		return fmt.Sprintf(">%.*f%%", decimals, 100-least)
	}
	return fmt.Sprintf("%.*f%%", decimals, 100*p)
}

// decimalsFor gives as many decimals of a percentage as so many trials can bear out. 0 trials is exact.
func decimalsFor(trials int) int {
	if trials == 0 || trials >= 100_000 {
		return 2
	}
	return 1
}

// interval rounds outward.
func interval(e odds.Estimate, decimals int) string {
	scale := math.Pow(10, float64(decimals))
	return fmt.Sprintf("%.*f – %.*f%%", decimals, math.Floor(100*scale*e.Low)/scale, decimals, math.Ceil(100*scale*e.High)/scale)
}

// number writes a mean, without the zeros at its end.
func number(value float64, decimals int) string {
	scale := math.Pow(10, float64(decimals))
	// Adding 0 turns -0 into 0.
	return strconv.FormatFloat(math.Round(value*scale)/scale+0, 'f', -1, 64)
}

// signed writes a difference after multiplying it by unit.
func signed(value, unit float64, decimals int) string {
	if value == 0 {
		return "0"
	}
	return fmt.Sprintf("%+.*f", decimals, unit*value)
}

// fraction is "" for one too long to read.
func fraction(p *big.Rat) string {
	const mostBits = 40
	if p.Denom().BitLen() > mostBits {
		return ""
	}
	return p.RatString()
}

func (q *Inquiry) outcome(id string) string {
	switch id {
	case fight.Draw:
		return q.say("draw", "引き分け")
	case fight.Unfinished:
		return q.say("unfinished", "未決着")
	}
	return q.say("%s wins", "%sの勝利", q.narrator().Value(id))
}

// name words that of a field, an item or a key. A word is translated for use in a sentence, so
// "field.NAME" comes first, and English takes no more than its capitals.
func (q *Inquiry) name(word string) string {
	words := q.Scene.Rules.Catalog().Words
	if text := words[word][q.Lang]; words["field."+word][q.Lang] == "" && (q.Lang != "en" || strings.EqualFold(text, word)) {
		word = cmp.Or(text, word)
	}
	return cmp.Or(words["field."+word][q.Lang], strings.ReplaceAll(word, "_", " "))
}

// field names one without its unit.
func (q *Inquiry) field(f odds.Field) string {
	var words []string
	if f.Item != nil {
		words = append(words, cmp.Or(f.Item.Label[q.Lang], strings.ReplaceAll(f.Item.Name, "_", " ")))
	}
	if words = append(words, q.name(f.Name)); f.Key != "" {
		words = append(words, q.name(f.Key))
	}
	if f.Word != "" {
		return strings.Join(words, " ") + ": " + q.narrator().Value(f.Word)
	}
	return strings.Join(words, " ")
}

func (q *Inquiry) ownedField(f odds.Field) string {
	return strings.TrimSpace(f.Unit + " " + q.field(f))
}

// value words one that a field holds, where a unit or an item is given by name.
func (q *Inquiry) value(roster *fight.Roster, field odds.Field, value fight.Value) string {
	narrator := q.narrator()
	owner, _ := roster.FindUnit(field.Unit)
	if held, err := roster.Parse(fight.Type{Kind: field.Kind}, owner, value); err == nil {
		narrator.Roster, value = roster, held
	}
	return narrator.Value(value)
}

// gloss says what a kind of event is, by the start of its narration.
func (q *Inquiry) gloss(kind odds.EventKind) string {
	const longest = 40
	if kind.Grade != "" {
		return q.narrator().Value(kind.Grade)
	}
	return runewidth.Truncate(cmp.Or(kind.Text.In(q.Lang), q.narrator().Outline(kind.ID)), longest, "…")
}

// eventName is for where there is room for only one of the ID and the gloss.
func (q *Inquiry) eventName(kind odds.EventKind) string {
	switch {
	case q.Lang == "en" && kind.Row == 0:
		return kind.ID
	case kind.Row > 0 || kind.Grade != "":
		return q.say("%s (%s)", "%s（%s）", kind.ID, q.gloss(kind))
	}
	return cmp.Or(q.gloss(kind), kind.ID)
}

// tactics says what decides for the units.
func (q *Inquiry) tactics() string {
	var styles []string
	units := map[string][]string{}
	for _, tactics := range q.Scene.Tactics() {
		style := cmp.Or(tactics.Name, q.say("the ruleset's", "ルールセットの標準"))
		var pins []string
		for _, id := range slices.Sorted(maps.Keys(tactics.Pins)) {
			pins = append(pins, fmt.Sprint(id, "=", tactics.Pins[id]))
		}
		if pins != nil {
			style = q.say("%s, with %s", "%s、ただし %s", style, strings.Join(pins, " "))
		}
		if units[style] == nil {
			styles = append(styles, style)
		}
		units[style] = append(units[style], tactics.Unit)
	}
	for i, style := range styles {
		names := q.say("everyone", "全員")
		if len(styles) > 1 {
			names = strings.Join(units[style], q.say(", ", "、"))
		}
		styles[i] = q.say("%s (%s)", "%s（%s）", style, names)
	}
	return q.say("Tactics: %s.", "戦術：%s", strings.Join(styles, q.say("; ", "／")))
}

// about says how a simulation's result was found. count words its number of fights.
func (q *Inquiry) about(s odds.Sampled, count string) []string {
	lines := []string{q.say("%s, with the seed %d.", "%s、シード %d", count, s.Seed), q.tactics()}
	if s.Interrupted {
		lines = append(lines, q.say("Stopped early: these are the fights so far.", "途中で中断したため、そこまでの結果です。"))
	}
	if s.Imprecise {
		lines = append(lines, q.say("-n ran out before the precision of %s was reached.", "誤差 %s に届く前に、-n の回数に達しました。", q.Precision))
	}
	if s.First(fight.Unfinished) > 0 {
		lines = append(lines, q.say("An unfinished fight reached the limit on rounds, which max_rounds sets.", "未決着は、ラウンド数の上限（max_rounds）に達した戦闘です。"))
	}
	return lines
}
