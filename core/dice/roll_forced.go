package dice

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"sunaba/core/problem"
)

// Forced hands out faces chosen in advance, and fails when they do not fit the rolls exactly.
// It is a plain value: a copy goes on to roll the same faces.
type Forced struct {
	// queues is never changed in place. The label "" serves any roll.
	queues map[string][]int
	// Rest makes the rolls for which no face is forced, if Seeded is set. Otherwise they fail.
	Rest   Generator
	Seeded bool
}

// Force queues faces for the rolls with this label, or for any roll if the label is empty.
func (f *Forced) Force(label string, faces ...int) {
	f.setQueue(label, slices.Concat(f.queues[label], faces))
}

// Seed sets Rest and Seeded.
func (f *Forced) Seed(seed uint64) {
	f.Rest, f.Seeded = *NewGenerator(seed), true
}

// Roll implements Roller.
func (f *Forced) Roll(request Request) (Result, error) {
	label := request.Label
	if len(f.queues[label]) == 0 {
		label = ""
	}
	queue := f.queues[label]
	switch {
	case request.Count == 0:
		return request.Resolve(nil)
	case len(queue) == 0 && f.Seeded:
		return f.Rest.Roll(request)
	case len(queue) == 0 && f.left() != "":
		return Result{}, problem.Say("too few forced faces: %s has none, while %s are still to be used; check the labels, or force more",
			"指定した出目が足りません。%sの分がなく、%s が残っています。ラベルを確かめるか、出目を足してください", request.labelled(), f.left())
	case len(queue) < request.Count:
		return Result{}, problem.Say("too few forced faces: %s needs %d and has %d; force more, or give a seed for the rolls that are not forced",
			"指定した出目が足りません。%sには%d個必要ですが、%d個です。出目を足すか、残りを振るシードを指定してください",
			request.labelled(), request.Count, len(queue))
	}
	result, err := request.Resolve(slices.Clone(queue[:request.Count]))
	if err == nil {
		f.setQueue(label, queue[request.Count:])
	}
	return result, err
}

// Unused reports forced faces that no roll took.
func (f *Forced) Unused() error {
	if f.left() == "" {
		return nil
	}
	return problem.Say("too many forced faces: no roll took %s; remove them", "指定した出目 %s が余りました。消してください", f.left())
}

func (f *Forced) left() string {
	var left []string
	for _, label := range slices.Sorted(maps.Keys(f.queues)) {
		if queue := f.queues[label]; len(queue) > 0 {
			left = append(left, strings.TrimSpace(fmt.Sprintf("%s %v", label, queue)))
		}
	}
	return strings.Join(left, ", ")
}

func (f *Forced) setQueue(label string, faces []int) {
	queues := map[string][]int{}
	maps.Copy(queues, f.queues)
	queues[label] = faces
	f.queues = queues
}

// labelled is like describe, but gives the label in Japanese too, since faces are forced by label.
func (r Request) labelled() *problem.Phrase {
	if r.Label == "" {
		return r.describe()
	}
	return problem.Say("the %q roll (%s)", "「%s」のロール（%s）", problem.Term(r.Label), r)
}
