// Package typed reads what a GM types: words in either language and width, and actions.
package typed

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"sunaba/core/fight"
	"sunaba/core/narrate"
)

// Word returns the one of known that a user wrote, in any case and width or in either language, or
// else what was written.
func Word(catalog *narrate.Catalog, written string, known []string) string {
	if slices.Contains(known, written) {
		return written
	}
	words, folded := catalog.Words, fight.FoldName(written)
	for _, translated := range []bool{false, true} {
		for _, word := range known {
			if !translated && fight.FoldName(word) == folded ||
				translated && folded != "" && (fight.FoldName(words[word]["ja"]) == folded || fight.FoldName(words[word]["en"]) == folded) {
				return word
			}
		}
	}
	return written
}

// FoldNumber gives a number in half width, and anything else as it is.
func FoldNumber(value string) string {
	folded := strings.NewReplacer("ー", "-", "−", "-").Replace(width.Fold.String(value))
	if _, err := strconv.ParseFloat(folded, 64); err == nil {
		return folded
	}
	return value
}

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
