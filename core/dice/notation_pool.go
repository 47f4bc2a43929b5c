package dice

import (
	"fmt"
	"strings"

	"sunaba/core/problem"
)

// pool is dice that are listed or counted, not summed.
type pool struct {
	count, sides int
}

type pools []pool

func (ps pools) poolCount() int { return len(ps) }

// echo writes the pools with their letter: "5B6+2B6".
func (ps pools) echo(letter string) string {
	names := make([]string, len(ps))
	for i, p := range ps {
		names[i] = fmt.Sprintf("%d%s%d", p.count, letter, p.sides)
	}
	return strings.Join(names, "+")
}

// poolLetter returns the letter of the pool that comes next, or "".
func (p parser) poolLetter() string {
	p.term()
	return p.takeAny("B", "R", "U", "TY", "TZ")
}

func (p *parser) pool(letter string) pool {
	countAt := p.at
	count := p.constant(p.term)
	p.take(letter)
	if !p.atTerm() {
		p.fail(problem.Say("the dice have no sides; add them, as in %d%s6", "面数がありません。%d%s6 のように足してください", count, letter))
	}
	sidesAt := p.at
	sides := p.constant(p.term)
	p.checkDice(count, countAt, sides, sidesAt)
	return pool{count, sides}
}

// pools reads pools of one letter, joined by +.
func (p *parser) pools(letter string) pools {
	ps := pools{p.pool(letter)}
	for ahead := *p; ahead.operator("+") != "" && ahead.poolLetter() == letter; ahead = *p {
		*p = ahead
		ps = append(ps, p.pool(letter))
	}
	return ps
}

// poolTarget reads the comparison of a pool, to which no number can be added.
func (p *parser) poolTarget() condition {
	if ahead := *p; ahead.operator(arithmeticSigns...) != "" {
		p.failAt(ahead.at, problem.Say("only pools of the same kind can be added to a pool, as in 5b6+2b6; to add to a count, write 5d6cs>=5+1",
			"ここには 5b6+2b6 のように同じ種類のダイスしか足せません。成功数に足すなら 5d6cs>=5+1 と書いてください"))
	}
	return p.target()
}

// countedPool is B: it lists its dice, and counts those that meet a target.
type countedPool struct {
	pools
	target condition
}

func (b *countedPool) String() string { return b.echo("B") + b.target.String() }

func (b *countedPool) roll(v *evaluation, report *Report) error {
	var all []int
	for _, p := range b.pools {
		faces, err := v.faces(p.count, p.sides)
		if err != nil {
			return err
		}
		all = append(all, faces...)
	}
	report.echo(b.String())
	report.line.faces(all, b.target)
	report.Total = sumOf(all)
	if b.target.op != "" {
		report.countSuccesses(countOf(all, b.target))
	}
	return nil
}

func sumOf(faces []int) (total int) {
	for _, face := range faces {
		total += face
	}
	return total
}

// countOf counts the faces that meet any of the conditions.
func countOf(faces []int, when ...condition) (count int) {
	for _, face := range faces {
		if conditions(when).holds(face) {
			count++
		}
	}
	return count
}

const maxTallySides = 20

// tally is TY and TZ: how often each face came up. TZ shows the faces that did not, too.
type tally struct {
	pool
	letter string
}

func (p *parser) tally() tally {
	start, letter := p.at, p.poolLetter()
	t := tally{p.pool(letter), letter}
	if t.count < 1 || t.sides > maxTallySides {
		p.failAt(start, problem.Say("a tally takes at least 1 die, of at most %d sides; change the numbers",
			"集計ダイスは1個以上、%d面以下にしてください", maxTallySides))
	}
	return t
}

func (t tally) String() string { return pools{t.pool}.echo(t.letter) }

func (t tally) roll(v *evaluation, report *Report) error {
	faces, err := v.faces(t.count, t.sides)
	var shown []string
	var counts []any
	for face := 1; face <= t.sides; face++ {
		count := countOf(faces, condition{"=", face})
		counts = append(counts, count)
		if count > 0 || t.letter == "TZ" {
			shown = append(shown, fmt.Sprintf("[%d]×%d", face, count))
		}
	}
	report.Total, report.Details = sumOf(faces), map[string]any{"tally": counts}
	report.echo(t.String())
	report.line.faces(faces, condition{})
	report.line.then()
	report.line.add(strings.Join(shown, ", "))
	return err
}
