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

// deepestFrame is how many frames of a thread are searched for a line.
const deepestFrame = 100

// luaPanic is the panic that carries a Lua error.
type luaPanic struct {
	value lua.LValue
}

// luaError pairs the value that Lua sees with the error that Go sees.
type luaError struct {
	value lua.LValue
	err   *problem.Error
}

// pauseMessage is the value that Lua sees for Config.Pause.
const pauseMessage = lua.LString("the call is paused")

// Raise throws err from a Go function, at the Lua line that called it unless err has a place.
// It never returns; its result type lets a Go function end with it.
func (vm *VM) Raise(L *lua.LState, err error) int {
	if errors.Is(err, vm.config.Pause) {
		vm.lastError = &luaError{pauseMessage, &problem.Error{Err: err}}
		L.Error(pauseMessage, 0)
	}
	placed := vm.locate(err)
	message := lua.LString(fmt.Sprintf("%s: %v", placed.Place, placed.Err))
	vm.lastError = &luaError{message, placed}
	L.Error(message, 0)
	return 0
}

// Raisef is Raise with a formatted message.
func (vm *VM) Raisef(L *lua.LState, format string, args ...any) int {
	return vm.Raise(L, fmt.Errorf(format, args...))
}

// Say is Raise with a message in both languages.
func (vm *VM) Say(L *lua.LState, en, ja string, args ...any) int {
	return vm.Raise(L, problem.Say(en, ja, args...))
}

// Must raises err unless it is nil.
func (vm *VM) Must(L *lua.LState, err error) {
	if err != nil {
		vm.Raise(L, err)
	}
}

// luaFrames visits the functions in Lua that are running, the innermost first. With each it gives the running line.
func (vm *VM) luaFrames(yield func(problem.Place, *lua.FunctionProto) bool) {
	for _, thread := range slices.Backward(vm.running) {
		frame := threadOf(thread).currentFrame
		for level := 0; frame != nil && level < deepestFrame; level, frame = level+1, frame.Parent {
			if frame.Fn.IsG || frame.Pc == 0 {
				continue
			}
			proto := frame.Fn.Proto
			place := problem.Place{File: proto.SourceName, Line: proto.DbgSourcePositions[frame.Pc-1]}
			if place.Line > 0 && !yield(place, proto) {
				return
			}
		}
	}
}

// Where returns the line of Lua that is running, or the zero Place.
func (vm *VM) Where() problem.Place {
	for place := range vm.luaFrames {
		return place
	}
	return problem.Place{}
}

// Statement returns the line that is running at the top level of the file that is loading.
func (vm *VM) Statement() problem.Place {
	for place, function := range vm.luaFrames {
		if function.LineDefined == 0 {
			return place
		}
	}
	return vm.Where()
}

// Quote adds to an error its line of source, unless it has notes already, and returns it.
func (vm *VM) Quote(err *problem.Error) *problem.Error {
	if file, ok := vm.files[err.File]; ok && len(err.Notes) == 0 {
		err.Quote(file.source)
	}
	return err
}

// PlaceOf returns the line on which a Lua function begins.
func PlaceOf(fn *lua.LFunction) problem.Place {
	if fn.Proto == nil {
		return problem.Place{}
	}
	return problem.Place{File: fn.Proto.SourceName, Line: fn.Proto.LineDefined}
}

// trace lists up to limit running lines, the innermost first.
func (vm *VM) trace(limit int) (places []problem.Place) {
	for place := range vm.luaFrames {
		if len(places) == limit {
			break
		}
		places = append(places, place)
	}
	return places
}

// locate gives err the running line if it has no place, quotes that line, and names the other files
// on the stack: the fault may be in a house rule that passed a bad value to a built-in one.
func (vm *VM) locate(err error) *problem.Error {
	const mostCallers = 2
	placed := problem.Error{Place: vm.Where(), Err: err}
	if inner, ok := errors.AsType[*problem.Error](err); ok && inner.File != "" {
		placed = *inner
		placed.Notes = slices.Clone(inner.Notes)
	}
	if len(placed.Err.Error()) > maxMessageBytes {
		placed.Err = clipped{placed.Err}
	}
	vm.Quote(&placed)
	seen := []string{placed.File}
	for _, caller := range vm.trace(deepestFrame) {
		note := "called from " + caller.String()
		if !slices.Contains(seen, caller.File) && len(seen) <= mostCallers {
			seen = append(seen, caller.File)
			if !slices.Contains(placed.Notes, note) {
				placed.Notes = append(placed.Notes, note)
			}
		}
	}
	return &placed
}

var placedMessage = regexp.MustCompile(`(?s)^(.+?):(\d+): (.*)$`)

// catch turns a panic into an error while the failed thread's stack is still intact.
func (vm *VM) catch(recovered any) *luaError {
	failure, ok := recovered.(luaPanic)
	if !ok {
		failure.value = lua.LString(fmt.Sprintf("internal error: %v; please report this as a bug in sunaba", recovered))
	}
	return &luaError{failure.value, vm.explainFailure(failure.value)}
}

