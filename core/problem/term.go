package problem

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// Term is an id that the rules declare, such as a key of a sheet. As an argument of Say it is shown as it is, unless
// the message goes through Translated.
type Term string

// Glossary gives the Japanese for an id, or "".
type Glossary func(id string) string

// Translatable is an argument of Say that holds Terms of its own.
type Translatable interface {
	Translated(Glossary) Wording
}

// In implements Wording.
func (t Term) In(string) string { return string(t) }

// Translated implements Translatable.
func (t Term) Translated(japanese Glossary) Wording {
	if word := japanese(string(t)); word != "" {
		return Say("%[1]s", "%[2]s", string(t), word)
	}
	return t
}

// Translated returns an error whose Japanese has the glossary's words for its Terms, and for the names that it suggests.
// An error in Lua code keeps its ids, which are what the code has to use. It returns nil for nil.
func Translated(err error, japanese Glossary) error {
	switch e := err.(type) { //nolint:errorlint // Only these two are rebuilt; any other wrapper must stay as it is.
	case *Error:
		if path.Ext(e.File) == ".lua" && e.Line > 0 {
			return e
		}
		translated := *e
		translated.Err = Translated(e.Err, japanese)
		return &translated
	case *Phrase:
		return e.translated(japanese)
	}
	return err
}

// translated keeps a phrase with no arguments, which may be a sentinel.
func (p *Phrase) translated(japanese Glossary) *Phrase {
	if len(p.args) == 0 {
		return p
	}
	args := slices.Clone(p.args)
	for i, arg := range args {
		switch v := arg.(type) {
		case Translatable:
			args[i] = v.Translated(japanese)
		case error:
			args[i] = Translated(v, japanese)
		}
	}
	return &Phrase{p.en, p.ja, args}
}

// terms is a list of ids with their Japanese, which is "" until it is known.
type terms struct{ ids, japanese []string }

func termsOf(ids []string) terms { return terms{ids, make([]string, len(ids))} }

func (t terms) translated(japanese Glossary) terms {
	t.japanese = slices.Clone(t.japanese)
	for i, id := range t.ids {
		if t.japanese[i] == "" {
			t.japanese[i] = japanese(id)
		}
	}
	return t
}

func (t terms) in(lang string) []string {
	words := slices.Clone(t.ids)
	for i := 0; lang == "ja" && i < len(words); i++ {
		words[i] = cmp.Or(t.japanese[i], words[i])
	}
	return words
}

// Terms lists some Terms, with a separator between them.
func Terms(ids []string, separator string) Wording { return termList{termsOf(ids), separator} }

type termList struct {
	terms
	separator string
}

func (l termList) In(lang string) string { return strings.Join(l.in(lang), l.separator) }

func (l termList) Translated(japanese Glossary) Wording {
	return termList{l.translated(japanese), l.separator}
}
