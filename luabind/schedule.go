package luabind

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/phase"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/vm"
)

// Schedule implements fight.Rules.
func (r *Rules) Schedule() phase.Schedule { return r.schedule }

// declareSchedule is schedule { round = { "phase", { "each unit's phase", ... }, ... }, ... }.
func (r *Rules) declareSchedule(L *lua.LState) int {
	r.beginDeclaration(L, "schedule")
	d := r.readDescription(L, "schedule", "", L.Get(1),
		"joining", "opening", "round", "initiative", "takes_turn", "after_action", "closing", "status")
	isHouseRule := r.layer == len(r.ruleset.Lineage())
	if r.schedule.Round != nil && (isHouseRule || r.layer == r.scheduleLayer) {
		d.failf("the ruleset already has one; change its phases with rule.replace or rule.after, or in a ruleset that extends it")
	}
	// A ruleset that extends another keeps the parts that it leaves out.
	s := r.schedule
	s.Joining = cmp.Or(d.text("joining"), s.Joining)
	s.TakesTurn = cmp.Or(d.text("takes_turn"), s.TakesTurn)
	s.AfterAction = cmp.Or(d.text("after_action"), s.AfterAction)
	r.statusRule = cmp.Or(d.text("status"), r.statusRule)
	if d.has("opening") {
		s.Opening = d.words("opening")
	}
	if d.has("closing") {
		s.Closing = d.words("closing")
	}
	if d.has("initiative") {
		s.Initiative = d.words("initiative")
	}
	if d.has("round") {
		s.Round = nil
	}
	for _, entry := range vm.Elements(d.subtable("round")) {
		p := phase.Phase{Steps: d.wordsOf("round", entry), Turns: entry.Type() == lua.LTTable}
		s.Round = append(s.Round, p)
		d.needRule(p.Steps...)
	}
	if !slices.ContainsFunc(s.Round, func(p phase.Phase) bool { return p.Turns }) {
		d.failf(`no phase gives the units turns; write round = { { "turn" } }, where "turn" names a rule`)
	}
	r.schedule, r.scheduleLayer = s, r.layer
	d.needRule(slices.Concat(s.Opening, s.Closing, s.Initiative, []string{s.Joining, s.TakesTurn, s.AfterAction, r.statusRule})...)
	r.onceLoaded(func() error {
		for _, name := range s.Initiative {
			if rule := r.rules.entries[name]; rule.Returns.Name == "" {
				rule.Returns = resultNamed("number")
			}
		}
		return nil
	})
	return 0
}

func (r *Rules) checkSchedule() error {
	if r.schedule.Round == nil {
		return problem.Place{File: r.ruleset.Dir.Join(ruleset.ManifestName).String(), Line: 1}.Errorf(
			"none of the ruleset's files declares its phases; add schedule { round = { ... } } to one")
	}
	return nil
}

// Status implements fight.Rules, with the schedule's status rule.
func (r *Rules) Status(tx *fight.Tx, unit fight.UnitID) (status fight.Status, err error) {
	if r.statusRule == "" {
		return status, nil
	}
	err = r.within(tx, func(L *lua.LState) {
		rule := r.findRule(L, r.statusRule)
		table, ok := r.call(L, rule, r.handles.ToLua(unit)).(*lua.LTable)
		d := declaration{r: r, L: L, what: "the result of", name: rule.Name, place: rule.Body.Place, table: table}
		if !ok {
			d.failf("it is no table; return { bars = { ... }, conditions = { ... }, place = ... }")
		}
		status.Conditions, status.Marks = d.wordsAndPhrases("conditions"), d.wordsAndPhrases("marks")
		status.Out = lua.LVAsBool(d.get("out"))
		status.Place = r.handles.Value(L, d.get("place"), "a status's place")
		if d.text("facing") != "" {
			status.Facing = d.choice("facing", "left", "right")
			status.Place = r.whole(L, d.get("place"))
		}
		for _, entry := range vm.Elements(d.subtable("bars")) {
			bar, ok := entry.(*lua.LTable)
			if !ok || bar.Len() != 3 {
				d.failf(`a bar cannot be read; write { "name", value, maximum }`)
			}
			status.Bars = append(status.Bars, fight.Bar{
				Name: bar.RawGetInt(1).String(), Value: r.whole(L, bar.RawGetInt(2)), Max: r.whole(L, bar.RawGetInt(3)),
			})
		}
	})
	return status, err
}

// wordsAndPhrases reads a list of a status.
func (d declaration) wordsAndPhrases(key string) (list []fight.Value) {
	for _, entry := range vm.Elements(d.subtable(key)) {
		switch {
		case entry.Type() == lua.LTString:
			list = append(list, entry.String())
		case isPhrase(entry):
			list = append(list, d.r.fillInNow(d.L, entry, lua.LNil, d.place))
		default:
			d.failf("%s holds %s; list words in quotes, or phrases such as { en = ... }", key, vm.Describe(entry))
		}
	}
	return list
}
