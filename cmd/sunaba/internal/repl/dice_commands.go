package repl

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sunaba/cmd/sunaba/internal/render"
	"sunaba/core/dice"
	"sunaba/core/fight"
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
		r.say(r.style.Paint(render.Yellow, hint.In(r.Lang)) + "\n")
	} else {
		r.complain("", render.Yellow, hint)
	}
	return nil
}

// askFaces gets the real dice of a roll that was typed. It returns nil to have them rolled.
func (r *repl) askFaces(request dice.Request) ([]int, error) {
	for {
		r.sayRoll(request, 0)
		if err := r.flush(); err != nil {
			return nil, err
		}
		line, err := r.input.read(request.String() + "> ")
		if errors.Is(err, io.EOF) {
			return nil, problem.ErrInterrupted
		} else if err != nil {
			return nil, err
		}
		faces, ok := facesIn(line, request)
		if !ok {
			err = problem.Say("%q is no list of faces; type them as 6 5 1, or press Ctrl-C", "「%s」は出目として読めません。6 5 1 のように入力するか、Ctrl-C で取り消してください", line)
		} else if faces != nil {
			_, err = request.Resolve(faces)
		}
		if err == nil || !r.interactive {
			return faces, err
		}
		r.complain("", render.Red, err)
	}
}

// facesIn reads a line of faces. Those of small dice need no spaces. It gives nil for an empty line or "roll".
func facesIn(line string, request dice.Request) (faces []int, ok bool) {
	words := strings.FieldsFunc(fold(line), func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == '、' })
	if slices.Equal(words, []string{"roll"}) {
		return nil, true
	}
	if request.Sides <= 9 && request.Count > 1 {
		words = strings.Split(strings.Join(words, ""), "")
	}
	for _, word := range words {
		face, err := strconv.ParseUint(word, 10, 31)
		if err != nil {
			return nil, false
		}
		faces = append(faces, int(face))
	}
	return faces, true
}

// sayRoll asks for faces. roller is 0 if it is not known whose they are.
func (r *repl) sayRoll(request dice.Request, roller fight.UnitID) {
	if !r.interactive {
		return
	}
	what, whose := request.String(), ""
	if request.Label != "" {
		what = r.phrase("%s (%s)", "%s（%s）", request, r.narrator().Catalog.Label(request.Label))
	}
	if roller != 0 {
		whose = r.phrase(" for %s", "%sの", r.narrator().Value(roller))
	}
	r.say(r.style.Paint(render.Cyan, r.phrase("? Roll %s%s, and type the faces.", "? %[2]s%[1]sを振って、出目を入力してください。", what, whose)) + "\n")
}

func (r *repl) diceMode(args arguments) error {
	switch mode := fold(args.name()); mode {
	case "":
	case "real", "manual", "typed", "実物", "手動":
		r.table.SetRealDice(true)
	case "auto", "自動":
		r.table.SetRealDice(false)
	default:
		return r.misused("dice")
	}
	if r.table.RealDice() {
		r.tell("You roll real dice, and type the faces; Enter has sunaba roll one. Type dice auto to stop.",
			"実物のダイスを振り、出目を入力します（Enter だけなら sunaba が振ります）。やめるには dice auto です。")
	} else {
		r.tell("sunaba rolls the dice. Type dice real to roll your own.", "ダイスは sunaba が振ります。自分で振るには dice real です。")
	}
	if len(args.words) == 0 {
		return nil
	}
	return r.proceed()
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
		if err == nil {
			r.tell("Loaded the table %s (%s). Type its name to roll it.", "表「%s」（%s）を読み込みました。名前を入力すると振れます。", table.Title, table.Dice)
		}
		return err
	}
	var rows [][]string
	for _, table := range r.table.Notation().Tables {
		rows = append(rows, []string{table.Title.In(r.Lang), table.Dice.String()})
	}
	if r.say(render.Columns(rows)); rows == nil {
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
		r.say(render.Why(roll.Event, roll.Narrator, r.style))
	}
	for i := 1; back == 1 && i < min(len(rolls), listed); i++ {
		if earlier := rolls[i]; earlier.Plain == nil {
			earlier.Narrator.Lang = r.Lang
			r.tell("why %d: %s", "why %d：%s", i+1, earlier.Narrator.Sentence(earlier.Event))
		}
	}
	return nil
}

// count reads a positive number, which is 1 if left out.
func count(args arguments) (int, error) {
	if len(args.words) == 0 {
		return 1, nil
	}
	n, err := strconv.Atoi(fold(args.name()))
	if err == nil && n < 1 {
		err = strconv.ErrRange
	}
	return n, err
}
