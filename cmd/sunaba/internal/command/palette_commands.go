package command

import (
	"slices"
	"strconv"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/text"
	"sunaba/luabind"
)

func paletteCommands() []command {
	return []command{{
		name: "palette", japanese: "パレット", usage: "[UNIT] [LINE]", summary: problem.Say("list a unit's chat palette, or run a line of it", "チャットパレットの一覧、またはその1行の実行"),
		details: problem.Say("Give a line by its number, or by a word that only it has. You can also type such lines yourself:\n"+
			"{NAME} and {UNIT.NAME} stand for a value, //NAME=VALUE defines one, and :HP-3 or :UNIT.HP-3 changes one.",
			"行は、番号か、その行だけにある言葉で指定します。パレットの書き方は直接入力しても使えます。\n"+
				"{名前} と {ユニット.名前} は値の参照、//名前=値 は定義、:HP-3 や :ユニット.HP-3 は増減です。"),
		examples: []string{"palette", "palette Bram"}, complete: (*Session).completePaletteCommand, run: (*Session).palette,
	}, {
		name: "speaker", japanese: "話者", usage: "[UNIT|off]", summary: problem.Say("choose whose {names} and :HP-3 are meant", "{名前} や :HP-3 を誰のものとするかを選ぶ"),
		details:  problem.Say("Until you choose one, and after off, the speaker is the unit whose turn it is.", "選ぶまでと「話者 なし」の後は、手番のユニットが話者です。"),
		examples: []string{"speaker Bram", "speaker off"}, complete: units, run: (*Session).chooseSpeaker,
	}}
}

func (s *Session) chooseSpeaker(args arguments) error {
	if len(args.words) > 0 {
		name := strings.Join(args.words, " ")
		unit, err := s.evening.FindUnit(name)
		if isOneOf(name, "off", "none", "なし", "解除", "オフ") && s.evening.Members(name) == nil {
			unit, err = 0, nil
		}
		if err == nil {
			err = s.jot(play.ChooseSpeaker{Unit: unit})
		}
		if err != nil {
			return err
		}
	}
	if unit, isChosen := s.evening.Speaker(); isChosen {
		s.tell("The speaker is %s, until you type speaker off.", "話者は%sです。「話者 なし」で手番のユニットに戻ります。", s.narrator().Value(unit))
	} else {
		s.tell("The speaker is whoever's turn it is.", "話者は、そのときの手番のユニットです。")
	}
	return nil
}

// paletteOf is nil for the unit 0.
func (s *Session) paletteOf(unit fight.UnitID) []string {
	if unit == 0 {
		return nil
	}
	return luabind.CharacterOf(s.evening.Roster(), unit).Palette
}

// paletteOwner reads the unit that words may begin with. It is the speaker if they do not.
func (s *Session) paletteOwner(words []string) (unit fight.UnitID, rest []string) {
	unit, _ = s.evening.Speaker()
	if len(words) == 0 || s.evening.Rules() == nil {
		return unit, words
	}
	// In "Husk 2", the number is a part of the name if there is such a unit.
	joined := s.reader().joinNames(words)
	if named, err := s.evening.FindUnit(joined[0]); err == nil {
		return named, joined[1:]
	}
	return unit, words
}

func (s *Session) palette(args arguments) error {
	unit, words := s.paletteOwner(args.words)
	lines, wanted := s.paletteOf(unit), strings.Join(words, " ")
	if wanted == "" {
		s.listPalette(unit)
		return nil
	}
	if unit == 0 {
		_, err := s.evening.FindUnit(words[0])
		return err
	}
	number, err := strconv.Atoi(text.Number(wanted))
	if err != nil {
		line, err := play.Whole(wanted, slices.DeleteFunc(slices.Clone(lines), isHeading))
		if err != nil {
			return err
		}
		number = 1 + slices.Index(lines, line)
	}
	if number < 1 || number > len(lines) {
		return problem.Say("%s's palette has no line %q; type palette %[1]s for a list", "%sのパレットに「%s」という行はありません。「パレット %[1]s」で一覧を表示します",
			s.narrator().Value(unit), wanted)
	}
	// The change is named by the line, which shows whether it drew on anyone's values.
	if _, err := s.apply(lines[number-1]); err != nil {
		return err
	}
	return s.runPaletteLine(lines[number-1], unit)
}

func (s *Session) listPalette(unit fight.UnitID) {
	var rows [][]string
	for i, line := range s.paletteOf(unit) {
		rows = append(rows, []string{strconv.Itoa(i + 1), line})
	}
	switch {
	case unit == 0:
		s.tell("It is no one's turn. Name a unit to list its palette.", "今は誰の手番でもありません。パレットを見るには、ユニットの名前を付けてください。")
	case rows == nil:
		s.tell("%s has no palette. A sheet gives one with the key palette.", "%sにはパレットがありません。シートの「パレット」に書けます。", s.narrator().Value(unit))
	default:
		s.heading(s.phrase("%s's palette", "%sのパレット", s.narrator().Value(unit)))
		s.say(Columns{Rows: rows})
	}
	for _, definition := range s.evening.Definitions() {
		s.say(play.Defined{Definition: definition})
	}
}

func (s *Session) completePaletteCommand(typed []string, _ string) (words []string) {
	unit, _ := s.paletteOwner(typed)
	if len(typed) == 0 {
		words = s.evening.UnitNames()
	}
	return append(words, slices.DeleteFunc(slices.Clone(s.paletteOf(unit)), isHeading)...)
}

// completePalette finishes the start of one of the speaker's lines, or else a {name} or the name of a change. It gives nil
// for any other word.
func (s *Session) completePalette(head, partial string) (newHead string, completions []string) {
	speaker, _ := s.evening.Speaker()
	typed := head + partial
	if isPaletteMark(typed) || strings.ContainsAny(typed, "{｛") {
		for _, line := range s.paletteOf(speaker) {
			if line != typed && strings.HasPrefix(text.Keyword(line), text.Keyword(typed)) {
				completions = append(completions, line)
			}
		}
	}
	if completions != nil {
		return "", completions
	}
	runes := []rune(partial)
	start := len(runes)
	for start > 0 && !strings.ContainsRune("{}:", text.Rune(runes[start-1])) {
		start--
	}
	if start == 0 || text.Rune(runes[start-1]) == '}' {
		return head, nil
	}
	names, closer, name := s.evening.BarNames, "", string(runes[start:])
	if text.Rune(runes[start-1]) == '{' {
		names, closer = s.evening.ReferenceNames, "}"
	}
	if part, rest, hasDot := strings.Cut(text.Unify(name, "."), "."); hasDot {
		if unit, err := s.evening.FindUnit(part); err == nil {
			speaker, name, start = unit, rest, len(runes)-len([]rune(rest))
		}
	}
	for _, known := range names(speaker, s.Lang) {
		if strings.HasPrefix(text.Name(known), text.Name(name)) {
			completions = append(completions, known+closer)
		}
	}
	if completions == nil {
		return head, nil
	}
	return head + string(runes[:start]), completions
}

// paletteLinesWith lists the speaker's lines that have a word in them, if an editor would not lose the word over them.
func (s *Session) paletteLinesWith(word string) []string {
	speaker, _ := s.evening.Speaker()
	lines := slices.DeleteFunc(slices.Clone(s.paletteOf(speaker)), func(line string) bool {
		return isHeading(line) || !strings.Contains(text.Keyword(line), text.Keyword(word))
	})
	if !keepsTyped(lines, word) {
		return nil
	}
	return lines
}
