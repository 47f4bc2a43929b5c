package command

import (
	"errors"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/dice"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

func diceCommands() []command {
	return []command{{
		name: "roll", japanese: "ロール", usage: "DICE", summary: problem.Say("roll; the word roll may be left out", "ダイスを振る（「ロール」は省略できます）"),
		details: problem.Say("The notation is BCDice's, with a few more forms. What follows a space is a comment.",
			"書き方は BCDice と同じで、いくつか追加があります。空白の後はコメントになります。"),
		examples: []string{
			"2d6+1>=8 to hit", "4d6kh3", "5b6>=5", "2r6>=5", "2u6[6]", "d66", "choice[a,b,c]", "x3 2d6", "s1d100", "3d6!", "5d6cs>=5+1", "4d6ro1", "4dF",
			"max(1d8!,1d6!)>=4", "5d10cs>=8f1",
		},
		complete: func(s *Session, _ []string, _ string) []string { return s.tableNames() },
		expands:  true,
		run:      func(s *Session, args arguments) error { return s.roll(args.text) },
	}, {
		name: "table", japanese: "表", usage: "[FILE]", summary: problem.Say("load a table of your own, or list the tables", "自作の表を読み込む、または表の一覧"),
		details: problem.Say("The file holds a name, the dice, and rows such as 1-3:text, each on a line. Type a table's name to roll it.",
			"ファイルには、表の名前、ダイス、「1-3:内容」のような行を、それぞれ1行に書きます。表は名前を入力すると振れます。"),
		examples: []string{"table weather.txt", "table"}, complete: paths(".txt"), run: (*Session).loadTable,
	}, {
		name: "dice", japanese: "ダイス", usage: "[real|auto]", summary: problem.Say("roll real dice and type the faces, or not", "実物のダイスを振って出目を入力する／やめる"),
		details: problem.Say("With real dice, each roll waits for its faces, as in 6 5 1 or 651. Enter has sunaba roll that one.",
			"「実物」にすると、判定のたびに 6 5 1 や 651 のように出目を入力します。Enter だけなら sunaba が振ります。"),
		examples: []string{"dice real", "dice auto"}, complete: always("real", "auto"), run: (*Session).diceMode,
	}, {
		name: "why", japanese: "なぜ", usage: "[N]", summary: problem.Say("the modifiers and rules behind the last roll", "直前の判定の修正と、その元のルール"),
		details:  problem.Say("With a number, it explains an earlier roll: 2 is the one before the last.", "数を付けると、さかのぼります。2 は直前の1つ前です。"),
		examples: []string{"why", "why 2"}, run: (*Session).why,
	}}
}

// roll rolls notation, or a file of table text. With real dice, it asks for the faces of each of its rolls.
func (s *Session) roll(written string) error {
	if path := strings.Trim(written, `"`); ruleset.NamesDiceTable(path) {
		table, err := s.addTable(path)
		if err != nil {
			return err
		}
		written = table.Names[0]
	}
	roll := play.Roll{Text: written}
	events, err := s.apply("", roll)
	for needs := (play.NeedsFaces{}); errors.As(err, &needs); events, err = s.apply("", roll) {
		faces, err := s.askFaces(needs.AwaitedRoll)
		if err != nil {
			return err
		}
		roll.Faces = append(roll.Faces, faces)
	}
	if err != nil {
		return err
	}
	rolled := events[0].(play.Rolled)
	s.say(rolled)
	if rolled.Secret {
		s.advise("(secret: export leaves it out)", "（シークレット：「書出」には含まれません）")
	}
	if rolled.Hint != nil && s.Interactive {
		s.say(Hint(rolled.Hint, s.Lang))
	} else if rolled.Hint != nil {
		s.front.Alert(Hint(rolled.Hint, s.Lang))
	}
	if s.evening.Wait().Roll != nil {
		s.sayQuestion()
	}
	return nil
}

func (s *Session) addTable(path string) (*dice.Table, error) {
	if _, err := s.apply("", play.AddTable{Path: path}); err != nil {
		return nil, err
	}
	tables := s.evening.Notation().Tables
	return tables[len(tables)-1], nil
}

func (s *Session) tableNames() (names []string) {
	for _, table := range s.evening.Notation().Tables {
		names = append(names, table.Title.In(s.Lang))
	}
	return names
}

func (s *Session) loadTable(args arguments) error {
	name := args.name()
	if name == "" {
		s.listTables()
		return nil
	}
	if isFile := ruleset.OnDisk(name).IsFile() || ruleset.HasSuffix(name, ".txt"); !isFile && s.evening.Notation().Claims(name) {
		return s.roll(name)
	}
	table, err := s.addTable(name)
	if err != nil {
		return err
	}
	if table.Names[0] == table.Title.In(s.Lang) {
		s.tell("Loaded the table %s (%s). Type its name to roll it.", "表「%s」（%s）を読み込みました。名前を入力すると振れます。", table.Title, table.Dice)
	} else {
		s.tell("Loaded the table %s (%s). Its name reads as dice, so roll it with roll %s.",
			"表「%s」（%s）を読み込みました。名前がダイスとして読まれるため、「ロール %s」で振ってください。", table.Title, table.Dice, name)
	}
	return nil
}

func (s *Session) listTables() {
	var rows [][]string
	for _, table := range s.evening.Notation().Tables {
		rows = append(rows, []string{table.Title.In(s.Lang), table.Dice.String()})
	}
	s.say(Columns{Rows: rows})
	if rows == nil {
		s.tell("There are no tables. Load one with table FILE.", "表はありません。「表 ファイル名」で読み込めます。")
	}
}

func (s *Session) why(args arguments) error {
	const listed = 4
	rolls := s.evening.Rolls()
	back, err := args.count()
	switch {
	case err != nil:
		return s.misused("why")
	case len(rolls) == 0:
		return problem.Say("there is no roll to explain yet; take an action first", "説明できる判定がまだありません。先に行動してください")
	case back > len(rolls):
		return problem.Say("that is too far back; give a number up to %d", "そこまではさかのぼれません。%d までの数にしてください", len(rolls))
	}
	if roll := rolls[back-1]; roll.Plain != nil {
		s.tell("%s\nThis is plain notation, with no rule behind it.", "%s\nこれは単なるダイスで、ルールは関わっていません。", roll.Plain)
	} else {
		s.say(s.evening.Explain(roll.Narrated, s.Lang))
	}
	for i := 1; back == 1 && i < min(len(rolls), listed); i++ {
		if earlier := rolls[i]; earlier.Plain == nil {
			s.tell("why %d: %s", "なぜ %d：%s", i+1, earlier.In(s.Lang))
		}
	}
	return nil
}
