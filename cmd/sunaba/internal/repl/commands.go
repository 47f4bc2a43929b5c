package repl

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"sunaba/cmd/sunaba/internal/render"
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
)

type command struct {
	name, usage string
	en, ja      string
	// least and most bound the number of arguments; most is -1 for any.
	least, most int
	needsFight  bool
	run         func(args []string) error
}

func (r *repl) commands() []command {
	return []command{
		{"roll", "2d6+1", "roll a sum, or a pool such as 5b6>=5; the word roll may be left out",
			"ダイスを振る（5b6>=5 で成功数）。roll は省略できます", 1, -1, false,
			func(args []string) error { return r.roll(strings.Join(args, " ")) }},
		{"load", "ENCOUNTER", "start a fight, from a file or a built-in name", "戦闘を始める（ファイルか組み込みの名前）",
			1, -1, false, r.load},
		{"show", "", "show the units", "ユニットの状態を表示する", 0, 0, true, r.show},
		{"next", "", "let tactics play to the end of this unit's turn", "この手番の終わりまで自動で進める", 0, 0, true,
			func([]string) error { return r.delegate(r.fight.AfterTurn()) }},
		{"round", "", "let tactics play to the end of this round", "このラウンドの終わりまで自動で進める", 0, 0, true,
			func([]string) error { return r.delegate(r.untilNextRound()) }},
		{"finish", "", "let tactics play to the end of the fight", "戦闘の終わりまで自動で進める", 0, 0, true,
			func([]string) error { return r.delegate(nil) }},
		{"set", "Unit.field VALUE", "change a field by hand", "値を手動で変更する", 1, -1, true, r.set},
		{"help", "", "show this list", "この一覧を表示する", 0, 0, false, r.help},
		{"quit", "", "leave (or Ctrl-D)", "終了する（Ctrl-D でも可）", 0, 0, false, func([]string) error { return errQuit }},
	}
}

func (r *repl) actions() []fight.Action {
	if !r.loaded {
		return nil
	}
	return r.fight.Rules().Actions()
}

// firstWords lists what a line may begin with.
func (r *repl) firstWords() []string {
	var words []string
	for _, c := range r.commands() {
		words = append(words, c.name)
	}
	for _, action := range r.actions() {
		words = append(words, action.Name)
	}
	if q := r.question(); q != nil {
		for _, option := range q.Options() {
			words = append(words, r.spelling(option))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(words)))
}

// execute reads a line as an answer to the open question, an action, a command or a roll, in that order.
// Actions come first so that a new command never hides a house rule's action of the same name.
func (r *repl) execute(line string) error {
	if answer := r.answerIn(line); answer != nil {
		return r.answer(answer)
	}
	if line == "" || line[0] == '#' {
		return nil
	}
	words := strings.Fields(line)
	first, args := strings.ToLower(norm.NFKC.String(words[0])), words[1:]
	if first == "exit" {
		first = "quit"
	}
	if action, rest, ok := r.findAction(words); ok {
		return r.act(action, rest)
	}
	for _, c := range r.commands() {
		switch {
		case c.name != first:
		case len(args) < c.least || c.most >= 0 && len(args) > c.most:
			return fmt.Errorf("the arguments do not fit; write %s", strings.TrimSpace(c.name+" "+c.usage))
		case c.needsFight && !r.loaded:
			return fmt.Errorf("there is no fight yet; start one with load (%s)", problem.Suggest("", r.Encounters))
		default:
			return c.run(args)
		}
	}
	q := r.question()
	if q != nil {
		if err := r.fight.Roster().WhyBarred(q, line); err != nil {
			return err
		}
	}
	// Bare digits at a question are a wrong answer, not arithmetic.
	if q != nil && !strings.ContainsFunc(first, func(c rune) bool { return !unicode.IsDigit(c) }) {
		return r.answer(line)
	}
	if rest := strings.TrimPrefix(first, "d"); rest != "" && strings.ContainsRune("0123456789(-+", rune(rest[0])) {
		return r.roll(line)
	}
	if near, ok := problem.Nearest(first, r.firstWords()); ok {
		return fmt.Errorf("%q is no command, answer or roll; did you mean %q?", words[0], near)
	}
	if q != nil && r.fight.Mover() == 0 {
		return r.answer(line)
	}
	return fmt.Errorf("%q is no command, answer or roll; type help for a list", words[0])
}

func (r *repl) roll(text string) error {
	command, err := dice.ParseCommand(text)
	if err != nil {
		return err
	}
	report, err := command.Roll(&r.dice)
	r.say(report.Text(r.Lang) + "\n")
	return err
}

func (r *repl) load(args []string) error {
	f, narrator, err := r.Open(strings.Trim(strings.Join(args, " "), `"`))
	if err != nil {
		return err
	}
	r.table = table{loaded: true, fight: f, narrator: narrator, dice: r.dice}
	if err := r.fight.Play(fight.Auto{Roller: &r.dice}, fight.Opened); err != nil {
		return err
	}
	if err := r.showUnits(); err != nil {
		return err
	}
	if r.interactive {
		r.say(r.phrase("\nEnter takes the answer in [brackets]. Type next to let tactics play a turn, or help.\n",
			"\nEnter で [ ] の答えを選びます。next で1手番を自動で進め、help で一覧を表示します。\n"))
	}
	return r.proceed()
}

func (r *repl) showUnits() error {
	status, err := render.Status(&r.fight, r.narrator)
	r.say(status)
	return err
}

func (r *repl) show([]string) error {
	err := r.showUnits()
	r.sayQuestion()
	return err
}

func (r *repl) set(args []string) error {
	text := strings.Join(args, " ")
	path, value, found := strings.Cut(text, "=")
	if !found {
		if len(args) < 2 {
			return errors.New("the value is missing; write set Unit.field VALUE")
		}
		path, value = strings.Join(args[:len(args)-1], " "), args[len(args)-1]
	}
	ref, err := r.fight.Roster().FindRef(strings.TrimSpace(path))
	if err == nil {
		err = r.fight.Set(ref, strings.TrimSpace(value))
	}
	if err != nil {
		return err
	}
	return r.proceed()
}

func (r *repl) help([]string) error {
	var rows [][]string
	for _, c := range r.commands() {
		rows = append(rows, []string{c.name + " " + c.usage, r.phrase(c.en, c.ja)})
	}
	r.say(render.Columns(rows))
	if rows = nil; !r.loaded {
		r.say(r.phrase("\nBuilt-in encounters: ", "\n組み込みの戦闘：") + strings.Join(r.Encounters, ", ") + "\n")
		return nil
	}
	for _, action := range r.actions() {
		rows = append(rows, []string{action.Usage(), r.phrase(action.Doc, r.narrator.Value(action.Name))})
	}
	r.say(r.phrase("\nActions (what is left out is asked for):\n", "\n行動（省略した部分は質問されます）：\n") + render.Columns(rows))
	r.sayQuestion()
	return nil
}
