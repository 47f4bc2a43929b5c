package report

import (
	"cmp"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/odds"
	"sunaba/core/policy"
)

// playWords words the rules of a way to play, in the terms that the prompt would ask them in.
type playWords struct {
	*job
	narrator narrate.Narrator
}

// wordsFor takes the narrator of the fight that the rules are for, which may be a variant's.
func (j *job) wordsFor(narrator narrate.Narrator) playWords {
	narrator.Lang = j.Lang
	own := *j
	own.catalog = narrator.Catalog
	return playWords{&own, narrator}
}

// rule gives the question, the answer, and the conditions.
func (w playWords) rule(rule policy.Rule) string { return w.asked(rule) + w.conditions("", rule.When) }

// asked gives the question and the answer, and the usual answer that it replaces if that is a condition.
func (w playWords) asked(rule policy.Rule) string {
	answer := w.answer(rule.Answer)
	if at := slices.IndexFunc(rule.When, isUsualAnswer); at >= 0 && rule.Answer != policy.Usual {
		answer = w.say("%s, in place of %s", "%[2]sではなく%[1]s", answer, w.answer(rule.When[at].Value))
	} else if at >= 0 {
		answer = w.say("%s, when the tactics say so", "戦術が%[1]sを選ぶときは、そのとおり", w.answer(rule.When[at].Value))
	}
	return w.say("%s → %s", "%s→ %s", w.question(rule), answer)
}

func isUsualAnswer(c policy.Condition) bool {
	return c.Subject == policy.UsualAnswer && c.Test == policy.Is
}

func (w playWords) question(rule policy.Rule) string {
	var asked fight.Value = rule.Unit
	if rule.Unit == 0 {
		asked = w.text("each unit of %s", "%sの各ユニット", w.narrator.Value(w.side))
	}
	fields := fight.Args{{Name: "unit", Value: asked}}
	template := cmp.Or(w.narrator.Catalog.Questions[rule.Question].In(w.Lang), "{unit}: "+rule.Question+"?")
	for _, name := range narrate.Placeholders(template) {
		fields = append(fields, fight.Arg{Name: name, Value: w.circumstance(rule, name)})
	}
	return w.narrator.Fill(template, fields)
}

// text keeps a wording from being translated as a word.
func (w playWords) text(en, ja string, args ...any) fight.Text {
	return fight.Text{w.Lang: w.say(en, ja, args...)}
}

// circumstance gives what a question is about if that is always the same, and otherwise says what sort of thing it is.
func (w playWords) circumstance(rule policy.Rule, name string) fight.Value {
	for _, c := range rule.When {
		if c.Subject == policy.About && c.About == name && c.Test == policy.Is {
			return c.Value
		}
	}
	var known policy.Circumstance
	if at := slices.IndexFunc(rule.Setting, func(c policy.Circumstance) bool { return c.Name == name }); at >= 0 {
		known = rule.Setting[at]
	}
	if known.Value != nil && !known.Varies {
		return known.Value
	}
	switch example := known.Value.(type) {
	case fight.UnitID:
		return w.text("anyone", "相手")
	case fight.ItemID:
		return w.text("%s", "%s", w.name(w.narrator.Roster.Item(example).Kind))
	}
	if w.Lang == "ja" && w.aboutName(name) == strings.ReplaceAll(name, "_", " ") {
		return fight.Text{"ja": "いずれでも"}
	}
	return w.text("any %s", "どの%sでも", w.aboutName(name))
}

// aboutName names one of the things that a question is about.
func (w playWords) aboutName(name string) string {
	return cmp.Or(w.narrator.Catalog.Words["about."+name][w.Lang], w.name(name))
}

func (w playWords) answer(answer fight.Value) string {
	switch answer {
	case policy.Most:
		return w.say("as many as it can", "できるだけ多く")
	case policy.Usual:
		return w.say("as the tactics say", "戦術どおり")
	}
	return w.say("%s", "「%s」", w.value(answer))
}

func (w playWords) value(value fight.Value) string {
	if _, isWord := value.(string); isWord {
		return strings.ReplaceAll(w.narrator.Value(value), "_", " ")
	}
	return w.narrator.Value(value)
}

// conditions words all but that on the usual answer, after a word such as "mostly", which may be "".
func (w playWords) conditions(adverb string, when []policy.Condition) string {
	var clauses []string
	for _, c := range when {
		if !isUsualAnswer(c) {
			clauses = append(clauses, w.condition(c))
		}
	}
	if clauses == nil {
		return ""
	}
	return w.say(", %swhile %s", "（%s%sのとき）", adverb, strings.Join(clauses, w.say(" and ", "、かつ")))
}

func (w playWords) condition(c policy.Condition) string {
	subject := w.subject(c)
	switch c.Test {
	case policy.AtMost:
		return w.say("%s is %d or less", "%sが%d以下", subject, c.Value)
	case policy.Above:
		return w.say("%s is %d or more", "%sが%d以上", subject, c.Value.(int)+1)
	case policy.IsNot:
		return w.say("%s is not %s", "%sが「%s」以外", subject, w.value(c.Value))
	}
	if truth, isFlag := c.Value.(bool); isFlag && truth {
		return w.say("%s is on", "%sが「あり」", subject)
	} else if isFlag {
		return w.say("%s is off", "%sが「なし」", subject)
	}
	return w.say("%s is %s", "%sが「%s」", subject, w.value(c.Value))
}

func (w playWords) subject(c policy.Condition) string {
	field := w.field(odds.Field{Name: c.Field.Field, Key: c.Field.Key})
	switch {
	case c.Subject == policy.UsualAnswer:
		return w.say("the answer of the tactics", "戦術の答え")
	case c.Subject == policy.About:
		return w.say("the %s", "%s", w.aboutName(c.About))
	case c.Subject == policy.OwnField:
		return w.say("its own %s", "自分の%s", field)
	case c.Field.Unit == 0:
		return w.say("the fight's %s", "戦場の%s", field)
	}
	return w.say("%s's %s", "%sの%s", w.narrator.Value(c.Field.Unit), field)
}
