package scenario

import (
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/internal/handle"
	"sunaba/luabind/internal/vm"
)

// scriptFight is a fight in a script's hands. This file holds the methods that change it.
type scriptFight struct {
	script  *script
	vm      *vm.VM
	rules   *luabind.Rules
	fight   fight.Fight
	inputs  inputs
	object  *lua.LUserData
	handles *handle.Space
	// attempted is the fight as far as the last change got, even if that failed and was undone.
	attempted fight.Fight
	// encounter gives the setup, without the units in added.
	encounter func() (*ruleset.Encounter, error)
	// fresh says that the fight began from the setup alone, with nothing carried in.
	fresh bool
	// name, overrides and carried are what it was made from, for the fights of a day that follow it.
	name      string
	overrides ruleset.Overrides
	carried   fight.Session
	// added holds the sheets of the units that the script has brought in.
	added []ruleset.Sheet
	// atTable marks a Console's fight. replaced is set once the table has another fight, or none.
	atTable, replaced bool
}

var errReplaced = problem.Say("this belongs to a fight that has since been reloaded or replaced; read it from f again",
	"この値は、再読込や入れ替えの前の戦闘のものです。f から読み直してください")

func (s *script) newScriptFight(rules *luabind.Rules, started fight.Fight) *scriptFight {
	f := &scriptFight{script: s, vm: s.vm, rules: rules, fight: started, attempted: started}
	f.handles = handle.NewSpace(s.vm, func(L *lua.LState) handle.State {
		if f.replaced {
			s.vm.Raise(L, errReplaced)
		}
		return f
	})
	f.inputs.interrupt = s.Interrupt
	f.object = s.object(vm.Functions{
		"force": f.force, "answer": f.answer, "pin": f.pin, "act": f.act, "add": f.add, "remove": f.remove,
		"modify": f.modify, "roll": f.roll,
		"odds": f.odds, "sim": f.sim, "replay": f.replay, "solve": f.solve, "compare": f.compare, "sweep": f.sweep, "hint": f.hint,
		"tune":       f.tune,
		"start":      f.playUntil(func(*fight.Fight) stopCondition { return fight.Started }),
		"next_turn":  f.playUntil((*fight.Fight).AfterTurn),
		"next_round": f.playUntil((*fight.Fight).AfterRound),
		"finish":     f.playUntil(func(*fight.Fight) stopCondition { return nil }),
		"refusal":    f.refusal, "rule": f.rule, "events": f.events, "last": f.last, "asked": f.asked, "log": f.log, "defined": f.defined,
		"status": f.status,
		"unit":   func(L *lua.LState) int { return f.handles.Return(L, f.unitAt(L, 1)) },
		"units":  func(L *lua.LState) int { return vm.Return(L, f.handles.Units(f.fight.Units())) },
		"order":  func(L *lua.LState) int { return vm.Return(L, f.handles.Units(f.fight.Order())) },
	}, f.index)
	s.vm.Set(f.object.Metatable.(*lua.LTable), "__newindex", s.vm.L.NewFunction(f.handles.SetFightField))
	s.latest, s.wordedBy = f, f.rules
	return f
}

type stopCondition = func(*fight.Fight) bool

// change runs edit on copies of the fight and its inputs, and keeps them only if it succeeds.
func (f *scriptFight) change(edit func(*fight.Fight, *inputs) error) error {
	if f.replaced {
		return errReplaced
	}
	inputs := f.inputs
	f.attempted = f.fight
	f.script.latest = f
	if err := edit(&f.attempted, &inputs); err != nil {
		return err
	}
	f.fight, f.inputs = f.attempted, inputs
	return nil
}

// changeAndSettle makes a change, and plays out all that it sets off.
func (f *scriptFight) changeAndSettle(edit func(*fight.Fight, *inputs) error) error {
	return f.change(func(next *fight.Fight, in *inputs) error {
		if err := edit(next, in); err != nil {
			return err
		}
		return in.play(next, fight.Settled)
	})
}

// returnSelf raises err, or else returns the fight, so that calls can be chained.
func (f *scriptFight) returnSelf(L *lua.LState, err error) int {
	f.vm.Must(L, err)
	return vm.Return(L, f.object)
}

// playUntil makes a method that plays on. until works out where to stop from the fight as it then is.
func (f *scriptFight) playUntil(until func(*fight.Fight) stopCondition) lua.LGFunction {
	return func(L *lua.LState) int {
		return f.returnSelf(L, f.change(func(next *fight.Fight, in *inputs) error { return in.play(next, until(next)) }))
	}
}

// Roster, Word, ReadConstant and Set implement handle.State.
func (f *scriptFight) Roster() *fight.Roster { return f.fight.Roster() }

func (f *scriptFight) Word(position int) int32 {
	f.script.latest = f
	return f.fight.View().Word(position)
}

func (f *scriptFight) ReadConstant(fight.Ref) {}

func (f *scriptFight) Set(ref fight.Ref, value fight.Value) error {
	return f.changeAndSettle(func(next *fight.Fight, _ *inputs) error { return next.Set(ref, value) })
}

