package main

import (
	"errors"
	"io"
	"strings"
	"testing"

	"sunaba/cmd/sunaba/internal/cli"
)

// closingReader takes what is written until it has seen some text, as head would.
type closingReader struct {
	strings.Builder
	until string
}

func (c *closingReader) WriteString(text string) (int, error) {
	if strings.Contains(c.String(), c.until) {
		return 0, errors.New("the reader has gone")
	}
	return c.Builder.WriteString(text)
}

func TestAFightIsNarratedAsItGoes(t *testing.T) {
	out := &closingReader{until: "Round 1"}
	code := cli.Main([]string{"fight", "cadaver/duel", "--seed", "1", "--lang", "en"}, nil, out, io.Discard)
	if told := out.String(); code == 0 || !strings.Contains(told, "Round 1") || strings.Contains(told, "Round 2") {
		t.Errorf("the exit code is %d, and the reader got:\n%s", code, told)
	}
}
