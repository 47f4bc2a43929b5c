package vm

import (
	"strings"

	"sunaba/core/problem"
)

const maxMessageBytes = 8 << 10

// clip drops the middle of a long message, and so keeps both the cause and the advice.
func clip(message string) string {
	if len(message) <= maxMessageBytes {
		return message
	}
	const kept = maxMessageBytes / 8
	return strings.ToValidUTF8(message[:kept]+" … "+message[len(message)-kept:], "")
}

// clipped is an error that quotes something huge.
type clipped struct{ error }

func (c clipped) Error() string { return c.In("en") }

func (c clipped) In(lang string) string { return clip(problem.Message(c.error, lang)) }

func (c clipped) Unwrap() error { return c.error }
