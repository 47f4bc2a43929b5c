package command

import (
	"math"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/cmd/sunaba/internal/report"
	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
	"sunaba/luabind/study"
)

// Query is one use of a Measure. Its flags fill in a part of the request, and the caller the scene, the seed
// and the Line.
type Query struct {
	report.Request
	measure Measure
	flagSet *pflag.FlagSet
	// These are flags as they were typed.
	trials, precision, duration, states, trial, effort, html string
	json, csv                                                bool
	consent                                                  disk.Consent
}

// Query adds the measure's flags to set, and returns the query that they fill in. Their help and its result are in lang.
func (m Measure) Query(set *pflag.FlagSet, lang string) *Query {
	q := &Query{measure: m, flagSet: set, consent: disk.Consent{Word: "--overwrite"}}
	q.Lang = lang
	say := func(en, ja string, args ...any) string { return problem.Say(en, ja, args...).In(lang) }
	set.BoolVar(&q.json, "json", false, say("print one JSON object", "結果を JSON で出力する"))
	set.StringVar(&q.html, "html", "", say("also write a page with charts to `FILE`", "グラフつきのページを`ファイル`にも書き出す"))
	writers := "--html"
	if m.savesTactics() {
		writers += say(" or --save-tactics", " や --save-tactics")
	}
	set.BoolVar(&q.consent.Given, "overwrite", false, say("let %s replace a file that holds something else", "別の内容のファイルでも、%s で上書きする", writers))
	withUsage := say("first make a change, a `VARIANT` as for compare (repeatable)", "先に加える`変更`。書き方は sunaba compare と同じ（複数回指定できる）")
	if m.RestFlag == "with" {
		withUsage = say("a `VARIANT`: a house rule's name, a .lua file or KEY=VALUE, or several joined by +", "比べる`変更`。ハウスルール名、.lua ファイル、項目=値 のどれか。+ でつなぐと同時に加える")
	}
	set.StringArrayVar(&q.With, "with", nil, withUsage)

	var others pflag.FlagSet
	others.StringVarP(&q.trials, "trials", "n", "",
		say("play `N` fights (default 10000); with --precision or --for, at most that many", "戦闘の`回数`（省略時：10000）。--precision や --for と一緒なら、その上限"))
	others.StringVar(&q.precision, "precision", "",
		say("play until every interval is within `POINTS` either way, such as 0.5%%", "どの信頼区間も、上下にこの`幅`（0.5%% など）に収まるまで試す"))
	others.StringVar(&q.duration, "for", "",
		say("play for about this `TIME`, such as 5s or 2m, and print the -n that repeats it", "およそこの`時間`（5秒、2分など）だけ試し、同じ結果になる -n を表示する"))
	others.IntVar(&q.Workers, "workers", 0, say("play on `N` cores (default: all); the result is the same", "使う`コア数`（省略時：すべて）。結果は変わらない"))
	others.BoolVar(&q.NoCache, "no-cache", false,
		say("run every step in Lua; the result is the same", "キャッシュを使わず、毎回 Lua を実行する。結果は変わらない"))
	others.StringVar(&q.trial, "trial", "", say("narrate trial `N` of this seed instead", "集計の代わりに、この`番号`の試行の経過を表示する"))
	others.StringVar(&q.First, "first", "",
		say("narrate the first trial with this `EVENT`, table row or outcome instead", "集計の代わりに、この`イベント`（表の行や勝敗も可）が起きた最初の試行を表示する"))
	others.BoolVar(&q.Profile, "profile", false,
		say("list the rules that cost the most time, and the values that keep them from being cached", "時間のかかっているルールと、キャッシュを妨げている値を表示する"))
	others.StringVar(&q.states, "states", "",
		say("give up past `N` states (default %d, which takes under 1 GB)", "調べる`状態数`の上限（省略時：%d。メモリは 1GB 未満）", odds.DefaultStates))
	others.StringArrayVar(&q.Vary, "vary", nil,
		say("`KEY=1..9`, KEY=10..50:10 or KEY=a,b,c (once or twice)", "変える値。`項目=1..9`、項目=10..50:10、項目=1,3,8 の形で、2つまで"))
	others.StringVar(&q.Show, "show", "",
		say("chart this `MEASURE`: an outcome, rounds, or a measure or event such as red.falls (default: the first side's wins)", "グラフにする`指標`。勝敗、ラウンド、赤.死亡 など（省略時：最初の陣営の勝率）"))
	others.StringVar(&q.Goal, "goal", "",
		say("aim at this `GOAL`: red=80%%, rounds=5, red.dies=10%%, or even to cancel --with", "`目標`。赤=80%%、ラウンド=5、赤.死亡=10%% など。互角 なら --with を打ち消す値を探す"))
	others.BoolVar(&q.All, "all", false, say("add the long tables of every event and field", "すべてのイベントとフィールドの長い表も表示する"))
	others.StringVar(&q.Best, "best", "",
		say("let this `SIDE` choose its unpinned answers so as to win as often as it can", "この`陣営`に最善手を探させる。固定した回答は変えない"))
	others.StringVar(&q.effort, "effort", "",
		say("with --best, search `TIMES` as long as usual, such as 4 or 0.2", "--best の探索にかける時間の`倍率`（4、0.2 など）"))
	others.StringVar(&q.SaveTactics, "save-tactics", "",
		say("with --best, write what is found to `FILE.lua`, as tactics", "--best で見つけた手を、行動方針として`ファイル.lua`に書き出す"))
	others.BoolVar(&q.csv, "csv", false, say("print CSV", "結果を CSV で出力する"))
	for _, name := range m.flags {
		set.AddFlag(others.Lookup(name))
	}
	// The others take it only to say where it belongs.
	others.Lookup("save-tactics").Hidden = !m.savesTactics()
	if m.Name == "tune" {
		others.Lookup("vary").Usage = say("the values to search: `KEY=A..B`, or KEY=10..500:10", "探す範囲。`項目=下限..上限`、または 項目=10..500:10")
		others.Lookup("trials").Usage = say("play `N` fights at the answer and at each of its neighbours (default 10000), and fewer elsewhere", "答えとその前後の値で試す`回数`（省略時：10000）。ほかの値では減らす")
	}
	if m.Name == "hint" {
		others.Lookup("trials").Usage = say("play `N` fights after each choice, however long that takes", "選択肢ごとに試す`回数`。時間がかかっても最後まで試す")
		others.Lookup("for").Usage = say("play for about this `TIME` (default 2s)", "試す`時間`の目安（省略時：2秒）")
	}
	return q
}

