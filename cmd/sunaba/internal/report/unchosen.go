package report

import (
	"cmp"
	"slices"
	"strings"

	"sunaba/luabind/study"
)

// neverChosen says what a variant adds that was never chosen, and what to do about that. It is "" if there is nothing.
func (j *job) neverChosen(variant int, all []study.Unchosen) string {
	if all == nil {
		return ""
	}
	var facts, sides []string
	for _, u := range all {
		facts = append(facts, j.unchosenFact(u))
		sides = append(sides, u.Sides...)
	}
	fact := strings.Join(facts, j.say("; ", "。"))
	if slices.Contains(sides, j.side) {
		return j.say("%s. The search tried that for %s, and did not find it worth choosing.", "%s。%sについては探索で試しましたが、選ぶ価値は見つかりませんでした。", fact, j.sideName())
	}
	fact = j.say("%s. So this result tells nothing about its worth.", "%s。そのため、この結果からは、その価値はわかりません。", fact)
	if sides == nil {
		return fact
	}
	command := j.Line("compare", slices.Concat(each("--with", j.With[variant]), each("--best", sides[0]))...)
	return j.say("%s To let %s choose: %s", "%s%sに選ばせるには：%s", fact, j.narrator().Value(sides[0]), command)
}

func (j *job) unchosenFact(u study.Unchosen) string {
	name := cmp.Or(u.Label.In(j.Lang), u.Name)
	switch {
	case u.Kind == "question" && u.Always == nil:
		return j.say("the new question %q was never asked", "新しい質問「%s」は、1度も出ませんでした", name)
	case u.Kind == "question" && u.Always == false:
		return j.say("yes was never chosen at the new question %q", "新しい質問「%s」で、「はい」は1度も選ばれませんでした", name)
	case u.Kind == "question":
		return j.say("the new question %q always got the answer %s, and the others were never chosen",
			"新しい質問「%s」の答えはいつも「%s」で、ほかの答えは1度も選ばれませんでした", name, j.narrator().Value(u.Always))
	case u.Kind == "action" && u.Sides == nil:
		return j.say("the new action %q was never chosen, and does not seem to be on offer in this fight",
			"新しい行動「%s」は1度も選ばれず、この戦闘では選択肢にも出ないようです", name)
	case u.Kind == "action":
		return j.say("the new action %q was never chosen", "新しい行動「%s」は、1度も選ばれませんでした", name)
	case u.Sides == nil:
		return j.say("%q was never chosen, since no unit's sheet has it", "「%s」はどのユニットのシートにもないため、1度も選ばれませんでした", name)
	}
	return j.say("%q was never chosen", "「%s」は、1度も選ばれませんでした", name)
}
