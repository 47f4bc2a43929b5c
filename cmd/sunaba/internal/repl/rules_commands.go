package repl

import (
	"fmt"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

func rulesCommands() []command {
	return []command{{
		name: "ruleset", japanese: "ルールセット", usage: "[ID|DIR]", summary: problem.Say("choose a ruleset, with no fight", "戦闘なしでルールセットを選ぶ"),
		details: problem.Say("Its own rolls and tables then work, and add gathers units for a fight. This clears the table.",
			"そのルールセットの判定や表が使えるようになり、add で戦闘のユニットを集められます。今の戦闘は片付けられます。"),
		examples: []string{"ruleset RULESET"}, run: (*repl).chooseRuleset,
		complete: func(r *repl, typed []string, partial string) []string {
			return append(r.Library.IDs(), paths()(r, typed, partial)...)
		},
	}, {
		name: "rules", japanese: "ルール", usage: "[NAME|WORD]", summary: problem.Say("look a rule up, or list them", "ルールを調べる、または一覧する"),
		examples: []string{"rules damage", "rules damage.apply"}, run: (*repl).lookUp,
		complete: func(r *repl, _ []string, _ string) (names []string) {
			if index, err := r.table.Index(); err == nil {
				for _, entry := range index.Entries() {
					names = append(names, entry.Name)
				}
			}
			return names
		},
	}, {
		name: "house", japanese: "ハウスルール", usage: "[[off] NAME|FILE]", summary: problem.Say("switch a house rule on or off, or list them", "ハウスルールの切り替えと一覧"),
		details:  problem.Say("The fight keeps its state.", "戦闘の状態はそのまま続きます。"),
		examples: []string{"house my_rule.lua", "house off my_rule.lua", "house"}, complete: (*repl).completeHouse, run: (*repl).house,
	}, {
		name: "option", japanese: "オプション", usage: "[NAME [VALUE]]", summary: problem.Say("change an option, or list them", "オプションの変更と一覧"),
		details:  problem.Say("The fight keeps its state.", "戦闘の状態はそのまま続きます。"),
		examples: []string{"option OPTION", "option"}, run: (*repl).option,
		complete: func(r *repl, typed []string, _ string) []string {
			if len(typed) == 0 {
				return r.table.OptionNames()
			}
			return r.valuesOf(typed[0])
		},
	}, {
		name: "reload", japanese: "再読込", usage: "[anyway]", summary: problem.Say("pick up edited Lua and tables", "編集した Lua と表を読み込み直す"),
		details: problem.Say("The fight keeps its state. If the edit is broken, the old rules go on running.\nWith anyway, what the sheets hold that no longer fits is left out.",
			"戦闘の状態はそのまま続きます。編集に誤りがあれば、元のルールのまま動きます。\nanyway を付けると、合わなくなったシートの値を除いて続けます。"),
		run: func(r *repl, args arguments) error {
			anyway := args.take(true, "anyway")
			if len(args.words) > 0 {
				return r.misused("reload")
			}
			return underOldRules(r.after(r.table.Reload(anyway)))
		},
	}, {
		name: "lua", japanese: "ルア", usage: "[CODE]", summary: problem.Say("run Lua, in which f is the fight", "Lua を実行する（f が今の戦闘）"),
		details: problem.Say("It has the API of scripts, and asks for more lines until the code is whole. = is short for lua.\n"+
			"With no code, every line is Lua until exit or Ctrl-D.",
			"スクリプトと同じ API が使え、コードが完結するまで続きの行を受け付けます。lua は = とも書けます。\n"+
				"コードを省略すると、exit か Ctrl-D まで、すべての行を Lua として読みます。"),
		examples: []string{"= f.Bram.hp", "lua for _, unit in ipairs(f:units()) do print(unit, unit.hp) end"}, run: (*repl).luaCommand,
	}}
}

// underOldRules adds to the error of a change of rules that nothing has changed.
func underOldRules(err error) error {
	if err == nil {
		return nil
	}
	return problem.Say("%w\nThe rules are as they were.", "%w\nルールは元のままです。", err)
}

func (r *repl) chooseRuleset(args arguments) error {
	if name := args.name(); name != "" {
		f := r.table.Fight()
		if err := r.table.Choose(name); err != nil {
			return err
		}
		if f != nil && !f.Done() {
			r.advise("The fight has been put away; undo brings it back.", "戦闘を片付けました。undo で戻せます。")
		}
		if !r.interactive {
			return nil
		}
	}
	if set := r.table.Ruleset(); set != nil {
		r.tell("Ruleset: %s", "ルールセット：%s", set.Name)
		r.sayGameRolls()
	} else {
		r.tell("No ruleset is chosen; %s", "ルールセットは選ばれていません。%s", problem.Suggest("", r.Library.IDs()))
	}
	return nil
}

func (r *repl) house(args arguments) error {
	// The word for on or off may come first or last.
	switched := func(words ...string) bool {
		if len(args.words) > 1 && slices.Contains(words, fold(args.words[0])) {
			args.words = args.words[1:]
			return true
		}
		return args.take(false, words...)
	}
	if len(args.words) == 0 {
		return r.listHouses()
	}
	if switched("off", "オフ", "無効") {
		return r.after(r.table.DropHouse(args.name()))
	}
	switched("on", "オン", "有効")
	return r.after(r.table.AddHouse(args.name()))
}

func (r *repl) lookUp(args arguments) error {
	index, err := r.table.Index()
	if err != nil {
		return err
	}
	found, err := index.Find(args.text, "")
	if err == nil {
		r.say(index.Answer(found, r.Lang).Text(r.Lang, r.style))
	}
	return err
}

func (r *repl) listHouses() error {
	if r.table.Ruleset() == nil {
		return r.table.AddHouse("")
	}
	var rows [][]string
	for _, name := range r.table.Houses() {
		if r.table.HouseIsMissing(name) {
			rows = append(rows, []string{name, r.phrase("missing", "見つかりません")})
		} else {
			rows = append(rows, []string{name, r.phrase("on", "有効")})
		}
	}
	for _, name := range r.table.Ruleset().Houses() {
		if !slices.Contains(r.table.Houses(), name) {
			rows = append(rows, []string{name, r.phrase("off", "無効")})
		}
	}
	if r.say(term.Columns(rows)); rows == nil {
		r.tell("No house rule is on. Switch one on with house FILE.lua.", "有効なハウスルールはありません。house ファイル名.lua で有効にできます。")
	}
	return nil
}

func (r *repl) completeHouse(typed []string, partial string) []string {
	if r.table.Ruleset() == nil || len(typed) > 0 {
		return r.table.Houses()
	}
	return slices.Concat([]string{"off"}, r.table.Ruleset().Houses(), paths(".lua")(r, typed, partial))
}

func (r *repl) option(args arguments) error {
	if r.table.Rules() == nil {
		return r.table.SetOption("", "")
	}
	options := r.table.Rules().Options()
	if len(args.words) > 0 {
		name, value := keyAndValue(args)
		if value != "" {
			return r.after(r.table.SetOption(name, value))
		}
		if options = slices.DeleteFunc(options, func(o luabind.Option) bool { return o.Name != fold(name) }); len(options) == 0 {
			return problem.Unknown("option", name, r.table.OptionNames())
		}
	}
	for _, o := range options {
		values := r.valuesOf(o.Name)
		if at := slices.Index(values, fmt.Sprint(o.Value)); at >= 0 {
			values[at] = "[" + values[at] + "]"
		} else {
			values = []string{fmt.Sprintf("[%v]", o.Value)}
		}
		r.say("  " + r.style.Paint(term.Bold, o.Name) + "  " + strings.Join(values, " / ") + "\n")
		r.tell("      %s", "      %s", o.Doc)
	}
	return nil
}

// valuesOf lists the words that an option or a field takes.
func (r *repl) valuesOf(key string) []string {
	if r.table.Rules() == nil {
		return nil
	}
	for _, o := range r.table.Rules().Options() {
		if o.Name == key && o.Spec.Kind == ruleset.Boolean {
			return []string{"true", "false"}
		} else if o.Name == key {
			return slices.Clone(o.Spec.Values)
		}
	}
	ref, err := r.table.Roster().FindRef(key)
	if err != nil {
		return nil
	}
	if t := r.table.Roster().Slot(ref).Type; t.Kind != fight.Integer {
		return r.wordsOf(t, ref.Unit)
	}
	return nil
}
