package command

import (
	"io"
	"reflect"
	"slices"
	"sync"
	"testing"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/report"
	"sunaba/core/dice"
	"sunaba/core/ruleset"
	"sunaba/rulesets"
)

// recorder is a front end with no terminal. It is its own Meter.
type recorder struct {
	replies  []Reply
	progress report.Progress
}

func (r *recorder) Show(_ string, replies ...Reply) error {
	r.replies = append(r.replies, replies...)
	return nil
}
func (r *recorder) Alert(note Note)             { r.replies = append(r.replies, note) }
func (r *recorder) Ask(string) (string, error)  { return "", io.EOF }
func (r *recorder) Meter(string) Meter          { return r }
func (r *recorder) Playing(int)                 {}
func (r *recorder) Reporting(p report.Progress) { r.progress = p }
func (r *recorder) Clear()                      {}

func duel(t *testing.T) (*Session, *recorder) {
	t.Helper()
	var forced dice.Forced
	forced.Seed(1)
	front := &recorder{}
	s := New(Config{Library: ruleset.NewLibrary(rulesets.FS), Lang: "en", Interactive: true, Dice: forced, Start: "cadaver/duel"}, front)
	if err := s.Begin(t.Context()); err != nil {
		t.Fatal(err)
	}
	return s, front
}

func enter(t *testing.T, s *Session, line string) {
	t.Helper()
	if err := s.Enter(t.Context(), line); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
}

func TestEverySpellingOfAMinusWorksEverywhere(t *testing.T) {
	s, front := duel(t)
	for _, minus := range []string{"-", "－", "ー", "−", "–", "—", "‐", "―"} {
		enter(t, s, "mod Bram "+minus+"２暗闇")
		enter(t, s, "set Bram.hp 20")
		enter(t, s, "set Bram.hp "+minus+"＝ ３")
		enter(t, s, "1d1"+minus+"5")
		total := front.replies[len(front.replies)-1].(play.Rolled).Data("en")["total"]
		f := s.State().Fight()
		hp, _ := f.Roster().FindRef("Bram.hp")
		if f.View().OneOff(2) != -2 || f.Get(hp) != 17 || total != -4 {
			t.Errorf("with %s, the modifier is %d, the HP %v and the roll %v; want -2, 17 and -4", minus, f.View().OneOff(2), f.Get(hp), total)
		}
		enter(t, s, "mod Bram 0")
	}
}

func TestAButtonAndATypedLineDoTheSame(t *testing.T) {
	typed, _ := duel(t)
	clicked, _ := duel(t)
	enter(t, typed, "finish")
	if err := clicked.Do(t.Context(), "finish", play.Delegate{Until: play.EndOfFight}); err != nil {
		t.Fatal(err)
	}
	if !clicked.State().Fight().Done() || clicked.State().Fight().Key() != typed.State().Fight().Key() {
		t.Error("the fights ended differently")
	}
	enter(t, clicked, "undo")
	if clicked.State().Fight().Done() {
		t.Error("undo did not take the button's command back")
	}
}

func TestAReportComesAsDataWithProgress(t *testing.T) {
	s, front := duel(t)
	enter(t, s, "sim 300 --json")
	at := slices.IndexFunc(front.replies, func(reply Reply) bool { _, ok := reply.(Report); return ok })
	if got := front.replies[at].(Report).Data["trials"]; got != 300 || front.progress.Planned != 300 {
		t.Errorf("the report has %v trials, and the progress was %+v; want 300", got, front.progress)
	}
}

func TestCountsAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]int{"5000": 5000, "1,000,000": 1e6, "1e6": 1e6, "20K": 2e4, "1.5m": 15e5, "１０万": 1e5, "0": 0, "1.5": 0, "nan": 0, "-3": 0, "inf": 0} {
		if got, err := readCount("-n", text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%s: got %d and %v, want %d", text, got, err, want)
		}
	}
}

// The race detector judges this one too.
func TestAReportMayRunWhilePlayGoesOn(t *testing.T) {
	s, _ := duel(t)
	scene, err := s.State().Scene()
	if err != nil {
		t.Fatal(err)
	}
	request := report.Request{
		Scene: scene, With: []string{"Bram.hp=20"}, Trials: 50, Lang: "ja", WantsPage: true, WantsData: true,
		Line: func(string, ...string) string { return "" },
	}
	alone, err := report.Sim(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	var beside report.Result
	var running sync.WaitGroup
	running.Go(func() { beside, err = report.Sim(t.Context(), request) })
	enter(t, s, "set Bram.hp 25")
	enter(t, s, "finish")
	running.Wait()
	if err != nil || !reflect.DeepEqual(beside, alone) {
		t.Errorf("beside play, the report gave %v and %v; want %v", beside.Page.Verdicts, err, alone.Page.Verdicts)
	}
}
