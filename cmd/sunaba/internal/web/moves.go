package web

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/page"
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// This file answers the requests of the table's screen.

// enter runs a typed line.
func (s *Server) enter(ctx context.Context, r struct {
	click
	Line string
}) (outcome, error) {
	quits := false
	result, err := s.table.change(r.click, func(session *command.Session) error {
		err := session.Enter(ctx, r.Line)
		if !errors.Is(err, command.ErrQuit) {
			return err
		}
		if err = session.Leave(); errors.Is(err, command.ErrStay) {
			return err
		}
		quits = true
		return nil
	})
	if result.HasQuit = quits; quits {
		s.quit()
	}
	return result, err
}

// run runs a command of the prompt for a button.
func (s *Server) run(ctx context.Context, r struct {
	click
	Command string
	Words   []string
}) (outcome, error) {
	return s.table.change(r.click, func(session *command.Session) error { return session.Run(ctx, r.Command, r.Words...) })
}

// answer gives one of the open question's choices, by its place. With AsUsual, the unit's next questions take their defaults.
func (s *Server) answer(ctx context.Context, r struct {
	click
	Choice  int
	AsUsual bool
}) (outcome, error) {
	return s.table.change(r.click, func(session *command.Session) error {
		q := session.State().Wait().Question
		if q == nil || r.Choice < 0 || r.Choice >= len(q.Choices) {
			return errStale
		}
		var answer play.Command = play.Answer{Value: q.Choices[r.Choice].Value}
		if r.AsUsual {
			answer = play.AsUsual{First: answer}
		}
		return session.Do(ctx, session.State().Narrator(session.Lang).Value(q.Choices[r.Choice].Value), answer)
	})
}

// pick answers a gathered question.
func (s *Server) pick(ctx context.Context, r struct {
	click
	Units []fight.UnitID
}) (outcome, error) {
	return s.table.change(r.click, func(session *command.Session) error {
		q := session.State().Wait().Question
		isAbsent := func(unit fight.UnitID) bool { return !slices.Contains(q.Gathered.Units, unit) }
		if q == nil || q.Gathered == nil || slices.ContainsFunc(r.Units, isAbsent) {
			return errStale
		}
		return session.Pick(ctx, r.Units)
	})
}

// act takes one of the offers that concern a unit.
func (s *Server) act(ctx context.Context, r struct {
	click
	Unit    string
	Action  string
	AsUsual bool
}) (outcome, error) {
	return s.table.change(r.click, func(session *command.Session) error {
		state := session.State()
		unit, err := state.FindUnit(r.Unit)
		if err != nil {
			return err
		}
		onUnit, free := state.Offers(unit)
		for _, offer := range slices.Concat(onUnit, free) {
			if offer.Name != r.Action {
				continue
			}
			var act play.Command = offer.Act
			if r.AsUsual {
				act = play.AsUsual{First: act}
			}
			return session.Do(ctx, state.Narrator(session.Lang).Value(offer.Name)+" "+r.Unit, act)
		}
		return errStale
	})
}

func (s *Server) set(ctx context.Context, r struct {
	click
	Key, Value string
}) (outcome, error) {
	return s.table.change(r.click, func(session *command.Session) error {
		label := problem.Say("set %s %s", "変更 %s %s", r.Key, r.Value).In(session.Lang)
		return session.Do(ctx, label, play.Set{Key: r.Key, Value: r.Value})
	})
}

// dropped is a file that was dropped on the page, or a text that was pasted.
type dropped struct {
	Name  string
	Bytes []byte
}

func (d dropped) text() (string, error) {
	text, err := ruleset.Decode(d.Bytes)
	if err == nil && strings.TrimSpace(text) == "" {
		err = problem.Say("it is empty; choose a file with characters in it", "中身が空です。キャラクターの入ったファイルを選んでください")
	}
	return text, problem.Place{File: d.Name}.Wrap(err)
}

// add brings dropped characters to the table.
func (s *Server) add(ctx context.Context, r struct {
	click
	dropped
}) (outcome, error) {
	text, err := r.text()
	if err != nil {
		return outcome{}, err
	}
	return s.table.change(r.click, func(session *command.Session) error {
		return session.AddText(ctx, r.Name, text)
	})
}

// completions holds what may stand between Head and Tail.
type completions struct {
	Head, Tail string
	Words      []string
}

// complete takes a line as its parts before and after the caret.
func (s *Server) complete(_ context.Context, r struct{ Before, After string }) (completions, error) {
	return read(s.table, func(session *command.Session) (c completions, _ error) {
		c.Head, c.Words, c.Tail = session.Complete(r.Before+r.After, utf8.RuneCountInString(r.Before))
		return c, nil
	})
}

// why explains a line of the log, by its place.
func (s *Server) why(_ context.Context, r struct{ Revision, Line int }) ([]play.Explanation, error) {
	return read(s.table, func(session *command.Session) (explanations []play.Explanation, _ error) {
		lines := play.Lines(session.State().Log(), true)
		if r.Revision != s.table.revision || r.Line < 0 || r.Line >= len(lines) {
			return nil, errStale
		}
		for _, roll := range lines[r.Line].Rolls() {
			explanations = append(explanations, session.State().Explain(roll, session.Lang))
		}
		return explanations, nil
	})
}

// downloadLog gives what export would write under a name.
func (s *Server) downloadLog(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	contents, err := read(s.table, func(session *command.Session) ([]byte, error) {
		return page.Log(name, play.Lines(session.State().Log(), r.URL.Query().Has("secrets")), session.Lang)
	})
	s.download(w, name, contents, err)
}
