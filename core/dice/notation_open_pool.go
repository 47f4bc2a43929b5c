package dice

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sunaba/core/problem"
)

// threshold says which faces add a die. Its op is "" if none was written.
type threshold struct {
	condition
	given bool
	at    int
}

// threshold reads the part that opener begins, "[" or "@", unless t has been given already.
// compares allows a comparison before the number.
func (p *parser) threshold(t *threshold, opener string, compares bool) {
	ahead := *p
	spaced := ahead.skipSpaces()
	at := ahead.at
	if !ahead.take(opener) {
		return
	}
	op := ""
	ahead.skipSpaces()
	if compares {
		op = ahead.comparison()
	}
	if spaced && !ahead.atOperand() {
		return
	}
	*p = ahead
	if t.given {
		p.failAt(at, problem.Say("the threshold is given twice; write it in [ ] or after @, not both",
			"振り足しの条件が2つあります。[ ] か @ のどちらかにしてください"))
	}
	*t = threshold{condition{op, p.constant(p.sum)}, true, at}
	if opener == "[" {
		p.skipSpaces()
		p.closeBracket("]")
	}
}

func (p *parser) refuseEndless(ps pools, t threshold) {
	for _, each := range ps {
		// In a pool, a die of 66 sides is an ordinary die. If these three faces meet t, all do.
		nearestToTarget := max(1, min(t.target, each.sides))
		if t.holds(1) && t.holds(each.sides) && t.holds(nearestToTarget) {
			p.failAt(t.at, errEndless)
		}
	}
}

// rerollPool is R: each die that meets again adds a die, in waves, and those that meet target count.
type rerollPool struct {
	pools
	again, target condition
}

func (p *parser) rerollPool() *rerollPool {
	r := &rerollPool{pools: p.pools("R")}
	var t threshold
	p.threshold(&t, "[", true)
	targetAt := p.at
	r.target = p.poolTarget()
	p.threshold(&t, "@", true)
	if !t.given {
		t.condition, t.at = r.target, targetAt
		if r.target.op == "" {
			p.fail(problem.Say("say which faces add a die, as in 2R6>=5 or 2R6[6]>=5", "2R6>=5 や 2R6[6]>=5 のように、振り足す条件を書いてください"))
		}
	}
	t.op = cmp.Or(t.op, r.target.op, ">=")
	p.refuseEndless(r.pools, t)
	r.again = t.condition
	return r
}

func (r *rerollPool) String() string {
	again := r.again.String()
	if r.again.op == r.target.op {
		again = fmt.Sprint(r.again.target)
	}
	return fmt.Sprintf("%s[%s]%s", r.echo("R"), again, r.target)
}

func (r *rerollPool) roll(v *evaluation, report *Report) error {
	report.echo(r.String())
	successes := 0
	for waves := slices.Clone(r.pools); len(waves) > 0; {
		faces, err := v.faces(waves[0].count, waves[0].sides)
		if err != nil {
			return err
		}
		if more := countOf(faces, r.again); more > 0 {
			waves = append(waves, pool{more, waves[0].sides})
		}
		successes += countOf(faces, r.target)
		report.line.faces(faces, r.target)
		waves = waves[1:]
		if len(waves) > 0 {
			report.line.add(" + ")
		}
	}
	report.countSuccesses(successes)
	return nil
}

// upperPool is U: each die compounds while it meets again. The bonus counts for each die when the die is
// compared with the target or shown as the highest, but it is added to the total only once.
type upperPool struct {
	pools
	again, target condition
	bonus         int
}

func (p *parser) upperPool() *upperPool {
	u := &upperPool{pools: p.pools("U")}
	var t threshold
	p.threshold(&t, "[", false)
	start := p.at
	bonus := p.restOfSum(&Expr{op: literal})
	// The bound leaves room to add every die that a roll may draw.
	u.bonus = p.valueOf(bonus, start)
	if u.bonus > math.MaxInt64-maxDice*maxSides {
		p.failAt(start, errTooLarge)
	}
	u.target = p.target()
	p.threshold(&t, "@", false)
	if !t.given {
		p.failAt(start, problem.Say("say from which face a die adds another, as in 2U6[6]", "2U6[6] のように、振り足す出目を書いてください"))
	}
	t.op = ">="
	p.refuseEndless(u.pools, t)
	u.again = t.condition
	return u
}

func (u *upperPool) String() string {
	return fmt.Sprintf("%s[%d]%s%s", u.echo("U"), u.again.target, signed(u.bonus), u.target)
}

func (u *upperPool) roll(v *evaluation, report *Report) error {
	var dice []*rolledDie
	total, highest, successes := 0, 0, 0
	for _, p := range u.pools {
		for range p.count {
			d, err := u.rollOne(v, p.sides)
			if err != nil {
				return err
			}
			d.mark = markOf(u.target.holds(d.value + u.bonus))
			if d.mark == Hit {
				successes++
			}
			dice = append(dice, d)
			total += d.value
			highest = max(highest, d.value)
		}
	}
	report.echo(u.String())
	report.line.dice(dice)
	report.line.add(signed(u.bonus))
	if u.target.op != "" {
		report.countSuccesses(successes)
		return nil
	}
	report.Total, report.Details = total+u.bonus, map[string]any{"highest": highest + u.bonus}
	report.line.then()
	report.line.say(problem.Say("%d/%d (highest/total)", "%d/%d(最大/合計)", highest+u.bonus, report.Total), Plain)
	return nil
}

func (u *upperPool) rollOne(v *evaluation, sides int) (*rolledDie, error) {
	kind := die{sides: sides, single: true}
	first, err := v.throw(kind, 1)
	if err != nil {
		return nil, err
	}
	return first[0], v.compound(kind, first[0], conditions{u.again})
}
