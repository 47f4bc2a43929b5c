package repl

import (
	"strings"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

func diceCommands() []command {
	return []command{{
		name: "roll", japanese: "ロール", usage: "DICE", summary: problem.Say("roll; the word roll may be left out", "ダイスを振る（roll は省略できます）"),
		details: problem.Say("The notation is BCDice's, with a few more forms. What follows a space is a comment.",
			"書き方は BCDice と同じで、いくつか追加があります。空白の後はコメントになります。"),
		examples: []string{
			"2d6+1>=8 to hit", "4d6kh3", "5b6>=5", "2r6>=5", "2u6[6]", "d66", "choice[a,b,c]", "x3 2d6", "s1d100", "3d6!", "5d6cs>=5+1", "4d6ro1", "4dF",
			"max(1d8!,1d6!)>=4", "5d10cs>=8f1",
		},
		complete: func(r *repl, _ []string, _ string) []string { return r.tableNames() },
		run:      func(r *repl, args arguments) error { return r.roll(args.text) },
	}, {
		name: "table", japanese: "表", usage: "[FILE]", summary: problem.Say("load a table of your own, or list the tables", "自作の表を読み込む、または表の一覧"),
		details: problem.Say("The file holds a name, the dice, and rows such as 1-3:text, each on a line. Type a table's name to roll it.",
			"ファイルには、表の名前、ダイス、「1-3:内容」のような行を、それぞれ1行に書きます。表は名前を入力すると振れます。"),
		examples: []string{"table weather.txt", "table"}, complete: paths(".txt"), run: (*repl).loadTable,
	}, {
		name: "dice", japanese: "ダイス", usage: "[real|auto]", summary: problem.Say("roll real dice and type the faces, or not", "実物のダイスを振って出目を入力する／やめる"),
		details: problem.Say("With real dice, each roll waits for its faces, as in 6 5 1 or 651. Enter has sunaba roll that one.",
			"real にすると、判定のたびに 6 5 1 や 651 のように出目を入力します。Enter だけなら sunaba が振ります。"),
		examples: []string{"dice real", "dice auto"}, complete: always("real", "auto"), run: (*repl).diceMode,
	}, {
		name: "why", japanese: "なぜ", usage: "[N]", summary: problem.Say("the modifiers and rules behind the last roll", "直前の判定の修正と、その元のルール"),
		details:  problem.Say("With a number, it explains an earlier roll: 2 is the one before the last.", "数を付けると、さかのぼります。2 は直前の1つ前です。"),
		examples: []string{"why", "why 2"}, run: (*repl).why,
	}}
}

func (r *repl) roll(text string) error {
	if path := strings.Trim(text, `"`); ruleset.NamesDiceTable(path) {
		table, err := r.table.AddTable(path)
		if err != nil {
			return err
		}
		text = table.Names[0]
	}
	command, err := r.table.Notation().Parse(text)
	if err != nil {
		return err
	}
	report, err := r.table.Roll(command, r.askFaces)
	if err != nil {
		return err
	}
	if r.say(r.style.Roll(report, r.Lang)); report.Secret {
		r.advise("(secret: export leaves it out)", "（シークレット：export には含まれません）")
	}
	if r.table.AwaitedRoll() != nil {
		defer r.sayQuestion()
	}
	if report.Hint == nil {
		return nil
	}
	if hint := problem.Say("hint: %s", "ヒント：%s", report.Hint); r.interactive {
		r.say(r.style.Paint(term.Yellow, hint.In(r.Lang)) + "\n")
	} else {
		r.complain("", term.Yellow, hint)
	}
	return nil
}

func (r *repl) tableNames() (names []string) {
	for _, table := range r.table.Notation().Tables {
		names = append(names, table.Title.In(r.Lang))
	}
	return names
}

func (r *repl) loadTable(args arguments) error {
	if name := args.name(); name != "" && !ruleset.OnDisk(name).IsFile() && r.table.Notation().Claims(name) && !ruleset.HasSuffix(name, ".txt") {
		return r.roll(name)
	} else if name != "" {
		table, err := r.table.AddTable(name)
		switch {
		case err != nil:
		case table.Names[0] != table.Title.In(r.Lang):
			r.tell("Loaded the table %s (%s). Its name reads as dice, so roll it with roll %s.",
				"表「%s」（%s）を読み込みました。名前がダイスとして読まれるため、roll %s で振ってください。", table.Title, table.Dice, name)
		default:
			r.tell("Loaded the table %s (%s). Type its name to roll it.", "表「%s」（%s）を読み込みました。名前を入力すると振れます。", table.Title, table.Dice)
		}
		return err
	}
	var rows [][]string
	for _, table := range r.table.Notation().Tables {
		rows = append(rows, []string{table.Title.In(r.Lang), table.Dice.String()})
	}
	if r.say(term.Columns(rows)); rows == nil {
		r.tell("There are no tables. Load one with table FILE.", "表はありません。table ファイル名 で読み込めます。")
	}
	return nil
}

func (r *repl) why(args arguments) error {
	const listed = 4
	rolls := r.table.Rolls()
	back, err := count(args)
	switch {
	case err != nil:
		return r.misused("why")
	case len(rolls) == 0:
		return problem.Say("there is no roll to explain yet; take an action first", "説明できる判定がまだありません。先に行動してください")
	case back > len(rolls):
		return problem.Say("that is too far back; give a number up to %d", "そこまではさかのぼれません。%d までの数にしてください", len(rolls))
	}
	roll := rolls[back-1]
	if roll.Narrator.Lang = r.Lang; roll.Plain != nil {
		r.tell("%s\nThis is plain notation, with no rule behind it.", "%s\nこれは単なるダイスで、ルールは関わっていません。", roll.Plain)
	} else {
		r.say(term.Why(roll.Event, roll.Narrator, r.style))
	}
	for i := 1; back == 1 && i < min(len(rolls), listed); i++ {
		if earlier := rolls[i]; earlier.Plain == nil {
			earlier.Narrator.Lang = r.Lang
			r.tell("why %d: %s", "why %d：%s", i+1, earlier.Narrator.Sentence(earlier.Event))
		}
	}
	return nil
}
