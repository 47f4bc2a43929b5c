package repl

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"sunaba/cmd/sunaba/internal/render"
	"sunaba/core/problem"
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

func (p *pipe) read(string) (string, error) {
	if !p.lines.Scan() {
		return "", cmp.Or(p.lines.Err(), io.EOF)
	}
	if p.number++; p.skipping {
		for p.skipping && p.lines.Scan() {
		}
		return "", errLongLine
	}
	return strings.TrimPrefix(p.lines.Text(), "\uFEFF"), nil
}

// split is bufio.ScanLines, except that a lone "\r" ends a line too, and a long line comes in parts.
func (p *pipe) split(data []byte, atEOF bool) (int, []byte, error) {
	end := bytes.IndexAny(data, "\r\n")
	if p.skipping = end < 0 && len(data) >= longestLine; p.skipping {
		return len(data), []byte{}, nil
	}
	if end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (r *repl) readPipe() (outcome error) {
	p := &pipe{lines: bufio.NewScanner(r.In)}
	p.lines.Buffer(nil, 2*longestLine)
	p.lines.Split(p.split)
	r.input = p
	for {
		line, err := p.read("")
		number := p.number
		switch {
		case errors.Is(err, io.EOF):
			return outcome
		case errors.Is(err, errLongLine):
		case err != nil:
			return fmt.Errorf("cannot read the input: %w", err)
		case strings.TrimSpace(line) != "":
			err = r.enter(line)
		}
		if errors.Is(err, errQuit) {
			return outcome
		} else if err != nil {
			r.complain(fmt.Sprintf("<stdin>:%d: ", number), render.Red, err)
			outcome = ErrReported
		}
	}
}
