// Package vm is a safe Lua 5.1 on gopher-lua. It repairs the compiler's faults, supplies its own
// standard library, counts instructions, can freeze everything that loading made, and reports
// errors with file and line. Scripts reach no file, network or program through it.
package vm

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"slices"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

func init() {
	// Above this, integer keys go in the hash part. The default lets t[20240101] = 1 take a gigabyte.
	lua.MaxArrayIndex = 1 << 20
}

const maxNestedCalls = 60

// Config sets up a VM.
type Config struct {
	// Instructions is the budget of one outermost Call.
	Instructions int
	// Random rolls a die with the given number of sides, for math.random.
	Random func(L *lua.LState, sides int) int
	// Withheld says, by global name, what to use in place of something that is not offered.
	Withheld map[string]problem.Wording
	// Sources holds, by name, the text to load in place of a file's own.
	Sources map[string]string
	// Prepare, if not nil, runs before each outermost Call.
	Prepare func()
	// Interrupt, if not nil, fails every call with problem.ErrInterrupted while it is true.
	Interrupt *atomic.Bool
	// Pause, if not nil, is an error that is no fault. It is raised often, so it is given no place.
	Pause error
}

// VM is one Lua state. It is not safe for concurrent use.
type VM struct {
	// L is for making values. Code runs only through Call, on other threads.
	L *lua.LState

	config  Config
	budget  budget
	idle    []*lua.LState
	running []*lua.LState
	// provided names the globals that Go defined, which scripts may not overwrite.
	provided map[string]bool
	lent     map[string]lua.LValue
	// assigned names the globals that scripts have set, which may be read even while they are nil.
	assigned map[string]bool
	files    map[string]loadedFile
	modules  map[ruleset.File]lua.LValue
	// loaded names the files in the order that they first loaded.
	loaded    []string
	lastError *luaError
	frozen    *frozenSet
	watched   []watchedValue
	// placeReads counts the times that a result has depended on where its function was called from.
	placeReads int
	observer   Observer
	shapes     shapes
	recycler   recycler
	// doing holds the body of the latest Do until runBody, a function of Lua's, takes it.
	doing   func(L *lua.LState)
	runBody *lua.LFunction
	// constant is the metatable that marks tables made by Constant.
	constant *lua.LTable
	// lazyMetatable and nextLazy serve every LazyList.
	lazyMetatable *lua.LTable
	nextLazy      *lua.LFunction
}

// New returns a VM with the standard library.
func New(config Config) *VM {
	vm := &VM{
		L: lua.NewState(lua.Options{
			SkipOpenLibs: true, CallStackSize: 200, RegistrySize: 256, RegistryMaxSize: 1 << 18, RegistryGrowStep: 4096,
		}),
		config:   config,
		budget:   budget{Context: context.Background(), interrupt: cmp.Or(config.Interrupt, new(atomic.Bool))},
		shapes:   newShapes(),
		provided: map[string]bool{},
		lent:     map[string]lua.LValue{},
		assigned: map[string]bool{},
		files:    map[string]loadedFile{},
		modules:  map[ruleset.File]lua.LValue{},
	}
	vm.budget.allowed = timeFor(config.Instructions)
	// Without a main thread, gopher-lua would keep the first thread to run, and all that it held when it failed.
	vm.L.G.MainThread, vm.L.G.CurrentThread = vm.L, vm.L
	vm.constant = vm.Table(map[string]lua.LValue{"__metatable": lua.LFalse})
	vm.runBody = vm.L.NewFunction(func(L *lua.LState) int {
		vm.doing(L)
		return 0
	})
	vm.openHelpers()
	vm.openLazyLists()
	vm.openBase()
	vm.openString()
	vm.openTable()
	vm.openLists()
	vm.openMath()
	vm.L.G.Global.Metatable = vm.Library(Functions{"__index": vm.undefinedGlobal})
	return vm
}

// Functions holds Go functions by their Lua names.
type Functions map[string]lua.LGFunction

// Table makes a table whose keys come out of pairs in sorted order.
func (vm *VM) Table(entries map[string]lua.LValue) *lua.LTable {
	table := vm.L.CreateTable(0, len(entries))
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		vm.Set(table, key, entries[key])
	}
	return table
}

// List makes a sequence, which takes values for its own.
func (vm *VM) List(values []lua.LValue) *lua.LTable {
	table := vm.L.CreateTable(0, 0)
	fieldsOf(table).array = values
	return table
}

// Library makes a table of functions.
func (vm *VM) Library(functions Functions) *lua.LTable {
	entries := map[string]lua.LValue{}
	for name, function := range functions {
		entries[name] = vm.L.NewFunction(function)
	}
	return vm.Table(entries)
}

