package web

import (
	"context"
	"net/http"
	"slices"
	"strconv"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/page"
	"sunaba/cmd/sunaba/internal/report"
)

// This file answers the requests of the odds' screen.

// measure starts a report: on an encounter from its start, or with none on the fight at the table. Roll is what odds takes, as it is typed.
func (s *Server) measure(ctx context.Context, r struct {
	Name, Encounter, Roll string
	Words, Answers        []string
}) (outcome, error) {
	if !slices.ContainsFunc(command.Measures(), func(m command.Measure) bool { return m.Name == r.Name }) {
		return outcome{}, errMalformed
	}
	where := listed
	if r.Name == "odds" {
		where, r.Words = rolling, command.Split(r.Roll)
	}
	return s.table.useNow(r.Answers, where, func(session *command.Session) error {
		if r.Encounter != "" {
			return session.MeasureAfresh(ctx, r.Name, r.Encounter, r.Words...)
		}
		return session.Run(ctx, r.Name, r.Words...)
	})
}

// stopReport ends a report early, which then gives what it has.
func (s *Server) stopReport(_ context.Context, r struct{ ID int }) (none, error) {
	return none{}, s.reports.with(r.ID, func(j *job) { j.stop() })
}

func (s *Server) closeReport(_ context.Context, r struct{ ID int }) (none, error) {
	s.reports.closeIf(func(j *job) bool { return j.id == r.ID })
	return none{}, nil
}

// finished gives the query and the page of a report that has ended with one.
func (s *Server) finished(id int) (query *command.Query, result *report.Page, err error) {
	if s.reports.with(id, func(j *job) { query, result = j.query, j.page }) != nil || result == nil {
		return nil, nil, errNoReport
	}
	return query, result, nil
}

// replay starts the story of one fight of a report, and gives its id.
func (s *Server) replay(_ context.Context, r struct {
	ID      int
	Example report.Example
}) (int, error) {
	query, _, err := s.finished(r.ID)
	if err != nil {
		return 0, err
	}
	if query.Scene.Rules == nil || r.Example.Trial < 1 {
		return 0, errMalformed
	}
	return s.reports.start(&job{query: query.Replaying(r.Example), slot: telling})
}

// downloadReport gives what --html would have written.
func (s *Server) downloadReport(w http.ResponseWriter, r *http.Request) {
	// What is no number is no report's id either.
	id, _ := strconv.Atoi(r.PathValue("id"))
	query, result, err := s.finished(id)
	if err != nil {
		s.download(w, "", nil, err)
		return
	}
	contents, err := page.Report(*result)
	s.download(w, "sunaba-"+query.Name()+".html", contents, err)
}
