package report

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/luabind"
	"sunaba/luabind/study"
)

// profiled makes the fights of start add to a profile.
func profiled(start odds.Start, profile *luabind.Profile) odds.Start {
	return func() (fight.Fight, error) {
		f, err := start()
		if err == nil {
			f.Rules().(*luabind.Rules).ProfileTo(profile)
		}
		return f, err
	}
}

func totalOf(all []luabind.Spent) (instructions int) {
	for _, spent := range all {
		instructions += spent.Instructions
	}
	return instructions
}

// profilePage takes the place of a simulation's usual page.
func (j *job) profilePage(sampled odds.Sampled, all []luabind.Spent) Page {
	const mostRows = 12
	total := totalOf(all)
	section := Section{
		Heading: j.say("Where Lua ran", "Lua の実行量の内訳"), Main: true,
		Columns: []string{
			j.say("rule or function", "ルール・関数"), j.say("file and line", "ファイルと行"), j.say("share", "割合"),
			j.say("ran again for a new value of", "再実行の原因になった値"),
		},
		Note: j.say("The cache runs a rule again whenever a value that it reads is new. See docs/performance.md for how to read less.",
			"ルールが読む値が初めての組み合わせになるたびに、Lua が再実行されます。減らし方は docs/performance.md にあります。"),
	}
	for i, spent := range all {
		// A house rule is listed even if it costs little, since that is what its author wants to know.
		if i < mostRows || !j.Scene.Rules.IsOwnFile(spent.Place.File) {
			share := percent(float64(spent.Instructions)/float64(total), 1)
			section.Rows = append(section.Rows, []string{j.spender(spent), spent.Place.String(), share, j.misses(spent)})
		}
	}
	if j.NoCache {
		section.Columns, section.Note = section.Columns[:3], ""
	}
	verdict := j.say("Lua ran about %s instructions a fight.", "Lua の実行量は1戦あたり約 %s 命令です。", Grouped(total/sampled.Trials))
	if len(section.Rows) > 0 {
		first := section.Rows[0]
		verdict += j.say(" The costliest is %s (%s), with %s.", "最も重いのは %s（%s）で、%s を占めます。", first[0], first[1], first[2])
	}
	page := j.sampledPage(study.Sample{Sampled: sampled})
	page.Sections = []Section{section}
	page.Verdicts = slices.Concat(page.Verdicts, []string{verdict}, j.houseRuleShares(all))
	return page
}

// houseRuleShares says what each house rule costs: its own Lua, and that of other rules which ran again because of a field that it read.
func (j *job) houseRuleShares(all []luabind.Spent) (sentences []string) {
	own, caused := map[string]int{}, map[string]int{}
	for _, spent := range all {
		own[spent.Place.File] += spent.Instructions
		for _, miss := range spent.Misses {
			if miss.ReadAt.File != spent.Place.File {
				caused[miss.ReadAt.File] += miss.Instructions
			}
		}
	}
	total := float64(totalOf(all))
	for _, file := range slices.Sorted(maps.Keys(own)) {
		if !j.Scene.Rules.IsOwnFile(file) {
			sentences = append(sentences, j.say("%s takes %s itself, and the fields that it reads make other rules take %s more.",
				"%s 自体は %s です。このファイルが読む値のために、ほかのルールがさらに %s 再実行されています。",
				file, percent(float64(own[file])/total, 1), percent(float64(caused[file])/total, 1)))
		}
	}
	return sentences
}

func (j *job) spender(spent luabind.Spent) string {
	name := cmp.Or(spent.Name, j.say("a function", "名前のない関数"))
	if spent.Verb == "" {
		return name
	}
	return j.say("%s (%s)", "%s（%s）", name, spent.Verb)
}

// misses words the few values that account for most of a rule's cost.
func (j *job) misses(spent luabind.Spent) string {
	const most, leastShare = 3, 0.1
	// Several lines of the rule's own file may read one field, and those are worded alike.
	var values []string
	instructions := map[string]int{}
	for _, miss := range spent.Misses {
		value := j.missed(miss, spent)
		if instructions[value] == 0 {
			values = append(values, value)
		}
		instructions[value] += miss.Instructions
	}
	slices.SortStableFunc(values, func(a, b string) int { return instructions[b] - instructions[a] })
	var parts []string
	for i, value := range values {
		share := float64(instructions[value]) / float64(spent.Instructions)
		if i == 0 || (i < most && share >= leastShare) {
			parts = append(parts, value+" "+percent(share, 0))
		}
	}
	return strings.Join(parts, j.say(", ", "、"))
}

// missed keeps the names that the Lua has, so that they can be searched for.
func (j *job) missed(miss luabind.Miss, spent luabind.Spent) string {
	switch miss.Kind {
	case "roll":
		return j.say("the roll %s", "ダイス %s", miss.Name)
	case "result":
		return miss.Name + "()"
	case "order":
		return j.say("the turn order", "行動順")
	case "first":
		return j.say("its subject", "対象")
	}
	if miss.ReadAt.File == "" || miss.ReadAt.File == spent.Place.File {
		return miss.Name
	}
	return j.say("%s (%s:%d)", "%s（%s:%d）", miss.Name, filepath.Base(miss.ReadAt.File), miss.ReadAt.Line)
}

func profileData(all []luabind.Spent) []any {
	data := []any{}
	for _, spent := range all {
		misses := []any{}
		for _, miss := range spent.Misses {
			entry := map[string]any{"kind": miss.Kind, "name": miss.Name, "instructions": miss.Instructions}
			if miss.ReadAt.File != "" {
				entry["file"], entry["line"] = miss.ReadAt.File, miss.ReadAt.Line
			}
			misses = append(misses, entry)
		}
		data = append(data, map[string]any{
			"name": spent.Name, "verb": spent.Verb, "file": spent.Place.File, "line": spent.Place.Line,
			"instructions": spent.Instructions, "misses": misses,
		})
	}
	return data
}
