package dice

import (
	"cmp"
	"slices"
	"unicode"

	"sunaba/core/problem"
)

const (
	defaultSides  = 6
	maxConditions = 100
)

// modifierNames lists what may follow dice, each before any that it begins with.
var modifierNames = []string{"KH", "KL", "DH", "DL", "MAX", "MIN", "K", compound, explode, rerollOnce, reroll, countHits}

// operand reads a term, or dice with their modifiers.
func (p *parser) operand() *Expr {
	if expanded := p.shorthand(); expanded != nil {
		return expanded
	}
	start := p.at
	group := &diceGroup{count: 1, die: die{sides: defaultSides}}
	counted := !p.sees("D")
	if counted {
		count := p.term()
		if !p.sees("D") {
			return count
		}
		group.count = p.valueOf(count, start)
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
	m := modifier{name: p.modifierName()}
	switch m.name {
	case "":
		return false
	case "MAX":
		m = modifier{name: "KH", count: 1}
	case "MIN":
		m = modifier{name: "KL", count: 1}
	case explode, compound:
		_, high := group.span()
		m.when = conditions{{"=", high}}
		if p.atTerm() || (p.sees(comparisons...) && !p.sees("!=")) {
			m.when = conditions{p.faceCondition(group.fudge)}
		}
	case rerollOnce, reroll, countHits, cancelHits:
		m.when = conditions{p.faceCondition(group.fudge)}
	default:
		if m.name == "K" {
			m.name = "KH"
		}
		m.count = 1
		if p.atTerm() {
			m.count = p.constant(p.term)
		}
	}
	p.failAt(start, group.add(m))
	return p.err == nil
}

// modifierName takes the name of a modifier, and returns it or "". After a divisor, a bare F or R is its rounding.
func (p *parser) modifierName() string {
	if p.sees("!=") {
		return ""
	}
	if name := p.takeAny(modifierNames...); name != "" {
		return name
	}
	ahead := *p
	letter := ahead.takeAny("R", cancelHits)
	isRounding := p.inDivisor && !ahead.atTerm()
	switch {
	case letter == "" || isRounding:
	case letter == "R":
		p.fail(problem.Say("r is ambiguous; write ro to reroll once, as in 4d6ro1, or rr to reroll until it no longer matches",
			"r だけでは決められません。1回だけ振り直すなら 4d6ro1 のように ro、条件を外れるまでなら rr と書いてください"))
	case !unicode.IsLetter(ahead.peek()):
		*p = ahead
		return cancelHits
	}
	return ""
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

// add puts m after the group's modifiers, or says why it cannot go there. Two modifiers of one name in a row
// become one modifier with the conditions of both.
func (g *diceGroup) add(m modifier) error {
	if m.explodes() && g.chanceOf(m.when) == 0 {
		return problem.Say("no face can explode on %[1]s; to test the total, put the dice in brackets, as in (3d6!)%[1]s",
			"%[1]s になる出目がないため振り足せません。合計を判定するなら (3d6!)%[1]s のようにかっこで囲んでください", m.when[0])
	}
	last := len(g.modifiers) - 1
	if last >= 0 && g.modifiers[last].name == m.name && !m.filters() && m.name != countHits {
		m.when = g.modifiers[last].when.with(m.when)
		g.modifiers = g.modifiers[:last]
	} else if m.name == reroll {
		// A die must not come to rest on a face that an earlier RR ruled out.
		m.when = g.when(reroll).with(m.when)
	}
	err := g.refuse(m)
	g.modifiers = append(g.modifiers, m)
	return err
}

// refuse says why m cannot follow the modifiers that the group has, or is nil.
func (g *diceGroup) refuse(m modifier) error {
	hits := g.when(countHits)
	switch {
	case len(m.when) > maxConditions:
		return problem.Limit(problem.Say("there are more conditions than the limit of %d; write a comparison such as <=3",
			"条件が上限の%d個を超えています。<=3 のような比較にまとめてください", maxConditions))
	case m.name == cancelHits && hits == nil:
		return errNothingToCancel
	case m.name == cancelHits && g.meetsBoth(hits, m.when):
		return problem.Say("a face would be both a success and a failure; give f other faces than cs, as in 5d10cs>=8f1",
			"成功と失敗の両方に当たる出目があります。5d10cs>=8f1 のように、f には cs と別の出目を指定してください")
	case m.name != cancelHits && hits != nil:
		return problem.Say("cs has already turned the dice into a count; put it last, with only f after it",
			"cs の後に付けられるのは f だけです。cs を後ろに移してください")
	case m.filters() && slices.ContainsFunc(g.modifiers, modifier.filters):
		return problem.Say("dice can have only one keep or drop; remove one", "KH・KL・DH・DL は1つしか付けられません。片方を消してください")
	case m.count < 0:
		return problem.Say("cannot keep or drop %d dice; give 0 or more", "%d個は指定できません。0以上にしてください", m.count)
	case (m.explodes() || m.name == reroll) && g.chanceOf(m.when) == 1:
		if len(m.when) > 1 {
			return problem.Say("together these conditions cover every face, so the roll would never end; leave some face out of them",
				"条件を合わせるとすべての出目が当てはまるため、振り終わりません。条件を狭めてください")
		}
		return errEndless
	}
	return nil
}

var errNothingToCancel = problem.Say("f cancels successes, so it follows a count of them; write it as in 5d10cs>=8f1",
	"f は成功を打ち消すので、成功数を数える cs の後に付けます。5d10cs>=8f1 のように書いてください")

var errEndless = problem.Say("every face meets this condition, so the roll would never end; leave some face out of it",
	"すべての出目が条件を満たすため、振り終わりません。条件を狭めてください")
