package repl

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

// pipedLines gives "!" for a line that is refused.
func pipedLines(in io.Reader) (lines []string) {
	for p := newPipe(in); ; {
		line, err := p.read("")
		if errors.Is(err, io.EOF) {
			return lines
		} else if err != nil {
			line = "!"
		}
		lines = append(lines, line)
	}
}

var pipedEncodings = []encoding.Encoding{
	unicode.UTF8, unicode.UTF8BOM, japanese.ShiftJIS,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

func TestAPipeReadsEachEncodingAndLineEnd(t *testing.T) {
	// In UTF-16, 上 holds the byte of a line feed.
	want := []string{"n", "add 上級ソルジャー", "", "表"}
	for _, to := range pipedEncodings {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			raw, _ := to.NewEncoder().String(strings.Join(want, end) + end)
			if got := pipedLines(iotest.OneByteReader(strings.NewReader(raw))); !slices.Equal(got, want) {
				t.Errorf("%v, %q: got %q", to, end, got)
			}
		}
	}
	if got := pipedLines(strings.NewReader("a\n\xff\nb")); !slices.Equal(got, []string{"a", "!", "b"}) {
		t.Errorf("got %q", got)
	}
}

type exhausted struct{ t *testing.T }

func (e exhausted) Read([]byte) (int, error) {
	e.t.Error("the pipe waited for more than the line")
	return 0, io.EOF
}

func TestAPipeGivesALineAsSoonAsItEnds(t *testing.T) {
	for _, to := range pipedEncodings {
		raw, _ := to.NewEncoder().String("n\n")
		if line, err := newPipe(io.MultiReader(strings.NewReader(raw), exhausted{t})).read(""); line != "n" || err != nil {
			t.Errorf("%v: got %q, %v", to, line, err)
		}
	}
}

// The lines are text, and do not depend on how the bytes arrive.
func FuzzPipe(f *testing.F) {
	for _, seed := range []string{"a\r\nb\rc", "\xff\xfea\x00\n\x00", "\x95\x5c\n", "\xef\xbb\xbfa"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		whole, trickled := pipedLines(strings.NewReader(raw)), pipedLines(iotest.OneByteReader(strings.NewReader(raw)))
		if !slices.Equal(whole, trickled) || !utf8.ValidString(strings.Join(whole, " ")) {
			t.Errorf("got %q at once, and %q byte by byte", whole, trickled)
		}
	})
}