// AddRest gives words to the measure's RestFlag.
func (q *Query) AddRest(words []string) {
	for _, word := range words {
		// A list of strings takes any word.
		_ = q.flagSet.Set(q.measure.RestFlag, word)
	}
}

func (q *Query) form() report.Form {
	switch {
	case q.json:
		return report.AsJSON
	case q.csv:
		return report.AsCSV
	}
	return report.AsText
}

// readFlags completes the request from the flags as they were typed.
func (q *Query) readFlags() (err error) {
	const mostWorkers = 256
	narratesOne := q.trial != "" || q.First != ""
	switch {
	case q.json && q.csv:
		return problem.Say("--json and --csv ask for two forms of one result; drop one", "--json と --csv は同時に使えません。片方にしてください")
	case q.trial != "" && q.First != "", narratesOne && (q.html != "" || q.precision != "" || q.duration != "" || q.Profile):
		return problem.Say("--trial and --first each narrate one fight; give one of them, without --html, --precision, --for or --profile",
			"--trial と --first は1回の戦闘を表示します。どちらか1つを、--html、--precision、--for、--profile なしで指定してください")
	case q.Workers < 0 || q.Workers > mostWorkers:
		return problem.Say("--workers %d: give from 1 to %d", "--workers %d：1 から %d にしてください", q.Workers, mostWorkers)
	}
	if err := q.readBestFlags(narratesOne); err != nil {
		return err
	}
	q.With = rejoined(q.With)
	q.WantsData = q.json
	q.WantsPage = q.form() == report.AsText || q.html != ""
	if q.Trial, err = readCount("--trial", q.trial); err != nil {
		return problem.Place{File: "--trial " + q.trial}.Say("trials are numbered from 1 to %d; give one that sim lists as a first trial",
			"試行の番号は 1 から %d です。sim の「初出の試行」にある番号などを指定してください", study.MaxCount)
	}
	if q.Precision, err = readPrecision(q.precision); err != nil {
		return err
	}
	if q.For, err = readDuration(q.duration); err != nil {
		return err
	}
	if q.States, err = readCount("--states", q.states); err != nil {
		return err
	}
	q.Trials, err = readCount("-n", q.trials)
	return err
}

