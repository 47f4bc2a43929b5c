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
	"sunaba/luabind/study"
)

// Grouped writes a count with commas.
func Grouped(n int) string {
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

func (j *job) outcome(id string) string {
	switch id {
	case fight.Draw:
		return j.say("draw", "引き分け")
	case fight.Unfinished:
		return j.say("unfinished", "未決着")
	}
	return j.say("%s wins", "%sの勝利", j.narrator().Value(id))
}

// name words the name of a field, or of one of its keys.
func (j *job) name(word string) string { return j.narrator().Catalog.FieldName(word).In(j.Lang) }

// field names a field without its unit.
func (j *job) field(f odds.Field) string {
	var words []string
	if f.Item != nil {
		words = append(words, cmp.Or(f.Item.Label[j.Lang], strings.ReplaceAll(f.Item.Name, "_", " ")))
	}
	words = append(words, j.name(f.Name))
	if f.Key != "" {
		words = append(words, j.name(f.Key))
	}
	if f.Word != "" {
		return strings.Join(words, " ") + ": " + j.narrator().Value(f.Word)
	}
	return strings.Join(words, " ")
}

func (j *job) ownedField(f odds.Field) string {
	return strings.TrimSpace(f.Unit + " " + j.field(f))
}

// value words a value that a field holds, where a unit or an item is given by name.
func (j *job) value(roster *fight.Roster, field odds.Field, value fight.Value) string {
	narrator := j.narrator()
	owner, _ := roster.FindUnit(field.Unit)
	if held, err := roster.Parse(fight.Type{Kind: field.Kind}, owner, value); err == nil {
		narrator.Roster, value = roster, held
	}
	return narrator.Value(value)
}

// eventName gives the short name of a kind of event.
func (j *job) eventName(kind odds.EventKind) string {
	const longest = 48
	catalog := j.narrator().Catalog
	name := catalog.EventName(kind.ID)
	if kind.Row > 0 {
		name = catalog.RowName(kind.Table, kind.Text)
	} else if kind.Grade != "" {
		name = catalog.GradeName(strings.TrimSuffix(kind.ID, ":"+kind.Grade), kind.Grade)
	}
	return runewidth.Truncate(name.In(j.Lang), longest, "…")
}

// onSheet gives a word as a sheet would have it.
func (j *job) onSheet(id string) string {
	if j.Lang != "ja" {
		return id
	}
	words := j.narrator().Catalog.Words
	return cmp.Or(words["sheet."+id]["ja"], words[id]["ja"], id)
}

func (j *job) pinned(answer fight.Value) string {
	if j.Lang != "ja" {
		return fmt.Sprint(answer)
	}
	return j.narrator().Value(answer)
}

// tactics says what decides for the units.
func (j *job) tactics() string {
	var styles []string
	units := map[string][]string{}
	for _, tactics := range j.allTactics() {
		style := cmp.Or(j.onSheet(tactics.Name), j.say("the ruleset's", "ルールセットの標準"))
		var pins []string
		for _, id := range slices.Sorted(maps.Keys(tactics.Pins)) {
			pins = append(pins, j.onSheet(id)+"="+j.pinned(tactics.Pins[id]))
		}
		if pins != nil {
			style = j.say("%s, with %s", "%s、ただし %s", style, strings.Join(pins, " "))
		}
		if units[style] == nil {
			styles = append(styles, style)
		}
		if !slices.Contains(units[style], tactics.Unit) {
			units[style] = append(units[style], tactics.Unit)
		}
	}
	for i, style := range styles {
		names := j.say("everyone", "全員")
		if len(styles) > 1 {
			names = strings.Join(units[style], j.say(", ", "、"))
		}
		styles[i] = j.say("%s (%s)", "%s（%s）", style, names)
	}
	return j.say("Tactics: %s.", "戦術：%s", strings.Join(styles, j.say("; ", "／")))
}

func (j *job) allTactics() (all []study.Tactics) {
	for _, f := range j.Scene.Fights() {
		all = append(all, f.Tactics()...)
	}
	return all
}

// assumedPlay says in one line which play a result assumes. exact says that a best side's play is known to be the best.
func (j *job) assumedPlay(exact bool) string {
	switch {
	case j.side == "":
		return j.say("%s This assumes that play; --best SIDE looks for better.", "%s。この動き方が前提です（--best 陣営 で、より良い手を探せます）。", j.tactics())
	case exact:
		return j.say("%s But %s gives the best answer to all that is not pinned.", "%s。ただし%sは、固定されていない質問に最善の答えを選びます。", j.tactics(), j.sideName())
	}
	return j.say("%s But %s plays the best found.", "%s。ただし%sは、見つかった最善手で動きます。", j.tactics(), j.sideName())
}

// about says how a simulation's result was found. count words its number of fights.
func (j *job) about(s odds.Sampled, count string) []string {
	lines := []string{j.say("%s, with the seed %d.", "%s、シード %d", count, s.Seed), j.assumedPlay(false)}
	lines = append(lines, j.aboutDay()...)
	if s.Interrupted {
		lines = append(lines, j.say("Stopped early: these are the fights so far.", "途中で中断したため、そこまでの結果です。"))
	}
	if s.Imprecise && j.For > 0 && s.Trials != j.Trials {
		lines = append(lines, j.say("The time ran out before the precision of %s was reached.", "誤差 %s に届く前に、時間切れになりました。", j.precision()))
	} else if s.Imprecise {
		lines = append(lines, j.say("-n ran out before the precision of %s was reached.", "誤差 %s に届く前に、-n の回数に達しました。", j.precision()))
	}
	if s.First(fight.Unfinished) > 0 {
		lines = append(lines, j.sayOfRounds("An unfinished fight reached the limit on rounds, which max_rounds sets.", "未決着は、ラウンド数の上限に達した戦闘です。"))
	}
	return lines
}
