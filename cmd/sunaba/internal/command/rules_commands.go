package command

import (
	"fmt"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/workshop/lookup"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

func rulesCommands() []command {
	return []command{{
		name: "ruleset", japanese: "ルールセット", usage: "[ID|DIR]", summary: problem.Say("choose a ruleset, with no fight", "戦闘なしでルールセットを選ぶ"),
		details: problem.Say("Its own rolls and tables then work, and add gathers units for a fight. This clears the table.",
			"そのルールセットの判定や表が使えるようになり、「追加」で戦闘のユニットを集められます。今の戦闘は片付けられます。"),
		examples: []string{"ruleset RULESET"}, run: (*Session).chooseRuleset,
		complete: func(s *Session, typed []string, partial string) []string {
			return append(s.Library.IDs(), paths()(s, typed, partial)...)
		},
	}, {
		name: "rules", japanese: "ルール", usage: "[NAME|WORD] [--all]", summary: problem.Say("look a rule up, or list them", "ルールを調べる、または一覧する"),
		examples: []string{"rules damage", "rules damage.apply"}, run: (*Session).lookUp,
		complete: func(s *Session, _ []string, _ string) (names []string) {
			if index, err := s.index(); err == nil {
				for _, entry := range index.Entries() {
					names = append(names, entry.Name)
				}
			}
			return names
		},
	}, {
		name: "house", japanese: "ハウスルール", usage: "[[off] NAME|FILE]", summary: problem.Say("switch a house rule on or off, or list them", "ハウスルールの切り替えと一覧"),
		details:  problem.Say("The fight keeps its state.", "戦闘の状態はそのまま続きます。"),
		examples: []string{"house my_rule.lua", "house off my_rule.lua", "house"}, complete: (*Session).completeHouse, run: (*Session).house,
	}, {
		name: "option", japanese: "オプション", usage: "[NAME [VALUE]]", summary: problem.Say("change an option, or list them", "オプションの変更と一覧"),
		details:  problem.Say("The fight keeps its state.", "戦闘の状態はそのまま続きます。"),
		examples: []string{"option OPTION", "option"}, run: (*Session).option,
		complete: func(s *Session, typed []string, _ string) []string {
			if len(typed) == 0 {
				return s.evening.OptionNames()
			}
			return s.valuesOf(typed[0])
		},
	}, {
		name: "reload", japanese: "再読込", usage: "[anyway]", summary: problem.Say("pick up edited Lua and tables", "編集した Lua と表を読み込み直す"),
		details: problem.Say("The fight keeps its state. If the edit is broken, the old rules go on running.\nWith anyway, what the sheets hold that no longer fits is left out.",
			"戦闘の状態はそのまま続きます。編集に誤りがあれば、元のルールのまま動きます。\n「強行」を付けると、合わなくなったシートの値を除いて続けます。"),
		run: func(s *Session, args arguments) error {
			anyway := args.take("anyway", "強行")
			if len(args.words) > 0 {
				return s.misused("reload")
			}
			return underOldRules(s.do(play.Reload{Anyway: anyway}))
		},
	}, {
		name: "lua", japanese: "ルア", usage: "[CODE]", summary: problem.Say("run Lua, in which f is the fight", "Lua を実行する（f が今の戦闘）"),
		details: problem.Say("It has the API of scripts, and asks for more lines until the code is whole. = is short for lua.\n"+
			"With no code, every line is Lua until exit or Ctrl-D.",
			"スクリプトと同じ API が使え、コードが完結するまで続きの行を受け付けます。「ルア」は = とも書けます。\n"+
				"コードを省略すると、「終了」か Ctrl-D まで、すべての行を Lua として読みます。"),
		examples: []string{"= f.Bram.hp", "lua for _, unit in ipairs(f:units()) do print(unit, unit.hp) end"}, run: (*Session).luaCommand,
	}}
}

// underOldRules adds to the error of a change of rules that nothing has changed.
func underOldRules(err error) error {
	if err == nil {
		return nil
	}
	return problem.Say("%w\nThe rules are as they were.", "%w\nルールは元のままです。", err)
}

func (s *Session) chooseRuleset(args arguments) error {
	if name := args.name(); name != "" {
		f := s.evening.Fight()
		if _, err := s.apply("", play.Choose{Ruleset: name}); err != nil {
			return err
		}
		if f != nil && !f.Done() {
			s.advise("The fight has been put away; undo brings it back.", "戦闘を片付けました。「戻す」で戻せます。")
		}
		if !s.Interactive {
			return nil
		}
	}
	if set := s.evening.Ruleset(); set != nil {
		s.tell("Ruleset: %s", "ルールセット：%s", set.NameIn(s.Lang))
		s.sayGameRolls()
	} else {
		s.tell("No ruleset is chosen; %s", "ルールセットは選ばれていません。%s", problem.Suggest("", s.Library.IDs()))
	}
	return nil
}

func (s *Session) house(args arguments) error {
	// The word for on or off may come first or last.
	switched := func(words ...string) bool {
		if len(args.words) > 1 && isOneOf(args.words[0], words...) {
			args.words = args.words[1:]
			return true
		}
		return args.takeAfterName(words...)
	}
	if len(args.words) == 0 {
		return s.listHouses()
	}
	if switched("off", "オフ", "無効") {
		return s.do(play.DropHouse{Name: args.name()})
	}
	switched("on", "オン", "有効")
	return s.do(play.AddHouse{Name: args.name()})
}

func (s *Session) index() (lookup.Index, error) {
	if s.evening.Rules() == nil {
		return lookup.Index{}, play.ErrNoRuleset
	}
	return lookup.Index{Library: s.Library, Ruleset: s.evening.Ruleset(), Houses: s.evening.HouseFiles(), Rules: s.evening.Rules()}, nil
}

func (s *Session) lookUp(args arguments) error {
	index, err := s.index()
	if err != nil {
		return err
	}
	query := strings.Fields(args.text)
	if at := slices.IndexFunc(query, func(word string) bool { return forFlags(word) == "--all" }); at >= 0 {
		index.All = true
		query = slices.Delete(query, at, at+1)
	}
	found, err := index.Find(strings.Join(query, " "), "")
	if err == nil {
		s.say(index.Answer(found, s.Lang))
	}
	return err
}

func (s *Session) listHouses() error {
	if s.evening.Ruleset() == nil {
		return play.ErrNoRuleset
	}
	var rows [][]string
	for _, name := range s.evening.Houses() {
		if s.evening.HouseIsMissing(name) {
			rows = append(rows, []string{s.evening.HouseWord(name).In(s.Lang), s.phrase("missing", "見つかりません")})
		} else {
			rows = append(rows, []string{s.evening.HouseWord(name).In(s.Lang), s.phrase("on", "有効")})
		}
	}
	for _, name := range s.evening.Ruleset().Houses() {
		if !slices.Contains(s.evening.Houses(), name) {
			rows = append(rows, []string{s.evening.HouseWord(name).In(s.Lang), s.phrase("off", "無効")})
		}
	}
	s.say(Columns{Rows: rows})
	if rows == nil {
		s.tell("No house rule is on. Switch one on with house FILE.lua.", "有効なハウスルールはありません。「ハウスルール ファイル名.lua」で有効にできます。")
	}
	return nil
}

func (s *Session) completeHouse(typed []string, partial string) []string {
	if s.evening.Ruleset() == nil || len(typed) > 0 {
		return s.houseWords(s.evening.Houses())
	}
	return slices.Concat([]string{"off"}, s.houseWords(s.evening.Ruleset().Houses()), paths(".lua")(s, typed, partial))
}

// houseWords lists the names of house rules, and under Japanese their other names too.
func (s *Session) houseWords(names []string) (words []string) {
	for _, name := range names {
		words = append(words, name, s.evening.HouseWord(name).In(s.Lang))
	}
	return slices.Compact(words)
}

func (s *Session) option(args arguments) error {
	if s.evening.Rules() == nil {
		return play.ErrNoRuleset
	}
	options := s.evening.Rules().Options()
	if len(args.words) > 0 {
		name, value := keyAndValue(args)
		if value != "" {
			return s.do(play.SetOption{Name: name, Value: value})
		}
		name = s.evening.Word(name, s.evening.OptionNames())
		options = slices.DeleteFunc(options, func(o luabind.Option) bool { return o.Name != name })
		if len(options) == 0 {
			return problem.Unknown("option", name, s.evening.OptionNames())
		}
	}
	for _, o := range options {
		values := s.valuesOf(o.Name)
		at := slices.Index(values, fmt.Sprint(o.Value))
		for i, value := range values {
			values[i] = s.bothNames(value)
		}
		if at >= 0 {
			values[at] = "[" + values[at] + "]"
		} else {
			values = []string{fmt.Sprintf("[%v]", o.Value)}
		}
		s.say(Entry{s.bothNames(o.Name), "  " + strings.Join(values, " / "), s.phrase("%s", "%s", o.Doc)})
	}
	return nil
}

// valuesOf lists the words that an option or a field takes.
func (s *Session) valuesOf(key string) []string {
	if s.evening.Rules() == nil {
		return nil
	}
	for _, o := range s.evening.Rules().Options() {
		if o.Name == key && o.Spec.Kind == ruleset.Boolean {
			return []string{"true", "false"}
		} else if o.Name == key {
			return slices.Clone(o.Spec.Values)
		}
	}
	ref, err := s.evening.Roster().FindRef(key)
	if err != nil {
		return nil
	}
	if t := s.evening.Roster().Slot(ref).Type; t.Kind != fight.Integer {
		return s.wordsOf(t, ref.Unit)
	}
	return nil
}
