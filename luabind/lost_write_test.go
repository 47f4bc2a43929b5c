package luabind

import (
	"errors"
	"strings"
	"testing"

	"sunaba/core/dice"
	"sunaba/core/fight"
)

// blows is a chain of rules: "aim" queues "land", which calls "weigh" with its own subject and "log" with a new one.
const blows = `rule.after("turn", function(unit) queue("aim", { unit = unit, power = 1 }) end)
rule.define("aim", "", function(blow)
  blow.spot = 2
  queue("land", blow)
end)
rule.define("land", "", function(blow)
  fight.swings = rule.call("weigh", blow) + blow.spot
  rule.call("log", { power = 0 })
  queue("rest", blow)
end)
rule.define("weigh", "", function(blow) return blow.power end)
rule.define("log", "", function(entry) fight.swings = fight.swings + entry.power end)
rule.define("rest", "", function(blow) fight.swings = fight.swings + (blow.armor or 0) end)
`

func TestAWriteThatIsCertainlyTooLateIsFoundWithoutRunning(t *testing.T) {
	for code, mend := range map[string]string{
		`rule.after("aim", function(b) b.power = 5 end)`:                                                              `rule.before("aim", function(b) ... end)`,
		`rule.after("aim", function(b) if b.power > 0 then b.power = b.power + 1 end end)`:                            `rule.before("aim"`,
		`rule.after("aim", function(b) b.spot = b.spot * 2 end)`:                                                      `rule.before("land"`,
		`rule.adjust("log", function(result, entry) entry.power = 1 return result end)`:                               `rule.before("log"`,
		`rule.after("action.swing", function(act) act.target = act.actor end)`:                                        `rule.before("action.swing"`,
		`effect("e", { role = "unit", after = { aim = function(b) b.power = b.power + 1 end } })`:                     `before = { ["aim"] = function(b) ... end }`,
		`rule.after("aim", function(b) return b.power end)` + "\n" + `rule.after("aim", function(b) b.power = 5 end)`: `rule.before("aim"`,
	} {
		rules, _ := house(blows, code).rules(t)
		found := rules.Suspicions()
		if len(found) != 1 || !errors.Is(found[0], ErrLostWrite) || !strings.Contains(briefly(found), mend) {
			t.Errorf("%s:\ngot %s\nwant the mend %s", code, briefly(found), mend)
		}
	}
}

func surveyed(t *testing.T, code string) string {
	t.Helper()
	rules, f := house(blows, code).rules(t)
	survey := &Survey{Subjects: func(string) bool { return true }}
	rules.ReportTo(survey)
	if err := f.Play(fight.Auto{Roller: dice.NewGenerator(1)}, f.AfterRound()); err != nil {
		t.Fatal(err)
	}
	return briefly(append(rules.Suspicions(), rules.Doubts(survey)...))
}

func TestAWriteThatNothingReadsIsFoundByASurvey(t *testing.T) {
	for code, want := range map[string]string{
		`rule.after("weigh", function(b) b.power = 5 end)`:                `b.power was set here, but nothing read`,
		`rule.before("aim", function(b) b.spot = 5 end)`:                  `rule.before("land"`,
		`rule.before("rest", function(b) b.power = 5 end)`:                `b.power was set here, but nothing read`,
		`rule.after("aim", function(b) queue("rest", b) b.armor = 1 end)`: `b.armor was set here, but nothing read`,
		`rule.before("aim", function() return false end)`:                 `"aim" runs all the same`,
	} {
		if got := surveyed(t, code); !strings.Contains(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%s:\ngot  %s\nwant %s", code, got, want)
		}
	}
}

func TestAWriteThatIsReadIsNotReported(t *testing.T) {
	for _, code := range []string{
		`rule.before("aim", function(b) b.power = 5 end)`,
		`rule.before("aim", function(b) b.armor = 5 end)`,
		`rule.after("weigh", function(b) b.spot = 5 end)`,
		`rule.after("weigh", function(b) b.armor = 5 end)`,
		`rule.after("turn", function(unit) unit.life = 1 end)`,
		`rule.after("aim", function(b) b.unit.life = 1 end)`,
		`rule.after("aim", function(b) b.power = 5 queue("land", b) end)`,
		`rule.after("aim", function(b) b.power = 5 fight.swings = b.power end)`,
		`rule.after("aim", function(b) b.power = 5 fight.swings = rawget(b, "power") end)`,
		`rule.after("aim", function(b) local key = "power" b.power = 5 fight.swings = b[key] end)`,
		`rule.after("aim", function(b) b.power = 5 fight.swings = setmetatable({}, { __index = b }).power end)`,
		`rule.after("aim", function(b) b.power = 5 for _ in pairs(b) do fight.swings = 1 end end)`,
		`rule.after("aim", function(b) for _ = 1, 2 do fight.swings = b.power b.power = 5 end end)`,
		`rule.after("aim", function(b) b.power = 5 fight.swings = b.power b.power = nil queue("rest", b) end)`,
		"rule.after('aim', function(b)\nlocal function show() fight.swings = b.power end\nb.power = 5 show() end)",
		`rule.after("aim", function(b) b.power = 5 end)` + "\n" + `rule.after("aim", function(b) fight.swings = b.power end)`,
		`rule.after("aim", function(b) b.power = 5 end)` + "\n" +
			`rule.after("turn", function(unit) local b = { unit = unit, power = 1 } rule.call("a" .. "im", b) fight.swings = b.power end)`,
	} {
		if got := surveyed(t, code); got != "" {
			t.Errorf("%s:\n%s", code, got)
		}
	}
}