func (f *scriptFight) unitAt(L *lua.LState, position int) fight.UnitID {
	unit, err := f.Roster().Parse(fight.Type{Kind: fight.UnitKind}, 0, f.handles.Value(L, L.Get(position), "a unit"))
	f.vm.Must(L, err)
	return unit.(fight.UnitID)
}

// checkAtEnd has the fight checked for unused dice and answers when the test or script ends.
func (f *scriptFight) checkAtEnd() {
	// To check a fight twice does no harm, and to search them all would be quadratic.
	const recent = 64
	s := f.script
	if !slices.Contains(s.toCheck[max(0, len(s.toCheck)-recent):], f) {
		s.toCheck = append(s.toCheck, f)
	}
}

// force is f:force { label = { faces }, ... }, or f:force { faces } for rolls of any label.
func (f *scriptFight) force(L *lua.LState) int {
	node := f.vm.Node(L, L.CheckTable(1))
	labelled, ok := node.Value.(ruleset.Table)
	if !ok {
		labelled = ruleset.Table{"": node}
	}
	forced := f.inputs.dice
	for _, label := range labelled.Keys() {
		forced.Force(label, f.script.facesOf(L, labelled[label])...)
	}
	f.inputs.dice, f.inputs.forcedAt = forced, node.Place
	f.checkAtEnd()
	return vm.Return(L, f.object)
}

// readAnswers reads the arguments (unit, { question = answer, ... }).
func (f *scriptFight) readAnswers(L *lua.LState) []scriptedAnswer {
	unit, table := f.unitAt(L, 1), L.CheckTable(2)
	var answers []scriptedAnswer
	for _, id := range vm.Keys(table) {
		value := f.handles.Value(L, table.RawGetString(id), "an answer")
		f.vm.Must(L, f.rules.CheckAnswer(f.Roster(), unit, id, value))
		answers = append(answers, scriptedAnswer{f.vm.Where(), unit, id, value})
	}
	return answers
}

func (f *scriptFight) answer(L *lua.LState) int {
	f.inputs.answers = append(f.inputs.answers, f.readAnswers(L)...)
	f.checkAtEnd()
	return vm.Return(L, f.object)
}

func (f *scriptFight) pin(L *lua.LState) int {
	f.inputs.pins = append(f.inputs.pins, f.readAnswers(L)...)
	return vm.Return(L, f.object)
}

// command reads the arguments (action, actor, ...).
func (f *scriptFight) command(L *lua.LState) fight.Command {
	command := fight.Command{Action: L.CheckString(1), Actor: f.unitAt(L, 2)}
	for _, arg := range vm.Args(L, 3) {
		command.Args = append(command.Args, f.handles.Value(L, arg, "an argument"))
	}
	return command
}

// begin returns a change that starts the fight if need be, and then takes the action that the arguments name.
func (f *scriptFight) begin(L *lua.LState) func(*fight.Fight, *inputs) error {
	command := f.command(L)
	return func(next *fight.Fight, in *inputs) error {
		if err := in.play(next, fight.Started); err != nil {
			return err
		}
		return next.Act(command)
	}
}

func (f *scriptFight) act(L *lua.LState) int { return f.returnSelf(L, f.changeAndSettle(f.begin(L))) }

// refusal returns why act would be refused, or nil. It changes nothing.
func (f *scriptFight) refusal(L *lua.LState) int {
	trial, inputs := f.fight, f.inputs
	return f.returnData(L, f.reason(L, f.begin(L)(&trial, &inputs)))
}

// reason gives the text of a refusal, or nil for no error. It raises any other error.
func (f *scriptFight) reason(L *lua.LState, err error) any {
	if refused, ok := errors.AsType[fight.Refusal](err); ok {
		return refused.Reason.In(f.script.Lang)
	}
	f.vm.Must(L, err)
	return nil
}

func (f *scriptFight) add(L *lua.LState) int {
	sheets, _, err := ruleset.Importer(f.rules.Import).Sheets(f.vm.Node(L, L.CheckTable(1)))
	f.vm.Must(L, err)
	f.vm.Must(L, f.change(func(next *fight.Fight, in *inputs) error {
		for _, sheet := range sheets {
			if err := f.rules.Add(next, sheet); err != nil {
				return err
			}
			if err := in.play(next, fight.Settled); err != nil {
				return err
			}
		}
		return nil
	}))
	f.added = append(f.added, sheets...)
	return vm.Return(L, f.object)
}

// modify is f:modify(unit, amount [, reason]).
func (f *scriptFight) modify(L *lua.LState) int {
	amount, whole := f.handles.Value(L, L.Get(2), "a modifier").(int)
	if !whole {
		f.vm.Raisef(L, "the modifier is %s; give a whole number", vm.Describe(L.Get(2)))
	}
	oneOff := fight.OneOff{Unit: f.unitAt(L, 1), Amount: amount, Reason: L.OptString(3, "")}
	return f.returnSelf(L, f.change(func(next *fight.Fight, _ *inputs) error { return next.Modify(oneOff) }))
}

func (f *scriptFight) remove(L *lua.LState) int {
	unit := f.unitAt(L, 1)
	return f.returnSelf(L, f.changeAndSettle(func(next *fight.Fight, _ *inputs) error { return next.Remove(unit) }))
}
