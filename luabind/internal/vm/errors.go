package vm

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
)

// raised is the panic that carries a Lua error.
type raised struct {
	value lua.LValue
}

// thrown pairs the value that Lua sees with the error that Go sees.
type thrown struct {
	value lua.LValue
	err   *problem.Error
}

// Raise throws err from a Go function, at the Lua line that called it unless err has a place.
// It never returns; its result type lets a Go function end with it.
func (vm *VM) Raise(L *lua.LState, err error) int {
	placed := vm.locate(err)
	message := lua.LString(fmt.Sprintf("%s: %v", placed.Place, placed.Err))
	vm.thrown = &thrown{message, placed}
	L.Error(message, 0)
	return 0
}

// Raisef is Raise with a formatted message.
func (vm *VM) Raisef(L *lua.LState, format string, args ...any) int {
	return vm.Raise(L, fmt.Errorf(format, args...))
}

// Must raises err unless it is nil.
func (vm *VM) Must(L *lua.LState, err error) {
	if err != nil {
		vm.Raise(L, err)
	}
}

func (vm *VM) raiseLimit(L *lua.LState, format string, args ...any) {
	vm.Raise(L, problem.Limitf(format, args...))
}

// Where returns the line of Lua that is running, or the zero Place.
func (vm *VM) Where() problem.Place {
	if trace := vm.trace(1); len(trace) > 0 {
		return trace[0]
	}
	return problem.Place{}
}

// PlaceOf returns the line on which a Lua function begins.
func PlaceOf(fn *lua.LFunction) problem.Place {
	if fn.IsG {
		return problem.Place{}
	}
	return problem.Place{File: fn.Proto.SourceName, Line: fn.Proto.LineDefined}
}

// trace lists up to limit running lines, the innermost first.
func (vm *VM) trace(limit int) []problem.Place {
	const deepest = 100
	var places []problem.Place
	for _, thread := range slices.Backward(vm.running) {
		for level := 0; level < deepest && len(places) < limit; level++ {
			frame, ok := thread.GetStack(level)
			if !ok {
				break
			}
			if _, err := thread.GetInfo("Sl", frame, lua.LNil); err == nil && frame.CurrentLine > 0 {
				places = append(places, problem.Place{File: frame.Source, Line: frame.CurrentLine})
			}
		}
	}
	return places
}

// locate gives err the running line if it has no place, quotes that line, and names the other files
// on the stack: the fault may be in a house rule that passed a bad value to a built-in one.
func (vm *VM) locate(err error) *problem.Error {
	const mostCallers = 2
	trace := vm.trace(100)
	var placed problem.Error
	var inner *problem.Error
	if errors.As(err, &inner) && inner.File != "" {
		placed = *inner
		placed.Notes = slices.Clone(inner.Notes)
	} else {
		placed.Err = err
	}
	if placed.File == "" && len(trace) > 0 {
		placed.Place = trace[0]
	}
	if file, ok := vm.files[placed.File]; ok && len(placed.Notes) == 0 {
		placed = *placed.Quote(file.source)
	}
	seen := []string{placed.File}
	for _, caller := range trace {
		note := "called from " + caller.String()
		if !slices.Contains(seen, caller.File) && len(seen) <= mostCallers {
			if seen = append(seen, caller.File); !slices.Contains(placed.Notes, note) {
				placed.Notes = append(placed.Notes, note)
			}
		}
	}
	return &placed
}

var position = regexp.MustCompile(`(?s)^(.+?):(\d+): (.*)$`)

