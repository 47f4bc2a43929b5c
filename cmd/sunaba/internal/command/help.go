package command

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/text"
)

const actionsTopic = "actions"

func (s *Session) topics() []string {
	topics := []string{s.translated(actionsTopic)}
	for _, c := range commands() {
		topics = append(topics, s.nameOf(c))
	}
	for _, name := range s.actionNames() {
		topics = append(topics, s.bothNames(name))
	}
	return topics
}

func (s *Session) help(args arguments) error {
	action, _, isAction := s.reader().findAction(args.words)
	c, isCommand := findCommand(args.name())
	switch {
	case len(args.words) == 0:
		s.overview()
	case isAction:
		s.explainAction(action)
	case isCommand:
		s.explainCommand(c)
	case text.Keyword(args.name()) == actionsTopic || args.name() == "行動":
		if s.evening.Rules() == nil {
			return s.evening.NeedFight()
		}
		s.listActions()
	default:
		return problem.Unknown("topic", args.name(), s.topics())
	}
	return nil
}

func (s *Session) overview() {
	var rows [][]string
	titles := map[int]string{}
	for _, g := range groups() {
		titles[len(rows)] = g.title.In(s.Lang)
		for _, c := range g.commands {
			rows = append(rows, []string{s.nameOf(c), c.summary.In(s.Lang)})
		}
	}
	s.say(Columns{rows, titles})
	if names := s.actionNames(); names != nil {
		s.heading(s.phrase("Actions", "行動"))
		for i, name := range names {
			names[i] = s.bothNames(name)
		}
		s.say(List{"  ", names})
	}
	if s.evening.Rules() != nil {
		s.sayGameRolls()
	}
	s.tell("\nFor example: %s", "\n例：%s", strings.Join([]string{"2d6+1>=8", "5b6>=5", s.example("load ENCOUNTER")}, "    "))
	s.tell("help NAME explains one with examples, and help actions all the actions.", "「ヘルプ 名前」で例つきの説明を、「ヘルプ 行動」で行動の一覧を表示します。")
	if s.evening.Fight() == nil {
		s.say(List{Label: s.phrase("Built-in encounters: ", "組み込みの戦闘："), Items: s.Library.Encounters()})
	}
	s.sayQuestion()
}

func (s *Session) indented(lines string) {
	s.say(Note{Plain, "  " + strings.ReplaceAll(lines, "\n", "\n  ")})
}

// bothNames gives a word of the rules as it can be typed in the user's language.
func (s *Session) bothNames(word string) string {
	if shown := s.narrator().Value(word); s.Lang == "ja" {
		return shown
	}
	return word
}

func (s *Session) sayGameRolls() {
	var rows [][]string
	for _, roll := range s.evening.Rules().GameRolls() {
		rows = append(rows, []string{roll.Example, roll.Doc.In(s.Lang)})
	}
	for _, name := range s.tableNames() {
		rows = append(rows, []string{name, s.phrase("A table.", "表を振る")})
	}
	if rows != nil {
		s.heading(s.phrase("The ruleset's rolls", "このルールセットのダイス"))
		s.say(Columns{Rows: rows})
	}
}

func (s *Session) explainCommand(c command) {
	s.heading(s.usageOf(c))
	s.indented(c.summary.In(s.Lang))
	if c.details != nil {
		s.indented(c.details.In(s.Lang))
	}
	if flags := flagHelp(c.name, s.Lang); flags != "" {
		s.say(Note{Plain, strings.TrimSuffix(flags, "\n")})
	}
	if c.examples != nil {
		s.heading(s.phrase("Examples", "例"))
	}
	for _, example := range c.examples {
		s.indented(s.example(example))
	}
	if c.name == "roll" && s.evening.Rules() != nil {
		s.sayGameRolls()
	}
}

// example fills in a built-in duel for ENCOUNTER and RULESET, and one of the rules' own for OPTION.
func (s *Session) example(line string) string {
	duel, option := s.Library.SampleEncounter(), "NAME VALUE"
	for _, name := range slices.Backward(s.evening.OptionNames()) {
		if values := s.valuesOf(name); len(values) > 1 {
			option = name + " " + values[1]
		}
	}
	return s.translatedLine(strings.NewReplacer("ENCOUNTER", duel, "RULESET", path.Dir(duel), "OPTION", option).Replace(line))
}

func (s *Session) listActions() {
	for _, action := range s.actions() {
		s.say(Entry{s.bothNames(action.Name), s.argumentsUsage(action), action.Doc.In(s.Lang)})
	}
	s.tell("What is left out is asked for. End an action with +N or -N, and any reason, to modify its roll.",
		"省略した部分は質問されます。末尾に +2 や -1 と理由を書くと、その判定に修正が付きます。")
}

func (s *Session) explainAction(action fight.Action) {
	s.heading(s.bothNames(action.Name) + s.argumentsUsage(action))
	s.indented(action.Doc.In(s.Lang))
	actor := s.evening.Asked()
	for _, param := range action.Params {
		values := s.wordsOf(param.Type, actor)
		for i, value := range values {
			values[i] = s.bothNames(value)
		}
		for i, item := range s.itemsOf(param.Type, actor) {
			if label := item.Label["ja"]; s.Lang == "ja" && label != "" {
				values[i] = label
			}
		}
		if values == nil {
			values = []string{param.In(s.Lang)}
		}
		s.say(List{s.phrase("  %s: ", "  %s：", s.paramName(param)), values})
	}
	if example, ok := s.exampleOf(action, actor); ok {
		s.heading(s.phrase("Example", "例"))
		s.indented(example)
	}
}

// argumentsUsage gives what may follow an action's name.
func (s *Session) argumentsUsage(action fight.Action) string {
	usage := s.phrase(" [UNIT]", " [ユニット]")
	for _, param := range action.Params {
		usage += " [" + s.paramName(param) + "]"
	}
	return usage
}

func (s *Session) paramName(param fight.Param) string {
	words := s.narrator().Catalog.Words
	if japanese := cmp.Or(words["about."+param.Name]["ja"], words[param.Name]["ja"]); s.Lang == "ja" && japanese != "" {
		return japanese
	}
	return strings.ToUpper(param.Name)
}

// exampleOf finds a way to write an action that is allowed now, with its first argument if it has one.
func (s *Session) exampleOf(action fight.Action, actor fight.UnitID) (string, bool) {
	var firsts []string
	if len(action.Params) > 0 {
		firsts = s.wordsOf(action.Params[0].Type, actor)
	}
	for _, first := range append(firsts, "") {
		command := fight.Command{Action: action.Name, Actor: actor}
		if first != "" {
			command.Args = []fight.Value{first}
		}
		if f := s.evening.Fight(); f != nil && f.Act(command) == nil {
			return strings.TrimSpace(s.bothNames(action.Name) + " " + s.bothNames(first)), true
		}
	}
	return "", false
}
