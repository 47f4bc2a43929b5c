package command

import (
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/problem"
	"sunaba/core/text"
)

// command is a line that means the same under every ruleset. Its help, its completion and the check
// of its arguments all come from this one declaration.
type command struct {
	name, japanese string
	// usage is "" for a command with no arguments, and in brackets if they may all be left out.
	usage   string
	summary *problem.Phrase
	// details and examples are for its own help. Each may be nil.
	details  *problem.Phrase
	examples []string
	// complete, which may be nil, lists what may follow the words typed after its name.
	complete completer
	// expands says that a palette's {names} may stand in its arguments.
	expands bool
	run     func(s *Session, args arguments) error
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
		{problem.Say("Notes and palettes", "メモとパレット"), append(talkCommands(), paletteCommands()...)},
		{problem.Say("Odds", "確率"), measureCommands()},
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
	word = text.Keyword(word)
	for _, c := range commands() {
		if c.name == word || c.japanese == word || c.name == aliases[word] {
			return c, true
		}
	}
	return command{}, false
}

func (c command) call(s *Session, args arguments) error {
	takesNone := c.usage == ""
	needsSome := !takesNone && c.usage[0] != '['
	if takesNone && len(args.words) > 0 || needsSome && len(args.words) == 0 {
		return c.misused(s)
	}
	if c.expands && play.HasReferences(args.text) {
		speaker, _ := s.evening.Speaker()
		expanded, err := s.expand(args.text, speaker)
		if err != nil {
			return err
		}
		args = arguments{Split(expanded), expanded}
	}
	return c.run(s, args)
}

func (c command) misused(s *Session) error {
	usage := s.usageOf(c)
	if c.examples == nil {
		return problem.Say("the arguments do not fit; write %s", "引数が合いません。%s と書いてください", usage)
	}
	return problem.Say("the arguments do not fit; write %s, such as: %s", "引数が合いません。%s と書いてください（例：%s）", usage, s.example(c.examples[0]))
}

// misused is the error of arguments that do not fit the command of this name.
func (s *Session) misused(name string) error {
	c, _ := findCommand(name)
	return c.misused(s)
}

func otherCommands() []command {
	return []command{{
		name: "lang", japanese: "言語", usage: "en|ja", summary: problem.Say("change the language", "表示する言語を変える"),
		examples: []string{"lang ja"}, complete: always("en", "ja"),
		run: (*Session).changeLang,
	}, {
		name: "help", japanese: "ヘルプ", usage: "[TOPIC]", summary: problem.Say("this list, or more on a command or action", "この一覧、またはコマンドや行動の説明"),
		examples: []string{"help roll", "help actions"}, run: (*Session).help,
		complete: func(s *Session, _ []string, _ string) []string { return s.topics() },
	}, {
		name: "quit", japanese: "終了", summary: problem.Say("leave (or Ctrl-D)", "終了する（Ctrl-D でも可）"),
		run: func(*Session, arguments) error { return ErrQuit },
	}}
}

func (s *Session) changeLang(args arguments) error {
	switch {
	case isOneOf(args.name(), "en", "english", "英語"):
		s.Lang = "en"
	case isOneOf(args.name(), "ja", "japanese", "日本語"):
		s.Lang = "ja"
	default:
		return s.misused("lang")
	}
	s.LangGiven = true
	s.keep()
	s.sayQuestion()
	return nil
}
