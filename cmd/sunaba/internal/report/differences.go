package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sunaba/core/odds"
)

// measureDifferences has the variant's measures, and beside them the base's where those surely differ.
func (j *job) measureDifferences(name string, base odds.Sampled, variant odds.Variant) []Section {
	tables := measureTables{job: j, Sampled: variant.Sampled, only: j.party(), base: base.Measures, changes: variant.Difference.Measures}
	sections := tables.sections()
	for i := range sections {
		sections[i].Heading = j.say("%s: %s", "%s：%s", name, sections[i].Heading)
	}
	if last := len(sections) - 1; last >= 0 && sections[last].Note == "" {
		sections[last].Note = j.say("An arrow leads from the base to the variant. A figure without one is new, or has not surely changed.",
			"矢印は「基準 → 変更後」です。矢印のない値は、追加されたものか、はっきりした差がないものです。")
		if missing := tables.missing(); missing != nil {
			sections[last].Note += j.say(" Only in the base: %s.", "基準にだけいるユニット：%s", strings.Join(missing, j.say(", ", "、")))
		}
	}
	return sections
}

// difference is one mean of a comparison.
type difference struct {
	name   string
	before float64
	odds.Estimate
}

// weight is great for a large change in something that is not common, as the deviation of a count would have it.
func (d difference) weight() float64 {
	return math.Abs(d.Value) / math.Sqrt(math.Abs(d.before)+math.Abs(d.before+d.Value))
}

func (j *job) eventDifferences(base odds.Sampled, variant odds.Variant) (all []difference) {
	for _, event := range variant.Difference.Events {
		added := difference{name: j.eventName(event.EventKind), Estimate: event.Mean}
		if at := slices.IndexFunc(base.Events, func(e odds.Event) bool { return e.ID == event.ID }); at >= 0 {
			added.before = base.Events[at].Mean.Value
		}
		all = append(all, added)
	}
	return all
}

func (j *job) fieldDifferences(base odds.Sampled, variant odds.Variant) (all []difference) {
	for _, field := range variant.Difference.Fields {
		at := slices.IndexFunc(base.Fields, func(f odds.Field) bool { return f.Path == field.Path })
		if at >= 0 && !field.Bookkeeping {
			all = append(all, difference{j.say("%s at the end", "決着時の %s", j.ownedField(field)), base.Fields[at].Mean.Value, field.Mean})
		}
	}
	return all
}

// otherDifferences has the rounds, and the few events that have surely changed most. With All, it has every event and field that differs.
func (j *job) otherDifferences(name string, base odds.Sampled, variant odds.Variant) Section {
	const mostRows = 5
	section := Section{
		Heading: j.say("%s: means for one trial", "%s：1試行あたりの平均", name),
		Columns: []string{"", j.say("base", "基準"), j.say("variant", "変更後"), j.say("change", "差"), j.say("95%% interval", "95%%信頼区間")},
	}
	rows := j.eventDifferences(base, variant)
	if j.All || base.Measures == nil {
		rows = append(rows, j.fieldDifferences(base, variant)...)
	}
	if !j.All {
		rows = slices.DeleteFunc(rows, func(d difference) bool { return !isSure(d.Estimate) })
		slices.SortStableFunc(rows, func(a, b difference) int { return cmp.Compare(b.weight(), a.weight()) })
		rows = rows[:min(len(rows), mostRows)]
		section.Heading = j.say("%s: the length, and the events that changed most", "%s：長さと、変化の大きいイベント（回数の平均）", name)
	}
	for _, d := range append([]difference{{j.sayOfRounds("rounds", "ラウンド数"), base.Rounds.Value, variant.Difference.Rounds}}, rows...) {
		section.Rows = append(section.Rows, []string{
			d.name, fmt.Sprintf("%.3f", d.before), fmt.Sprintf("%.3f", d.before+d.Value), signed(d.Value, 1, 3), span(d.Estimate, 1, 3),
		})
	}
	return section
}
