package report

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/text/unicode/norm"

	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/luabind/study"
)

// Options holds the flags of the five commands, which are the same at the prompt.
type Options struct {
	Trials, Precision, States string
	Workers                   int
	NoCache, JSON, CSV        bool
	HTML                      string
	With, Vary                []string
	Trial                     string
	First, Show               string
}

// Register adds the flags that a command takes.
func (o *Options) Register(set *pflag.FlagSet, command string) {
	is := func(commands ...string) bool { return slices.Contains(commands, command) }
	set.BoolVar(&o.JSON, "json", false, "print one JSON object")
	set.StringVar(&o.HTML, "html", "", "also write a page with charts to `FILE`")
	if is("sim", "compare", "sweep") {
		set.StringVarP(&o.Trials, "trials", "n", "", "play `N` fights (default 10000); with --precision, at most that many")
		set.StringVar(&o.Precision, "precision", "", "play until every interval is within `POINTS` either way, such as 0.5%")
		set.IntVar(&o.Workers, "workers", 0, "play on `N` cores (default: all); the result is the same")
		set.BoolVar(&o.NoCache, "no-cache", false, "run every step in Lua; the result is the same")
	}
	if is("compare") {
		set.StringArrayVar(&o.With, "with", nil, "a `VARIANT`: a house rule's name, a .lua file or KEY=VALUE, or several joined by +")
	} else {
		set.StringArrayVar(&o.With, "with", nil, "first make a change, a `VARIANT` as for compare (repeatable)")
	}
	switch command {
	case "sim":
		set.StringVar(&o.Trial, "trial", "", "narrate trial `N` of this seed instead")
		set.StringVar(&o.First, "first", "", "narrate the first trial with this `EVENT`, table row or outcome instead")
	case "solve":
		set.StringVar(&o.States, "states", "", "give up past `N` states (default "+strconv.Itoa(odds.DefaultStates)+", which takes under 1 GB)")
	case "sweep":
		set.StringArrayVar(&o.Vary, "vary", nil, "`KEY=1..9`, KEY=10..50:10 or KEY=a,b,c (once or twice)")
		set.StringVar(&o.Show, "show", "", "chart this `OUTCOME`, or rounds (default: the first side's wins)")
		set.BoolVar(&o.CSV, "csv", false, "print CSV")
	}
}

var multiples = map[string]float64{"k": 1e3, "m": 1e6, "万": 1e4, "億": 1e8}

// count reads a flag such as 5000, 1,000,000, 1e6, 20k or 10万.
func count(flag, text string, otherwise int) (int, error) {
	if text == "" {
		return otherwise, nil
	}
	digits, multiple := strings.NewReplacer(",", "", "_", "").Replace(strings.ToLower(norm.NFKC.String(text))), 1.0
	for suffix, factor := range multiples {
		if rest, found := strings.CutSuffix(digits, suffix); found && multiple == 1 {
			digits, multiple = rest, factor
		}
	}
	n, err := strconv.ParseFloat(digits, 64)
	place := problem.Place{File: flag + " " + text}
	if n *= multiple; err != nil || n < 1 || math.IsNaN(n) || math.Abs(n-math.Round(n)) > 1e-6 {
		return 0, place.Say("that is no count; give a whole number from 1, such as 10000", "回数として読めません。10000 のように、1 以上の整数にしてください")
	}
	if n > study.MaxCount {
		return 0, place.Wrap(problem.Limit(problem.Say("that is past the limit of %d; give less", "上限の %d を超えています。減らしてください", study.MaxCount)))
	}
	return int(math.Round(n)), nil
}

// precision reads 0.5% or 0.005.
func precision(text string) (float64, error) {
	digits, percent := strings.CutSuffix(norm.NFKC.String(text), "%")
	share, err := strconv.ParseFloat(digits, 64)
	if percent {
		share /= 100
	}
	if err == nil && share >= study.FinestPrecision && share <= study.CoarsestPrecision {
		return share, nil
	}
	return 0, problem.Place{File: "--precision " + text}.Say("give from 0.001%% to 10%%, with the sign, such as 0.5%%", "0.5%% のように %% を付けて、0.001%% から 10%% の間で指定してください")
}

// config reads the flags of a simulation. trials is the count if none is given.
func (o Options) config(trials int) (config odds.Config, err error) {
	const mostWorkers = 256
	if o.Workers < 0 || o.Workers > mostWorkers {
		return config, problem.Say("--workers %d: give from 1 to %d", "--workers %d：1 から %d にしてください", o.Workers, mostWorkers)
	}
	if config.Workers, config.NoCache = o.Workers, o.NoCache; o.Precision != "" {
		if config.Precision, err = precision(o.Precision); err != nil {
			return config, err
		}
		trials = study.MaxCount
	}
	config.Trials, err = count("-n", o.Trials, trials)
	return config, err
}

// repeated gives flags that have a value, from names and values in turn.
func repeated(flags ...string) (words []string) {
	for flag := range slices.Chunk(flags, 2) {
		if flag[1] != "" {
			words = append(words, flag...)
		}
	}
	return words
}

func each(flag string, values []string) (words []string) {
	for _, value := range values {
		words = append(words, flag, value)
	}
	return words
}
