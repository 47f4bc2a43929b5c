package repl

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"sunaba/cmd/sunaba/internal/typed"
	"sunaba/core/dice"
	"sunaba/core/problem"
)

// enter runs one line.
func (r *repl) enter(line string) error {
	if !r.inLua {
		line = strings.TrimSpace(line)
	}
	return r.attempt(line, func() error { return r.execute(line) })
}

// execute reads a line as faces or an answer, an action, a command or a roll, in that order. Actions
// come first so that a new command never hides a house rule's action of the same name.
func (r *repl) execute(line string) error {
	if r.inLua {
		return r.enterLua(line)
	}
	if answered, err := r.tryAnswer(line); answered {
		return err
	}
	if line == "" || strings.HasPrefix(fold(line), "#") {
		return nil
	}
	if strings.HasPrefix(fold(line), "=") {
		return r.runLua(withoutShorthand(line))
	}
	// A slash names a command that an action or an answer would hide.
	plain, forced := strings.CutPrefix(line, "/")
	words, notation := typed.Split(plain), r.table.Notation()
	if action, rest, ok := r.reader().FindAction(words); ok && !forced {
		if r.meansAction(notation, line) {
			return r.act(action, rest)
		}
	} else if len(words) == 0 {
		return r.unknown(line, line)
	} else if c, ok := findCommand(words[0]); ok {
		return r.command(c, arguments{words[1:], strings.TrimSpace(plain[strings.IndexFunc(plain+" ", unicode.IsSpace):])})
	}
	if err := r.wrongAnswer(line); err != nil {
		return err
	}
	if notation.Claims(line) {
		return r.roll(line)
	}
	return r.unknown(line, words[0])
}

// meansAction decides for a line that begins with an action's name, and may be a roll all the same.
func (r *repl) meansAction(notation dice.Notation, line string) bool {
	_, err := notation.Parse(line)
	return !notation.Claims(line) || err != nil && r.table.Fight() != nil
}

func (r *repl) unknown(line, first string) error {
	if answer := r.abbreviatedAnswer(line); answer != nil {
		return r.answer(answer)
	}
	near, isNear := problem.Nearest(first, r.firstWords())
	isNear = isNear && near != first
	for _, word := range r.firstWords() {
		if rest, glued := strings.CutPrefix(first, word); glued && slices.Contains(r.table.UnitNames(), rest) {
			return problem.Say("a space is missing; write %s %s", "空白が抜けています。%s %s と書いてください", word, rest)
		}
	}
	if r.table.Question() != nil && r.table.Fight().Mover() == 0 {
		err := r.table.Answer(line)
		if _, isCommand := findCommand(near); isNear && isCommand {
			return problem.Say("%w (or did you mean the command %s?)", "%w（コマンド %s のことですか？）", err, near)
		}
		return err
	}
	if isNear {
		return problem.Say("%q is no command, answer or roll; %s", "「%s」はコマンドでも答えでもダイスでもありません。%s",
			first, problem.Suggest(first, []string{near}))
	}
	return problem.Say("%q is no command, answer or roll; type help for a list", "「%s」はコマンドでも答えでもダイスでもありません。help で一覧を表示します", first)
}

// firstWords lists what a line may begin with.
func (r *repl) firstWords() []string {
	words, narrator := []string{"choice"}, r.narrator()
	for _, c := range commands() {
		if words = append(words, c.name); r.Lang == "ja" {
			words = append(words, c.japanese)
		}
	}
	for _, action := range r.actions() {
		if words = append(words, action.Name); r.Lang == "ja" {
			words = append(words, narrator.Value(action.Name))
		}
	}
	if q := r.table.Question(); q != nil {
		for _, option := range q.Options() {
			if words = append(words, r.spelling(option)); r.Lang == "ja" {
				words = append(words, narrator.Value(option))
			}
		}
	}
	words = append(words, r.tableNames()...)
	return slices.Compact(slices.Sorted(slices.Values(words)))
}

// fold gives a keyword in half width and lower case.
func fold(word string) string { return strings.ToLower(norm.NFKC.String(word)) }

// arguments are what follows a command's name.
type arguments struct {
	words []string
	// text is as it was typed.
	text string
}

// name reads all the words as one name or path, whose extension may be in full width.
func (a arguments) name() string {
	return expandHome(wideExtension.ReplaceAllStringFunc(strings.Join(a.words, " "), func(extension string) string {
		return fold(strings.Replace(extension, "。", ".", 1))
	}))
}

var wideExtension = regexp.MustCompile(`[．。.][ａ-ｚＡ-Ｚ]+$|[．。][a-zA-Z]+$`)

// take removes the last word if it is one of keywords, and is not the only word unless alone is set.
func (a *arguments) take(alone bool, keywords ...string) bool {
	last := len(a.words) - 1
	if last < 0 || last == 0 && !alone || !slices.Contains(keywords, fold(a.words[last])) {
		return false
	}
	a.words = a.words[:last]
	return true
}

// count reads a positive number, which is 1 if left out.
func count(args arguments) (int, error) {
	if len(args.words) == 0 {
		return 1, nil
	}
	n, err := strconv.Atoi(fold(args.name()))
	if err == nil && n < 1 {
		err = strconv.ErrRange
	}
	return n, err
}
