package command

import (
	"slices"
	"strings"
	"unicode"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/problem"
	"sunaba/core/text"
)

// execute reads a line as faces or an answer, an action, a command or a roll, in that order. Actions
// come first so that a new command never hides a house rule's action of the same name.
func (s *Session) execute(line string) error {
	if s.InLua {
		return s.enterLua(line)
	}
	if handled, err := s.paste(line); handled {
		return err
	}
	if answered, err := s.tryAnswer(line); answered {
		return err
	}
	if line == "" || strings.HasPrefix(text.Keyword(line), "#") {
		return nil
	}
	if strings.HasPrefix(text.Keyword(line), "=") && !isHeading(line) {
		return s.runLua(withoutShorthand(line))
	}
	speaker, _ := s.evening.Speaker()
	if isPaletteMark(line) {
		return s.runPaletteLine(line, speaker)
	}
	// A slash names a command that an action or an answer would hide.
	plain, isSlashed := strings.CutPrefix(line, "/")
	words := Split(plain)
	if len(words) == 0 {
		return s.unknown(line, line)
	}
	action, rest, isAction := s.reader().findAction(words)
	isAction = isAction && !isSlashed
	if isAction && s.meansAction(line) && !play.HasReferences(line) {
		return s.act(action, rest)
	}
	if c, isCommand := findCommand(words[0]); isCommand && !isAction {
		endOfName := strings.IndexFunc(plain+" ", unicode.IsSpace)
		return c.call(s, arguments{words[1:], strings.TrimSpace(plain[endOfName:])})
	}
	if play.HasReferences(line) {
		return s.runPaletteLine(line, speaker)
	}
	if err := s.wrongAnswer(line); err != nil {
		return err
	}
	if s.isRoll(line) {
		return s.roll(line)
	}
	if answered, err := s.tryLooseAnswer(line); answered {
		return err
	}
	if isHeading(line) || isSpeech(line) || slices.Contains(s.paletteOf(speaker), line) {
		return s.runPaletteLine(line, speaker)
	}
	if s.evening.Notation().Claims(line) {
		return s.roll(line)
	}
	return s.unknown(line, words[0])
}

// isRoll reports whether a line is a roll with no fault in it.
func (s *Session) isRoll(line string) bool {
	notation := s.evening.Notation()
	_, err := notation.Parse(line)
	return err == nil && notation.Claims(line)
}

// meansAction decides for a line that begins with an action's name, and may be a roll all the same.
func (s *Session) meansAction(line string) bool {
	notation := s.evening.Notation()
	if !notation.Claims(line) {
		return true
	}
	_, err := notation.Parse(line)
	return err != nil && s.evening.Fight() != nil
}

// unknown says what a line that is nothing else may have been meant for.
func (s *Session) unknown(line, first string) error {
	near, isNear := problem.Nearest(first, s.firstWords())
	isNear = isNear && near != first
	for _, word := range s.firstWords() {
		if rest, glued := strings.CutPrefix(first, word); glued && slices.Contains(s.evening.UnitNames(), rest) {
			return problem.Say("a space is missing; write %s %s", "空白が抜けています。%s %s と書いてください", word, rest)
		}
	}
	if q := s.evening.Wait().Question; q != nil && !q.IsMove {
		err := q.Gathered.Refusal(line)
		if err == nil {
			err = s.do(play.Answer{Value: line})
		}
		if _, isCommand := findCommand(near); isNear && isCommand {
			return problem.Say("%w (or did you mean the command %s?)", "%w（コマンド %s のことですか？）", err, near)
		}
		return err
	}
	if isNear {
		return problem.Say("%q is no command, answer or roll; %s", "「%s」はコマンドでも答えでもダイスでもありません。%s",
			first, problem.Suggest(first, []string{near}))
	}
	return problem.Say("%q is no command, answer or roll; type help for a list", "「%s」はコマンドでも答えでもダイスでもありません。「ヘルプ」で一覧を表示します", first)
}

// firstWords lists what a line may begin with.
func (s *Session) firstWords() []string {
	words := []string{"choice"}
	add := func(word, japanese string) {
		words = append(words, word)
		if s.Lang == "ja" {
			words = append(words, japanese)
		}
	}
	for _, c := range commands() {
		add(c.name, c.japanese)
	}
	for _, name := range s.actionNames() {
		add(name, s.narrator().Value(name))
	}
	if q := s.evening.Wait().Question; q != nil {
		for _, choice := range q.Choices {
			add(choice.Spelling, s.narrator().Value(choice.Value))
		}
		words = append(words, s.gatheredNames()...)
	}
	words = append(words, s.tableNames()...)
	return slices.Compact(slices.Sorted(slices.Values(words)))
}
