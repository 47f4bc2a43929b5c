package repl

import (
	"maps"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/render"
	"sunaba/cmd/sunaba/internal/save"
	"sunaba/cmd/sunaba/internal/table"
	"sunaba/core/problem"
)

func setupCommands() []command {
	encounters := func(r *repl, typed []string, partial string) []string {
		return append(r.Library.Encounters(), paths(".toml", ".json")(r, typed, partial)...)
	}
	return []command{{
		name: "load", japanese: "読込", usage: "ENCOUNTER|SAVE", summary: problem.Say("start a fight, or open a save", "戦闘を始める、またはセーブを開く"),
		details: problem.Say("House rules and options that you have switched stay as they are, under the same ruleset.",
			"同じルールセットなら、切り替えたハウスルールとオプションは引き継がれます。"),
		examples: []string{"load ENCOUNTER"}, complete: encounters,
		run: func(r *repl, args arguments) error { return r.after(r.open(args.name(), false)) },
	}, {
		name: "carry", japanese: "連戦", usage: "ENCOUNTER", summary: problem.Say("start the next fight, with the wounds of this one", "傷などを持ち越して、次の戦闘を始める"),
		details:  problem.Say("Units keep their lasting fields, by name.", "同じ名前のユニットが、戦闘をまたぐ値を引き継ぎます。"),
		examples: []string{"carry ENCOUNTER"}, complete: encounters,
		run: func(r *repl, args arguments) error { return r.after(r.open(args.name(), true)) },
	}, {
		name: "add", japanese: "追加", usage: "NAME [like UNIT] [KEY=VALUE]...", summary: problem.Say("bring in a unit", "ユニットを加える"),
		details: problem.Say("NAME may be a sheet file. The keys are those of an encounter, and a list is words with commas.\n"+
			"In a fight, the unit acts from the next round. With none, units gather until you type start.",
			"名前の代わりにシートのファイルも指定できます。項目は戦闘のファイルと同じで、リストはコンマで区切ります。\n"+
				"戦闘中なら次のラウンドから行動します。戦闘前なら、そろったところで start と入力します。"),
		examples: []string{"add Cole like Bram", "add Guard like Bram count=2 side=blue hp=10"}, complete: (*repl).completeAdd, run: (*repl).add,
	}, {
		name: "remove", japanese: "除外", usage: "UNIT", summary: problem.Say("take a unit out", "ユニットを外す"),
		examples: []string{"remove Bram"}, complete: units,
		run: func(r *repl, args arguments) error { return r.after(r.table.Remove(args.name())) },
	}, {
		name: "start", japanese: "開始", summary: problem.Say("begin the fight of the units added", "加えたユニットで戦闘を始める"),
		run: func(r *repl, _ arguments) error { return r.after(r.start()) },
	}, {
		name: "auto", japanese: "自動", usage: "[UNIT|SIDE|all]", summary: problem.Say("hand a unit or side to tactics", "ユニットや陣営を自動操作にする"),
		examples: []string{"auto Bram", "auto blue"}, complete: unitsAndSides,
		run: func(r *repl, args arguments) error { return r.hand(args, true) },
	}, {
		name: "manual", japanese: "手動", usage: "UNIT|SIDE|all", summary: problem.Say("take it back from tactics", "手動操作に戻す"),
		examples: []string{"manual all"}, complete: unitsAndSides,
		run: func(r *repl, args arguments) error { return r.hand(args, false) },
	}}
}

// open starts an encounter or opens a save, and shows the units. The caller proceeds.
func (r *repl) open(name string, carry bool) error {
	if save.Is(name) && !carry {
		return r.openSave(name)
	}
	if err := r.table.Load(name, carry); err != nil {
		return err
	}
	return r.introduce()
}

func (r *repl) start() error {
	if err := r.table.Start(); err != nil {
		return err
	}
	return r.introduce()
}

func (r *repl) introduce() error {
	err := r.showUnits(true)
	r.advise("\nEnter takes the answer in [brackets]. Also try next, show, undo and help.",
		"\nEnter で [ ] の答えを選びます。next、show、undo、help も使えます。")
	return err
}

func (r *repl) add(args arguments) error {
	var newcomer table.Newcomer
	var names []string
	line := strings.NewReplacer("＝", "=").Replace(args.text)
	words := split(line)
	for i := 0; i < len(words); i++ {
		key, value, isSetting := strings.Cut(words[i], "=")
		// Spaces may stand around the sign.
		if i+1 < len(words) && !isSetting && strings.HasPrefix(words[i+1], "=") {
			i++
			value, isSetting = words[i][1:], true
		}
		if isSetting && value == "" && i+1 < len(words) {
			i++
			value = words[i]
		}
		switch {
		case isSetting:
			newcomer.Settings = append(newcomer.Settings, [2]string{key, value})
		case newcomer.Settings != nil:
			return problem.Say("%q is not KEY=VALUE; put a value with spaces in quotes, and like UNIT before the values",
				"「%s」は 項目=値 の形ではありません。空白のある値は引用符で囲み、like は値より前に書いてください", key)
		default:
			names = append(names, key)
		}
	}
	if at := slices.IndexFunc(names, func(word string) bool { return fold(word) == "like" }); at >= 0 {
		if newcomer.Like, names = strings.Join(names[at+1:], " "), names[:at]; newcomer.Like == "" {
			return r.misused("add")
		}
	}
	if newcomer.Name = strings.Join(names, " "); newcomer.Name == "" {
		return r.misused("add")
	}
	if err := r.after(r.table.Add(newcomer)); err != nil {
		return err
	}
	if r.table.Fight() == nil && len(r.table.Sides()) > 1 {
		r.advise("Add more, or type start.", "さらに加えるか、start で始めてください。")
	}
	return nil
}

func (r *repl) completeAdd(typed []string, partial string) (words []string) {
	if r.table.Rules() == nil {
		return nil
	}
	if len(typed) == 0 {
		return paths(".toml")(r, typed, partial)
	}
	if fold(typed[len(typed)-1]) == "like" {
		return r.table.UnitNames()
	}
	keys := r.table.Rules().SheetKeys()
	key, _, hasValue := strings.Cut(partial, "=")
	if !hasValue {
		for _, key := range slices.AppendSeq([]string{"side", "count"}, maps.Keys(keys)) {
			words = append(words, key+"=")
		}
		return append(words, "like")
	}
	values := keys[key].Values
	if key == "side" {
		values = r.table.Sides()
	}
	for _, value := range values {
		words = append(words, partial[:strings.LastIndexAny(partial, "=,")+1]+value)
	}
	return words
}

func (r *repl) hand(args arguments, auto bool) error {
	names := r.joinNames(args.words)
	for _, name := range names {
		if err := r.table.SetAuto(strings.TrimRight(name, ",、"), auto); err != nil {
			return err
		}
	}
	var handed []string
	for _, name := range r.table.UnitNames() {
		if id, _ := r.table.Roster().FindUnit(name); r.table.IsAuto(id) {
			handed = append(handed, name)
		}
	}
	if handed == nil {
		r.tell("Tactics play no one. Hand over a unit or side with auto NAME.", "自動操作のユニットはありません。auto 名前 で任せられます。")
	} else {
		r.say(r.phrase("Tactics play: ", "自動操作：") + render.Wrap(handed, ", ", "  "))
	}
	if names == nil {
		return nil
	}
	return r.proceed()
}
