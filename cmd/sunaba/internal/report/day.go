package report

import (
	"fmt"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/luabind/study"
)

// party is the one side whose measures are shown for a day. It is "" for a single fight.
func (j *job) party() string {
	if j.Scene.Later == nil {
		return ""
	}
	return j.Scene.Party()
}

func (j *job) fightName(place int) string {
	return fmt.Sprintf("%d. %s", place+1, j.Scene.Fights()[place].Name)
}

// stoppedAt gives the share of all days that end at a fight, because the party does not win it.
func (j *job) stoppedAt(f odds.DayFight) float64 {
	if f.Trials == 0 {
		return 0
	}
	return f.Reached.Value * (1 - chanceOf(f.Summary, j.Scene.Party()).Value)
}

func (j *job) dayVerdicts(s odds.Sampled) []string {
	party, decimals := j.narrator().Value(j.Scene.Party()), decimalsFor(s.Trials)
	chance := chanceOf(s.Summary, j.Scene.Party())
	fights := j.say("all %d fights", "%d連戦", len(s.Fights))
	if len(s.Fights) == 2 {
		fights = j.say("both fights", "2連戦")
	}
	verdicts := []string{j.say("%s wins %s on %s of the days (%s).", "%sが%sを勝ち抜く確率は %s（%s）です。",
		party, fights, percent(chance.Value, decimals), interval(chance, decimals))}
	worst := 0
	for place, f := range s.Fights {
		if j.stoppedAt(f) > j.stoppedAt(s.Fights[worst]) {
			worst = place
		}
	}
	if share := j.stoppedAt(s.Fights[worst]); share > 0 {
		verdicts = append(verdicts, j.say("It is stopped most often in fight %d, %s: on %s of the days.", "いちばんの難所は第%d戦（%s）で、全体の %s がそこで止まります。",
			worst+1, j.Scene.Fights()[worst].Name, percent(share, decimals)))
	}
	return verdicts
}

// fightByFight shows where the party breaks.
func (j *job) fightByFight(s odds.Sampled) Section {
	party, decimals := j.Scene.Party(), decimalsFor(s.Trials)
	section := Section{
		Heading: j.say("Fight by fight", "戦闘ごと"),
		Columns: []string{"", j.say("reached", "到達"), j.say("stopped here", "ここで敗退"), j.outcome(party), j.sayOfRounds("rounds", "ラウンド数")},
		Note: j.say("The first two figures are shares of all days. The rest are of the days that reach the fight, and are about anyone of %s.",
			"左の2列は全体に対する割合です。残りは、その戦闘に到達した場合の値で、%sの誰か1体でもそうなる確率です。", j.narrator().Value(party)),
	}
	chances := slices.DeleteFunc(slices.Clone(s.Measures), func(m odds.Measured) bool { return !m.Chance })
	for _, m := range chances {
		section.Columns = append(section.Columns, m.Label.In(j.Lang))
	}
	for place, f := range s.Fights {
		row := []string{j.fightName(place), percent(f.Reached.Value, decimals), percent(j.stoppedAt(f), decimals)}
		if f.Trials > 0 {
			row = append(row, percent(chanceOf(f.Summary, party).Value, decimals), written(f.Rounds.Value, false, f.Trials))
			for _, m := range chances {
				row = append(row, measureTables{job: j, Sampled: f.Sampled}.cell(measureNamed(f.Measures, m.Name), sidesOf, party))
			}
		}
		section.Rows = append(section.Rows, append(row, make([]string, len(section.Columns)-len(row))...))
	}
	return section
}

// unitsByFight has every unit of each fight, in the days that reach that fight.
func (j *job) unitsByFight(s odds.Sampled) (sections []Section) {
	for place, f := range s.Fights {
		if section := (measureTables{job: j, Sampled: f.Sampled}).units(); f.Trials > 0 && len(section.Columns) > 1 {
			section.Heading = j.say("%s, if it is reached: %s", "%s（到達した場合）：%s", j.fightName(place), section.Heading)
			sections = append(sections, section)
		}
	}
	return sections
}

// lateComer warns that a quantity is about someone whom a day may never reach, or is "".
func (j *job) lateComer(q study.Quantity) string {
	owner := q.Unit + q.Side + q.Measure.Group
	isInEveryFight := !slices.ContainsFunc(j.Scene.Fights(), func(f study.Scene) bool { return f.Encounter.Members(owner) == nil })
	if owner == "" || isInEveryFight || q.Side == "" && j.Scene.Encounter.Members(owner) != nil {
		return ""
	}
	return j.say("This figure is over all days. On a day that ends before a unit's fight, that unit counts as untouched.",
		"この値は、連戦全体での値です。あるユニットの戦闘に到達しなかった場合、そのユニットは無傷として数えます。")
}

// trialsWord names what a trial is.
func (j *job) trialsWord() string {
	if j.Scene.Later != nil {
		return "Days"
	}
	return "Fights"
}

// fightsCompared has the party's chance in each fight that it reaches, in the base and in each variant.
func (j *job) fightsCompared(names []string, results []odds.Sampled) Section {
	section := Section{
		Heading: j.say("Fight by fight: %s, if it gets there", "戦闘ごと：到達した場合の%s", j.outcome(j.Scene.Party())),
		Columns: append([]string{""}, names...),
	}
	for place := range results[0].Fights {
		row := []string{j.fightName(place)}
		for _, result := range results {
			chance := ""
			if f := result.Fights[place]; f.Trials > 0 {
				chance = percent(chanceOf(f.Summary, j.Scene.Party()).Value, decimalsFor(f.Trials))
			}
			row = append(row, chance)
		}
		section.Rows = append(section.Rows, row)
	}
	return section
}

// aboutDay says what a day assumes.
func (j *job) aboutDay() []string {
	if j.Scene.Later == nil {
		return nil
	}
	lines := []string{j.say("Each trial is a whole day, which goes on while %s wins. Units keep their lasting fields by name.",
		"1回の試行は連戦全体で、%sが勝つ間は続きます。同じ名前のユニットは、持ち越す値を引き継ぎます。", j.narrator().Value(j.Scene.Party()))}
	if j.side != "" {
		lines = append(lines, j.say("Each fight was searched as if it came first, so the play found saves nothing for a later one.",
			"探索は、各戦闘を最初の戦闘とみなして行いました。後の戦闘のための温存は考えていません。"))
	}
	return lines
}

// returningFoes warns of foes that have the same name in several fights of a day, or is "".
func (j *job) returningFoes() string {
	if j.Scene.Later == nil {
		return ""
	}
	var returning []string
	met := map[string]bool{}
	for _, f := range j.Scene.Fights() {
		for _, sheet := range f.Encounter.Sheets {
			if met[fight.FoldName(sheet.Name)] && sheet.Side != j.Scene.Party() && !slices.Contains(returning, sheet.Name) {
				returning = append(returning, sheet.Name)
			}
			met[fight.FoldName(sheet.Name)] = true
		}
	}
	if returning == nil {
		return ""
	}
	return j.say("Foes in more than one fight come back as the last one left them: %s. For fresh foes, give them other names.",
		"複数の戦闘に同じ名前で出る敵は、前の戦闘の傷を引き継ぎます：%s。別の敵なら、名前を変えてください。", strings.Join(returning, j.say(", ", "、")))
}
