package repl

import (
	"maps"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/typed"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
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
				"戦闘中なら、次に行動順を決めるときから加わります。戦闘前なら、そろったところで start と入力します。"),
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
		details:  problem.Say("If tactics play everyone, the fight runs to its end at once.", "全員を自動にすると、決着まで一気に進みます。"),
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
	if savefile.Is(name) && !carry {
		return r.openSave(name)
	}
	if err := r.table.Load(name, carry); err != nil {
		return err
	}
	r.opened = true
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
	r.advise("\nType an answer or an action; Enter takes the one in [brackets].\nAlso try next, show, undo and help.",
		"\n答えか行動を入力します。Enter だけなら [ ] の答えです。\n次（next）、状態（show）、戻す（undo）、ヘルプ（help）も使えます。")
	return err
}

func (r *repl) add(args arguments) error {
	var newcomer play.Newcomer
	var names []string
	line := strings.NewReplacer("＝", "=").Replace(args.text)
	words := typed.Split(line)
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
	if err := r.table.Add(newcomer); err != nil {
		return err
	}
	if last := r.table.Roster().Unit(fight.UnitID(r.table.Roster().Len())); len(last.Items) == 0 && len(r.itemKeys()) > 0 {
		r.advise("%s carries nothing. These keys give it items: %s", "%sは何も持っていません。所持品の項目：%s", last.Name, strings.Join(r.itemKeys(), ", "))
	}
	if err := r.proceed(); err != nil {
		return err
	}
	if r.table.Fight() == nil && len(r.table.Sides()) > 1 {
		r.advise("Add more, or type start.", "さらに加えるか、start で始めてください。")
	}
	return nil
}

// itemKeys lists the keys of a sheet that take the ruleset's items by name.
func (r *repl) itemKeys() (keys []string) {
	for key, spec := range r.table.Rules().SheetKeys() {
		if spec.Kind == ruleset.Text && spec.Values != nil && key != "tactics" {
			keys = append(keys, r.bothNames(key))
		}
	}
	slices.Sort(keys)
	return keys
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
	names := r.reader().JoinNames(args.words)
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
		r.say(r.phrase("Tactics play: ", "自動操作：") + term.Wrap(handed, ", ", "  "))
	}
	if names == nil {
		return nil
	}
	return r.proceed()
}
