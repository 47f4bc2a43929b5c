package command

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
)

func setupCommands() []command {
	encounters := func(s *Session, typed []string, partial string) []string {
		return append(s.Library.Encounters(), paths(".toml", ".json")(s, typed, partial)...)
	}
	return []command{{
		name: "load", japanese: "読込", usage: "ENCOUNTER|SAVE", summary: problem.Say("start a fight, or open a save", "戦闘を始める、またはセーブを開く"),
		details: problem.Say("House rules and options that you have switched stay as they are, under the same ruleset.",
			"同じルールセットなら、切り替えたハウスルールとオプションは引き継がれます。"),
		examples: []string{"load ENCOUNTER"}, complete: encounters,
		run: (*Session).load,
	}, {
		name: "carry", japanese: "連戦", usage: "ENCOUNTER", summary: problem.Say("start the next fight, with the wounds of this one", "傷などを持ち越して、次の戦闘を始める"),
		details:  problem.Say("Units keep their lasting fields, by name.", "同じ名前のユニットが、戦闘をまたぐ値を引き継ぎます。"),
		examples: []string{"carry ENCOUNTER"}, complete: encounters,
		run: (*Session).carry,
	}, {
		name: "add", japanese: "追加", usage: "NAME [like UNIT] [KEY=VALUE]...", summary: problem.Say("bring in a unit", "ユニットを加える"),
		details: problem.Say("NAME may be a file: a sheet, a spreadsheet, or a character from another program. CCFOLIA's JSON can also just be pasted.\n"+
			"The keys are those of an encounter, and a list is words with commas.\n"+
			"In a fight, the unit acts from the next round. With none, units gather until you type start.",
			"名前の代わりに、シート、表（CSV）、ほかのツールのキャラクターのファイルも指定できます。ココフォリアの JSON は貼り付けるだけです。\n"+
				"項目は戦闘のファイルと同じで、リストはコンマで区切ります。\n"+
				"戦闘中なら、次に行動順を決めるときから加わります。戦闘前なら、そろったところで「開始」と入力します。"),
		examples: []string{"add Cole like Bram", "add Guard like Bram count=2 side=blue hp=10"}, complete: (*Session).completeAdd, run: (*Session).add,
	}, {
		name: "remove", japanese: "除外", usage: "UNIT", summary: problem.Say("take a unit out", "ユニットを外す"),
		examples: []string{"remove Bram"}, complete: units,
		run: func(s *Session, args arguments) error { return s.do(play.Remove{Name: args.name()}) },
	}, {
		name: "start", japanese: "開始", summary: problem.Say("begin the fight of the units added", "加えたユニットで戦闘を始める"),
		run: func(s *Session, _ arguments) error { return s.do(play.Start{}) },
	}, {
		name: "auto", japanese: "自動", usage: "[UNIT|SIDE|all]", summary: problem.Say("hand a unit or side to tactics", "ユニットや陣営を自動操作にする"),
		details:  problem.Say("If tactics play everyone, the fight runs to its end at once.", "全員を自動にすると、決着まで一気に進みます。"),
		examples: []string{"auto Bram", "auto blue"}, complete: unitsAndSides,
		run: func(s *Session, args arguments) error { return s.hand(args, true) },
	}, {
		name: "manual", japanese: "手動", usage: "UNIT|SIDE|all", summary: problem.Say("take it back from tactics", "手動操作に戻す"),
		examples: []string{"manual all"}, complete: unitsAndSides,
		run: func(s *Session, args arguments) error { return s.hand(args, false) },
	}}
}

func (s *Session) load(args arguments) error {
	if path := savefile.Find(args.name()); savefile.Is(path) {
		return s.openSave(path)
	}
	s.opened = true
	return s.do(play.Load{Encounter: args.name()})
}

func (s *Session) carry(args arguments) error {
	s.opened = true
	return s.do(play.Load{Encounter: args.name(), Carry: true})
}

var like = []string{"like", "コピー"}

// newcomerOf reads NAME [like UNIT] [KEY=VALUE]...
func (s *Session) newcomerOf(args arguments) (newcomer play.Add, err error) {
	var names []string
	words := Split(text.Unify(args.text, "="))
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
			return newcomer, problem.Say("%q is not KEY=VALUE; put a value with spaces in quotes, and like UNIT before the values",
				"「%s」は 項目=値 の形ではありません。空白のある値は引用符で囲み、「コピー」は値より前に書いてください", key)
		default:
			names = append(names, key)
		}
	}
	at := slices.IndexFunc(names, func(word string) bool { return isOneOf(word, like...) })
	if at >= 0 {
		newcomer.Like = strings.Join(names[at+1:], " ")
		names = names[:at]
	}
	newcomer.Name = strings.Join(names, " ")
	if newcomer.Name == "" || at >= 0 && newcomer.Like == "" {
		return newcomer, s.misused("add")
	}
	return newcomer, nil
}

