package study

import (
	"cmp"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/policy"
)

// This file gives what is found about the best play as JSON-ready data, which scripts get too.

type object = map[string]any

// addTo adds the key "best" to the data of a result, and returns that. a may be nil.
func (a *Adaptation) addTo(data object) object {
	if a == nil {
		return data
	}
	best := object{
		"side": a.Side, "effort": cmp.Or(a.Effort, 1), "usual": briefly(a.Usual.Data("en")),
		"findings": a.findingsData(a.Findings), "others": a.findingsData(a.Others),
	}
	data["best"] = best
	var laterFindings []any
	for _, later := range a.Later {
		found := cmp.Or(later, &Adaptation{})
		laterFindings = append(laterFindings, found.findingsData(found.Findings))
		best["later_findings"] = laterFindings
	}
	if a.Interrupted {
		data["interrupted"] = true
	}
	return data
}

func (a *Adaptation) findingsData(findings []odds.Finding) []any {
	data := []any{}
	for _, finding := range findings {
		var rules []any
		for _, rule := range finding.Rules {
			rules = append(rules, ruleData(a.Narrator.Roster, rule))
		}
		data = append(data, object{"rules": rules, "gain": chanceData(finding.Gain)})
	}
	return data
}

// briefly keeps the outcomes and the mean rounds of a result.
func briefly(data object) object {
	rounds := data["rounds"].(object)
	delete(rounds, "distribution")
	return object{"outcomes": data["outcomes"], "rounds": rounds}
}

func chanceData(e odds.Estimate) object { return object{"p": e.Value, "low": e.Low, "high": e.High} }

func ruleData(roster *fight.Roster, rule policy.Rule) object {
	when := []any{}
	for _, c := range rule.When {
		when = append(when, conditionData(roster, c))
	}
	data := object{"question": rule.Question, "when": when}
	if relative, ok := rule.Answer.(policy.Relative); ok {
		data["pick"] = string(relative)
	} else {
		data["answer"] = roster.Plain(rule.Answer)
	}
	if rule.Unit != 0 {
		data["unit"] = roster.Unit(rule.Unit).Name
	}
	return data
}

func conditionData(roster *fight.Roster, c policy.Condition) object {
	subject := "usual"
	switch c.Subject {
	case policy.About:
		subject = "about." + c.About
	case policy.OwnField:
		subject = "unit" + roster.Path(c.Field)[len(roster.Unit(c.Field.Unit).Name):]
	case policy.Field:
		subject = roster.Path(c.Field)
	case policy.UsualAnswer:
	}
	return object{"of": subject, "test": operators[c.Test], "value": roster.Plain(c.Value)}
}

// Data gives the solution for JSON.
func (s Solution) Data() map[string]any {
	data := s.scene.WithTactics(s.Solved.Data())
	if s.Side == "" {
		return data
	}
	departures := []any{}
	for _, d := range s.Departures {
		entry := ruleData(s.Narrator.Roster, d.Rule)
		entry["cost"], entry["share"], entry["fit"] = d.Cost, d.Share, d.Fit
		departures = append(departures, entry)
	}
	data["best"] = object{"side": s.Side, "departures": departures, "usual": briefly(s.Usual.Data())}
	return data
}

// Data gives the hint for JSON.
func (h Hint) Data() map[string]any {
	roster := h.Narrator.Roster
	var moves []any
	for _, move := range h.Moves {
		entry := chanceData(move.Win)
		arguments := object{}
		for _, answer := range move.Answers[1:] {
			arguments[answer.ID] = roster.Plain(answer.Value)
		}
		entry["answer"], entry["arguments"] = roster.Plain(move.Answers[0].Value), arguments
		entry["usual"], entry["close"] = move.Usual, move.Close
		moves = append(moves, entry)
	}
	unit := roster.Unit(h.Unit)
	data := object{"unit": unit.Name, "side": unit.Side, "question": h.Question, "moves": moves, "method": "exact", "after": "tactics"}
	if h.BestAfter {
		data["after"] = "best"
	}
	if h.Trials > 0 {
		data["method"], data["trials"] = "sampled", h.Trials
	}
	if h.Abridged {
		data["abridged"] = true
	}
	if h.Interrupted {
		data["interrupted"] = true
	}
	return data
}
