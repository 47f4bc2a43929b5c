package report

import (
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/policy"
	"sunaba/luabind/study"
)

// findings lists what a side has found, and played in some trials. of names the variant, or is "".
func (j *job) findings(a *study.Adaptation, played odds.Sampled, of string) (sections []Section) {
	if a.Later == nil {
		return j.findingsInFight(a, played, of)
	}
	for place, found := range slices.Concat([]*study.Adaptation{a}, a.Later) {
		if found != nil {
			// The decisions are counted over the whole day, so they cannot show what one fight newly uses.
			sections = append(sections, j.findingsInFight(found, odds.Sampled{}, strings.TrimSpace(of+" "+j.fightName(place)))...)
		}
	}
	return sections
}

func (j *job) findingsInFight(a *study.Adaptation, played odds.Sampled, of string) []Section {
	sections := []Section{j.findingsSection(a, byGain(a.Findings))}
	sections[0].Heading = j.say("What %s does differently in the best play found", "見つかった最善手で、%sが戦術と変えること", j.sideName())
	sections[0].Note = j.aboutFindings(a.Found)
	if items := j.newlyUsed(a, played); items != "" {
		sections[0].Note = strings.TrimSpace(j.say("It uses %s, which the tactics never do. %s", "戦術では使わない「%s」を使います。%s", items, sections[0].Note))
	}
	if a.Others != nil {
		others := j.findingsSection(a, a.Others)
		others.Heading = j.say("Also better than the tactics, but not part of the best play found", "最善手には含まれないものの、戦術よりは良い手")
		others.Note = j.say("Each figure is what that change alone adds to the ordinary tactics.", "数字は、通常の戦術をその点だけ変えた場合に上がる勝率です。")
		sections = append(sections, others)
	}
	for i := range sections {
		if of != "" {
			sections[i].Heading = j.say("%s: %s", "%s：%s", of, sections[i].Heading)
		}
	}
	return sections
}

func (j *job) findingsSection(a *study.Adaptation, findings []odds.Finding) (section Section) {
	for _, finding := range findings {
		section.Columns = []string{j.say("points", "勝率の差"), j.say("95%% interval", "95%%信頼区間"), ""}
		lines := j.findingLines(a, finding)
		section.Rows = append(section.Rows, []string{signed(finding.Gain.Value, 100, 1), span(finding.Gain, 100, 1), lines[0]})
		for _, line := range lines[1:] {
			section.Rows = append(section.Rows, []string{"", "", j.say("and with that: %s", "あわせて：%s", line)})
		}
	}
	return section
}

// findingLines words the rules of a finding.
func (j *job) findingLines(a *study.Adaptation, finding odds.Finding) (lines []string) {
	for _, rule := range finding.Rules {
		lines = append(lines, j.wordsFor(a.Narrator).rule(rule))
	}
	return lines
}

// newlyUsed names the items that the side chose in some trials, and never with its ordinary tactics. A finding need not name
// them, since an action that has only one item to use asks no question.
func (j *job) newlyUsed(a *study.Adaptation, played odds.Sampled) string {
	narrator := j.wordsFor(a.Narrator).narrator
	var names []string
	for _, id := range a.Units() {
		unit := narrator.Roster.Unit(id)
		for i, item := range unit.Items {
			isChosen := func(d odds.Decision) bool { return d.Unit == unit.Name && slices.Contains(d.Items, item.Name) }
			name := narrator.Value(fight.ItemID{Owner: id, Index: i + 1})
			if slices.ContainsFunc(played.Decisions, isChosen) && !slices.ContainsFunc(a.Usual.Decisions, isChosen) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return strings.Join(names, j.say(" and ", "」と「"))
}

func (j *job) aboutFindings(found odds.Found) string {
	findings := found.Findings
	if len(findings) == 0 && found.Interrupted {
		return j.say("Nothing, since the search was stopped early.", "探索を途中で中断したため、まだありません。")
	}
	if len(findings) == 0 {
		return j.say("Nothing: no change of play was found to win more often.", "ありません。戦術より勝率の上がる手は見つかりませんでした。")
	}
	if len(findings) == 1 {
		return ""
	}
	note := j.say("Each figure is what would be lost without that line alone.", "数字は、その行だけをやめた場合に下がる勝率です。")
	for i := range findings {
		if isOverruled(findings[i:]) {
			return note + j.say(" Where two lines apply, the upper one is followed.", "複数の行が当てはまるときは、上の行に従います。")
		}
	}
	return note
}

// byGain puts the greatest gain first, but keeps each finding below any that is followed before it.
func byGain(findings []odds.Finding) (sorted []odds.Finding) {
	left := slices.Clone(findings)
	for len(left) > 0 {
		next := len(left) - 1
		for i, finding := range left {
			if finding.Gain.Value > left[next].Gain.Value && !isOverruled(left[i:]) {
				next = i
			}
		}
		sorted = append(sorted, left[next])
		left = slices.Delete(left, next, next+1)
	}
	return sorted
}

// isOverruled reports whether a later finding may answer a question in place of the first.
func isOverruled(findings []odds.Finding) bool {
	for _, later := range findings[1:] {
		for _, rule := range later.Rules {
			mayClash := func(own policy.Rule) bool {
				isSameUnit := own.Unit == rule.Unit || own.Unit == 0 || rule.Unit == 0
				return isSameUnit && own.Question == rule.Question && own.Answer != rule.Answer
			}
			if slices.ContainsFunc(findings[0].Rules, mayClash) {
				return true
			}
		}
	}
	return false
}
