package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/luabind/study"
)

// hintTime is how long a hint takes if the request gives no count or time. Within its time, it plays at most mostHintTrials after each move.
const (
	hintTime       = 2 * time.Second
	mostHintTrials = 1_000_000
)

// Hint ranks the answers to the request's Question, or the whole actions that it offers.
func Hint(ctx context.Context, request Request) (Result, error) {
	j, err := begin(ctx, request)
	if err != nil {
		return Result{}, err
	}
	config := odds.HintConfig{Unit: j.Question.Chooser, Question: j.Question.ID, Trials: j.Trials, Workers: j.Workers, Shared: j.Shared, Stop: j.stopped}
	if j.For > 0 || j.Trials == 0 {
		config.Trials = cmp.Or(j.Trials, mostHintTrials)
		config.Deadline = j.began.Add(cmp.Or(j.For, hintTime))
	}
	config.Progress = func(played, planned int) {
		p := Progress{Played: played, Planned: planned}
		if !config.Deadline.IsZero() {
			p.Planned, p.Left = 0, max(time.Millisecond, time.Until(config.Deadline))
		}
		j.Progress(p)
	}
	hint, err := j.Scene.Hint(config)
	if err != nil {
		return Result{}, untried(err)
	}
	hint.Narrator.Lang = j.Lang
	result := j.result(func() Page { return j.hintPage(hint) }, hint.Data)
	result.Answers = answerChances(hint)
	return result, nil
}

// AnswerChance is the chance of winning after an answer. For an action, it is that of the best Move that begins so.
type AnswerChance struct {
	Answer       fight.Value
	Chance, Move string
	// Margin is the most points by which the 95% interval departs from Chance, as in "±2.5". It is "" if Chance is exact.
	Margin string
	// IsBest says that no other answer is surely better.
	IsBest bool
}

func answerChances(hint study.Hint) (chances []AnswerChance) {
	for _, move := range hint.Moves {
		answer := move.Answers[0].Value
		if slices.ContainsFunc(chances, func(c AnswerChance) bool { return c.Answer == answer }) {
			continue
		}
		chance := AnswerChance{Answer: answer, Chance: percent(move.Win.Value, 1), Move: moveName(hint, move), IsBest: move.Close}
		if hint.Trials > 0 {
			chance.Margin = fmt.Sprintf("±%.1f", 100*max(move.Win.High-move.Win.Value, move.Win.Value-move.Win.Low))
		}
		chances = append(chances, chance)
	}
	return chances
}

func (j *job) hintPage(hint study.Hint) Page {
	const mostRows = 10
	side := hint.Narrator.Roster.Unit(hint.Unit).Side
	section := Section{Columns: []string{"", j.outcome(side), j.say("95%% interval", "95%%信頼区間"), ""}}
	var bars Bars
	for i, move := range hint.Moves {
		if i >= mostRows && !move.Usual {
			continue
		}
		name, chance := moveName(hint, move), percent(move.Win.Value, decimalsFor(hint.Trials))
		row := []string{name, chance, interval(move.Win, decimalsFor(hint.Trials)), j.moveMarks(hint, i)}
		section.Rows = append(section.Rows, row)
		bars = append(bars, Mark{Label: name, Estimate: move.Win, Text: chance, Color: ColorOf(side, 0)})
	}
	section.Chart = bars
	if hint.Trials == 0 {
		section.Columns = slices.Delete(section.Columns, 2, 3)
		for i, row := range section.Rows {
			section.Rows[i] = slices.Delete(row, 2, 3)
		}
	}
	if others := len(hint.Moves) - len(section.Rows); others > 0 {
		section.Note = j.say("Not shown: %d that came out lower.", "これより低かった %d 通りは省きました。", others)
	}
	return Page{
		Title: hint.Narrator.Question(j.Question), About: j.aboutHint(hint, side), Sections: []Section{section},
		Verdicts: []string{j.hintVerdict(hint)}, Command: j.Line("hint", slices.Concat(each("--with", j.With...), countFlag("-n", hint.Trials))...),
	}
}