// explainFailure gives the limit that stopped a call, or else the error for the value that Lua raised.
func (vm *VM) explainFailure(value lua.LValue) *problem.Error {
	switch {
	case vm.budget.interrupt.Load():
		return &problem.Error{Err: problem.ErrInterrupted}
	case vm.budget.exceeded != nil:
		return vm.locate(vm.budget.exceeded)
	case vm.budget.left < 0:
		return vm.locate(problem.Limit(problem.Say(
			"Lua ran past the limit of %d instructions; look for a loop that never ends",
			"Lua の命令数が上限（%d）を超えました。終わらないループがないか確かめてください", vm.config.Instructions)))
	case value.Type() != lua.LTString:
		return vm.locate(fmt.Errorf("error raised with %s", Describe(value)))
	case vm.lastError != nil && vm.lastError.value == value:
		return vm.lastError.err
	}
	return vm.locate(vm.explainMessage(value.String()))
}

// explainMessage turns an error's text, which may begin with a file and a line, into an error for the user.
func (vm *VM) explainMessage(message string) error {
	if strings.HasSuffix(message, "stack overflow") || strings.HasSuffix(message, "registry overflow") {
		return &problem.Error{Place: vm.recursingLine(), Err: problem.Limit(problem.Say(
			"calls nest past the limit, or pass too many values; look for a function or rule that calls itself",
			"呼び出しが深すぎるか、渡す値が多すぎます。自分自身を呼び出す関数やルールがないか確かめてください"))}
	}
	text := clip(message)
	if match := placedMessage.FindStringSubmatch(text); match != nil && vm.files[match[1]].source != "" {
		line, _ := strconv.Atoi(match[2])
		return &problem.Error{Place: problem.Place{File: match[1], Line: line}, Err: explainRuntime(match[3])}
	}
	return explainRuntime(strings.TrimSpace(text))
}

// recursingLine returns the line that is on the stack most often. The innermost may be a bystander.
func (vm *VM) recursingLine() (line problem.Place) {
	counts := map[problem.Place]int{}
	for _, place := range vm.trace(deepestFrame) {
		counts[place]++
		if counts[place] > counts[line] {
			line = place
		}
	}
	return line
}

// ErrWrongValue is wrapped by the error of using nil, or a value of the wrong kind.
var ErrWrongValue error = problem.Say("a value on this line is missing or of the wrong kind: check its spelling, and that it was set",
	"この行の値がないか、種類が違います。つづりと、値が設定されているかを確かめてください")

var runtimeFaults = []struct {
	pattern *regexp.Regexp
	en, ja  string
}{
	{regexp.MustCompile(`^cannot perform \w+ operation between (\w+) and (\w+)$`), "cannot calculate with $1 and $2", "$1 と $2 では計算できません"},
	{regexp.MustCompile(`^attempt to compare (\w+) with (\w+)$`), "cannot compare $1 with $2", "$1 と $2 は比較できません"},
	{regexp.MustCompile(`^attempt to index a non-table object\((\w+)\) with key '(.*)'$`), `cannot read "$2" from $1`, "$1 から「$2」は読み取れません"},
	{regexp.MustCompile(`^attempt to call a non-function object$`), "this is not a function, so it cannot be called", "関数ではないものを呼び出しています"},
	{regexp.MustCompile(`^__unm undefined$`), "cannot apply - to this", "この値には - を使えません"},
	{regexp.MustCompile(`^bad argument .*got nil\)$`), "$0", "引数が足りません（$0）"},
}

func explainRuntime(message string) error {
	// Units, items and modifiers are all userdata to Lua.
	worded := strings.ReplaceAll(message, "userdata", "an_object")
	for _, fault := range runtimeFaults {
		if fault.pattern.MatchString(worded) {
			en := strings.ReplaceAll(fault.pattern.ReplaceAllString(worded, fault.en), "an_object", "a unit, an item or modifiers")
			ja := strings.ReplaceAll(fault.pattern.ReplaceAllString(worded, fault.ja), "an_object", "ユニット・アイテム・修正値のリスト")
			return problem.Say("%[1]s; %[3]w", "%[2]s。%[3]w", en, ja, ErrWrongValue)
		}
	}
	if strings.HasPrefix(message, "bad argument ") {
		return problem.Say("%s; check what is passed on this line", "引数が正しくありません（%s）。この行で渡している値を確かめてください", message)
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
func caller(L *lua.LState) *lua.LFunction { return functionAt(L, 1) }

// functionAt returns the Lua function that is so many calls out from the running one, or nil.
func functionAt(L *lua.LState, level int) *lua.LFunction {
	frame, ok := L.GetStack(level)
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
func visibleLocals(L *lua.LState) []string {
	fn := caller(L)
	if fn == nil {
		return nil
	}
	names := slices.Clone(fn.Proto.DbgUpvalues)
	for _, variable := range fn.Proto.DbgLocals {
		names = append(names, variable.Name)
	}
	return slices.DeleteFunc(names, isRepairName)
}