func (s *Session) add(args arguments) error {
	newcomer, err := s.newcomerOf(args)
	if err != nil {
		return err
	}
	newcomer.Name = arguments{words: []string{newcomer.Name}}.name()
	return s.bringIn("", newcomer)
}

// bringIn adds units, and says what may come next. label is as for apply.
func (s *Session) bringIn(label string, newcomer play.Add) error {
	events, err := s.addWithFreeName(label, newcomer)
	if err != nil {
		return err
	}
	s.sayEvents(events)
	roster := s.evening.Roster()
	if last := roster.Unit(fight.UnitID(roster.Len())); len(last.Items) == 0 && len(s.itemKeys()) > 0 {
		s.advise("%s carries nothing. These keys give it items: %s", "%sは何も持っていません。所持品の項目：%s", last.Name, strings.Join(s.itemKeys(), ", "))
	}
	if s.isGathering() && len(s.evening.Sides()) > 1 {
		s.advise("Add more, or type start.", "さらに加えるか、「開始」で始めてください。")
	}
	s.remindOfQuestion()
	return nil
}

// addWithFreeName asks for another name while the newcomer's is taken, if a person is there.
func (s *Session) addWithFreeName(label string, newcomer play.Add) ([]play.Event, error) {
	for {
		events, err := s.apply(label, newcomer)
		var taken play.NameTaken
		if !s.Interactive || !errors.As(err, &taken) {
			return events, err
		}
		name, err := s.ask(problem.Say("A unit is named %s already. What should the new one be called?",
			"「%s」という名前はすでに使われています。新しいユニットの名前を入力してください。", taken.Name))
		if err != nil || name == "" {
			return nil, problem.ErrInterrupted
		}
		newcomer.Rename = name
	}
}

// itemKeys lists the keys of a sheet that take the ruleset's items by name.
func (s *Session) itemKeys() (keys []string) {
	for key, spec := range s.evening.Rules().SheetKeys() {
		if spec.Kind == ruleset.Text && spec.Values != nil && key != "tactics" {
			keys = append(keys, s.bothNames(key))
		}
	}
	slices.Sort(keys)
	return keys
}

func (s *Session) completeAdd(typed []string, partial string) (words []string) {
	if s.evening.Rules() == nil {
		return nil
	}
	if len(typed) == 0 {
		return paths(append(s.evening.Rules().ImportSuffixes(), ".toml")...)(s, typed, partial)
	}
	if isOneOf(typed[len(typed)-1], like...) {
		return s.evening.UnitNames()
	}
	keys := s.evening.Rules().SheetKeys()
	key, _, hasValue := strings.Cut(partial, "=")
	if !hasValue {
		for _, key := range slices.AppendSeq([]string{"side", "count"}, maps.Keys(keys)) {
			words = append(words, key+"=")
		}
		return append(words, s.phrase(like[0], like[1]))
	}
	values := keys[key].Values
	if key == "side" {
		values = s.evening.Sides()
	}
	for _, value := range values {
		words = append(words, partial[:strings.LastIndexAny(partial, "=,")+1]+value)
	}
	return words
}

func (s *Session) hand(args arguments, auto bool) error {
	if len(args.words) == 0 {
		s.tellWhoIsAuto()
		return nil
	}
	var hands []play.Command
	for _, name := range s.reader().joinNames(args.words) {
		hands = append(hands, play.Hand{Name: strings.TrimRight(name, ",、"), Auto: auto})
	}
	return s.tellAndDo(s.tellWhoIsAuto, hands...)
}

func (s *Session) tellWhoIsAuto() {
	var handed []string
	for _, name := range s.evening.UnitNames() {
		if id, _ := s.evening.Roster().FindUnit(name); s.evening.IsAuto(id) {
			handed = append(handed, name)
		}
	}
	if handed == nil {
		s.tell("Tactics play no one. Hand over a unit or side with auto NAME.", "自動操作のユニットはありません。「自動 名前」で任せられます。")
	} else {
		s.say(List{Label: s.phrase("Tactics play: ", "自動操作："), Items: handed})
	}
}
