// Package scenario runs scripts that set up fights, force dice, answer questions, act and assert.
// A script has a Lua state of its own, apart from the rules, and may keep whatever state it likes.
package scenario

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/dice"
	"sunaba/core/narrate"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/internal/vm"
)

// DefaultInstructions is the budget of a script's own Lua, and of each of its tests.
const DefaultInstructions = 500_000_000

// Config sets up a run.
type Config struct {
	Library ruleset.Library
	// Overrides apply to every fight, after the script's own.
	Overrides ruleset.Overrides
	// Lang is the language of logs, "en" or "ja".
	Lang string
	// Seed is the source of the dice that are not forced, outside tests.
	Seed uint64
	Args []string
	// Out receives what the script prints.
	Out io.Writer
	// Instructions replaces DefaultInstructions, unless it is 0.
	Instructions int
	// Interrupt, if not nil, stops the script with problem.ErrInterrupted when it becomes true.
	Interrupt *atomic.Bool

	// The rest may be nil.

	// Only says which tests to run, by their titles.
	Only func(title string) bool
	// Survey watches the rules of every fight.
	Survey *luabind.Survey
	// Loaded is told of each set of rules that has loaded.
	Loaded func(*luabind.Rules)
	// Reads is told the name of each file that the run has read, or tried to.
	Reads func(name string)
	// Report presents a script's report. The default prints it with tabs between its cells.
	Report func(Report) error
}

// Result is how a script or one of its tests ended.
type Result struct {
	// Name is the test's title, or "" for the script itself.
	Name string
	// Line is where the test begins.
	Line int
	// Err is nil on success.
	Err error
	// Log narrates the fight that was last used, if there was a failure.
	Log string
	// Seeded reports that Config.Seed supplied dice, so that repeating the run needs it.
	Seeded  bool
	Elapsed time.Duration
}

// script is one run of one file.
type script struct {
	Config
	vm    *vm.VM
	dice  *dice.Generator
	tests []test
	// arguments holds Config.Args as Lua values.
	arguments []lua.LValue
	// loaded keeps rules for reuse, which is safe because they are frozen.
	loaded map[string]*luabind.Rules
	// typed holds the values of the arguments that the script has read by name.
	typed []string
	// tableRules and tables come from a Console's TableState.
	tableRules *luabind.Rules
	tables     []*dice.Table

	// wordedBy holds the rules of the last fight that was made, whose words a report uses. It may be nil.
	wordedBy *luabind.Rules

	// These belong to the script's body or to the test that is running. latest is the fight that a failure
	// narrates, and toCheck holds the fights that were given dice or answers.
	latest  *scriptFight
	toCheck []*scriptFight
}

type test struct {
	name string
	body *lua.LFunction
}

// Run runs a script and, if that succeeds, each test that it declared.
func Run(file ruleset.File, config Config) (body Result, tests []Result) {
	var err error
	if config.Library, err = config.Library.Around(file); err != nil {
		return Result{Err: err}, nil
	}
	s := newScript(config)
	defer func() { s.noteReads(s.vm.Sources()) }()
	var shared []ruleset.File
	if dir, ok := ruleset.Enclosing(file.Dir()); ok {
		shared = append(shared, dir)
	}
	chunk, err := s.vm.Load(file, shared...)
	if err != nil {
		return Result{Err: err}, nil
	}
	body = s.run("", chunk, s.arguments...)
	if body.Err != nil {
		return body, nil
	}
	for _, t := range s.tests {
		if s.Only == nil || s.Only(t.name) {
			s.dice = dice.NewGenerator(config.Seed)
			tests = append(tests, s.run(t.name, t.body, s.newAPI(false)))
		}
	}
	return body, tests
}

func (s *script) noteReads(sources map[string]string) {
	for name := range sources {
		s.Reads(name)
	}
}

