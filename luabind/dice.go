package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/contest"
	"sunaba/core/dice"
	"sunaba/luabind/internal/vm"
)

func (r *Rules) openDice() {
	r.vm.ProvideLibrary("roll", vm.Functions{
		"sum": r.rollSum, "hits": r.rollHits, "faces": r.rollFaces,
		"span": func(L *lua.LState) int {
			parsed := r.checkDice(L, 1)
			if parsed.span == nil {
				low, high, mean := parsed.Span()
				parsed.span = []lua.LValue{lua.LNumber(low), lua.LNumber(high), lua.LNumber(mean)}
			}
			return vm.Return(L, parsed.span...)
		},
	})
	r.vm.ProvideLibrary("contest", vm.Functions{
		"opposed": func(L *lua.LState) int {
			return returnContest(L, contest.Opposed(r.checkWhole(L, 1), r.checkWhole(L, 2)))
		},
		"quick": func(L *lua.LState) int { return returnContest(L, contest.Quick(r.readCheck(L, 1), r.readCheck(L, 2))) },
		"regular": func(L *lua.LState) int {
			return returnContest(L, contest.Regular(r.readCheck(L, 1), r.readCheck(L, 2)))
		},
		"under": func(L *lua.LState) int {
			check := contest.Under(r.checkWhole(L, 1), r.checkWhole(L, 2))
			return vm.Return(L, r.vm.Table(map[string]lua.LValue{
				"success": lua.LBool(check.Success), "margin": lua.LNumber(check.Margin),
			}))
		},
	})
}

func returnContest(L *lua.LState, result contest.Result) int {
	return vm.Return(L, lua.LString(result.Winner), lua.LNumber(result.Margin))
}

// readCheck reads a table as contest.under returns it.
func (r *Rules) readCheck(L *lua.LState, position int) contest.Check {
	table := L.CheckTable(position)
	r.vm.NoteRead(table, lua.LString("margin"))
	return contest.Check{Success: lua.LVAsBool(table.RawGetString("success")), Margin: r.whole(L, table.RawGetString("margin"))}
}

func (r *Rules) checkWhole(L *lua.LState, position int) int { return r.whole(L, L.Get(position)) }

// whole reads a whole number, or the total of modifiers.
func (r *Rules) whole(L *lua.LState, value lua.LValue) int {
	if sum, ok := sumOf(value); ok {
		return sum.Total()
	}
	scalar, _ := vm.Scalar(value)
	n, ok := scalar.(int)
	if text, isText := scalar.(string); isText {
		if expr, err := dice.ParseExpr(text); err == nil && expr.HasDice() {
			r.vm.Say(L, `expected a whole number, not the dice %q; roll them with roll.sum("label", %[1]q)`,
				`整数が必要ですが、ダイス %q が渡されています。roll.sum("ラベル", %[1]q) で振ってください`, text)
		}
	}
	if !ok {
		r.vm.Say(L, "expected a whole number, not %s; check the value, and round a fraction with math.floor",
			"整数が必要ですが、%s が渡されています。値を確かめ、小数は math.floor で切り捨ててください", vm.Describe(value))
	}
	return n
}

// parsedDice is notation that the rules have used, kept because tactics ask about it again and again.
type parsedDice struct {
	*dice.Expr
	// span is nil until it is asked for.
	span []lua.LValue
}

func (r *Rules) checkDice(L *lua.LState, position int) *parsedDice {
	const mostKept = 1000
	text := L.CheckString(position)
	if r.parsedDice[text] == nil {
		expr, err := dice.ParseExpr(text)
		r.vm.Must(L, err)
		if len(r.parsedDice) == mostKept {
			clear(r.parsedDice)
		}
		r.parsedDice[text] = &parsedDice{Expr: expr}
	}
	return r.parsedDice[text]
}

// roller returns what is to make a roll of the running step.
func (r *Rules) roller(L *lua.LState) dice.Roller {
	m := r.merging()
	if !m.Follows() {
		r.vm.Charge(L, logCost)
	}
	r.observer.diceRolled()
	if m != nil {
		return m.Roller(r.tx)
	}
	return r.running(L)
}

// rollSum is roll.sum(label, "2d6+1").
func (r *Rules) rollSum(L *lua.LState) int {
	return vm.Return(L, lua.LNumber(r.rollTotal(L, r.checkDice(L, 2).Expr, L.CheckString(1))))
}

func (r *Rules) rollTotal(L *lua.LState, sum *dice.Expr, label string) (total int) {
	var err error
	if roller, m := r.roller(L), r.merging(); m != nil {
		total, err = m.Total(r.tx, sum, label)
	} else {
		total, err = sum.Roll(label, roller)
	}
	r.vm.Must(L, err)
	return total
}

// pool reads the arguments (label, count, sides).
func (r *Rules) pool(L *lua.LState, read dice.Reading, hitOn int) dice.Request {
	return dice.Request{Label: L.CheckString(1), Count: r.checkWhole(L, 2), Sides: r.checkWhole(L, 3), Read: read, HitOn: hitOn}
}

func (r *Rules) roll(L *lua.LState, request dice.Request) dice.Result {
	result, err := r.roller(L).Roll(request)
	r.vm.Must(L, err)
	r.vm.Charge(L, request.Count)
	return result
}

// rollHits is roll.hits(label, count, sides, lowest face that hits).
func (r *Rules) rollHits(L *lua.LState) int {
	return vm.Return(L, lua.LNumber(r.roll(L, r.pool(L, dice.Hits, r.checkWhole(L, 4))).Score))
}

// rollFaces is roll.faces(label, count, sides).
func (r *Rules) rollFaces(L *lua.LState) int {
	request := r.pool(L, dice.Faces, 0)
	if m := r.merging(); m != nil {
		if lazy := m.Faces(r.tx, request); lazy != nil {
			return vm.Return(L, lazy)
		}
	}
	faces := r.roll(L, request).Faces
	return vm.Return(L, r.vm.List(converted(faces, func(face int) lua.LValue { return lua.LNumber(face) })))
}

// rollOne is the die behind math.random.
func (r *Rules) rollOne(L *lua.LState, sides int) int {
	return r.roll(L, dice.Request{Label: "random", Count: 1, Sides: sides, Read: dice.Sum}).Score
}
