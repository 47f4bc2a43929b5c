package cli

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"sunaba/core/problem"
)

var languages = []string{"en", "ja"}

// languageOf looks ahead for --lang, because the help and the errors of the other flags need it.
// Without that flag, the environment decides, and then the system.
func languageOf(args []string) string {
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	set.ParseErrorsAllowlist.UnknownFlags = true
	set.BoolP("help", "h", false, "")
	lang := set.String("lang", "", "")
	// The command reports any fault when it reads its flags.
	_ = set.Parse(args)
	if slices.Contains(languages, *lang) {
		return *lang
	}
	if strings.HasPrefix(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), systemLanguage()), "ja") {
		return "ja"
	}
	return "en"
}

func (f *flags) phrase(en, ja string, args ...any) string {
	return problem.Say(en, ja, args...).In(f.lang)
}
