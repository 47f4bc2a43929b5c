package narrate

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"sunaba/core/fight"
)

// Narrator words the events of one fight in one language, "en" or "ja".
type Narrator struct {
	Catalog *Catalog
	Roster  *fight.Roster
	Lang    string
}

var placeholder = regexp.MustCompile(`\{(\w+)(?::([^{}|]*)\|([^{}|]*))?\}`)

// Placeholders lists the fields that a template names, "dice" aside.
func Placeholders(template string) []string {
	var names []string
	for _, match := range placeholder.FindAllStringSubmatch(template, -1) {
		if match[1] != "dice" {
			names = append(names, match[1])
		}
	}
	return names
}

// Outline words an event in general. In English each field is its name in brackets, and in Japanese a circle.
func (n Narrator) Outline(id string) string {
	field := "[$1]"
	if n.Lang == "ja" {
		field = "〇"
	}
	return strings.TrimSpace(placeholder.ReplaceAllString(n.Catalog.Events[id].Text.In(n.Lang), field))
}

// CheckTemplate reports a brace that belongs to no placeholder.
func CheckTemplate(template string) error {
	if strings.ContainsAny(placeholder.ReplaceAllString(template, ""), "{}") {
		return fmt.Errorf("a brace in %q is not closed or holds no name; write {unit}, or {n:hit|hits} for a count", template)
	}
	return nil
}

// Log narrates events as indented lines, each ending in a newline.
func (n Narrator) Log(events []fight.Event) string {
	var log strings.Builder
	for _, event := range events {
		if sentence := n.Sentence(event); sentence != "" {
			log.WriteString(Line(n.Catalog.Events[event.ID].Level, sentence))
		}
	}
	return log.String()
}

// Line indents a sentence to a Message's level, and ends it with a newline.
func Line(level int, sentence string) string {
	if level <= 0 {
		return "\n" + sentence + "\n"
	}
	return strings.Repeat("  ", min(level, DeepestLevel)-1) + sentence + "\n"
}

// Sentence narrates one event. Dice that its template does not place are added at the end.
func (n Narrator) Sentence(event fight.Event) string {
	template := n.Catalog.Events[event.ID].Text.In(n.Lang)
	var faces []string
	for _, roll := range event.Rolls {
		faces = append(faces, fmt.Sprint(roll.Faces))
	}
	if len(faces) == 0 {
		template = strings.NewReplacer(" {dice}", "", "{dice}", "").Replace(template)
	} else if !strings.Contains(template, "{dice}") {
		template = strings.TrimSpace(template + " {dice}")
	}
	worded := fight.Args{{Name: "dice", Value: strings.Join(faces, "")}}
	if rule, ok := event.Fields.Get("table").(string); ok && event.ID == fight.TableEvent {
		worded = append(worded, fight.Arg{Name: "table", Value: n.Catalog.TableName(rule)})
	}
	return n.Fill(template, append(worded, event.Fields...))
}

// Question words a question. Its template may name "unit" and what the question is about.
func (n Narrator) Question(q *fight.Question) string {
	template := n.Catalog.Questions[q.ID].In(n.Lang)
	if template == "" {
		template = "{unit}: " + q.ID + "?"
	}
	return n.Fill(template, append(fight.Args{{Name: "unit", Value: q.Chooser}}, q.About...))
}

// Fill puts fields into a template.
func (n Narrator) Fill(template string, fields fight.Args) string {
	return placeholder.ReplaceAllStringFunc(template, func(found string) string {
		match := placeholder.FindStringSubmatch(found)
		value := fields.Get(match[1])
		switch {
		case match[2] == "" && match[3] == "":
			return n.Value(value)
		case value == 1:
			return "1 " + match[2]
		}
		return n.Value(value) + " " + match[3]
	})
}

// Value words one value.
func (n Narrator) Value(value fight.Value) string {
	switch v := value.(type) {
	case nil:
		return n.word("none")
	case fight.UnitID:
		return n.Roster.Unit(v).Name
	case fight.ItemID:
		item := n.Roster.Item(v)
		if label := item.Label[n.Lang]; label != "" {
			return label
		}
		return strings.ReplaceAll(item.Name, "_", " ")
	case fight.Text:
		return v.In(n.Lang)
	case fight.Sum:
		return n.sum(v)
	case []fight.Value:
		words := make([]string, len(v))
		for i, element := range v {
			words[i] = n.Value(element)
		}
		return n.list(words)
	}
	return n.word(fmt.Sprint(value))
}

func (n Narrator) word(word string) string {
	if translation, ok := n.Catalog.Words[word][n.Lang]; ok {
		return translation
	}
	return word
}

func (n Narrator) list(words []string) string {
	if n.Lang == "ja" {
		return strings.Join(words, "、")
	}
	return strings.Join(words, ", ")
}

// Part words the name of a part of a sum. It takes the word "modifier.NAME" first.
func (n Narrator) Part(name string) string {
	if own, ok := n.Catalog.Words["modifier."+name][n.Lang]; ok {
		return own
	}
	return n.word(name)
}

// sum shows a number as its parts: "Parry 10, retreat +3 = 13".
func (n Narrator) sum(sum fight.Sum) string {
	parts := make([]string, len(sum))
	for i, part := range sum {
		format := "%s %+d"
		if i == 0 {
			format = "%s %d"
		}
		parts[i] = fmt.Sprintf(format, strings.ReplaceAll(n.Part(part.Name), "_", " "), part.Value)
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return fmt.Sprintf("%s = %d", n.list(parts), sum.Total())
}

// Printable replaces the characters with which someone else's file could take over a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
