package ruleset

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"sunaba/core/problem"
	"sunaba/core/text"
)

const (
	doubleQuotes = `"“”„＂〝〟`
	singleQuotes = `'‘’＇`
	quotes       = doubleQuotes + singleQuotes + "「『"
)

var (
	bareKey  = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
	bareDice = regexp.MustCompile(`^(\d+d|d\d)[-+*\dd ]*$`)
	// bareScalar is loose: the TOML library judges what it lets through.
	bareScalar = regexp.MustCompile(`^(true|false|[-+]?(inf|nan|\d[\d_.]*(e[-+]?[\d_]+)?)|0[xob][\da-f_]+|(\d\d:|\d{4}-)[-+\d:.tz ]+)$`)
	heading    = regexp.MustCompile(`^[\[［]{1,2}[\pL_][^\n"'=＝,]{0,80}[\]］][ \t]*(\n|#|$)`)
	// An input method gives 「 and 」 for the keys [ and ].
	cornerHeading = regexp.MustCompile(`^[「｢]{1,2}[^\n「」=＝]{1,80}[」｣]{1,2}[\s　]*?(\n|[#＃]|$)`)
)

// normalize rewrites what an input method types as plain TOML. Every line keeps its number, and every
// string its contents. A fault has a line but no file.
func normalize(text string) (string, *problem.Error) {
	plain, _, fault := normalizeWithComments(text)
	return plain, fault
}

// normalizeWithComments also gives the comments that it has taken out, by line.
func normalizeWithComments(text string) (string, map[int]string, *problem.Error) {
	n := &normalizer{rest: text, line: 1, atKey: true, comments: map[int]string{}}
	for n.rest != "" {
		if err := n.token(); err != nil {
			return "", nil, err
		}
	}
	if len(n.open) > 0 {
		return "", nil, n.unclosed()
	}
	return n.out.String(), n.comments, nil
}

type normalizer struct {
	rest string
	out  strings.Builder
	line int
	// open holds the lists and inline tables that have begun, the innermost last.
	open []bracket
	// atKey says that a word here is a key, and dotted that it is not the first of its path.
	atKey, dotted, inHeading bool
	// headingBrackets counts the brackets that the heading has opened and not closed.
	headingBrackets int
	comments        map[int]string
}

type bracket struct {
	sign rune
	line int
}

// signOf gives the character of TOML that r stands for outside a string.
func signOf(r rune) rune {
	r = text.Rune(r)
	switch {
	case r == '」':
		return ']'
	case r != '\n' && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)):
		return ' '
	}
	return r
}

func isBlank(r rune) bool { return signOf(r) == ' ' }

func firstSign(text string) rune {
	r, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text, isBlank))
	return signOf(r)
}

func (n *normalizer) here() problem.Place { return problem.Place{Line: n.line} }

// replace moves past size bytes of the input, and writes with in their place.
func (n *normalizer) replace(size int, with string) {
	n.line += strings.Count(n.rest[:size], "\n")
	n.rest = n.rest[size:]
	n.out.WriteString(with)
}

func (n *normalizer) token() *problem.Error {
	r, size := utf8.DecodeRuneInString(n.rest)
	sign, top := signOf(r), len(n.open) == 0
	if sign == '「' && n.cornerIsBracket(size) {
		sign = '['
	}
	switch {
	case sign == '#':
		comment, _, _ := strings.Cut(n.rest[size:], "\n")
		n.comments[n.line] = n.rest[:size+len(comment)]
		n.replace(size+len(comment), "")
		return nil
	case strings.ContainsRune(quotes, sign):
		return n.quoted(r, size)
	case sign == '\n' && n.headingBrackets != 0:
		return n.here().Say("the heading's brackets do not match; write it as [options] or [[unit]]",
			"見出しの角かっこの数が合いません。[options] や [[unit]] のように書いてください")
	case sign == '\n' && top:
		n.atKey, n.dotted, n.inHeading = true, false, false
	case sign == '[' && top && n.atKey:
		n.inHeading = true
		n.headingBrackets++
	case sign == ']' && top && n.inHeading:
		n.headingBrackets--
	case sign == '[' && !top && strings.HasSuffix(n.out.String(), "\n") && n.atHeading():
		return n.unclosed()
	case sign == '[', sign == '{':
		if len(n.open) == maxTOMLDepth {
			return tooDeep(n.line)
		}
		n.open = append(n.open, bracket{sign, n.line})
		n.atKey = sign == '{'
	case (sign == ']' || sign == '}') && !top:
		n.open = n.open[:len(n.open)-1]
		n.atKey = false
	case sign == ',':
		n.atKey = !top && n.open[len(n.open)-1].sign == '{'
	case sign == '=':
		n.atKey = false
	case sign == '.' && n.atKey:
		n.dotted = true
	case strings.ContainsRune(" \n]}", sign):
	case n.atKey:
		return n.key()
	default:
		return n.value()
	}
	n.replace(size, string(sign))
	return nil
}

// atHeading tells a heading such as [options] from a list within a list, such as [true].
func (n *normalizer) atHeading() bool {
	if !heading.MatchString(n.rest) {
		return false
	}
	inside := normalizer{rest: strings.TrimLeft(n.rest, "[［")}
	first := strings.ToLower(text.Formula(inside.word("],#")))
	return !bareScalar.MatchString(first) && !bareDice.MatchString(first)
}

// cornerIsBracket tells a 「 that begins a heading or a list from one that begins a string.
func (n *normalizer) cornerIsBracket(size int) bool {
	if n.atKey {
		return len(n.open) == 0 && !n.dotted && cornerHeading.MatchString(n.rest)
	}
	return strings.ContainsRune(doubleQuotes+"「{\n", firstSign(n.rest[size:]))
}

