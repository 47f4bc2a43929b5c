package setup

import (
	"errors"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/pflag"

	"sunaba/core/problem"
)

// FlagHelp lists flags with their usages. pflag's own list has English in it, and is aligned by bytes.
func FlagHelp(set *pflag.FlagSet, lang string) string {
	var names, usages []string
	widest := 0
	set.VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		short := "    "
		if flag.Shorthand != "" {
			short = "-" + flag.Shorthand + ", "
		}
		value, usage := pflag.UnquoteUsage(flag)
		if !slices.Contains([]string{"", "0", "false", "[]"}, flag.DefValue) {
			usage += problem.Say(" (default %s)", "（省略時：%s）", flag.DefValue).In(lang)
		}
		name := "  " + short + "--" + flag.Name + " " + value
		names, usages = append(names, name), append(usages, usage)
		widest = max(widest, runewidth.StringWidth(name))
	})
	var help strings.Builder
	for i, name := range names {
		help.WriteString(runewidth.FillRight(name, widest) + "  " + usages[i] + "\n")
	}
	return help.String()
}

// FlagFault puts an error from parsing set in both languages.
func FlagFault(err error, set *pflag.FlagSet) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		return errUnknownFlag(unknown, set)
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return problem.Say("--%s needs a value after it", "--%s の後に値がありません", bare.GetFlag().Name)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		// The flags that take text accept any.
		if invalid.GetFlag().Value.Type() == "bool" {
			return problem.Say("--%s takes no value", "--%s に値は付けられません", invalid.GetFlag().Name)
		}
		return problem.Say("--%s cannot be %q; give a whole number, such as 7", "--%s に「%s」は使えません。7 のような半角の整数にしてください",
			invalid.GetFlag().Name, invalid.GetValue())
	}
	if malformed, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return problem.Say("%q cannot be read as a flag", "「%s」はフラグとして読めません", malformed.GetSpecifiedFlag())
	}
	return err
}

func errUnknownFlag(unknown *pflag.NotExistError, set *pflag.FlagSet) error {
	name, dashes := unknown.GetSpecifiedName(), "--"
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		name, dashes = letters, "-"
	}
	var known []string
	set.VisitAll(func(flag *pflag.Flag) { known = append(known, flag.Name) })
	if near, ok := problem.Nearest(name, known); ok {
		return problem.Say("there is no flag %s (did you mean --%s?)", "%s というフラグはありません（--%s のことですか？）", dashes+name, near)
	}
	return problem.Say("there is no flag %s", "%s というフラグはありません", dashes+name)
}
