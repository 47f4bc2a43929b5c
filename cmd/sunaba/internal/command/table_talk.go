package command

import (
	"strings"
	"unicode"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

func talkCommands() []command {
	return []command{{
		name: "condition", japanese: "付与", usage: "UNIT CONDITION", summary: problem.Say("put a condition of your own on a unit", "ユニットに、毒などの自由な状態を付ける"),
		details: problem.Say("It is a reminder that show prints, and the rules do not read it. A side or a group may stand for the unit.",
			"「状態」に表示される覚え書きで、ルールには影響しません。陣営やグループにも付けられます。"),
		examples: []string{"condition Bram poisoned"}, complete: unitsAndSides, expands: true, run: (*Session).addCondition,
	}, {
		name: "lift", japanese: "解除", usage: "UNIT [CONDITION]", summary: problem.Say("take such a condition off, or all of them", "付与した状態を外す（省略するとすべて）"),
		complete: (*Session).completeLift, run: (*Session).liftCondition,
	}, {
		name: "note", japanese: "メモ", usage: "TEXT", summary: problem.Say("write a note in the log", "ログにメモを書く"),
		examples: []string{"note The bridge is on fire."},
		run:      func(s *Session, args arguments) error { return s.jot(play.Note{Text: args.text}) },
	}, {
		name: "say", japanese: "発言", usage: "[UNIT] TEXT", summary: problem.Say("write a line of speech in the log", "ログにセリフを書く"),
		details: problem.Say("With no name, the speaker says it. GM names yourself. A part of a name is enough if the speech is in quotes.",
			"名前を省略すると話者のセリフに、GM と書くとGMのセリフになります。セリフを「」で囲めば、名前は一部でかまいません。"),
		examples: []string{"say Bram You shall not pass."}, complete: units, run: (*Session).speak,
	}, {
		name: "hide", japanese: "秘匿", usage: "[UNIT|SIDE|all]", summary: problem.Say("keep a unit's numbers off the players' screen", "ユニットの数値を、プレイヤー画面に出さないようにする"),
		details: problem.Say("That screen belongs to sunaba web. A unit or a side of the same name stays hidden in later fights.",
			"プレイヤー画面は sunaba web の機能です。同じ名前のユニットや陣営は、次の戦闘でも秘匿されます。"),
		examples: []string{"hide blue"}, complete: unitsAndSides,
		run: func(s *Session, args arguments) error { return s.hide(args, true) },
	}, {
		name: "reveal", japanese: "公開", usage: "UNIT|SIDE|all", summary: problem.Say("show them again", "秘匿をやめる"),
		examples: []string{"reveal all"}, complete: unitsAndSides,
		run: func(s *Session, args arguments) error { return s.hide(args, false) },
	}}
}

func (s *Session) hide(args arguments, hidden bool) error {
	for _, name := range s.reader().joinNames(args.words) {
		if err := s.jot(play.Hide{Name: name, Hidden: hidden}); err != nil {
			return err
		}
	}
	if names := s.evening.HiddenNames(); names != nil {
		s.say(List{Label: s.phrase("Hidden from the players: ", "秘匿中："), Items: names})
	} else {
		s.tell("No unit is hidden from the players.", "秘匿しているユニットはありません。")
	}
	return nil
}

// jot carries out commands that leave the fight alone, so the open question is not put again.
func (s *Session) jot(commands ...play.Command) error {
	events, err := s.apply("", commands...)
	s.sayEvents(events)
	return err
}

// unitsAndCondition reads the name of some units, which may have spaces, and the rest.
func (s *Session) unitsAndCondition(words []string) (units []fight.UnitID, condition string, err error) {
	if len(s.evening.UnitNames()) == 0 {
		return nil, "", s.evening.NeedFight()
	}
	words = s.reader().joinNames(words)
	units, err = s.evening.FindUnits(words[0])
	return units, strings.Join(words[1:], " "), err
}

func (s *Session) addCondition(args arguments) error {
	units, condition, err := s.unitsAndCondition(args.words)
	if err != nil {
		return err
	} else if condition == "" {
		return s.misused("condition")
	}
	if s.isWordOfRules(condition) {
		s.warn(problem.Say("the rules have their own %q, which this does not change; change that with set",
			"ルール上の「%s」は、これでは変わりません。ルール上の値は「変更」で変えられます", condition))
	}
	var commands []play.Command
	for _, unit := range units {
		commands = append(commands, play.AddCondition{Unit: unit, Name: condition})
	}
	return s.jot(commands...)
}

func (s *Session) isWordOfRules(written string) bool {
	catalog := s.narrator().Catalog
	for word := range catalog.Words {
		if play.Word(catalog, written, []string{word}) == word {
			return true
		}
	}
	return false
}

// liftCondition passes over the members of a side or a group that lack the condition, unless all do.
func (s *Session) liftCondition(args arguments) error {
	units, condition, err := s.unitsAndCondition(args.words)
	isLifted := false
	for _, unit := range units {
		err = s.jot(play.LiftCondition{Unit: unit, Name: condition})
		isLifted = isLifted || err == nil
	}
	if isLifted {
		return nil
	}
	return err
}

func (s *Session) completeLift(typed []string, partial string) (conditions []string) {
	if len(typed) == 0 {
		return unitsAndSides(s, typed, partial)
	}
	units, _, _ := s.unitsAndCondition(typed)
	for _, unit := range units {
		conditions = append(conditions, s.evening.FreeConditions(unit)...)
	}
	return conditions
}

func (s *Session) speak(args arguments) error {
	unit, words := s.speakerOf(args.text)
	words, err := s.expand(words, unit)
	if err != nil {
		return err
	}
	return s.jot(play.Speech{Unit: unit, Text: words})
}

// speakerOf parts a line of speech into who says it, and the words. Any first word may be a part of some name by
// chance, so in Latin letters a part counts only before a quote.
func (s *Session) speakerOf(line string) (unit fight.UnitID, words string) {
	unit, _ = s.evening.Speaker()
	words = line
	for at, r := range line {
		name, rest := strings.TrimSpace(line[:at]), strings.TrimSpace(line[at:])
		opensQuote := strings.ContainsRune(`「"“`, r)
		if !opensQuote && !unicode.IsSpace(r) || name == "" {
			continue
		}
		named, err := s.evening.FindUnit(name)
		isLatin := len(name) == len([]rune(name))
		if err == nil && (opensQuote || !isLatin || s.evening.Members(name) != nil) {
			unit, words = named, rest
		} else if isOneOf(name, "gm") {
			unit, words = 0, rest
		}
		if opensQuote {
			break
		}
	}
	return unit, words
}
