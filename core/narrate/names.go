package narrate

import (
	"cmp"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
)

// This file names things where they stand by themselves, as in a table of odds.

// name takes the word "KIND.ID" first. The word "ID" is written for use in a sentence, so English takes no more than its capitals.
func (c *Catalog) name(kind, id string) fight.Text {
	own, plain := c.Words[kind+"."+id], c.Words[id]
	spelt := strings.NewReplacer("_", " ", ".", " ").Replace(id)
	if strings.EqualFold(plain["en"], id) {
		spelt = strings.ReplaceAll(plain["en"], "_", " ")
	}
	english := cmp.Or(own["en"], spelt)
	return fight.Text{"en": english, "ja": cmp.Or(own["ja"], plain["ja"], english)}
}

// FieldName gives the short name of a field, or of one of its keys.
func (c *Catalog) FieldName(field string) fight.Text { return c.name("field", field) }

// EventName gives the short name of an event.
func (c *Catalog) EventName(id string) fight.Text { return c.name("event", id) }

// GradeName gives the short name of an event that has a word as its grade.
func (c *Catalog) GradeName(event, grade string) fight.Text {
	return joined(c.EventName(event), c.name("grade", grade))
}

// RowName gives the name of a row of the table that is a rule.
func (c *Catalog) RowName(rule string, row problem.Wording) fight.Text {
	return joined(c.TableName(rule), row)
}

func joined(whole, part problem.Wording) fight.Text {
	return fight.Text{"en": whole.In("en") + ": " + part.In("en"), "ja": whole.In("ja") + "：" + part.In("ja")}
}

// Usage is Action.Usage in a language.
func (c *Catalog) Usage(action fight.Action, lang string) string {
	if lang != "ja" {
		return action.Usage()
	}
	usage := cmp.Or(c.Words[action.Name]["ja"], action.Name) + " [ユニット]"
	for _, param := range action.Params {
		usage += " [" + cmp.Or(c.Words["about."+param.Name]["ja"], c.Words[param.Name]["ja"], strings.ToUpper(param.Name)) + "]"
	}
	return usage
}

// RoundInJapanese gives the game's own word for a round, which is the word "term.round".
func (c *Catalog) RoundInJapanese() string {
	return cmp.Or(c.Words["term.round"]["ja"], "ラウンド")
}
