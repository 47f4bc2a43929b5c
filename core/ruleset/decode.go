package ruleset

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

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

// decode gives 0 for faultyLine, or else the furthest line that any encoding reads up to.
func decode(raw []byte) (text string, faultyLine int) {
	candidates := []encoding.Encoding{unicode.UTF8, japanese.ShiftJIS}
	switch {
	case bytes.HasPrefix(raw, []byte{0xff, 0xfe}), bytes.HasPrefix(raw, []byte{0xfe, 0xff}):
		candidates = []encoding.Encoding{unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)}
	case utf8.Valid(raw), bytes.HasPrefix(raw, []byte("\uFEFF")):
		candidates = candidates[:1]
	}
	faults := "\x00\uFFFD"
	if utf8.Valid(raw) {
		faults = "\x00"
	}
	for _, from := range candidates {
		// These decoders put U+FFFD for what they cannot read, and do not fail.
		decoded, _ := from.NewDecoder().Bytes(raw)
		// Windows' copy command ends a file with Ctrl-Z.
		text = lineEnds.Replace(strings.TrimSuffix(strings.TrimLeft(string(decoded), "\uFEFF"), "\x1a"))
		at := strings.IndexAny(text, faults)
		if at < 0 {
			return text, 0
		}
		faultyLine = max(faultyLine, 1+strings.Count(text[:at], "\n"))
	}
	return "", faultyLine
}
