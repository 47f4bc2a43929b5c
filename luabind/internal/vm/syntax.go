package vm

import (
	"errors"
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"sunaba/core/problem"
	"sunaba/core/text"
)

// Incomplete reports whether source ends in the middle of a statement, so that more lines may mend it.
func Incomplete(source string) bool {
	if len(source) > MaxSourceBytes {
		return false
	}
	_, err := parse.Parse(strings.NewReader(source), "")
	fault, failed := errors.AsType[*parse.Error](err)
	return failed && fault.Pos.Line == parse.EOF && !strings.Contains(fault.Message, "unterminated string")
}

// explainSyntax rewrites the parser's terse errors, which lack a line at the end of the file and
// show one byte of a wide character.
func explainSyntax(name, source string, err error) *problem.Error {
	lines := strings.Split(strings.TrimRight(source, "\n"), "\n")
	place := problem.Place{File: name, Line: len(lines)}
	fault, ok := errors.AsType[*parse.Error](err)
	if !ok {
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
		return place.Say("a string is not closed; add the closing quote", "文字列が閉じていません。終わりの引用符を足してください")
	case strings.Contains(fault.Message, "multiline"):
		return place.Say("a long string or comment is not closed; add ]]", "長い文字列かコメントが閉じていません。]] を足してください")
	case fault.Pos.Line == parse.EOF:
		if opener, ok := unclosed(source, lines); ok {
			return neverClosed(name, opener)
		}
		return place.Say("the file ends in the middle of a statement; finish it", "文の途中でファイルが終わっています。最後まで書いてください")
	case fault.Message == "Invalid token":
		line := lines[place.Line-1]
		r, _ := utf8.DecodeRuneInString(line[min(len(line), max(0, fault.Pos.Column-1)):])
		return place.Say("Lua cannot read %q (U+%04X) here; %s", "ここでは「%s」（U+%04X）を使えません。%s", string(r), r, mendCharacter(r))
	}
	code := quotedOrComment.ReplaceAllString(lines[place.Line-1], "")
	for _, mistake := range commonMistakes {
		if found := mistake.pattern.FindString(code); found != "" {
			en, ja := mistake.pattern.ReplaceAllString(found, mistake.en), mistake.pattern.ReplaceAllString(found, mistake.ja)
			return place.Say("%[1]s", "%[2]s", en, ja)
		}
	}
	// A ) that comes too soon usually means that a function in the brackets lacks its end.
	opener, isOpen := unclosed(strings.Join(lines[:place.Line], "\n"), lines)
	lacksEnd := isOpen && closers[opener.Str] == "end" && opener.Pos.Line < place.Line
	if lacksEnd && fault.Token == ")" {
		return neverClosed(name, opener)
	}
	return place.Say("Lua cannot read the code near %q; look just before it for a missing or extra comma, "+
		`bracket, "then", "do" or "end", or for = in place of ==`,
		"「%s」の付近を Lua として読めません。その直前で、カンマ・かっこ・then・do・end の過不足や、== と = の取り違えがないか確かめてください", fault.Token)
}

var (
	// largeEscape matches a backslash and a number from 256 to 999.
	largeEscape  = regexp.MustCompile(`\\(25[6-9]|2[6-9]\d|[3-9]\d\d)`)
	quotedString = regexp.MustCompile(`^(?s:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')`)
)

// checkEscapes refuses "\300", which is no byte. The parser would take it for another byte. source must parse.
func checkEscapes(name, source string) *problem.Error {
	if !largeEscape.MatchString(source) {
		return nil
	}
	lines := strings.SplitAfter(source, "\n")
	for token := range tokens(source) {
		if token.Type != parse.TString || token.Pos.Line > len(lines) {
			continue
		}
		rest := strings.Join(lines[token.Pos.Line-1:], "")
		written := quotedString.FindString(rest[min(len(rest), token.Pos.Column-1):])
		if escape := largeEscape.FindString(strings.ReplaceAll(written, `\\`, " ")); escape != "" {
			return problem.Place{File: name, Line: token.Pos.Line}.Say(`%s is no byte, since the greatest is \255; for a backslash itself, write \\`,
				`%s は \255 より大きいため、文字になりません。\ そのものは \\ と書いてください`, escape)
		}
	}
	return nil
}

// tokens visits the tokens of source, up to the first thing that cannot be read as one.
func tokens(source string) iter.Seq[ast.Token] {
	return func(yield func(ast.Token) bool) {
		scanner := parse.NewScanner(strings.NewReader(source), "")
		for {
			token, err := scanner.Scan(&parse.Lexer{})
			if err != nil || token.Type == parse.EOF || !yield(token) {
				return
			}
		}
	}
}

var quotedOrComment = regexp.MustCompile(`"[^"]*"|'[^']*'|--.*`)

// commonMistakes are habits from the table, or from other languages.
var commonMistakes = []struct {
	pattern *regexp.Regexp
	en, ja  string
}{
	{regexp.MustCompile(`([\w.]+) *([-+*/])=`), "Lua has no $2=; write $1 = $1 $2 ...", "Lua に $2= はありません。$1 = $1 $2 ... と書いてください"},
	{regexp.MustCompile(`\b\d+[dD]\d+`), `Lua cannot read $0 by itself; roll it with roll.sum("label", "$0"), or put it in quotes`,
		`$0 はそのままでは書けません。roll.sum("ラベル", "$0") で振るか、引用符で囲んでください`},
}

func neverClosed(file string, opener ast.Token) *problem.Error {
	place := problem.Place{File: file, Line: opener.Pos.Line}
	return place.Say("this %q is never closed; add its %q", "この「%s」が閉じていません。対応する「%s」を足してください", opener.Str, closers[opener.Str])
}

func mendCharacter(r rune) problem.Wording {
	switch narrow := text.Rune(r); {
	case unicode.IsSpace(r):
		return problem.Say("it is a full-width or special space, so type an ordinary one", "全角などの特殊な空白です。半角の空白にしてください")
	case narrow != r && narrow <= unicode.MaxASCII:
		return problem.Say("type the half-width %c", "半角の %c にしてください", narrow)
	case strings.ContainsRune("“”‘’", r):
		return problem.Say(`type a straight quote, "`, `半角の " にしてください`)
	case r == '!':
		return problem.Say(`"not equal" is written ~=, and "not" is written not`, "「等しくない」は ~=、否定は not と書きます")
	case unicode.IsLetter(r):
		return problem.Say(`names use a to z, digits and _; other text goes in quotes, as in t["名前"]`,
			`名前に使えるのは半角英数字と _ だけです。日本語は t["名前"] のように引用符で囲みます`)
	}
	return problem.Say("remove it, or put it in quotes", "消すか、引用符で囲んでください")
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
	for token := range tokens(source) {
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
