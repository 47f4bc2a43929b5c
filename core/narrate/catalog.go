// Package narrate turns events into English, Japanese or JSON. All of a game's words come from its
// Catalog.
package narrate

import (
	"cmp"
	"strings"
	"unicode"

	"sunaba/core/fight"
)

// Catalog holds a ruleset's wording.
//
// A template names fields in braces: "{unit}". "{n:hit|hits}" gives a number and the noun that
// agrees with it, and "{dice}" gives the faces that the event carries.
type Catalog struct {
	Events    map[string]Message
	Questions map[string]fight.Text
	// Words translates the strings that events, answers and statuses hold.
	Words map[string]fight.Text
	// Also holds the further ways in which a user may write a word.
	Also map[string][]string
}

// DeepestLevel is the greatest Level of a Message.
const DeepestLevel = 6

// Message is the template of an event. One with no text is not narrated.
type Message struct {
	Text fight.Text
	// Level is how far the line is indented. Level 0 is a heading, with a blank line above it.
	Level int
}

func message(level int, en, ja string) Message {
	return Message{fight.Text{"en": en, "ja": ja}, level}
}

// NewCatalog returns a catalog with the wording of the engine's own events.
func NewCatalog() *Catalog {
	return &Catalog{
		Also: map[string][]string{},
		Events: map[string]Message{
			fight.RoundEvent:  message(0, "── Round {number} ──", "── 第{number}ラウンド ──"),
			fight.OrderEvent:  message(1, "Order: {units}", "行動順：{units}"),
			fight.RollEvent:   message(2, "Roll for {label}: {dice}", "{label}のロール：{dice}"),
			fight.TableEvent:  message(2, "{table} {dice}: {result}", "{table} {dice}：{result}"),
			fight.BarredEvent: message(3, "({reason})", "（{reason}）"),
			fight.SetEvent:    message(1, "Set by hand: {field} {from} → {to}", "手動で変更：{field} {from} → {to}"),
			fight.OneOffEvent: message(1, "The GM modifies {unit}'s next roll: {modifier}", "GMによる{unit}の次の判定への修正：{modifier}"),
			fight.LapseEvent:  message(1, "No roll took {unit}'s modifier, so it lapses.", "{unit}への修正は、使う判定がないまま消えた。"),
			fight.JoinEvent:   message(1, "{unit} joins the fight.", "{unit}が戦闘に加わった。"),
			fight.LeaveEvent:  message(1, "{unit} leaves the fight.", "{unit}が戦場を去った。"),
			fight.WonEvent:    message(0, "Victory for {side}!", "{side}の勝利！"),
			fight.DrawEvent:   message(0, "No one is left standing. It is a draw.", "立っている者はいない。引き分けだ。"),
			fight.UnfinishedEvent: message(0,
				"The fight is unfinished after {rounds:round|rounds}.", "{rounds}ラウンドを終えても決着はつかなかった。"),
		},
		Questions: map[string]fight.Text{},
		Words: map[string]fight.Text{
			"true":        {"en": "yes", "ja": "はい"},
			"false":       {"en": "no", "ja": "いいえ"},
			"place":       {"en": "at", "ja": "位置"},
			"gm_modifier": {"en": "GM", "ja": "GM修正"},
			"none":        {"en": "none", "ja": "なし"},

			"event." + fight.BarredEvent: {"en": "pinned answer not allowed", "ja": "固定した答えを選べない"},
			"event." + fight.OneOffEvent: {"en": "GM's modifier", "ja": "GM修正"},
			"event." + fight.LapseEvent:  {"en": "GM's modifier unused", "ja": "GM修正が使われない"},
		},
	}
}

// TableName words the name of a rule that is a table. One that has no words is spelt out, so that
// "hit_location.table" is "Hit location table".
func (c *Catalog) TableName(rule string) fight.Text {
	spaced := strings.NewReplacer("_", " ", ".", " ")
	english := []rune(spaced.Replace(rule))
	if len(english) > 0 {
		english[0] = unicode.ToUpper(english[0])
	}
	name := fight.Text{"en": string(english), "ja": string(english)}
	if subject, ok := strings.CutSuffix(rule, ".table"); ok {
		name["ja"] = cmp.Or(c.Words[subject]["ja"], spaced.Replace(subject)) + "表"
	}
	for lang, word := range c.Words[rule] {
		name[lang] = cmp.Or(word, name[lang])
	}
	return name
}

// Label words the label of a roll, to stand by itself. The catalog's English word is written to fit into a
// sentence, so the English text is made from the label instead.
func (c *Catalog) Label(label string) fight.Text {
	text := fight.Text{"en": strings.ReplaceAll(label, "_", " ")}
	if ja := c.Words[label]["ja"]; ja != "" {
		text["ja"] = ja
	}
	return text
}