// catch turns a panic into an error while the failed thread's stack is still intact.
func (vm *VM) catch(recovered any) *thrown {
	failure, ok := recovered.(raised)
	if !ok {
		failure.value = lua.LString(fmt.Sprintf("internal error: %v; please report this as a bug in sunaba", recovered))
	}
	if vm.budget.interrupt.Load() {
		return &thrown{failure.value, &problem.Error{Err: problem.ErrInterrupted}}
	}
	if vm.budget.left < 0 {
		return &thrown{failure.value, vm.locate(problem.Limitf(
			"Lua ran past the limit of %d instructions; look for a loop that never ends", vm.config.Instructions))}
	}
	message, isText := failure.value.(lua.LString)
	if !isText {
		return &thrown{failure.value, vm.locate(fmt.Errorf("error raised with %s", Describe(failure.value)))}
	}
	if vm.thrown != nil && vm.thrown.value == message {
		return vm.thrown
	}
	if strings.HasSuffix(string(message), "stack overflow") || strings.HasSuffix(string(message), "registry overflow") {
		return &thrown{message, vm.locate(&problem.Error{Place: vm.recursingLine(), Err: problem.Limitf(
			"calls nest past the limit, or pass too many values; look for a function or rule that calls itself")})}
	}
	fault := explainRuntime(strings.TrimSpace(string(message)))
	if match := position.FindStringSubmatch(string(message)); match != nil && vm.files[match[1]].source != "" {
		line, _ := strconv.Atoi(match[2])
		fault = &problem.Error{Place: problem.Place{File: match[1], Line: line}, Err: explainRuntime(match[3])}
	}
	return &thrown{message, vm.locate(fault)}
}

// recursingLine returns the line that is on the stack most often. The innermost may be a bystander.
func (vm *VM) recursingLine() (line problem.Place) {
	counts := map[problem.Place]int{}
	for _, place := range vm.trace(100) {
		if counts[place]++; counts[place] > counts[line] {
			line = place
		}
	}
	return line
}

const nilMend = "a value on this line is missing or of the wrong kind: check its spelling, and that it was set"

var runtimeFaults = []struct {
	pattern *regexp.Regexp
	rewrite string
}{
	{regexp.MustCompile(`^cannot perform \w+ operation between (\w+) and (\w+)$`), "cannot calculate with $1 and $2; " + nilMend},
	{regexp.MustCompile(`^attempt to compare (\w+) with (\w+)$`), "cannot compare $1 with $2; " + nilMend},
	{regexp.MustCompile(`^attempt to index a non-table object\((\w+)\) with key '(.*)'$`), `cannot read "$2" from $1; ` + nilMend},
	{regexp.MustCompile(`^attempt to call a non-function object$`), "this is not a function, so it cannot be called; " + nilMend},
	{regexp.MustCompile(`^__(len|unm) undefined$`), "cannot apply # or - to this; " + nilMend},
	{regexp.MustCompile(`^bad argument .*`), "$0; check what is passed on this line"},
}

func explainRuntime(message string) error {
	for _, fault := range runtimeFaults {
		if fault.pattern.MatchString(message) {
			return errors.New(fault.pattern.ReplaceAllString(message, fault.rewrite))
		}
	}
	return errors.New(message)
}

// Describe names a value for an error message.
func Describe(value lua.LValue) string {
	switch v := value.(type) {
	case lua.LString:
		return strconv.Quote(string(v))
	case lua.LNumber:
		return formatNumber(v)
	case *lua.LUserData:
		if named, ok := v.Value.(fmt.Stringer); ok {
			return named.String()
		}
	case lua.LBool, *lua.LNilType:
		return v.String()
	}
	return "a " + value.Type().String()
}

// caller returns the Lua function that called the running Go function, or nil.
func caller(L *lua.LState) *lua.LFunction {
	frame, ok := L.GetStack(1)
	if !ok {
		return nil
	}
	value, _ := L.GetInfo("f", frame, lua.LNil)
	if fn, ok := value.(*lua.LFunction); ok && !fn.IsG {
		return fn
	}
	return nil
}

// visibleLocals lists the variables that the calling function declares or captures.
func (vm *VM) visibleLocals(L *lua.LState) []string {
	fn := caller(L)
	if fn == nil {
		return nil
	}
	names := slices.Clone(fn.Proto.DbgUpvalues)
	for _, variable := range fn.Proto.DbgLocals {
		names = append(names, variable.Name)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name[0] == '(' })
}
