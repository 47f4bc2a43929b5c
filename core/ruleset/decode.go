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
	var from encoding.Encoding
	switch {
	case bytes.HasPrefix(raw, []byte{0xff, 0xfe}), bytes.HasPrefix(raw, []byte{0xfe, 0xff}):
		from = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	case !utf8.Valid(raw):
		from = japanese.ShiftJIS
	}
	readable := true
	if from != nil {
		var err error
		raw, err = from.NewDecoder().Bytes(raw)
		readable = err == nil && !bytes.ContainsRune(raw, utf8.RuneError)
	}
	if !readable || bytes.IndexByte(raw, 0) >= 0 {
		return "", problem.Say("the file is not text in UTF-8, UTF-16 or Shift_JIS; save it as UTF-8",
			"文字コードが UTF-8、UTF-16、Shift_JIS のどれでもありません。UTF-8 で保存してください")
	}
	return lineEnds.Replace(strings.TrimPrefix(string(raw), "\uFEFF")), nil
}
