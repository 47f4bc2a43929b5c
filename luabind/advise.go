package luabind

import (
	"errors"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

// frame is a function of a rule that is running.
type frame struct {
	hook            *hook
	subject, result lua.LValue
}

// advise adds to the error of a missing or wrong value what would explain it: a misspelling on its
// line, or else what the function that failed was given.
func (r *Rules) advise(err error) error {
	var fault *problem.Error
	if !errors.As(err, &fault) || !errors.Is(err, vm.ErrWrongValue) || !slices.Contains(r.vm.FilesOnDisk(), fault.File) {
		return err
	}
	for _, suspicion := range r.Suspicions() {
		if suspicion.Place == fault.Place && !errors.Is(suspicion, ErrLostWrite) {
			return suspicion
		}
	}
	for _, f := range slices.Backward(r.frames) {
		if f.hook.place.File == fault.File {
			advised := *fault
			advised.Advice = f.describe()
			return &advised
		}
	}
	return err
}

func (f frame) describe() problem.Wording {
	subject := problem.Say("is %s", "は %s です", vm.Describe(f.subject))
	if table, ok := f.subject.(*lua.LTable); ok {
		subject = problem.Say("holds %s", "の項目は %s です", strings.Join(slices.Sorted(slices.Values(vm.Keys(table))), ", "))
	}
	if f.hook.verb == adjustVerb {
		return problem.Say("An adjustment of %q is given (result, subject). Here the result is %s, and the subject %s.",
			"%s の adjust が受け取るのは (結果, 対象) です。このときの結果は %s、対象%s。", f.hook.rule, vm.Describe(f.result), subject)
	}
	return problem.Say("This function is given the subject of %q, which here %s.", "この関数が受け取るのは %s の対象です。このときの対象%s。", f.hook.rule, subject)
}
