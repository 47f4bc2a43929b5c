package problem

import (
	"fmt"
	"regexp"
)

var wrapping = regexp.MustCompile(`(%|%\[\d\])w`)

// Wording is anything that can be put in English ("en") or Japanese ("ja").
type Wording interface {
	In(lang string) string
}

// Phrase is a message in both languages. It is also an error, whose text is the English.
type Phrase struct {
	en, ja string
	args   []any
}

// Say makes a Phrase from two formats. Arguments that are errors or Wordings follow the language,
// and %w wraps an error.
func Say(en, ja string, args ...any) *Phrase { return &Phrase{en, ja, args} }

// In implements Wording.
func (p *Phrase) In(lang string) string {
	format := p.en
	if lang == "ja" {
		format = p.ja
	}
	args := make([]any, len(p.args))
	for i, arg := range p.args {
		switch v := arg.(type) {
		case Wording:
			args[i] = v.In(lang)
		case error:
			args[i] = v.Error()
		default:
			args[i] = arg
		}
	}
	return fmt.Sprintf(wrapping.ReplaceAllString(format, "${1}s"), args...)
}

func (p *Phrase) Error() string { return p.In("en") }

// Unwrap returns the first argument that is an error, if the format has %w.
func (p *Phrase) Unwrap() error {
	for _, arg := range p.args {
		if err, ok := arg.(error); ok && wrapping.MatchString(p.en) {
			return err
		}
	}
	return nil
}

// Message gives an error's text in a language, or in English if it has no other.
func Message(err error, lang string) string {
	if worded, ok := err.(Wording); ok {
		return worded.In(lang)
	}
	return err.Error()
}
