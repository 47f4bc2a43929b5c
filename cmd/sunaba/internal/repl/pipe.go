package repl

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// pipe is input that is no terminal. It does not use liner, which splits long lines and keeps a
// byte-order mark.
type pipe struct {
	lines  *bufio.Scanner
	number int
	// skipping says that the rest of a line that is too long is being passed over.
	skipping bool
}

const longestLine = 1 << 20

var errLongLine = problem.Limit(problem.Say("the line is longer than the limit of 1 MB; give one command a line",
	"行が上限の1MBを超えています。1行に1つのコマンドを書いてください"))

var errNotText = problem.Say("the line is not text in UTF-8, Shift_JIS, or UTF-16 with a byte-order mark; save the commands as UTF-8",
	"この行の文字コードが UTF-8、Shift_JIS、BOM 付き UTF-16 のどれでもありません。コマンドを UTF-8 で保存してください")

// newPipe reads UTF-16 if in begins with a byte-order mark, and otherwise decodes each line as it comes.
func newPipe(in io.Reader) *pipe {
	buffered := bufio.NewReader(in)
	in = buffered
	// BOMOverride waits for three bytes, which would hold up a short first command, so it gets only what may be UTF-16.
	if first, _ := buffered.Peek(1); len(first) == 1 && first[0] >= 0xfe {
		in = transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
	}
	p := &pipe{lines: bufio.NewScanner(in)}
	p.lines.Buffer(nil, 2*longestLine)
	p.lines.Split(p.split)
	return p
}

func (p *pipe) read(string) (string, error) {
	if !p.lines.Scan() {
		return "", cmp.Or(p.lines.Err(), io.EOF)
	}
	p.number++
	if p.skipping {
		for p.skipping && p.lines.Scan() {
		}
		return "", errLongLine
	}
	line, err := ruleset.Decode(p.lines.Bytes())
	if err != nil {
		return "", errNotText
	}
	return line, nil
}

// split is bufio.ScanLines, except that a lone "\r" ends a line too, and a long line comes in parts.
func (p *pipe) split(data []byte, atEOF bool) (int, []byte, error) {
	end := bytes.IndexAny(data, "\r\n")
	p.skipping = end < 0 && len(data) >= longestLine
	if p.skipping {
		return len(data), []byte{}, nil
	}
	if end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (r *repl) readPipe(in io.Reader) (outcome error) {
	p := newPipe(in)
	r.screen.read = p.read
	for {
		line, err := p.read("")
		number := p.number
		switch {
		case errors.Is(err, io.EOF):
			return outcome
		case errors.Is(err, errLongLine), errors.Is(err, errNotText):
		case err != nil:
			return problem.Say("cannot read the input: %w", "入力を読めません：%w", err)
		case strings.TrimSpace(line) != "":
			err = r.enter(line)
		}
		if errors.Is(err, command.ErrQuit) {
			return outcome
		} else if err != nil {
			r.complain(problem.Say("<stdin>:%d: ", "入力の%d行目：", number).In(r.session.Lang), err)
			if !errors.Is(err, problem.ErrLimit) {
				outcome = ErrReported
			} else if outcome == nil {
				outcome = errOnlyLimits
			}
		}
	}
}
