package ruleset

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sunaba/core/problem"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode reads UTF-8, UTF-16 with a byte-order mark, or Shift_JIS, and ends its lines in "\n".
func Decode(raw []byte) (string, error) {
	text, faultyLine := decode(raw)
	if faultyLine > 0 {
		return "", errNotText
	}
	return text, nil
}

var errNotText = problem.Say("the file is not text in UTF-8, UTF-16 or Shift_JIS; save it as UTF-8",
	"文字コードが UTF-8、UTF-16、Shift_JIS のどれでもありません。UTF-8 で保存してください")

// decode gives 0 for faultyLine, or else the line at which raw stops being text.
func decode(raw []byte) (text string, faultyLine int) {
	// A decoder does not fail: it puts U+FFFD for what it cannot read. Valid UTF-8 may hold one of its own.
	const nul, nulOrUnread = "\x00", "\x00\uFFFD"
	unmarked, faults := japanese.ShiftJIS, nulOrUnread
	if utf8.Valid(raw) {
		unmarked, faults = unicode.UTF8, nul
	}
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), raw)
	// Windows' copy command ends a file with Ctrl-Z.
	text = strings.TrimSuffix(strings.TrimLeft(string(decoded), "\uFEFF"), "\x1a")
	if line := firstLineWith(text, faults); line > 0 {
		// UTF-8 with one broken byte was read as Shift_JIS, which may have failed long before that byte.
		return "", max(line, firstLineWith(string(raw), faults))
	}
	return lineEnds.Replace(text), 0
}

// firstLineWith returns the number of the first line that holds one of chars, or 0.
func firstLineWith(text, chars string) int {
	at := strings.IndexAny(text, chars)
	if at < 0 {
		return 0
	}
	return 1 + strings.Count(lineEnds.Replace(text[:at]), "\n")
}
