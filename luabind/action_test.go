package luabind

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sunaba/core/fight"
)

func TestAnIllegalCommandLeavesTheFightAsItWas(t *testing.T) {
	f, err := setup{}.start(t)
	if err == nil {
		err = f.Play(fight.Auto{}, fight.Started)
	}
	if err != nil {
		t.Fatal(err)
	}
	before := f
	for want, args := range map[string][]fight.Value{
		"A is no target": {"A"}, `unknown unit "Z"`: {"Z"}, `A has no tool "axe"`: {"B", "axe"}, "no further argument": {"B", "club", 1},
	} {
		err := f.Act(fight.Command{Action: "swing", Actor: 1, Args: args})
		if err == nil || !strings.Contains(err.Error(), want) || errors.As(err, &fight.Refusal{}) != (want == "A is no target") {
			t.Errorf("%v: got %v, want %s", args, err, want)
		}
		if f.Key() != before.Key() || !reflect.DeepEqual(f.Journal(), before.Journal()) {
			t.Errorf("%v changed the fight", args)
		}
	}
}

func TestARefusalThatNamesAMissingArgumentIsAFault(t *testing.T) {
	f, err := house(`action("rest", { refusal = function() return "{unit} is awake" end, step = function() end })`).start(t)
	if err == nil {
		err = f.Act(fight.Command{Action: "rest", Actor: 1})
	}
	if err == nil || !strings.Contains(err.Error(), `h1.lua:1: the text "{unit} is awake" names {unit}`) {
		t.Errorf("got %v", err)
	}
}

