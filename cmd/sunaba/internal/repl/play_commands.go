package repl

import (
	"fmt"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/typed"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

func playCommands() []command {
	return []command{{
		name: "show", japanese: "状態", summary: problem.Say("the units, the turn order and who stands where", "ユニットの状態、行動順、位置関係"),
		run: (*repl).show,
	}, {
		name: "next", japanese: "次", summary: problem.Say("let tactics play to the end of this unit's turn", "この手番の終わりまで自動で進める"),
		run: delegate((*fight.Fight).AfterTurn),
	}, {
		name: "round", japanese: "一巡", summary: problem.Say("let tactics play to the end of this round", "全員の手番が終わるまで自動で進める"),
		run: delegate(untilNextRound),
	}, {
		name: "finish", japanese: "決着", summary: problem.Say("let tactics play to the end of the fight", "戦闘の終わりまで自動で進める"),
		run: delegate(func(*fight.Fight) stop { return (*fight.Fight).Done }),
	}, {
		name: "set", japanese: "変更", usage: "KEY VALUE", summary: problem.Say("change a field, a sheet's value or an option", "フィールド、シートの値、オプションを変える"),
		details: problem.Say("A name that show prints sets the value that it prints. Any other Unit.key is a field if there is one,\n"+
			"and otherwise a value of the sheet. Unit.sheet.key is always the sheet's, such as a maximum.",
			"show が表示する名前は、表示されているその値を指します。それ以外の ユニット.項目 はフィールドを、\n"+
				"なければシートの値を指します。ユニット.シート.項目 は常に、最大値などのシートの値です。"),
		examples: []string{"set Bram.hp 12", "set Bram.hp -= 3", "set Bram.sheet.hp 40"}, complete: (*repl).completeSet, run: (*repl).set,
	}, {
		name: "mod", japanese: "修正", usage: "[UNIT] +N [REASON]", summary: problem.Say("modify a unit's next roll, once", "ユニットの次の判定に、1回だけ修正を付ける"),
		details: problem.Say("The unit that is being asked need not be named, and 0 clears it.\nAn action takes one too: put +N or -N, and any reason, at its end.",
			"質問されているユニットなら名前は省略できます。0 で消せます。\n行動の末尾に +2 や -1 と理由を書いても付けられます。"),
		examples: []string{"mod Bram -2 darkness", "mod +1"}, complete: units, run: (*repl).modify,
	}, {
		name: "undo", japanese: "戻す", usage: "[N]", summary: problem.Say("go back a line; the dice stay the same", "1つ戻す（ダイスの出目は変わりません）"),
		examples: []string{"undo", "undo 2"}, run: (*repl).undo,
	}, {
		name: "redo", japanese: "やり直す", usage: "[N]", summary: problem.Say("go forward again", "戻したものをやり直す"),
		run: (*repl).redo,
	}, {
		name: "cancel", japanese: "取消", summary: problem.Say("give up the action under way", "進行中の行動を取り消す"),
		details: problem.Say("What you have set, added or removed meanwhile stays. After a save or a change of rules, the turn begins again.",
			"その間の変更・追加・除外は残ります。セーブを開いた後やルールを変えた後は、手番の最初に戻ります。"),
		run: func(r *repl, _ arguments) error { return r.playOn(r.table.Cancel()) },
	}}
}

type stop = func(*fight.Fight) bool

func delegate(until func(*fight.Fight) stop) func(*repl, arguments) error {
	return func(r *repl, _ arguments) error {
		f, err := r.playing()
		if err != nil {
			return err
		}
		return r.playOn(r.table.Delegate(until(f)))
	}
}

// untilNextRound stops as soon as another round begins, so that the user gets its setup questions.
func untilNextRound(f *fight.Fight) stop {
	round := max(1, f.Round())
	return func(now *fight.Fight) bool { return now.Round() > round }
}

func (r *repl) showUnits(withPicture bool) error {
	f := r.table.Fight()
	board, err := term.NewBoard(f, r.narrator(), r.style)
	if err != nil {
		return err
	}
	r.say(board.Table(f.Round() > 0 && !f.Done(), r.table.IsAuto))
	if picture := board.Picture(); withPicture && picture != "" {
		r.say("\n" + picture)
	}
	return nil
}

func (r *repl) show(arguments) error {
	if r.table.Fight() == nil && len(r.table.UnitNames()) > 0 {
		var rows [][]string
		for id := fight.UnitID(1); int(id) <= r.table.Roster().Len(); id++ {
			unit := r.table.Roster().Unit(id)
			rows = append(rows, []string{unit.Name, r.narrator().Value(unit.Side)})
		}
		r.say(term.Columns(rows))
		r.advise("The fight has not begun. Add more, or type start.", "戦闘はまだ始まっていません。さらに加えるか、start で始めてください。")
		return nil
	}
	if err := r.table.NeedFight(); err != nil {
		return err
	}
	err := r.showUnits(true)
	r.sayQuestion()
	return err
}

// keyAndValue reads KEY=VALUE or KEY VALUE. A key may begin with a name that has spaces.
func keyAndValue(args arguments) (key, value string) {
	text := strings.Replace(args.text, "＝", "=", 1)
	if key, value, found := strings.Cut(text, "="); found && !strings.ContainsAny(key, `[{"`) {
		return strings.TrimSpace(key), strings.TrimSpace(value)
	}
	// The key ends at the first word with a dot, unless that is the last word and so the value.
	end := 1 + max(0, slices.IndexFunc(args.words[:len(args.words)-1], func(word string) bool { return strings.ContainsAny(word, ".．。") }))
	return strings.Join(args.words[:end], " "), strings.Join(args.words[end:], " ")
}

// wholeShownName moves words from the start of value to the end of key, if that makes a name that show
// prints with spaces in it.
func (r *repl) wholeShownName(key, value string) (wholeKey, rest string) {
	words := strings.Fields(value)
	for taken := len(words) - 1; taken > 0; taken-- {
		if longer := key + " " + strings.Join(words[:taken], " "); r.table.Shows(longer) {
			return longer, strings.Join(words[taken:], " ")
		}
	}
	return key, value
}

func (r *repl) set(args arguments) error {
	if r.table.Rules() == nil {
		return r.table.NeedFight()
	}
	key, value := keyAndValue(args)
	if _, err := r.table.Roster().FindUnit(key); err == nil && len(args.words) > 2 && key == args.words[0] {
		key, value = key+"."+args.words[1], strings.Join(args.words[2:], " ")
	}
	if key == "" || value == "" {
		return r.misused("set")
	}
	key, value = r.wholeShownName(key, value)
	for sign, spellings := range map[int]string{1: "+＋", -1: "-－ー−"} {
		if field := strings.TrimRight(key, spellings); field != key && strings.ContainsAny(args.text, "=＝") {
			return r.after(r.table.Shift(strings.TrimSpace(field), sign, value))
		}
	}
	if amount := fold(value); typed.IsSigned(amount) && amount[0] == '+' {
		return problem.Say("%[2]s could mean two things; write set %[1]s += %[3]s to add, or set %[1]s %[3]s",
			"%[2]s では決められません。足すなら set %[1]s += %[3]s、その値にするなら set %[1]s %[3]s と書いてください", key, amount, amount[1:])
	}
	return r.after(r.table.Set(key, value))
}

func (r *repl) completeSet(typed []string, partial string) []string {
	if len(typed) > 0 {
		return r.valuesOf(typed[len(typed)-1])
	}
	if strings.Contains(partial, ".") {
		return r.table.Settable()
	}
	words := r.table.OptionNames()
	for _, name := range r.table.UnitNames() {
		words = append(words, name+".")
	}
	return words
}

func (r *repl) modify(args arguments) error {
	f, err := r.playing()
	if err != nil {
		return err
	}
	words, oneOff, found := typed.SplitModifier(args.words)
	clears := !found && args.take(true, "0", "clear", "なし")
	if clears {
		words = args.words
	} else if !found {
		return r.misused("mod")
	}
	if key := strings.Join(words, " "); !clears && r.table.Shows(key) {
		change := fmt.Sprint("+= ", oneOff.Amount)
		if oneOff.Amount < 0 {
			change = fmt.Sprint("-= ", -oneOff.Amount)
		}
		return problem.Say("mod modifies a unit's next roll; to change %[1]s, write set %[1]s %[2]s",
			"mod はユニットの次の判定への修正です。%[1]s を増減するには set %[1]s %[2]s と書いてください", key, change)
	}
	if oneOff.Unit = r.asked(); len(words) > 0 {
		oneOff.Unit, err = f.Roster().FindUnit(strings.Join(words, " "))
	}
	if err != nil {
		return err
	}
	if clears && oneOff.Unit != 0 {
		oneOff.Amount = -f.View().OneOff(oneOff.Unit)
	}
	return r.after(r.table.Modify(oneOff))
}
