// Package luabind implements fight.Rules in Lua. A ruleset's files and its house rules declare
// fields, rules, effects, options, questions, actions and events; then everything is frozen.
package luabind

import (
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/phase"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/lint"
	"sunaba/luabind/internal/memo"
	"sunaba/luabind/internal/reroll"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

const stepInstructions = 10_000_000

// Rules is a loaded ruleset with its house rules and options. It remembers nothing of any fight, so
// it can serve many, but only one goroutine at a time.
type Rules struct {
	vm      *vm.VM
	ruleset *ruleset.Ruleset
	handles *handle.Space
	// tx is the step that is running, or nil.
	tx *fight.Tx

	// frames holds the hooks that are running, the innermost last.
	frames   []rulebook.Frame
	observer observer
	linter   *lint.Linter
	// memos is nil until a simulation remembers calls.
	memos   *memo.Memos
	carried carriedEffects
	// merger is nil until exact odds are worked out. ruleCall is Lua's rule.call.
	merger   *reroll.Merger
	ruleCall lua.LValue
	// profiler is nil unless there is a profile.
	profiler *profiler
	// ownSources holds the files that the ruleset itself loads, by name.
	ownSources         map[string]string
	cachedStandInFight *fight.Fight
	parsedDice         map[string]*parsedDice

	declaring bool
	// layer counts the rulesets that have loaded: first the ones that are extended, and then the chosen one.
	// So all house rules share the last layer.
	layer int
	// afterLoading holds the checks and lookups that wait until every file has loaded, so that order does not matter.
	afterLoading []func() error
	// roots holds the Lua values that Go keeps, for freezing.
	roots []lua.LValue

	entries []Entry
	// amendments holds the changes to entries other than rules, without their source.
	amendments []Change
	// effectsWithRoles holds the effects that name their own role.
	effectsWithRoles []*rulebook.Effect

	schedule phase.Schedule
	// scheduleLayer is the layer of the last file to declare a schedule.
	scheduleLayer      int
	statusRule         string
	catalog            *narrate.Catalog
	modifiersMetatable *lua.LTable

	rules        registry[*rulebook.Rule]
	effects      registry[*effect]
	fields       registry[*field]
	sheetKeys    registry[*declaredKey]
	itemKinds    registry[*itemKind]
	options      registry[*Option]
	questions    registry[*question]
	actions      registry[*action]
	gameRolls    registry[*GameRoll]
	importers    registry[*importer]
	tactics      registry[*lua.LTable]
	tacticsFiles map[ruleset.File]*lua.LTable
	// misplaced warns of each house rule that is really a file of tactics.
	misplaced []*problem.Error
	// events holds the fields that the text of each event names.
	events   registry[[]string]
	measures registry[*fight.Measure]
	// moreMeasures holds those that no file declares.
	moreMeasures []fight.Measure
}

// Load runs a ruleset's files and then the house rules, sets the options and freezes the result.
func Load(set *ruleset.Ruleset, houses []ruleset.File, options ruleset.Table) (*Rules, error) {
	return load(set, houses, options, nil)
}

// Vary is Load with other house rules and options. It reads no file again that r has loaded, so an
// edit since then has no effect.
func (r *Rules) Vary(houses []ruleset.File, options ruleset.Table) (*Rules, error) {
	varied, err := load(r.ruleset, houses, options, r.Sources())
	if err == nil {
		varied.moreMeasures = r.moreMeasures
	}
	return varied, err
}

func load(set *ruleset.Ruleset, houses []ruleset.File, options ruleset.Table, sources map[string]string) (*Rules, error) {
	r := &Rules{
		ruleset: set, declaring: true, catalog: narrate.NewCatalog(),
		tacticsFiles: map[ruleset.File]*lua.LTable{}, parsedDice: map[string]*parsedDice{},
	}
	withheld := map[string]problem.Wording{
		"print": problem.Say("rules never print, so declare an event and emit it", "ルールからの表示は、event で宣言して emit で出力します"),
		"pcall": problem.Say("an error in a rule rolls its step back, so test for the case with if", "ルールのエラーは処理ごと巻き戻されます。if で場合分けしてください"),
		"test":  problem.Say("tests go in a file named *_test.lua, which sunaba test runs", "テストは *_test.lua というファイルに書き、sunaba test で実行します"),
	}
	r.vm = vm.New(vm.Config{
		Instructions: stepInstructions, Random: r.rollOne, Sources: sources, Prepare: r.prepare, Pause: fight.ErrPending, Withheld: withheld,
	})
	r.handles = handle.NewSpace(r.vm, r.state)
	r.rules.mend = problem.Say("use rule.replace or rule.adjust to change it", "変更するには rule.replace か rule.adjust を使います")
	r.options.mend = problem.Say("use option.default to change its value", "値を変えるには option.default を使います")
	r.events.mend, r.measures.mend = overrideMend, overrideMend
	r.observer.rules = r
	r.openAPI()
	for _, layer := range slices.Backward(set.Lineage()) {
		if err := r.runFiles(layer.Files, layer); err != nil {
			return nil, err
		}
		r.layer++
	}
	r.ownSources = r.Sources()
	if err := r.runFiles(houses, set); err != nil {
		return nil, err
	}
	r.declaring = false
	if err := r.finishLoading(options); err != nil {
		if fault, ok := errors.AsType[*problem.Error](err); ok {
			r.vm.Quote(fault)
		}
		return nil, err
	}
	r.vm.Freeze(r.roots)
	r.linter = r.newLinter()
	return r, nil
}

func (r *Rules) openAPI() {
	r.vm.ProvideFunctions(vm.Functions{
		"schedule": r.declareSchedule, "sheet": r.declareSheetKey, "field": r.declareField,
		"item_kind": r.declareItemKind, "effect": r.declareEffect, "dice_table": r.newDiceTable,
		"question": r.declareQuestion, "tactics": r.declareTactics, "action": r.declareAction,
		"event": r.declareEvent, "words": r.declareWords, "notation": r.declareNotation,
		"queue": r.queue, "ask": r.ask, "offer": r.offer, "emit": r.emit, "modifiers": r.newModifiers,
		"take_action": r.takeAction, "can_take_action": r.canTakeAction, "take_modifier": r.takeModifier,
	})
	r.vm.Lend("measure", r.declareMeasure)
	r.vm.Lend("importer", r.declareImporter)
	r.ruleCall = r.vm.ProvideLibrary("rule", vm.Functions{
		"define": r.defineRule, "replace": r.replaceRule, "call": r.callRule,
		"before": r.hookRule(rulebook.Before), "adjust": r.hookRule(rulebook.Adjust), "after": r.hookRule(rulebook.After),
	}).RawGetString("call")
	r.vm.ProvideLibrary("option", vm.Functions{"define": r.defineOption, "default": r.defaultOption, "get": r.getOption})
	r.openDice()
	r.openModifiers()
	r.openFight()
}

func (r *Rules) runFiles(files []ruleset.File, of *ruleset.Ruleset) error {
	for _, file := range files {
		results, err := r.runFile(file, of)
		if err != nil {
			return err
		}
		r.suspectTactics(file, results)
	}
	return nil
}

// runFile lets the file require the modules of a ruleset, and of the rulesets that it extends.
func (r *Rules) runFile(file ruleset.File, of *ruleset.Ruleset) ([]lua.LValue, error) {
	var folders []ruleset.File
	for _, set := range of.Lineage() {
		folders = append(folders, set.Dir)
	}
	chunk, err := r.vm.Load(file, folders...)
	if err != nil {
		return nil, err
	}
	return r.vm.Call(chunk)
}

// onceLoaded runs a task after every file has loaded.
func (r *Rules) onceLoaded(task func() error) { r.afterLoading = append(r.afterLoading, task) }

func (r *Rules) finishLoading(options ruleset.Table) error {
	for _, task := range r.afterLoading {
		if err := task(); err != nil {
			return err
		}
	}
	if err := r.settleReplacements(); err != nil {
		return err
	}
	if err := r.checkSchedule(); err != nil {
		return err
	}
	return r.setOptions(options)
}

// running returns the current step, and raises an error outside one.
func (r *Rules) running(L *lua.LState) *fight.Tx {
	if r.tx == nil {
		r.vm.Say(L, "no fight is running yet, so this cannot be done here; move it inside a rule's function",
			"読み込み中はまだ戦闘がないため、ここでは実行できません。ルールの関数の中に移してください")
	}
	return r.tx
}

// state is what the handles show.
func (r *Rules) state(L *lua.LState) handle.State {
	if r.profiler != nil {
		r.profiler.state = profiledState{r.running(L), r.profiler}
		return &r.profiler.state
	}
	return r.running(L)
}

// within runs Lua code as part of tx.
func (r *Rules) within(tx *fight.Tx, body func(L *lua.LState)) error {
	outer := r.tx
	frames, causes := len(r.frames), len(r.observer.causes)
	defer func() {
		r.tx = outer
		// An error leaves behind the entries of the rules that were running.
		r.frames = r.frames[:frames]
		r.observer.causes = r.observer.causes[:causes]
		if outer == nil {
			r.showSurveyEveryRead(tx)
			r.observer.surveyor.StepEnds()
			r.profiler.stepEnds()
		}
	}()
	r.tx = tx
	if err := r.vm.Do(body); err != nil {
		return r.linter.Advise(err, r.frames)
	}
	return nil
}

// Run implements fight.Rules.
func (r *Rules) Run(tx *fight.Tx, step fight.Step) (result fight.Value, err error) {
	err = r.within(tx, func(L *lua.LState) {
		if !r.memos.On() {
			result = r.run(L, step)
			return
		}
		took := r.vm.Measure(func() { result = r.run(L, step) })
		tx.Calls().Spend(fight.Cost{Work: took.Instructions, Depth: took.Depth})
	})
	return result, err
}

func (r *Rules) run(L *lua.LState, step fight.Step) fight.Value {
	switch step.Name {
	case fight.OfferStep:
		r.runOffer(L, step.Args.Get("timing").(string), step.Args.Get("unit").(fight.UnitID))
	case actionStep:
		r.runAction(L, step.Args)
	case fight.CallStep:
		if r.memos.On() {
			r.memos.Make(L, int32(step.Args.Get("call").(int)))
		}
	default:
		subject := r.subjectOf(step.Args)
		r.observer.surveyor.StepBegins(step.Name, subject)
		return r.plainResult(r.call(L, r.findRule(L, step.Name), subject))
	}
	return nil
}

// Knows implements fight.Rules.
func (r *Rules) Knows(step fight.Step) bool {
	switch step.Name {
	case fight.OfferStep:
		id, _ := step.Args.Get("timing").(string)
		_, hasUnit := step.Args.Get("unit").(fight.UnitID)
		timing := r.questions.entries[id]
		return timing != nil && timing.offers && hasUnit
	case actionStep:
		name, _ := step.Args.Get("action").(string)
		_, hasActor := step.Args.Get("actor").(fight.UnitID)
		return r.actions.entries[name] != nil && hasActor
	}
	return r.rules.entries[step.Name] != nil
}

// Sources returns the text of every Lua file that has loaded, by the name that errors give it.
func (r *Rules) Sources() map[string]string { return r.vm.Sources() }

// IsOwnFile reports whether the ruleset itself loads the file of that name, and not a house rule.
func (r *Rules) IsOwnFile(file string) bool {
	_, own := r.ownSources[file]
	return own
}

// Catalog returns the rules' wording.
func (r *Rules) Catalog() *narrate.Catalog { return r.catalog }

// Narrator returns the narrator of a fight on these rules, for "en" or "ja".
func (r *Rules) Narrator(f *fight.Fight, lang string) narrate.Narrator {
	return narrate.Narrator{Catalog: r.catalog, Roster: f.Roster(), Lang: lang}
}
