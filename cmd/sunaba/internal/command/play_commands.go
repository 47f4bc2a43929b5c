package command

import (
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

func playCommands() []command {
	return []command{{
		name: "show", japanese: "状態", usage: "[UNIT]",
		summary:  problem.Say("the units, the turn order and who stands where; or one whole sheet", "ユニットの状態、行動順、位置関係。名前を付けるとそのシート"),
		examples: []string{"show", "show Bram"}, complete: units, run: (*Session).show,
	}, {
		name: "choices", japanese: "選択肢", summary: problem.Say("the open question again, with all its choices", "今の質問を、すべての選択肢とともに表示する"),
		run: (*Session).listChoices,
	}, {
		name: "next", japanese: "次", summary: problem.Say("let tactics play to the end of this unit's turn", "この手番の終わりまで自動で進める"),
		run: delegate(play.EndOfTurn),
	}, {
		name: "round", japanese: "一巡", summary: problem.Say("let tactics play to the end of this round", "全員の手番が終わるまで自動で進める"),
		run: delegate(play.NextRound),
	}, {
		name: "finish", japanese: "決着", summary: problem.Say("let tactics play to the end of the fight", "戦闘の終わりまで自動で進める"),
		run: delegate(play.EndOfFight),
	}, {
		name: "set", japanese: "変更", usage: "KEY VALUE", summary: problem.Say("change a field, a sheet's value or an option", "フィールド、シートの値、オプションを変える"),
		details: problem.Say("A name that show prints sets the value that it prints. Any other Unit.key is a field if there is one,\n"+
			"and otherwise a value of the sheet. Unit.sheet.key is always the sheet's, such as a maximum.",
			"「状態」が表示する名前は、表示されているその値を指します。それ以外の ユニット.項目 はフィールドを、\n"+
				"なければシートの値を指します。ユニット.シート.項目 は常に、最大値などのシートの値です。"),
		examples: []string{"set Bram.hp 12", "set Bram.hp -= 3", "set Bram.sheet.hp 40"}, complete: (*Session).completeSet, expands: true, run: (*Session).set,
	}, {
		name: "mod", japanese: "修正", usage: "[UNIT] +N [REASON]", summary: problem.Say("modify a unit's next roll, once", "ユニットの次の判定に、1回だけ修正を付ける"),
		details: problem.Say("The unit that is being asked need not be named, and 0 clears it.\nAn action takes one too: put +N or -N, and any reason, at its end.",
			"質問されているユニットなら名前は省略できます。0 で消せます。\n行動の末尾に +2 や -1 と理由を書いても付けられます。"),
		examples: []string{"mod Bram -2 darkness", "mod +1"}, complete: units, expands: true, run: (*Session).modify,
	}, {
		name: "undo", japanese: "戻す", usage: "[N]", summary: problem.Say("go back a line; the dice stay the same", "1つ戻す（ダイスの出目は変わりません）"),
		examples: []string{"undo", "undo 2"}, run: (*Session).undo,
	}, {
		name: "redo", japanese: "やり直す", usage: "[N]", summary: problem.Say("go forward again", "戻したものをやり直す"),
		run: (*Session).redo,
	}, {
		name: "cancel", japanese: "取消", summary: problem.Say("give up the action under way", "進行中の行動を取り消す"),
		details: problem.Say("What you have set, added or removed meanwhile stays. After a save or a change of rules, the turn begins again.",
			"その間の変更・追加・除外は残ります。セーブを開いた後やルールを変えた後は、手番の最初に戻ります。"),
		run: func(s *Session, _ arguments) error { return s.move("", play.Cancel{}) },
	}}
}

func delegate(until play.Point) func(*Session, arguments) error {
	return func(s *Session, _ arguments) error {
		if err := s.needFight(); err != nil {
			return err
		}
		return s.move("", play.Delegate{Until: until})
	}
}

func (s *Session) listChoices(arguments) error {
	wait := s.evening.Wait()
	if wait.Question == nil && wait.Roll == nil {
		return problem.Say("no question is open", "今は質問がありません")
	}
	s.say(Waiting{Wait: wait, InFull: true})
	return nil
}

func (s *Session) undo(args arguments) error {
	count, err := args.count()
	if err != nil {
		return s.misused("undo")
	}
	return s.move("", play.Undo{Count: count})
}

func (s *Session) redo(args arguments) error {
	count, err := args.count()
	if err != nil {
		return s.misused("redo")
	}
	return s.move("", play.Redo{Count: count})
}

func (s *Session) showSheet(name string) error {
	unit, err := s.evening.FindUnit(name)
	if err != nil {
		return err
	}
	sheet, err := s.evening.SheetOf(unit)
	s.say(sheet)
	s.remindOfQuestion()
	return err
}

func (s *Session) show(args arguments) error {
	if len(args.words) > 0 {
		return s.showSheet(strings.Join(args.words, " "))
	}
	if s.isGathering() {
		var rows [][]string
		for id := fight.UnitID(1); int(id) <= s.evening.Roster().Len(); id++ {
			unit := s.evening.Roster().Unit(id)
			rows = append(rows, []string{unit.Name, s.narrator().Value(unit.Side)})
		}
		s.say(Columns{Rows: rows})
		s.advise("The fight has not begun. Add more, or type start.", "戦闘はまだ始まっていません。さらに加えるか、「開始」で始めてください。")
		return nil
	}
	view, err := s.evening.View()
	s.say(view)
	s.sayQuestion()
	return err
}
