package stepcache

import (
	"fmt"
	"slices"
	"sync"

	"sunaba/core/fight"
)

// Kind is a kind of event that is counted. Each row of a table is one, and so is each grade of an event, and each answer.
type Kind struct {
	// ID is the event's, or for a row its table's name. Row, from 1, and Text are set only for a row.
	ID, Grade string
	Row       int
	Text      fight.Text
	// Answer is set, and nothing else is, for an answer.
	Answer *Answer
}

// Answer is one answer of one unit to one question. Units and items are given by name.
type Answer struct {
	Question, Unit string
	Value          fight.Value
	// PassedOver says that it was on offer, and another was chosen.
	PassedOver bool
	// Item names the item that was chosen, or the unit's own item about which it said yes.
	Item string
}

// gradeFields name the fields that can hold an event's grade. The first one that an event has is used.
var gradeFields = []string{"grade", "outcome"}

func gradeOf(event fight.Event) string {
	for _, name := range gradeFields {
		if word, ok := event.Fields.Get(name).(string); ok {
			return word
		}
	}
	return ""
}

// uncounted are the engine's events that say no more than a fight's length and outcome do.
var uncounted = []string{fight.RoundEvent, fight.OrderEvent, fight.RollEvent, fight.WonEvent, fight.DrawEvent, fight.UnfinishedEvent}

func kindOf(event fight.Event) (kind Kind, key string) {
	if event.ID != fight.TableEvent {
		return Kind{ID: event.ID}, event.ID
	}
	kind.ID, _ = event.Fields.Get("table").(string)
	kind.Row, _ = event.Fields.Get("row").(int)
	kind.Text, _ = event.Fields.Get("result").(fight.Text)
	return kind, fmt.Sprint(kind)
}

// Numbering numbers kinds of event, open choices and the labels of rolls, as they are met. The zero value is ready,
// and safe for concurrent use.
type Numbering struct {
	mutex           sync.Mutex
	kinds           []Kind
	numbers, labels map[string]int32
	answers         map[Answer]int32
	choices         []*Choice
	choiceNumbers   map[string]int32
}

// Kinds lists the kinds of event by number.
func (l *Numbering) Kinds() []Kind {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clip(l.kinds)
}

// events appends the number of each event that is counted, and of its grade.
func (l *Numbering) events(numbers []int32, events []fight.Event) []int32 {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, event := range events {
		if slices.Contains(uncounted, event.ID) {
			continue
		}
		numbers = append(numbers, l.number(kindOf(event)))
		if grade := gradeOf(event); grade != "" {
			numbers = append(numbers, l.number(Kind{ID: event.ID, Grade: grade}, event.ID+":"+grade))
		}
	}
	return numbers
}

func (l *Numbering) number(kind Kind, key string) int32 { return numberKind(l, &l.numbers, key, kind) }

func (l *Numbering) answer(answer Answer) int32 {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return numberKind(l, &l.answers, answer, Kind{Answer: &answer})
}

func numberKind[Key comparable](l *Numbering, numbers *map[Key]int32, key Key, kind Kind) int32 {
	if *numbers == nil {
		*numbers = map[Key]int32{}
	}
	if _, known := (*numbers)[key]; !known {
		(*numbers)[key] = int32(len(l.kinds))
		l.kinds = append(l.kinds, kind)
	}
	return (*numbers)[key]
}

// Choices lists the open choices by number. The numbers depend on which player met a choice first.
func (l *Numbering) Choices() []*Choice {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clip(l.choices)
}

func (l *Numbering) choice(c Choice) int32 {
	key := c.key()
	l.mutex.Lock()
	defer l.mutex.Unlock()
	number := intern(&l.choiceNumbers, key)
	if int(number) == len(l.choices) {
		l.choices = append(l.choices, &c)
	}
	return number
}

func (l *Numbering) label(label string) int32 {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return intern(&l.labels, label)
}

func (l *Numbering) labelOf(number int32) string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for label, its := range l.labels {
		if its == number {
			return label
		}
	}
	return ""
}

func intern(numbers *map[string]int32, name string) int32 {
	if *numbers == nil {
		*numbers = map[string]int32{}
	}
	if _, ok := (*numbers)[name]; !ok {
		(*numbers)[name] = int32(len(*numbers))
	}
	return (*numbers)[name]
}
