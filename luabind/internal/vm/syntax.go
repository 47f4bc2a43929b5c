package vm

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
	"golang.org/x/text/width"

	"sunaba/core/problem"
)

// Incomplete reports whether source ends in the middle of a statement, so that more lines may mend it.
func Incomplete(source string) bool {
	var fault *parse.Error
	if len(source) > MaxSourceBytes {
		return false
	}
	_, err := parse.Parse(strings.NewReader(source), "")
	return errors.As(err, &fault) && fault.Pos.Line == parse.EOF && !strings.Contains(fault.Message, "unterminated string")
}

// explainSyntax rewrites the parser's terse errors, which lack a line at the end of the file and
// show one byte of a wide character.
func explainSyntax(name, source string, err error) *problem.Error {
	lines := strings.Split(strings.TrimRight(source, "\n"), "\n")
	place := problem.Place{File: name, Line: len(lines)}
	var fault *parse.Error
	if !errors.As(err, &fault) {
		return place.Errorf("%w", err)
	}
	if fault.Pos.Line != parse.EOF {
		place.Line = min(fault.Pos.Line, len(lines))
	}
	switch {
	case strings.Contains(fault.Message, "unterminated string"):
		// The scanner has already passed the line's end.
		if fault.Pos.Line != parse.EOF && fault.Pos.Column == 0 {
			place.Line = fault.Pos.Line - 1
		}
		return place.Errorf("a string is not closed; add the closing quote")
	case strings.Contains(fault.Message, "multiline"):
		return place.Errorf("a long string or comment is not closed; add ]]")
	case fault.Pos.Line == parse.EOF:
		if opener, ok := unclosed(source, lines); ok {
			place.Line = opener.Pos.Line
			return place.Errorf("this %q is never closed; add its %q", opener.Str, closers[opener.Str])
		}
		return place.Errorf("the file ends in the middle of a statement; finish it")
	case fault.Message == "Invalid token":
		line := lines[place.Line-1]
		r, _ := utf8.DecodeRuneInString(line[min(len(line), max(0, fault.Pos.Column-1)):])
		return place.Errorf("Lua cannot read %q (U+%04X) here; %s", string(r), r, mendCharacter(r))
	}
	return place.Errorf("Lua cannot read the code near %q; look just before it for a missing or extra comma, "+
		`bracket, "then", "do" or "end", or for = in place of ==`, fault.Token)
}

func mendCharacter(r rune) string {
	switch narrow := width.LookupRune(r).Folded(); {
	case unicode.IsSpace(r):
		return "it is a full-width or special space, so type an ordinary one"
	case narrow != 0 && narrow <= unicode.MaxASCII:
		return "type the half-width " + string(narrow)
	case strings.ContainsRune("“”‘’", r):
		return `type a straight quote, "`
	case r == '!':
		return `"not equal" is written ~=, and "not" is written not`
	case unicode.IsLetter(r):
		return `names use a to z, digits and _; other text goes in quotes, as in t["名前"]`
	}
	return "remove it, or put it in quotes"
}

var closers = map[string]string{
	"function": "end", "if": "end", "do": "end", "repeat": "until", "(": ")", "{": "}", "[": "]",
}

// unclosed guesses which block lacks its end: the first whose closer is indented less than it is,
// or else the last one left open.
func unclosed(source string, lines []string) (ast.Token, bool) {
	indent := func(token ast.Token) int {
		line := lines[min(token.Pos.Line, len(lines))-1]
		return len(line) - len(strings.TrimLeft(line, " \t"))
	}
	var open []ast.Token
	scanner := parse.NewScanner(strings.NewReader(source), "")
	for {
		token, err := scanner.Scan(&parse.Lexer{})
		if err != nil || token.Type == parse.EOF {
			break
		}
		if token.Type == parse.TString {
			continue
		}
		if closers[token.Str] != "" {
			open = append(open, token)
		} else if n := len(open); n > 0 && token.Str == closers[open[n-1].Str] {
			if token.Type == parse.TEnd && indent(token) < indent(open[n-1]) {
				break
			}
			open = open[:n-1]
		}
	}
	if len(open) == 0 {
		return ast.Token{}, false
	}
	return open[len(open)-1], true
}