// word returns the text before the next of stops, without the blanks at its end.
func (n *normalizer) word(stops string) string {
	end := strings.IndexFunc(n.rest, func(r rune) bool { return strings.ContainsRune(stops, signOf(r)) })
	if end < 0 {
		end = len(n.rest)
	}
	return strings.TrimRightFunc(n.rest[:end], isBlank)
}

func (n *normalizer) key() *problem.Error {
	written := n.word(".=[]{},#\n" + quotes)
	next := firstSign(n.rest[len(written):])
	endsAsKey := n.inHeading || next == '=' || next == '.'
	if !endsAsKey || strings.ContainsFunc(written, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) {
		return n.here().Say("this is not an entry; write key = value, or put # before a comment",
			"項目として読めません。「項目 = 値」の形で書くか、コメントなら先頭に # を付けてください")
	}
	key := strings.Map(text.Width, written)
	if n.inHeading && !n.dotted {
		// [[unit]] and [[Unit]] must become one list, or the order of the units would be lost.
		key = EngineKey(key, "unit")
	}
	if !bareKey.MatchString(key) {
		key = `"` + key + `"`
	}
	n.replace(len(written), key)
	return nil
}

func (n *normalizer) value() *problem.Error {
	written := n.word("=[]{},#\n" + quotes)
	value, next := text.Formula(written), firstSign(n.rest[len(written):])
	switch lower := strings.ToLower(value); {
	case next == '=' && len(n.open) > 0:
		return n.unclosed()
	case next == '=':
		return n.here().Say("the line has a second =; give each entry a line of its own", "1行に = が2つあります。項目ごとに行を分けてください")
	case bareScalar.MatchString(lower):
		value = lower
	case bareDice.MatchString(lower):
		value = `"` + value + `"`
	default:
		return n.here().Say(`%s is not a number, true or false; write a number by itself, and put text in "quotes"`,
			`「%s」は数値でも true・false でもありません。数値は数字だけで書き、文字列は "…" で囲んでください`, excerpt(written))
	}
	n.replace(len(written), value)
	return nil
}

func excerpt(text string) string {
	const longest = 40
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}

func (n *normalizer) unclosed() *problem.Error {
	last, closer := n.open[len(n.open)-1], "]"
	if last.sign == '{' {
		closer = "}"
	}
	return problem.Place{Line: last.line}.Say("the %c on this line is still open at line %d; add the missing %s, or a comma between its entries",
		"この行の %c が%d行目でも閉じていません。%s か、項目の間のカンマを足してください", last.sign, n.line, closer)
}

// quoted copies a string that begins with opener, and puts TOML's quotes around it.
func (n *normalizer) quoted(opener rune, size int) *problem.Error {
	for _, long := range []string{`"""`, `'''`} {
		if strings.HasPrefix(n.rest, long) {
			return n.multiline(long)
		}
	}
	body, quote := n.rest[size:], `"`
	var closers []string
	switch sign := signOf(opener); {
	case sign == '「':
		closers = []string{"」｣"}
	case sign == '『':
		closers = []string{"』"}
	case opener == '"':
		closers = []string{`"`, doubleQuotes}
	case opener == '\'':
		closers, quote = []string{`'`, singleQuotes}, `'`
	case strings.ContainsRune(singleQuotes, opener):
		closers, quote = []string{singleQuotes}, `'`
	default:
		closers = []string{doubleQuotes}
	}
	for _, closer := range closers {
		if contents, length := stringUntil(body, closer, opener, quote == `"`); length > 0 {
			n.replace(size+length, quote+contents+quote)
			return nil
		}
	}
	if line, _, _ := strings.Cut(body, "\n"); quote == `"` && strings.Contains(line, `\`) {
		return &problem.Error{Place: n.here(), Err: errBackslash}
	}
	return n.here().Say("the text that begins with %c does not end on its line; add the closing quote",
		"%c で始まる文字列が、その行で閉じていません。閉じる引用符を足してください", opener)
}

// stringUntil returns the text before one of closers, escaped to stand between TOML's quotes. It also returns
// the length up to and including the closer, or 0 if the line has no closer. Corner brackets nest.
func stringUntil(body, closers string, opener rune, escapes bool) (string, int) {
	var contents strings.Builder
	depth, escaped := 0, false
	for at, r := range body {
		closes := strings.ContainsRune(closers, r)
		switch {
		case r == '\n':
			return "", 0
		case escaped:
			escaped = false
		case r == '\\':
			escaped = escapes
		case closes && depth == 0:
			return contents.String(), at + utf8.RuneLen(r)
		case closes:
			depth--
		case r == opener:
			depth++
		case r == '"' && escapes:
			contents.WriteByte('\\')
		}
		contents.WriteRune(r)
	}
	return "", 0
}

// closingQuote returns the place of the quote that ends a TOML string with this body, or -1.
func closingQuote(body, quote string) int {
	for at := 0; at < len(body); at++ {
		if strings.HasPrefix(body[at:], quote) {
			return at
		}
		if body[at] == '\\' && quote[0] == '"' {
			at++
		}
	}
	return -1
}

// multiline copies a string in triple quotes.
func (n *normalizer) multiline(quote string) *problem.Error {
	body := n.rest[len(quote):]
	if at := closingQuote(body, quote); at >= 0 {
		length := len(n.rest) - len(strings.TrimLeft(body[at:], quote[:1]))
		n.replace(length, n.rest[:length])
		return nil
	}
	return n.here().Say("the text that begins with %s never ends; close it with %[1]s", "%s で始まる文字列が閉じていません。%[1]s で閉じてください", quote)
}
