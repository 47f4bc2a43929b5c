package report

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"sunaba/core/ruleset"
	"sunaba/luabind/study"
	"sunaba/rulesets"
)

// stoppedSearch runs a command on the sample duel, and stops it once a part of its search is done.
func stoppedSearch(t *testing.T, command func(context.Context, Request) (Result, error), request Request, part float64) Result {
	t.Helper()
	e, err := ruleset.NewLibrary(rulesets.FS).ReadEncounter("cadaver/duel", ruleset.OnDisk("."), ruleset.Overrides{})
	if err == nil {
		request.Scene, err = study.Load(e)
	}
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	request.Best, request.Effort, request.Trials, request.Lang = "blue", 0.02, 50, "en"
	request.WantsPage, request.WantsData = true, true
	request.Line = func(command string, _ ...string) string { return command }
	request.Progress = func(p Progress) {
		if p.Searching && float64(p.Played) >= part*float64(p.Planned) {
			stop()
		}
	}
	result, err := command(ctx, request)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAStoppedSearchIsMeasuredAndSaysSo(t *testing.T) {
	result := stoppedSearch(t, Sim, Request{SaveTactics: "best.lua"}, 0.5)
	page := fmt.Sprint(result.Page)
	if !strings.Contains(page, "Bram's major action? → ") || !strings.Contains(page, "stopped early") || strings.Contains(page, "To read a trial") {
		t.Errorf("the page is %s", page)
	}
	if !strings.Contains(result.Tactics, "stopped early") || result.Data["interrupted"] != true {
		t.Errorf("the file is %s, and interrupted is %v", result.Tactics, result.Data["interrupted"])
	}
}

func TestAStoppedComparisonGivesNoVerdict(t *testing.T) {
	for _, part := range []float64{0.2, 0.6, 0.9} {
		page := stoppedSearch(t, Compare, Request{With: []string{"Bram.hp=40"}}, part).Page
		if len(page.Verdicts) != 1 || !strings.HasPrefix(page.Verdicts[0], "No verdict") || strings.Contains(fmt.Sprint(page), "Outcomes") {
			t.Errorf("stopped at %v, the page is %v", part, page)
		}
	}
}

func TestAStoppedSweepKeepsThePointsThatWereSearched(t *testing.T) {
	// The first stage of the three searches is most of the work, so the second is under way at 0.4.
	result := stoppedSearch(t, Sweep, Request{Vary: []string{"Bram.hp=30..32"}}, 0.4)
	if points := result.Data["points"].([]any); len(points) != 1 || result.Data["interrupted"] != true {
		t.Errorf("got %d points, and interrupted is %v", len(points), result.Data["interrupted"])
	}
}