// Provide defines a global that scripts may not overwrite.
func (vm *VM) Provide(name string, value lua.LValue) {
	vm.provided[name] = true
	vm.Set(vm.L.G.Global, name, value)
}

// Lend defines a global that a script may take for something else, since it may have done so before Go had the name.
func (vm *VM) Lend(name string, function lua.LGFunction) {
	vm.lent[name] = vm.L.NewFunction(function)
	vm.Set(vm.L.G.Global, name, vm.lent[name])
}

// IsLent reports whether a global is still the one that Lend gave.
func (vm *VM) IsLent(name string) bool { return vm.lent[name] == vm.L.G.Global.RawGetString(name) }

// Withhold undoes Provide. Until a script sets the global, reading it is an error with this mend.
func (vm *VM) Withhold(name string, mend problem.Wording) {
	if vm.provided[name] {
		vm.Set(vm.L.G.Global, name, lua.LNil)
	}
	vm.provided[name] = false
	vm.config.Withheld[name] = mend
}

// ProvideFunctions provides each function as a global.
func (vm *VM) ProvideFunctions(functions Functions) {
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		vm.Provide(name, vm.L.NewFunction(functions[name]))
	}
}

// ProvideLibrary provides a table of functions in which a misspelt name is an error.
func (vm *VM) ProvideLibrary(name string, functions Functions) *lua.LTable {
	library := vm.Library(functions)
	library.Metatable = vm.Library(Functions{"__index": func(L *lua.LState) int {
		return vm.Raise(L, problem.Unknown("function of "+name, L.Get(2).String(), Keys(library)))
	}})
	vm.Provide(name, library)
	return library
}

// Index makes an __index metamethod that gives the function of a name. For any other key it calls other, with the functions' names.
func (vm *VM) Index(functions Functions, other func(L *lua.LState, key string, names []string) lua.LValue) lua.LGFunction {
	library := vm.Library(functions)
	names := slices.Clip(Keys(library))
	return func(L *lua.LState) int {
		if function := library.RawGet(L.Get(2)); function != lua.LNil {
			return Return(L, function)
		}
		return Return(L, other(L, L.Get(2).String(), names))
	}
}

// Defined reports whether a global exists.
func (vm *VM) Defined(name string) bool { return vm.L.G.Global.RawGetString(name) != lua.LNil }

// Entries visits a table's entries in the order that pairs would.
func Entries(table *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		fields := fieldsOf(table)
		for i, value := range fields.array {
			if value != lua.LNil && !yield(Number(i+1), value) {
				return
			}
		}
		for _, key := range fields.keys {
			if value := table.RawGetH(key); value != lua.LNil && !yield(key, value) {
				return
			}
		}
	}
}

// Keys lists a table's string keys in the order that they were added.
func Keys(table *lua.LTable) []string {
	keys := make([]string, 0, len(fieldsOf(table).strdict))
	for key := range Named(table) {
		keys = append(keys, key)
	}
	return keys
}

// Elements lists the sequence in a table.
func Elements(table *lua.LTable) []lua.LValue {
	return slices.Clone(fieldsOf(table).array[:table.Len()])
}

// Return pushes results, and returns their count as a Go function must.
func Return(L *lua.LState, values ...lua.LValue) int {
	for _, value := range values {
		L.Push(value)
	}
	return len(values)
}

// Args returns the arguments of a Go function from position first on.
func Args(L *lua.LState, first int) []lua.LValue {
	var args []lua.LValue
	for i := first; i <= L.GetTop(); i++ {
		args = append(args, L.Get(i))
	}
	return args
}

// Invoke calls fn from inside a Go function and returns its first result. An error passes through.
func Invoke(L *lua.LState, fn lua.LValue, args ...lua.LValue) lua.LValue {
	L.Push(fn)
	L.Call(Return(L, args...), 1)
	result := L.Get(-1)
	L.Pop(1)
	return result
}

// InvokeOptional is like Invoke, but tells "return nil" from no result at all. For no result it gives a Go nil.
func InvokeOptional(L *lua.LState, fn lua.LValue, args ...lua.LValue) (result lua.LValue) {
	top := L.GetTop()
	L.Push(fn)
	L.Call(Return(L, args...), lua.MultRet)
	if L.GetTop() > top {
		result = L.Get(top + 1)
	}
	L.SetTop(top)
	return result
}

// Call runs fn and returns its results. An error is a *problem.Error at the offending line.
func (vm *VM) Call(fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	results, failure := vm.protect(fn, args)
	if failure != nil {
		return nil, failure.err
	}
	return results, nil
}

