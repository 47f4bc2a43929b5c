package repl

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/report"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

const actionsTopic = "actions"

func (r *repl) topics() []string {
	topics := []string{actionsTopic}
	for _, c := range commands() {
		topics = append(topics, c.name)
	}
	return append(topics, r.actionNames()...)
}

func (r *repl) help(args arguments) error {
	action, _, isAction := r.reader().FindAction(args.words)
	c, isCommand := findCommand(args.name())
	switch {
	case len(args.words) == 0:
		r.overview()
	case isAction:
		r.explainAction(action)
	case isCommand:
		r.explainCommand(c)
	case fold(args.name()) == actionsTopic || args.name() == "行動":
		if r.table.Rules() == nil {
			return r.table.NeedFight()
		}
		r.listActions()
	default:
		return problem.Unknown("topic", args.name(), r.topics())
	}
	return nil
}

func (r *repl) heading(text string) { r.say(r.style.Paint(term.Bold, text) + "\n") }

func (r *repl) overview() {
	var rows [][]string
	titles := map[int]string{}
	for _, g := range groups() {
		titles[len(rows)] = g.title.In(r.Lang)
		for _, c := range g.commands {
			rows = append(rows, []string{c.name, r.phrase("%[2]s", "%[1]s", c.japanese, ""), c.summary.In(r.Lang)})
		}
	}
	for i, line := range slices.Collect(strings.Lines(term.Columns(rows))) {
		if title, ok := titles[i]; ok {
			r.heading(title)
		}
		r.say(line)
	}
	if r.table.Rules() != nil {
		r.heading(r.phrase("Actions", "行動"))
		var names []string
		for _, action := range r.actions() {
			names = append(names, r.bothNames(action.Name))
		}
		r.say("  " + term.Wrap(names, ", ", "  "))
		r.sayGameRolls()
	}
	r.tell("\nFor example: %s", "\n例：%s", strings.Join([]string{"2d6+1>=8", "5b6>=5", r.example("load ENCOUNTER")}, "    "))
	r.tell("help NAME explains one with examples, and help actions all the actions.", "help 名前 で例つきの説明を、help actions で行動の一覧を表示します。")
	if r.table.Fight() == nil {
		r.say(r.phrase("Built-in encounters: ", "組み込みの戦闘：") + term.Wrap(r.Library.Encounters(), ", ", "  "))
	}
	r.sayQuestion()
}

// bothNames gives a word, and in Japanese its translation too. Either can be typed.
func (r *repl) bothNames(word string) string {
	if shown := r.narrator().Value(word); r.Lang == "ja" && !readsAlike(shown, word) {
		return word + "(" + term.Printable(shown) + ")"
	}
	return word
}

func (r *repl) sayGameRolls() {
	var rows [][]string
	for _, roll := range r.table.Rules().GameRolls() {
		rows = append(rows, []string{roll.Example, roll.Doc.In(r.Lang)})
	}
	for _, name := range r.tableNames() {
		rows = append(rows, []string{name, r.phrase("A table.", "表を振る")})
	}
	if rows != nil {
		r.heading(r.phrase("The ruleset's rolls", "このルールセットのダイス"))
		r.say(term.Printable(term.Columns(rows)))
	}
}

func (r *repl) explainCommand(c command) {
	r.heading(strings.TrimSpace(c.name+" "+c.usage) + r.phrase("%[2]s", "  （%[1]s）", c.japanese, ""))
	r.say("  " + c.summary.In(r.Lang) + "\n")
	if c.details != nil {
		r.say(term.Indent(c.details.In(r.Lang), "  ") + "\n")
	}
	if flags := inquiryFlags(&report.Inquiry{}, c.name); flags != nil {
		r.say(flags.FlagUsages())
	}
	if c.examples != nil {
		r.heading(r.phrase("Examples", "例"))
	}
	for _, example := range c.examples {
		r.say("  " + r.example(example) + "\n")
	}
	if c.name == "roll" && r.table.Rules() != nil {
		r.sayGameRolls()
	}
}

// example fills in a built-in duel for ENCOUNTER and RULESET, and one of the rules' own for OPTION.
func (r *repl) example(line string) string {
	duel, option := r.Library.SampleEncounter(), "NAME VALUE"
	for _, name := range slices.Backward(r.table.OptionNames()) {
		if values := r.valuesOf(name); len(values) > 1 {
			option = name + " " + values[1]
		}
	}
	return strings.NewReplacer("ENCOUNTER", duel, "RULESET", path.Dir(duel), "OPTION", option).Replace(line)
}

func (r *repl) listActions() {
	for _, action := range r.actions() {
		r.say("  " + r.style.Paint(term.Bold, r.bothNames(action.Name)) + strings.TrimPrefix(action.Usage(), action.Name) + "\n")
		if doc := action.Doc.In(r.Lang); doc != "" {
			r.tell("      %s", "      %s", doc)
		}
	}
	r.tell("What is left out is asked for. End an action with +N or -N, and any reason, to modify its roll.",
		"省略した部分は質問されます。末尾に +2 や -1 と理由を書くと、その判定に修正が付きます。")
}

func (r *repl) explainAction(action fight.Action) {
	r.heading(r.bothNames(action.Name) + strings.TrimPrefix(action.Usage(), action.Name))
	r.tell("  %s", "  %s", action.Doc)
	actor := r.asked()
	for _, param := range action.Params {
		values := r.wordsOf(param.Type, actor)
		for i, value := range values {
			values[i] = r.bothNames(value)
		}
		for i, item := range r.itemsOf(param.Type, actor) {
			if label := item.Label["ja"]; r.Lang == "ja" && label != "" {
				values[i] = item.Name + "(" + label + ")"
			}
		}
		if values == nil {
			values = []string{param.In(r.Lang)}
		}
		values[0] = fmt.Sprintf("  %s: %s", strings.ToUpper(r.bothNames(param.Name)), values[0])
		r.say(term.Wrap(values, ", ", "      "))
	}
	if example, ok := r.exampleOf(action, actor); ok {
		r.heading(r.phrase("Example", "例"))
		r.say("  " + example + "\n")
	}
}

// exampleOf finds a way to write an action that is allowed now, with its first argument if it has one.
func (r *repl) exampleOf(action fight.Action, actor fight.UnitID) (string, bool) {
	var firsts []string
	if len(action.Params) > 0 {
		firsts = r.wordsOf(action.Params[0].Type, actor)
	}
	for _, first := range append(firsts, "") {
		command := fight.Command{Action: action.Name, Actor: actor}
		if first != "" {
			command.Args = []fight.Value{first}
		}
		if f := r.table.Fight(); f != nil && f.Act(command) == nil {
			return strings.TrimSpace(action.Name + " " + first), true
		}
	}
	return "", false
}
