package repl

import (
	"cmp"
	"errors"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
)

// command is a line that means the same under every ruleset.
type command struct {
	name, japanese string
	// usage is "" for a command with no arguments, and in brackets if they may all be left out.
	usage   string
	summary *problem.Phrase
	// details, which may be nil, and examples are for its own help.
	details  *problem.Phrase
	examples []string
	// complete, which may be nil, lists what may follow the words typed after its name.
	complete func(r *repl, typed []string, partial string) []string
	run      func(r *repl, args arguments) error
}

type group struct {
	title    *problem.Phrase
	commands []command
}

func groups() []group {
	return []group{
		{problem.Say("Dice", "ダイス"), diceCommands()},
		{problem.Say("Setting up", "準備"), setupCommands()},
		{problem.Say("Playing", "進行"), playCommands()},
		{problem.Say("Odds", "確率"), oddsCommands()},
		{problem.Say("Rules", "ルール"), rulesCommands()},
		{problem.Say("Keeping", "保存"), fileCommands()},
		{problem.Say("Other", "その他"), otherCommands()},
	}
}

func commands() (all []command) {
	for _, g := range groups() {
		all = append(all, g.commands...)
	}
	return all
}

var aliases = map[string]string{"exit": "quit", "?": "help", "status": "show", "play": "load", "options": "option", "tables": "table"}

func findCommand(word string) (command, bool) {
	word = fold(word)
	for _, c := range commands() {
		if c.name == word || c.japanese == word || c.name == aliases[word] {
			return c, true
		}
	}
	return command{}, false
}

func (r *repl) command(c command, args arguments) error {
	if c.usage == "" && len(args.words) > 0 || c.usage != "" && c.usage[0] != '[' && len(args.words) == 0 {
		return c.misused(r)
	}
	return c.run(r, args)
}

func (c command) misused(r *repl) error {
	usage := strings.TrimSpace(c.name + " " + c.usage)
	if c.examples == nil {
		return problem.Say("the arguments do not fit; write %s", "引数が合いません。%s と書いてください", usage)
	}
	return problem.Say("the arguments do not fit; write %s, such as: %s", "引数が合いません。%s と書いてください（例：%s）", usage, r.example(c.examples[0]))
}

// misused is the error of arguments that do not fit the command of this name.
func (r *repl) misused(name string) error {
	c, _ := findCommand(name)
	return c.misused(r)
}

func otherCommands() []command {
	return []command{{
		name: "lang", japanese: "言語", usage: "en|ja", summary: problem.Say("change the language", "表示する言語を変える"),
		examples: []string{"lang ja"}, complete: always("en", "ja"),
		run: func(r *repl, args arguments) error {
			lang := fold(args.name())
			lang = cmp.Or(map[string]string{"日本語": "ja", "japanese": "ja", "英語": "en", "english": "en"}[lang], lang)
			if lang != "en" && lang != "ja" {
				return r.misused("lang")
			}
			r.Lang, r.LangGiven = lang, true
			r.keep()
			r.sayQuestion()
			return nil
		},
	}, {
		name: "help", japanese: "ヘルプ", usage: "[TOPIC]", summary: problem.Say("this list, or more on a command or action", "この一覧、またはコマンドや行動の説明"),
		examples: []string{"help roll", "help actions"}, run: (*repl).help,
		complete: func(r *repl, _ []string, _ string) []string { return r.topics() },
	}, {
		name: "quit", japanese: "終了", summary: problem.Say("leave (or Ctrl-D)", "終了する（Ctrl-D でも可）"),
		run: func(*repl, arguments) error { return errQuit },
	}}
}

// playing returns the fight, and begins it if its units have been added.
func (r *repl) playing() (*fight.Fight, error) {
	if r.table.Fight() == nil && len(r.table.UnitNames()) > 0 {
		if err := r.start(); err != nil {
			return nil, err
		}
		if err := r.table.Proceed(); err != nil {
			return nil, err
		}
	}
	return r.table.Fight(), r.table.NeedFight()
}

// after goes on with the fight, unless err says that the change before it failed.
func (r *repl) after(err error) error {
	if err != nil {
		return err
	}
	return r.proceed()
}

// playOn is after for a move in the fight, whose next question is put in full.
func (r *repl) playOn(err error) error {
	if err != nil {
		return err
	}
	r.lastQuestion = ""
	err = r.proceed()
	if fault := (*problem.Error)(nil); errors.As(err, &fault) && fault.File != "" && r.interactive {
		return problem.Say("%w\nMend the rule and reload, or cancel the action.", "%w\nルールを直して reload するか、cancel で行動を取り消してください。", err)
	}
	return err
}

// proceed plays on to the next question.
func (r *repl) proceed() error {
	before := r.table.Fight()
	if err := r.table.Proceed(); err != nil {
		return err
	}
	if before != nil && !before.Done() && r.table.Fight().Done() {
		r.say("\n")
		return r.showUnits(false)
	}
	r.remindOfQuestion()
	return nil
}
