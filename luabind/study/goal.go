package study

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/text"
)

// Goal is what Tune aims at.
type Goal struct {
	Quantity
	// Value is 0 if Cancels is set. The goal is then the quantity's own value without the variants.
	Value   float64
	Cancels bool
}

var evenWords = []string{"even", "互角", "同じ", "相殺"}

// splitGoal parts NAME=VALUE. A goal that is only a value is about the side of Best, or else the first side.
func (s Scene) splitGoal(written string) (name, value string) {
	// A name may hold ＝ itself, so the last sign is the one that parts them.
	if end := strings.LastIndexFunc(written, func(r rune) bool { return text.Rune(r) == '=' }); end >= 0 {
		_, value, _ = text.Cut(written[end:], '=')
		return written[:end], text.Keyword(value)
	}
	if s.Best != nil {
		return s.Best.Side, text.Keyword(written)
	}
	return s.Party(), text.Keyword(written)
}

// readGoal gives the scene with the variants, and for a goal that Cancels them the scene without.
func (s Scene) readGoal(written string, place problem.Place, with []Change) (varied, base Scene, goal Goal, err error) {
	name, value := s.splitGoal(written)
	isEven := slices.Contains(evenWords, strings.TrimSpace(value))
	if goal.Cancels = isEven && with != nil; goal.Cancels {
		if base, goal.Quantity, err = s.Find(name); err != nil {
			return s, s, goal, place.Wrap(err)
		}
		varied, err = base.Vary(with...)
		return varied, base, goal, err
	}
	if varied, err = s.Vary(with...); err != nil {
		return s, s, goal, err
	}
	varied, goal.Quantity, err = varied.Find(name)
	switch {
	case err != nil:
	case !isEven:
		goal.Value, err = goal.readValue(value)
	case goal.IsChance():
		goal.Value = 0.5
	default:
		err = problem.Say("even means as without a variant; give one with --with, or give a number",
			"even は「変更がない場合と同じ」という意味です。--with で変更を指定するか、数値を指定してください")
	}
	return varied, base, goal, place.Wrap(err)
}

func (q Quantity) readValue(written string) (float64, error) {
	digits, isPercent := strings.CutSuffix(strings.TrimSpace(text.Formula(written)), "%")
	value, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if isPercent {
		value /= 100
	}
	switch {
	case err != nil || math.IsNaN(value) || math.IsInf(value, 0):
		return 0, problem.Say("that is no goal; write what to measure, then = and a number, as in red=80%% or rounds=5, or write even",
			"目標として読めません。red=80%% や rounds=5 のように「集計するもの=数値」で書くか、even と書いてください")
	case q.IsChance() && (value < 0 || value > 1 || value == 1 && !isPercent):
		return 0, problem.Say("this goal is a chance; give from 0%% to 100%%, with the sign (for how often an event happens, end its name in .mean)",
			"この目標は確率です。%% を付けて、0%% から 100%% の間で指定してください（イベントの回数なら、名前の後に .回数 を付けます）")
	case !q.IsChance() && isPercent:
		return 0, problem.Say("this goal is an average, not a chance; give a number without %%", "この目標は確率ではなく平均値です。%% を付けずに指定してください")
	}
	return value, nil
}
