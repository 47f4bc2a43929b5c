package repl

import (
	"errors"
	"io"
	"slices"
	"strings"

	"sunaba/core/problem"
	"sunaba/luabind/scenario"
)

type lua struct {
	console *scenario.Console
	// inLua makes every line Lua, and continuing says that a chunk's next line is being read.
	inLua, continuing bool
}

func (r *repl) luaCommand(args arguments) error {
	if args.text != "" {
		return r.runLua(args.text)
	}
	r.inLua = true
	r.advise("Every line is now Lua, and f is the fight. Type exit to go back.", "ここからは Lua です。f が今の戦闘です。exit で戻ります。")
	return nil
}

func (r *repl) enterLua(line string) error {
	if slices.Contains([]string{"exit", "quit", "終了"}, fold(strings.TrimSpace(line))) {
		r.inLua = false
		r.sayQuestion()
		return nil
	}
	err := r.runLua(withoutShorthand(line))
	if _, isCommand := findCommand(strings.TrimSpace(line)); err != nil && isCommand {
		return problem.Say("every line is Lua now; type exit first", "今は Lua の入力中です。先に exit と入力してください")
	}
	return err
}

// withoutShorthand drops the = that marks a line as Lua, in either width.
func withoutShorthand(line string) string {
	return strings.TrimPrefix(strings.TrimPrefix(line, "＝"), "=")
}

// runLua reads further lines until the chunk is whole.
func (r *repl) runLua(source string) error {
	defer func() { r.continuing = false }()
	for r.continuing = true; ; {
		changed, err := r.table.RunLua(r.console, "lua", source, r.Lang)
		if r.label = "lua " + strings.TrimSpace(source); changed {
			return r.proceed()
		}
		var incomplete scenario.Incomplete
		if !errors.As(err, &incomplete) {
			return err
		}
		line, err := r.input.read("...> ")
		if errors.Is(err, io.EOF) && !r.interactive {
			return incomplete.Err
		} else if err != nil {
			return problem.ErrInterrupted
		}
		source += "\n" + line
	}
}
