package dice

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"sunaba/core/problem"
	"sunaba/core/text"
)

// Table is a list of results, of which a roll picks one.
type Table struct {
	// Names are what it is rolled by, and Title what it is shown as.
	Names []string
	Title problem.Wording
	Dice  *Expr
	Rows  []Row
	// Rolled, if not nil, is told the index of each row that comes up when it is rolled by name.
	Rolled func(row int)
}

// Range is the totals from Low to High.
type Range struct {
	Low, High int
}

func (r Range) String() string {
	if r.Low == r.High {
		return strconv.Itoa(r.Low)
	}
	return strconv.Itoa(r.Low) + "-" + strconv.Itoa(r.High)
}

// Row is one result of a Table. Its Place may be unknown.
type Row struct {
	Range
	Text  problem.Wording
	Place problem.Place
}

var numberRange = regexp.MustCompile(`^(-?\d{1,9})\s*(?:[-~〜]\s*(-?\d{1,9}))?$`)

// ParseRange reads "3" or "1-5", in either width. "00" is 100, as on percentile dice. It does not check that the range rises.
func ParseRange(written string) (r Range, ok bool) {
	match := numberRange.FindStringSubmatch(text.Formula(written))
	if match == nil {
		return r, false
	}
	number := func(digits string) int {
		if digits == "00" {
			return 100
		}
		n, _ := strconv.Atoi(digits)
		return n
	}
	r = Range{number(match[1]), number(cmp.Or(match[2], match[1]))}
	// "00-09" begins at 0.
	if match[1] == "00" && r.High < 100 {
		r.Low = 0
	}
	return r, true
}

// Check makes sure that each total that the dice can show has exactly one row. A fault in a row has its place.
func (t *Table) Check() error {
	totals, err := t.Dice.totals()
	if err != nil {
		return err
	}
	low, high := totals[0], totals[len(totals)-1]
	covered := make([]bool, len(totals))
	for _, row := range t.Rows {
		first, _ := slices.BinarySearch(totals, row.Low)
		end, _ := slices.BinarySearch(totals, row.High+1)
		if row.High < row.Low {
			return row.Place.Wrap(problem.Say("the row %q runs backwards; write %d-%d", "行「%s」の範囲が逆です。%d-%d と書いてください",
				row.Text, row.High, row.Low))
		}
		if row.Low < low || row.High > high || first == end {
			stray := row.High
			if row.Low < low {
				stray = row.Low
			}
			return row.Place.Wrap(problem.Say("the row %q covers %d, which %s cannot roll; change the row, or the dice",
				"行「%s」の %d は、%s では出ません。行かダイスを直してください", row.Text, stray, t.Dice))
		}
		for at := first; at < end; at++ {
			if covered[at] {
				return row.Place.Wrap(problem.Say("two rows of the table cover %d, %s and %s; leave it to one of them",
					"%d に当たる行が2つあります（%s と %s）。どちらかにしてください", totals[at], t.Rows[t.Find(totals[at])].Range, row.Range))
			}
			covered[at] = true
		}
	}
	gap := slices.Index(covered, false)
	if gap < 0 {
		return nil
	}
	if totals[gap] == 21 && t.Dice.dice != nil && t.Dice.dice.paired() {
		return problem.Say("no row of the table covers 21; add one, or write D66S if the lower die comes first",
			"21 に当たる行がありません。行を足すか、小さい目を先に読むなら D66S と書いてください")
	}
	return problem.Say("no row of the table covers %d; add one, or widen a range", "%d に当たる行がありません。行を足すか、範囲を広げてください", totals[gap])
}

// Find returns the index of the row for a total of the dice. The table must have passed Check.
func (t *Table) Find(total int) int {
	return slices.IndexFunc(t.Rows, func(row Row) bool { return row.Low <= total && total <= row.High })
}

func (t *Table) roll(v *evaluation, report *Report) (err error) {
	if report.Total, err = v.eval(t.Dice, nil); err != nil {
		return err
	}
	row := t.Find(report.Total)
	if t.Rolled != nil {
		t.Rolled(row)
	}
	text := t.Rows[row].Text
	report.Details = map[string]any{"result": text}
	report.line.say(problem.Say("%s(%d)", "%s(%d)", t.Title, report.Total), Plain)
	report.line.then()
	report.line.say(text, Plain)
	return nil
}