// newScript makes a script with its VM and its globals.
func newScript(config Config) *script {
	config.Instructions = cmp.Or(config.Instructions, DefaultInstructions)
	config.Interrupt = cmp.Or(config.Interrupt, new(atomic.Bool))
	if config.Reads == nil {
		config.Reads = func(string) {}
	}
	s := &script{Config: config, dice: dice.NewGenerator(config.Seed), loaded: map[string]*luabind.Rules{}}
	rollOne := func(L *lua.LState, sides int) int {
		request := dice.Request{Count: 1, Sides: sides}
		s.vm.Must(L, request.Check())
		result, _ := s.dice.Roll(request)
		return result.Score
	}
	s.vm = vm.New(vm.Config{Instructions: s.Instructions, Random: rollOne, Withheld: withheld(), Interrupt: s.Interrupt})
	s.vm.ProvideFunctions(vm.Functions{"pcall": s.vm.PCall, "print": s.print, "test": s.declareTest})
	s.vm.Provide("sunaba", s.newAPI(true))
	for _, arg := range s.Args {
		s.arguments = append(s.arguments, lua.LString(arg))
	}
	s.vm.Provide("arg", s.vm.List(slices.Clone(s.arguments)))
	return s
}

func withheld() map[string]problem.Wording {
	names := map[string]problem.Wording{}
	for _, name := range []string{"rule", "field", "effect", "option", "action", "question", "event"} {
		names[name] = problem.Say(`this file is being run as a script or test. Rules go in a file of their own, NAME.lua, `+
			`which its test NAME_test.lua loads with house = { "NAME.lua" }, and a command with --house`,
			`このファイルはスクリプトかテストとして実行されています。ルールは 名前.lua に書き、テスト（名前_test.lua）からは house = { "名前.lua" } で、`+
				`コマンドからは --house で読み込みます`)
	}
	return names
}

func (s *script) run(name string, body *lua.LFunction, args ...lua.LValue) Result {
	s.latest, s.toCheck = nil, nil
	began := time.Now()
	_, err := s.vm.Call(body, args...)
	for _, f := range s.toCheck {
		if err == nil {
			s.latest = f
			err = f.inputs.unused(f.Roster())
		}
	}
	drewDice := *s.dice != *dice.NewGenerator(s.Seed)
	result := Result{Name: name, Line: vm.PlaceOf(body).Line, Err: err, Seeded: drewDice, Elapsed: time.Since(began)}
	if err != nil && s.latest != nil {
		result.Log = s.latest.narrate(&s.latest.attempted)
	}
	return result
}

func (s *script) declareTest(L *lua.LState) int {
	s.tests = append(s.tests, test{L.CheckString(1), L.CheckFunction(2)})
	return 0
}

func (s *script) print(L *lua.LState) int {
	var line textParts
	for _, value := range vm.Args(L, 1) {
		line.add(s, L, vm.ToString(L, value))
	}
	s.println(L, strings.Join(line.parts, "\t"))
	return 0
}

func (s *script) println(L *lua.LState, text string) {
	s.vm.Charge(L, lineCost+len(text))
	s.vm.Untimed(func() {
		_, err := fmt.Fprintln(s.Out, narrate.Printable(text))
		s.vm.Must(L, err)
	})
}

// object makes a value whose methods may be called with a colon or a dot, and in which any other
// key goes to index. Methods see their arguments from position 1.
func (s *script) object(methods vm.Functions, index func(L *lua.LState, key string, names []string) lua.LValue) *lua.LUserData {
	object := &lua.LUserData{}
	bound := vm.Functions{}
	for name, method := range methods {
		bound[name] = func(L *lua.LState) (results int) {
			if L.Get(1) == object {
				L.Remove(1)
			}
			// The clock times only the script's own Lua, and "fails" is the one method that runs any.
			if name == "fails" {
				return method(L)
			}
			s.vm.Charge(L, methodCost)
			s.vm.Untimed(func() { results = method(L) })
			return results
		}
	}
	object.Metatable = s.vm.Library(vm.Functions{"__index": s.vm.Index(bound, index)})
	return object
}

// unknownMethod is the index of an object that has only methods.
func (s *script) unknownMethod(L *lua.LState, key string, methods []string) lua.LValue {
	s.vm.Raise(L, problem.Unknown("method", key, methods))
	return nil
}

// FindTests lists the files named *_test.lua in and below a folder.
func FindTests(dir ruleset.File) []ruleset.File {
	var found []ruleset.File
	for _, file := range dir.List() {
		if file.IsDir() {
			found = append(found, FindTests(file)...)
		} else if ruleset.HasSuffix(file.Name(), ruleset.TestSuffix) {
			found = append(found, file)
		}
	}
	return found
}
