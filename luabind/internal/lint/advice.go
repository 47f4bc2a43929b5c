package lint

import (
	"errors"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// Advise adds to the error of a missing or wrong value what would explain it: a misspelling on its line, or
// else what the failed function was given. frames holds the hooks that were running, the innermost last.
func (l *Linter) Advise(err error, frames []rulebook.Frame) error {
	var fault *problem.Error
	if !errors.As(err, &fault) || !errors.Is(err, vm.ErrWrongValue) || !slices.Contains(l.VM.FilesOnDisk(), fault.File) {
		return err
	}
	for _, mistake := range l.CheckSource() {
		if mistake.Place == fault.Place && !errors.Is(mistake, ErrLostWrite) {
			return mistake
		}
	}
	for _, f := range slices.Backward(frames) {
		if f.Hook.Place.File == fault.File {
			advised := *fault
			advised.Advice = describeArguments(f)
			return &advised
		}
	}
	return err
}

func describeArguments(f rulebook.Frame) problem.Wording {
	subject := problem.Say("is %s", "は %s です", vm.Describe(f.Subject))
	if table, ok := f.Subject.(*lua.LTable); ok {
		subject = problem.Say("holds %s", "の項目は %s です", strings.Join(slices.Sorted(slices.Values(vm.Keys(table))), ", "))
	}
	if f.Hook.Verb == rulebook.Adjust {
		return problem.Say("An adjustment of %q is given (result, subject). Here the result is %s, and the subject %s.",
			"%s の adjust が受け取るのは (結果, 対象) です。このときの結果は %s、対象%s。", f.Hook.Rule, vm.Describe(f.Result), subject)
	}
	return problem.Say("This function is given the subject of %q, which here %s.", "この関数が受け取るのは %s の対象です。このときの対象%s。", f.Hook.Rule, subject)
}