// moveName gives a move as it can be typed. It leaves out any last arguments that are none.
func moveName(hint study.Hint, move odds.Move) string {
	answers := move.Answers
	for len(answers) > 1 && answers[len(answers)-1].Value == "none" {
		answers = answers[:len(answers)-1]
	}
	var words []string
	for _, answer := range answers {
		word, isWord := answer.Value.(string)
		if !isWord || hint.Narrator.Lang != "en" {
			word = hint.Narrator.Value(answer.Value)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func (j *job) moveMarks(hint study.Hint, place int) string {
	var marks []string
	if move := hint.Moves[place]; place > 0 && move.Close && hint.Trials == 0 {
		marks = append(marks, j.say("as good", "同等"))
	} else if place > 0 && move.Close {
		marks = append(marks, j.say("close", "僅差"))
	}
	if hint.Moves[place].Usual {
		marks = append(marks, j.say("default", "既定"))
	}
	return strings.Join(marks, j.say(", ", "、"))
}

func (j *job) aboutHint(hint study.Hint, side string) []string {
	about := []string{j.say("Exact, if everyone plays by tactics after this.", "この後は全員が戦術どおりに動くとして、厳密に計算しました。")}
	if hint.BestAfter {
		about[0] = j.say("Exact, if %s plays its best after this and the others play by tactics.",
			"この後は%sが最善手を、ほかは戦術どおりに選ぶとして、厳密に計算しました。", hint.Narrator.Value(side))
	}
	if hint.Trials > 0 {
		about[0] = j.say("Fights played on from each choice, by tactics: %s. They have dice of their own, not those of this fight.",
			"それぞれの後を、全員が戦術どおりに動くとして %s回ずつ試しました。この戦闘の出目とは別の出目です。", Grouped(hint.Trials))
	}
	if hint.Trials > 0 && slices.ContainsFunc(hint.Moves[1:], func(move odds.Move) bool { return move.Close }) {
		about = append(about, j.say("Every choice gets the same dice, so \"close\" is judged fight by fight, and not by the intervals.",
			"どの選択肢も同じ出目で試すため、「僅差」は信頼区間ではなく、試行ごとの勝敗の違いで判定します。"))
	}
	if hint.Abridged {
		about = append(about, j.say("There are too many ways to act to try all, so tactics chose some of the details.", "行動の組み合わせが多すぎるため、細かい点の一部は戦術に任せました。"))
	}
	return about
}

func (j *job) hintVerdict(hint study.Hint) string {
	first := moveName(hint, hint.Moves[0])
	rivals := slices.DeleteFunc(slices.Clone(hint.Moves[1:]), func(move odds.Move) bool { return !move.Close })
	switch {
	case len(hint.Moves) == 1:
		return j.say("There is only one choice: %s.", "選べるのは「%s」だけです。", first)
	case len(rivals) == 0:
		lead := hint.Moves[0].Win.Value - hint.Moves[1].Win.Value
		return j.say("Best: %s, by %s points.", "最善は「%s」で、次点との差は %s ポイントです。", first, strings.TrimSuffix(percent(lead, decimalsFor(hint.Trials)), "%"))
	case hint.Trials == 0 && len(rivals) == len(hint.Moves)-1:
		return j.say("It makes next to no difference to the chance of winning.", "どれを選んでも、勝率はほぼ変わりません。")
	case hint.Trials == 0:
		return j.say("Best: %s, or any that is marked as good.", "最善は「%s」と、「同等」の付いたものです。", first)
	}
	return j.say("Too close to call between %s and those marked close. To look for longer: %s", "「%s」と「僅差」の付いたものは、差が小さく判定できません。時間をかけるには：%s",
		first, j.Line(j.say("hint", "ヒント"), "--for", longerTime(j.For)))
}

func longerTime(took time.Duration) string {
	return (5 * cmp.Or(took, hintTime)).Round(time.Second).String()
}
