package command

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sunaba/core/text"
)

// Split cuts a line at spaces, except inside quotes and brackets. A word that is all in quotes loses them.
func Split(line string) (words []string) {
	closers := map[rune]rune{'"': '"', '“': '”', '”': '”', '「': '」', '[': ']', '{': '}'}
	var open []rune
	words = strings.FieldsFunc(line, func(r rune) bool {
		switch n := len(open); {
		case n > 0 && open[n-1] == r:
			open = open[:n-1]
		case closers[r] != 0 && (n == 0 || strings.ContainsRune("]}", open[n-1])):
			open = append(open, closers[r])
		}
		return len(open) == 0 && unicode.IsSpace(r)
	})
	for i, word := range words {
		runes := []rune(word)
		if n := len(runes); n > 2 && closers[runes[0]] == runes[n-1] && !strings.ContainsRune("[{", runes[0]) {
			words[i] = string(runes[1 : n-1])
		}
	}
	return words
}

// arguments are what follows a command's name.
type arguments struct {
	words []string
	// text is as it was typed.
	text string
}

// name reads all the words as one name or path, whose extension may be in full width.
func (a arguments) name() string {
	narrowed := func(extension string) string { return text.Keyword(text.Formula(extension)) }
	return expandHome(wideExtension.ReplaceAllStringFunc(strings.Join(a.words, " "), narrowed))
}

var wideExtension = regexp.MustCompile(`[．。.][ａ-ｚＡ-Ｚ]+$|[．。][a-zA-Z]+$`)

// take removes the last word if it is one of keywords.
func (a *arguments) take(keywords ...string) bool {
	last := len(a.words) - 1
	if last < 0 || !isOneOf(a.words[last], keywords...) {
		return false
	}
	a.words = a.words[:last]
	return true
}

// takeAfterName is take, but leaves a word that stands alone, since that is a name.
func (a *arguments) takeAfterName(keywords ...string) bool {
	return len(a.words) > 1 && a.take(keywords...)
}

func isOneOf(word string, keywords ...string) bool {
	return slices.Contains(keywords, text.Keyword(word))
}

// count reads a positive number, which is 1 if left out.
func (a arguments) count() (int, error) {
	if len(a.words) == 0 {
		return 1, nil
	}
	n, err := strconv.Atoi(text.Keyword(a.name()))
	if err == nil && n < 1 {
		err = strconv.ErrRange
	}
	return n, err
}