func (s setup) started(t *testing.T) fight.Fight {
	t.Helper()
	f, err := s.start(t)
	if err == nil {
		err = f.Play(fight.Auto{}, fight.Started)
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func command(f *fight.Fight, action string, args ...fight.Value) error {
	if err := f.Act(fight.Command{Action: action, Actor: 1, Args: args}); err != nil {
		return err
	}
	return f.Play(fight.Auto{}, fight.Settled)
}

func lastSentence(f *fight.Fight) string {
	return f.Rules().(*Rules).Narrator(f, "en").Sentence(f.Events(f.EventCount() - 1)[0])
}

const leap = `
question("way", { values = { "up", "down" } })
question("far", {})
question("pace", { values = { "slow", "fast" } })
event("leap", { en = "{way} {far} {pace}" })
action("leap", {
  args = {
    { question = "way", optional = true },
    { question = "far", optional = true, options = function() return { 1, 2, 3 } end, refusal = function(act)
      if act.way == "up" and act.far > 2 then return { en = "{far} is over {most}", most = 2 } end
    end },
    { question = "pace", default = function(act) return act.far == 2 and "fast" or "slow" end },
  },
  step = function(act) emit("leap", act) end,
})`

func TestACommandMaySkipOptionalArguments(t *testing.T) {
	for want, args := range map[string][]fight.Value{
		"up 1 slow": {}, "up 2 fast": {"2"}, "down 3 slow": {3}, "up 1 fast": {"fast"}, "down 2 slow": {"down", 2, "slow"},
		"3 is over 2": {"up", 3}, `"fsat" is no way or far or pace of A's leap; did you mean "fast"?`: {"fsat"},
		`leap takes no further argument here; remove "up", or move it to its place in: leap [UNIT] [WAY] [FAR] [PACE]`: {"fast", "up"},
	} {
		f := house(leap).started(t)
		err := command(&f, "leap", args...)
		got := lastSentence(&f)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%v gave %q, want %q", args, got, want)
		}
	}
}

func TestAPinFillsAnOptionalArgumentButADefaultOutranksIt(t *testing.T) {
	f := setup{houses: []string{leap}, settings: []string{"A.answers.way=down", "A.answers.pace=fast"}}.started(t)
	if err := command(&f, "leap"); err != nil || lastSentence(&f) != "down 1 slow" {
		t.Errorf("got %q, %v", lastSentence(&f), err)
	}
}

func TestARuleCanTakeAnActionOrAskIfItCould(t *testing.T) {
	f := house(leap + `action("hop", { step = function(act)
	  local high = { actor = act.actor, way = "up", far = 3 }
	  take_action("leap", { actor = act.actor, way = can_take_action("leap", high) and "up" or "down" })
	  take_action("leap", high)
	end })`).started(t)
	if err := command(&f, "hop"); err != nil || lastSentence(&f) != "down 1 slow" {
		t.Errorf("got %q, %v", lastSentence(&f), err)
	}
}

// recorder keeps the last question, and answers by tactics.
type recorder struct {
	fight.Auto
	asked *fight.Question
}

func (r *recorder) Decide(q *fight.Question) (fight.Value, error) {
	r.asked = q
	q.Options()
	return q.Advise()
}

const stroll = `
question("stroll", { kind = "action", default = "rest", whole_turn = true })
action("brace", { timing = "stroll", step = function(act) act.actor.stance = "guarded" end })
action("rest", { timing = "stroll", step = function(act) act.actor.life = 1 end })
rule.replace("turn", function(unit) offer("stroll", unit) end)`

func TestATimingWithADefaultCannotBePassedUp(t *testing.T) {
	f, source := house(stroll).started(t), &recorder{}
	if err := f.Play(source, f.AfterTurn()); err != nil {
		t.Fatal(err)
	}
	if life := f.Get(fight.Ref{Unit: 1, Field: "life"}); life != 1 || !slices.Equal(source.asked.Options(), []fight.Value{"brace", "rest"}) {
		t.Errorf("life is %v after an offer of %v", life, source.asked.Options())
	}
}

func TestAnActionThatIsAWholeTurnBeginsANewOneEachTime(t *testing.T) {
	for text, want := range map[string]string{stroll: "open", strings.Replace(stroll, ", whole_turn = true", "", 1): "guarded"} {
		f := house(text).started(t)
		err := errors.Join(command(&f, "brace"), command(&f, "rest"))
		if got := f.Get(fight.Ref{Unit: 1, Field: "stance"}); err != nil || got != want {
			t.Errorf("the stance is %v (%v), want %s", got, err, want)
		}
	}
}

func TestABarredAnswerSaysWhy(t *testing.T) {
	const duck = `question("duck", { default = false })
	action("dare", { step = function(act)
	  ask("duck", act.actor, { about = { height = 2 }, refusal = function(ducks)
	    if ducks then return { en = "{unit} is {height} m tall", ja = "{unit}は{height}m" } end
	  end })
	end })`
	f, source := setup{houses: []string{duck}, settings: []string{"A.answers.duck=true"}}.started(t), &recorder{}
	if err := errors.Join(f.Act(fight.Command{Action: "dare", Actor: 1}), f.Play(source, fight.Settled)); err != nil {
		t.Fatal(err)
	}
	if got := lastSentence(&f); got != "(A is 2 m tall)" {
		t.Errorf("the log says %q of the pin", got)
	}
	var refusal fight.Refusal
	if _, err := f.Roster().Choose(source.asked, "yes"); !errors.As(err, &refusal) || refusal.Reason["ja"] != "Aは2m" {
		t.Errorf("choosing it gave %v", err)
	}
}

func TestFaultsInActions(t *testing.T) {
	during := func(code string) string { return `action("try", { step = function(act)` + "\n" + code + "\nend })" }
	for code, want := range map[string]string{
		during(`take_action("swing", {})`):                                        "h1.lua:2: the action has no actor",
		during(`take_action("swng", act)`):                                        `h1.lua:2: unknown action "swng"`,
		during(`can_take_action("swing", { actor = act.actor, target = 3 })`):     "h1.lua:2: the target of swing: expected a unit",
		during(`ask("target", act.actor, { refusal = "no" })`):                    `h1.lua:2: the refusal of ask is "no"`,
		during(`ask("target", act.actor, { refusal = function() return 1 end })`): "h1.lua:2: this refusal gave 1",
		during(`emit("swing", { actor = 1, bonus = { en = "a", jp = "b" } })`):    `h1.lua:2: the text "a" is given jp, which it does not name`,
		`question("q", { kind = "action", default = "swing" })`:                   `h1.lua:1: question "q": its default: swing is not one of its actions`,
		`question("q", { whole_turn = true })`:                                    "h1.lua:1: question \"q\": only a timing has",
	} {
		f, err := house(code).start(t)
		if err == nil {
			err = command(&f, "try")
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", code, err, want)
		}
	}
}

func TestOnlyTheAnswersThatAreAskedAboutAreVetted(t *testing.T) {
	const trap = `action("trap", { timing = "move", refusal = function() error("vetted") end, step = function() end })`
	if _, err := house(trap, `rule.replace("tactics.move", function(q) return q.allows("swing") and "swing" end)`).round(t); err != nil {
		t.Error(err)
	}
	_, err := house(trap, `rule.replace("tactics.move", function(q) return q.options[2] end)`).round(t)
	if err == nil || !strings.Contains(err.Error(), "h1.lua:1: vetted") {
		t.Errorf("a fault in vetting gave %v", err)
	}
}

// hop has three distances, of which it puts the last first.
const hop = `question("far", {})
action("hop", { timing = "move", step = function() end, args = { {
  question = "far",
  options = function() return { 1, 2, 3 } end,
  first = function() return 3 end,
  refusal = function(act) return rule.call("too_far", act) end,
} } })`

func TestTheFirstOptionGivesTheReasonAndHeadsTheQuestion(t *testing.T) {
	f := house(hop, `rule.define("too_far", "", function() return "not {far}" end)`).started(t)
	if err := f.Act(fight.Command{Action: "hop", Actor: 1}); err == nil || err.Error() != "not 3" {
		t.Errorf("got %v", err)
	}
	f = house(hop, `rule.define("too_far", "", function() end)`).started(t)
	if err := f.Act(fight.Command{Action: "hop", Actor: 1}); err != nil {
		t.Fatal(err)
	}
	if err := f.Step(undecided{}); !errors.Is(err, fight.ErrPending) {
		t.Fatal(err)
	}
	if got := f.Pending().Question.Candidates; !slices.Equal(got, []fight.Value{3, 1, 2}) {
		t.Errorf("the options are %v", got)
	}
}

type undecided struct{ fight.Auto }

func (undecided) Decide(*fight.Question) (fight.Value, error) { return nil, fight.ErrPending }
