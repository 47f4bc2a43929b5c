// Package text reads what people type, whatever its width or case, and in either language. A Japanese input
// method gives digits, letters and signs in full width, and has several ways to write a minus.
package text

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// signs holds the other spellings of each sign, once their widths are folded.
var signs = map[rune]rune{'ー': '-', '−': '-', '‐': '-', '–': '-', '—': '-', '―': '-', '×': '*', '÷': '/', '。': '.', '、': ','}

// Width gives a Latin letter, a digit or a sign in half width, and a kana in full width. It is safe for names.
func Width(r rune) rune { return cmp.Or(width.LookupRune(r).Folded(), r) }

// Rune gives a character of a number or a formula in half width, with one spelling for each sign. It is not
// for names, in which ー is a letter.
func Rune(r rune) rune {
	r = Width(r)
	return cmp.Or(signs[r], r)
}

// Formula applies Rune to all of a text, and drops the spaces around it.
func Formula(written string) string { return strings.TrimSpace(strings.Map(Rune, written)) }

// Number is Formula for a text that then reads as a number. It leaves any other text as it is.
func Number(written string) string {
	if _, err := strconv.ParseFloat(Formula(written), 64); err != nil {
		return written
	}
	return Formula(written)
}

// Unify respells the given signs, such as "=+", wherever a text has them in another form. The rest stays as it is.
func Unify(written, signs string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(signs, Rune(r)) {
			return Rune(r)
		}
		return r
	}, written)
}

// Cut is strings.Cut at a sign in any of its forms.
func Cut(written string, sign rune) (before, after string, found bool) {
	for at, r := range written {
		if Rune(r) == sign {
			return written[:at], written[at+len(string(r)):], true
		}
	}
	return written, "", false
}

// Keyword gives a word in half width and lower case.
func Keyword(written string) string { return strings.ToLower(norm.NFKC.String(written)) }

// Name is Keyword without spaces and underscores. Two names are the same if this is.
func Name(written string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' {
			return -1
		}
		return r
	}, Keyword(written))
}

// Match returns the one of known that was written, or else what was written. It tries the words exactly, then by
// Name, and then by their translations, which may be nil. A translation that two words share means neither.
func Match(written string, known []string, translations func(word string) []string) string {
	if slices.Contains(known, written) {
		return written
	}
	name := Name(written)
	isName := func(word string) bool { return Name(word) == name }
	if at := slices.IndexFunc(known, isName); at >= 0 {
		return known[at]
	}
	if translations == nil || name == "" {
		return written
	}
	var meant []string
	for _, word := range known {
		if slices.ContainsFunc(translations(word), isName) && !slices.Contains(meant, word) {
			meant = append(meant, word)
		}
	}
	if len(meant) == 1 {
		return meant[0]
	}
	return written
}
