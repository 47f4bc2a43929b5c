package dice

import (
	"cmp"
	"slices"

	"sunaba/core/problem"
)

const defaultSides = 6

// modifierNames lists what may follow dice, each before any that it begins with.
var modifierNames = []string{"KH", "KL", "DH", "DL", "MAX", "MIN", "K", compound, explode, rerollOnce, reroll, countHits}

// operand reads a term, or dice with their modifiers.
func (p *parser) operand() *Expr {
	start := p.at
	group := &diceGroup{count: 1, die: die{sides: defaultSides}}
	counted := !p.sees("D")
	if counted {
		count := p.term()
		if !p.sees("D") {
			return count
		}
		group.count = p.fold(count, start)
	}
	p.take("D")
	sidesAt := p.at
	switch {
	case p.take("F"):
		group.die = die{sides: 3, fudge: true}
	case p.take("%"):
		group.sides = 100
	case p.atTerm() || !counted:
		group.sides = p.constant(p.term)
	}
	if group.sides == d66 {
		group.uncounted = !counted
		if !p.sees("DH", "DL") {
			group.order = p.takeAny("N", "A", "S", "D")
		}
	}
	p.checkDice(group.count, start, group.sides, sidesAt)
	for p.modifier(group) {
	}
	return &Expr{op: rolled, dice: group}
}

// checkDice refuses a count or sides that cannot be rolled, with a caret under the one at fault.
func (p *parser) checkDice(count, countAt, sides, sidesAt int) {
	p.failAt(countAt, Request{Count: count, Sides: 1}.Check())
	p.failAt(sidesAt, Request{Sides: sides}.Check())
}

// modifier adds the next modifier to group, and reports whether there was one.
func (p *parser) modifier(group *diceGroup) bool {
	start := p.at
	if p.sees("!=") {
		return false
	}
	m := modifier{name: p.takeAny(modifierNames...)}
	switch m.name {
	case "":
		if ahead := *p; ahead.take("R") && (!p.inDivisor || ahead.atDigit()) {
			p.fail(problem.Say("r is ambiguous; write ro to reroll once, as in 4d6ro1, or rr to reroll until it no longer matches",
				"r だけでは決められません。1回だけ振り直すなら 4d6ro1 のように ro、条件を外れるまでなら rr と書いてください"))
		}
		return false
	case "MAX":
		m = modifier{name: "KH", count: 1}
	case "MIN":
		m = modifier{name: "KL", count: 1}
	case explode, compound:
		_, high := group.span()
		if m.when = (condition{"=", high}); p.atTerm() || p.sees(comparisons...) && !p.sees("!=") {
			m.when = p.faceCondition(group.fudge)
		}
	case rerollOnce, reroll, countHits:
		m.when = p.faceCondition(group.fudge)
	default:
		if m.name == "K" {
			m.name = "KH"
		}
		if m.count = 1; p.atTerm() {
			m.count = p.constant(p.term)
		}
	}
	p.failAt(start, group.refuse(m))
	group.modifiers = append(group.modifiers, m)
	return p.err == nil
}

// faceCondition reads a comparison with one term, or a bare term for "equal to". With signed, the
// term may have a minus.
func (p *parser) faceCondition(signed bool) condition {
	op := p.comparison()
	negative := signed && p.take("-")
	if op == "" && !p.atTerm() {
		p.fail(problem.Say("say which faces are meant; add a face such as 1, or a condition such as >=5",
			"どの出目が対象かわかりません。1 のような出目か、>=5 のような条件を足してください"))
	}
	c := condition{cmp.Or(op, "="), p.constant(p.term)}
	if negative {
		c.target = -c.target
	}
	return c
}

// refuse says why m cannot follow the modifiers that the group has, or is nil.
func (g *diceGroup) refuse(m modifier) error {
	some, all := g.meets(m.when)
	switch {
	case g.has(countHits):
		return problem.Say("cs has already turned the dice into a count; put it last", "cs の後には何も付けられません。cs を最後にしてください")
	case m.filters() && slices.ContainsFunc(g.modifiers, modifier.filters):
		return problem.Say("dice can have only one keep or drop; remove one", "KH・KL・DH・DL は1つしか付けられません。片方を消してください")
	case m.count < 0:
		return problem.Say("cannot keep or drop %d dice; give 0 or more", "%d個は指定できません。0以上にしてください", m.count)
	case all && (m.explodes() || m.name == reroll):
		return errEndless
	case !some && m.explodes():
		return problem.Say("no face can explode on %[1]s; to test the total, put the dice in brackets, as in (3d6!)%[1]s",
			"%[1]s になる出目がないため振り足せません。合計を判定するなら (3d6!)%[1]s のようにかっこで囲んでください", m.when)
	}
	return nil
}

var errEndless = problem.Say("every face meets this condition, so the roll would never end; leave some face out of it",
	"すべての出目が条件を満たすため、振り終わりません。条件を狭めてください")
