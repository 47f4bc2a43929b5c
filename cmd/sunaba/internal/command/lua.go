package command

import (
	"errors"
	"io"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/problem"
	"sunaba/luabind/scenario"
)

type luaMode struct {
	// InLua makes every line Lua. A front end may clear it, as exit does.
	InLua bool
	// continuing says that the next line of a chunk is being read.
	continuing bool
}

func (s *Session) luaCommand(args arguments) error {
	if args.text != "" {
		return s.runLua(args.text)
	}
	s.InLua = true
	s.advise("Every line is now Lua, and f is the fight. Type exit to go back.", "ここからは Lua です。f が今の戦闘です。「終了」で戻ります。")
	return nil
}

func (s *Session) enterLua(line string) error {
	if isOneOf(strings.TrimSpace(line), "exit", "quit", "終了") {
		s.InLua = false
		s.sayQuestion()
		return nil
	}
	err := s.runLua(withoutShorthand(line))
	if _, isCommand := findCommand(strings.TrimSpace(line)); err != nil && isCommand {
		return problem.Say("every line is Lua now; type exit first", "今は Lua の入力中です。先に「終了」と入力してください")
	}
	return err
}

// withoutShorthand drops the = that marks a line as Lua, in either width.
func withoutShorthand(line string) string {
	return strings.TrimPrefix(strings.TrimPrefix(line, "＝"), "=")
}

// runLua reads further lines until the chunk is whole.
func (s *Session) runLua(source string) error {
	s.continuing = true
	defer func() { s.continuing = false }()
	for {
		events, err := s.apply("lua "+strings.TrimSpace(source), play.RunLua{Source: source, Lang: s.Lang})
		if len(events) > 0 {
			s.sayEvents(events)
			s.remindOfQuestion()
		}
		var incomplete scenario.Incomplete
		if !errors.As(err, &incomplete) {
			return err
		}
		line, err := s.front.Ask("...> ")
		if errors.Is(err, io.EOF) && !s.Interactive {
			return incomplete.Err
		} else if err != nil {
			return problem.ErrInterrupted
		}
		source += "\n" + line
	}
}
