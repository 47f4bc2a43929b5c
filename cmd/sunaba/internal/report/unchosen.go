package report

import (
	"cmp"
	"slices"
	"strings"

	"sunaba/luabind/study"
)

// neverChosen says what a variant adds that was never chosen, and what to do about that. It is "" if there is nothing.
func (j *job) neverChosen(c study.Comparison, variant int) string {
	all := c.Unchosen[variant]
	if all == nil {
		return ""
	}
	var facts, sides []string
	for _, u := range all {
		facts = append(facts, j.unchosenFact(u))
		sides = append(sides, u.Sides...)
	}
	fact := strings.Join(facts, j.say("; ", "。"))
	if sides == nil && slices.ContainsFunc(all, func(u study.Unchosen) bool { return u.Pinned }) {
		fact = j.say("%s, because the answer is pinned", "%s（答えが固定されているため）", fact)
	}
	if slices.Contains(sides, j.side) {
		return j.say("%s. %s", "%s。%s", fact, j.passedOver(all))
	}
	fact = j.say("%s. So this result tells nothing about its worth.", "%s。そのため、この結果からは、その価値はわかりません。", fact)
	if sides == nil {
		return fact
	}
	command := j.Line("compare", slices.Concat(each("--with", j.With[variant]), each("--best", sides[0]))...)
	return j.say("%s To let %s choose: %s", "%s%sに選ばせるには：%s", fact, j.narrator().Value(sides[0]), command)
}

// passedOver says what a search made of some things that its play never chose.
func (j *job) passedOver(all []study.Unchosen) string {
	if at := slices.IndexFunc(all, func(u study.Unchosen) bool { return u.Worth != nil }); at >= 0 {
		u := all[at]
		return j.say("The best play found for %s has no use for %q, but with the ordinary tactics it is worth %s points (%s).",
			"見つかった%sの最善手では「%s」に出番はありませんが、通常の戦術に加えると勝率は %s ポイント（%s）です。",
			j.sideName(), cmp.Or(u.Label.In(j.Lang), u.Name), signed(u.Worth.Value, 100, 1), span(*u.Worth, 100, 1))
	}
	return j.say("The search for %s did not find it worth choosing.", "%sの探索では、選ぶ価値は見つかりませんでした。", j.sideName())
}

func (j *job) unchosenFact(u study.Unchosen) string {
	name := cmp.Or(u.Label.In(j.Lang), u.Name)
	switch {
	case u.Kind == "question" && u.Always == nil:
		return j.say("the new question %q was never asked", "新しい質問「%s」は、1度も出ませんでした", name)
	case u.Kind == "question" && u.Always == false:
		return j.say(`"yes" was never chosen at the new question %q`, "新しい質問「%s」で、「はい」は1度も選ばれませんでした", name)
	case u.Kind == "question":
		return j.say("the new question %q always got the answer %s, and its other answers were never chosen",
			"新しい質問「%s」の答えはいつも「%s」で、ほかの答えは1度も選ばれませんでした", name, j.narrator().Value(u.Always))
	case u.Kind == "action" && u.Sides == nil && !u.Pinned:
		return j.say("the new action %q was never chosen, and does not seem to be on offer in this fight",
			"新しい行動「%s」は1度も選ばれず、この戦闘では選択肢にも出ないようです", name)
	case u.Kind == "action":
		return j.say("the new action %q was never chosen", "新しい行動「%s」は、1度も選ばれませんでした", name)
	case u.Sides == nil && !u.Pinned:
		return j.say("%q was never chosen, since no unit's sheet has it", "「%s」はどのユニットのシートにもないため、1度も選ばれませんでした", name)
	}
	return j.say("%q was never chosen", "「%s」は、1度も選ばれませんでした", name)
}
