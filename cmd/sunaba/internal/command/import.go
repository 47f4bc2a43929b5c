package command

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/core/ruleset"
)

// pastedJSON matches the start of an object, alone or after the command add. A palette's {name} has no quote.
var pastedJSON = regexp.MustCompile(`^(?:/?(?:add|追加)[\s　]*)?(\{\s*(?:".*)?)$`)

// paste adds the character on a line that is JSON. KEY=VALUE may follow it. If the line is only the opening brace, the rest is read too.
func (s *Session) paste(line string) (handled bool, err error) {
	match := pastedJSON.FindStringSubmatch(strings.ReplaceAll(line, "\n", " "))
	if match == nil {
		return false, nil
	}
	source := match[1]
	if source == "{" {
		if source, err = s.readRestOfJSON(); err != nil {
			return true, err
		}
	}
	settings := ""
	if decoder := json.NewDecoder(strings.NewReader(source)); decoder.Decode(new(json.RawMessage)) == nil {
		source, settings = source[:decoder.InputOffset()], source[decoder.InputOffset():]
	}
	name := s.phrase("clipboard", "クリップボード")
	newcomer, err := s.newcomerOf(arguments{text: name + " " + settings})
	if err != nil {
		return true, err
	}
	if newcomer.Name != name || newcomer.Like != "" {
		return true, s.misused("add")
	}
	newcomer.Text = source
	return true, s.bringIn(s.phrase("add %s", "追加 %s", name), newcomer)
}

// readRestOfJSON reads lines until the object is closed. An empty line or the end of the input stops it too.
func (s *Session) readRestOfJSON() (string, error) {
	const longest = 8 << 20
	source, depth := []byte("{"), 1
	for depth > 0 && len(source) <= longest {
		line, err := s.front.Ask("… ")
		if errors.Is(err, io.EOF) || err == nil && strings.TrimSpace(line) == "" {
			break
		} else if err != nil {
			return "", err
		}
		source = append(append(source, '\n'), line...)
		outsideTexts := jsonText.ReplaceAllString(line, "")
		depth += strings.Count(outsideTexts, "{") - strings.Count(outsideTexts, "}")
	}
	return string(source), nil
}

var jsonText = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

var ccfolia = []string{"ccfolia", "ココフォリア"}

// exportUnit is export for a unit and a .json file in either order, or a unit and the word ccfolia.
func (s *Session) exportUnit(args arguments, allowed bool) (handled bool, err error) {
	isFile := func(word string) bool { return ruleset.HasSuffix(arguments{words: []string{word}}.name(), ".json") }
	last := len(args.words) - 1
	if last < 1 {
		return false, nil
	}
	at := slices.IndexFunc(args.words, func(word string) bool { return isFile(word) || isOneOf(word, ccfolia...) })
	if at != 0 && at != last {
		return false, nil
	}
	unit := strings.Join(slices.Concat(args.words[:at], args.words[at+1:]), " ")
	contents, err := s.evening.Export(unit, s.Lang)
	if err != nil {
		return true, err
	}
	if !isFile(args.words[at]) {
		s.say(Note{Plain, strings.TrimSpace(string(contents))})
		s.advise("Copy that line, and paste it into a CCFOLIA room.", "この行をコピーして、ココフォリアのルームに貼り付けてください。")
		return true, nil
	}
	path := arguments{words: args.words[at : at+1]}.name()
	if err := s.write(path, disk.Character, contents, allowed); err != nil {
		return true, err
	}
	s.tell("Wrote %s to %s. Paste its text into a CCFOLIA room.", "%sを %s に書き出しました。中身をココフォリアのルームに貼り付けてください。", unit, path)
	return true, nil
}