// Do runs Go code that uses Lua, and may raise errors, under the protection of Call.
func (vm *VM) Do(body func(L *lua.LState)) error {
	vm.doing = body
	_, err := vm.Call(vm.runBody)
	return err
}

// protect runs each call on a thread of its own, and drops the thread if the call meets a fault. Catching
// an error on the caller's thread would detach the caller's locals from their closures, and the
// library's PCall builds a traceback of unbounded size.
func (vm *VM) protect(fn lua.LValue, args []lua.LValue) (results []lua.LValue, failure *luaError) {
	if len(vm.running) == 0 {
		vm.lastError = nil
		vm.budget.left = vm.config.Instructions
		vm.budget.restart()
		if vm.config.Prepare != nil {
			vm.config.Prepare()
		}
	}
	thread := vm.thread()
	vm.running = append(vm.running, thread)
	outer, base := vm.budget.thread, vm.budget.base
	vm.budget.base = vm.budget.depth() + depthOfThread
	vm.budget.thread = threadOf(thread)
	defer func() {
		vm.budget.thread, vm.budget.base = outer, base
		if recovered := recover(); recovered != nil {
			failure = vm.catch(recovered)
		}
		if failure == nil || errors.Is(failure.err, vm.config.Pause) {
			unwind(thread)
			vm.idle = append(vm.idle, thread)
		}
		vm.running[len(vm.running)-1] = nil
		vm.running = vm.running[:len(vm.running)-1]
		vm.recycler.on = vm.recycler.on && len(vm.running) > 0
	}()
	if len(vm.running) > maxNestedCalls {
		panic(luaPanic{lua.LString("stack overflow")})
	}
	thread.Push(fn)
	thread.Call(Return(thread, args...), lua.MultRet)
	return Args(thread, 1), nil
}

func (vm *VM) thread() *lua.LState {
	if n := len(vm.idle); n > 0 {
		thread := vm.idle[n-1]
		vm.idle = vm.idle[:n-1]
		return thread
	}
	thread, _ := vm.L.NewThread()
	thread.SetContext(&vm.budget)
	thread.Panic = func(L *lua.LState) { panic(luaPanic{L.Get(-1)}) }
	return thread
}

func (vm *VM) undefinedGlobal(L *lua.LState) int {
	vm.Must(L, vm.Undefined(L.Get(2).String(), visibleLocals(L)))
	return Return(L, lua.LNil)
}

// Undefined says why a global cannot be read, or is nil if it can. It may suggest one of locals.
func (vm *VM) Undefined(name string, locals []string) error {
	if vm.assigned[name] || vm.Defined(name) {
		return nil
	}
	if mend, ok := vm.config.Withheld[name]; ok {
		return problem.Say("%s is not available here; %s", "%s はここでは使えません。%s", name, mend)
	}
	if slices.Contains(neverOffered, name) {
		return problem.Say("%s is not part of sunaba's Lua; docs/lua-api.md lists what is", "%s は sunaba の Lua にはありません。使えるものは docs/lua-api.md にあります", name)
	}
	var mend problem.Wording = problem.Say("check the spelling, declare it with local, or write %q if it is text",
		"つづりを確かめるか、local で宣言してください。文字列なら %q と書きます", name)
	known := slices.Concat(locals, vm.Globals())
	if _, ok := problem.Nearest(name, known); ok {
		mend = problem.Suggest(name, known)
	}
	holdsModule := func(folder ruleset.File) bool {
		_, loaded := vm.modules[folder.Join(name+".lua")]
		return loaded
	}
	for _, file := range vm.files {
		if slices.ContainsFunc(file.folders, holdsModule) {
			mend = problem.Say("begin the file with local %s = require(%[1]q)", "ファイルの先頭に local %s = require(%[1]q) と書いてください", name)
		}
	}
	return problem.Say("%q is not defined; %s", "「%s」は定義されていません。%s", name, mend)
}

// Globals names the globals, in order of name.
func (vm *VM) Globals() []string {
	names := slices.DeleteFunc(Keys(vm.L.G.Global), isRepairName)
	slices.Sort(names)
	return names
}

// Members names the functions of a library that Go provides, and is nil for any other name.
func (vm *VM) Members(name string) []string {
	if library, ok := vm.L.G.Global.RawGetString(name).(*lua.LTable); ok && vm.provided[name] {
		return Keys(library)
	}
	return nil
}

var neverOffered = []string{
	"os", "io", "debug", "package", "channel", "coroutine", "dofile", "loadfile", "load", "loadstring", "module",
	"collectgarbage", "getfenv", "setfenv", "newproxy", "xpcall", "_G",
}