func (q *Query) readBestFlags(narratesOne bool) (err error) {
	switch {
	case q.flagSet.Changed("best") && strings.TrimSpace(q.Best) == "":
		return problem.Say("--best needs a side; name one, as in --best red", "--best には陣営が必要です。--best red のように指定してください")
	case q.Best == "" && (q.effort != "" || q.SaveTactics != ""):
		return problem.Say("--effort and --save-tactics belong to a search for the best play; add --best SIDE",
			"--effort と --save-tactics は、最善手の探索に使います。--best 陣営 を付けてください")
	case q.SaveTactics != "" && (!q.measure.savesTactics() || narratesOne):
		return problem.Say("--save-tactics saves the rules that one search finds; use it with sim or compare, and without --trial or --first",
			"--save-tactics は、1回の探索で見つかった方針を保存します。sim か compare で、--trial や --first を付けずに使ってください")
	case q.SaveTactics != "" && !ruleset.HasSuffix(q.SaveTactics, ".lua"):
		return problem.Say("--save-tactics %s: tactics are Lua; end the name in .lua", "--save-tactics %s：行動方針は Lua のファイルです。名前の最後を .lua にしてください", q.SaveTactics)
	case q.Best != "" && q.Profile:
		return problem.Say("--profile does not follow a search; save what --best finds with --save-tactics, and profile that",
			"--profile は --best と同時に使えません。--save-tactics で保存した行動方針を使って調べてください")
	case q.effort == "":
		return nil
	}
	q.Effort, err = strconv.ParseFloat(text.Formula(q.effort), 64)
	if isInRange := q.Effort >= study.LeastEffort && q.Effort <= study.MostEffort; err != nil || !isInRange {
		return problem.Say("--effort %s: give a number from %v to %v, such as 4 for four times the usual search",
			"--effort %s：%v から %v の数にしてください（通常の4倍なら 4）", q.effort, study.LeastEffort, study.MostEffort)
	}
	return nil
}

// rejoined puts together a variant whose parts were typed with spaces around the plus signs, and no quotes.
func rejoined(words []string) (variants []string) {
	for _, word := range words {
		last := len(variants) - 1
		if last >= 0 && (strings.HasPrefix(text.Formula(word), "+") || strings.HasSuffix(text.Formula(variants[last]), "+")) {
			variants[last] += " " + word
		} else {
			variants = append(variants, word)
		}
	}
	return variants
}

var multiples = map[string]float64{"k": 1e3, "m": 1e6, "万": 1e4, "億": 1e8}

// readCount reads the value of a flag, such as 5000, 1,000,000, 1e6, 20k or 10万. It gives 0 if there is none.
func readCount(flag, written string) (int, error) {
	if written == "" {
		return 0, nil
	}
	digits := strings.NewReplacer(",", "", "_", "").Replace(text.Keyword(written))
	multiple := 1.0
	for suffix, factor := range multiples {
		if rest, found := strings.CutSuffix(digits, suffix); found {
			digits, multiple = rest, factor
			break
		}
	}
	n, err := strconv.ParseFloat(digits, 64)
	n *= multiple
	place := problem.Place{File: flag + " " + written}
	if err != nil || n < 1 || math.IsNaN(n) || math.Abs(n-math.Round(n)) > 1e-6 {
		return 0, place.Say("that is no count; give a whole number from 1, such as 10000", "回数として読めません。10000 のように、1 以上の整数にしてください")
	}
	if n > study.MaxCount {
		return 0, place.Wrap(problem.Limit(problem.Say("that is past the limit of %d; give less", "上限の %d を超えています。減らしてください", study.MaxCount)))
	}
	return int(math.Round(n)), nil
}

// readPrecision reads 0.5% or 0.005. It gives 0 if there is none.
func readPrecision(written string) (float64, error) {
	digits, isPercent := strings.CutSuffix(text.Formula(written), "%")
	share, err := strconv.ParseFloat(digits, 64)
	if isPercent {
		share /= 100
	}
	if written == "" || err == nil && share >= study.FinestPrecision && share <= study.CoarsestPrecision {
		return share, nil
	}
	return 0, problem.Place{File: "--precision " + written}.Say("give from 0.001%% to 10%%, with the sign, such as 0.5%%", "0.5%% のように %% を付けて、0.001%% から 10%% の間で指定してください")
}
