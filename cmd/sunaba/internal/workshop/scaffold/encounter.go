package scaffold

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/cmd/sunaba/internal/workshop/lookup"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// encounterWriter writes an encounter file.
type encounterWriter struct {
	strings.Builder
	speller
}

// Encounter writes the units of the ruleset's duel, with all else that could be said as comments.
func (m Maker) Encounter(file ruleset.File, x lookup.Index) ([]File, error) {
	w := &encounterWriter{speller: speller{x.Rules, m.Lang}}
	w.WriteString(w.phrase("# Play it:   sunaba fight %s\n# Run it at the table:   sunaba play %[1]s\n# A line that begins with # is a comment: remove the # to use it.\n",
		"# 自動で戦わせる：sunaba fight %s\n# 卓で進行する：sunaba play %[1]s\n# # で始まる行はコメントです。使うときは # を消してください。\n", setup.Quote(file.String())))
	w.line(w.phrase("ruleset = ", "ルールセット = ")+tomlValue(m.reference(x.Ruleset, file.Dir())), "")
	var houses []any
	for _, house := range x.Houses {
		name, shipped := x.Ruleset.HouseName(house)
		if shipped {
			name = w.houseName(x.Ruleset, name)
		} else {
			name = relative(house, file.Dir())
		}
		houses = append(houses, name)
	}
	w.line(w.phrase("house = ", "ハウスルール = ")+tomlValue(houses), w.houseComment(x.Ruleset))
	w.line(w.phrase("# max_rounds = 100", "# 最大ラウンド数 = 100"), w.phrase("after this many, the fight is unfinished", "これだけ戦っても決着しなければ打ち切り"))
	w.WriteString(w.phrase("\n[options]\n", "\n[オプション]\n"))
	for _, option := range x.Rules.Options() {
		w.line("# "+oneLine(option.Doc.In(m.Lang)), "")
		spec := option.Spec
		spec.Values = w.choices([]string{inOptions, option.Name}, spec.Values)
		w.line("# "+w.pair(inOptions, option.Name, option.Value), spec.In(m.Lang))
	}
	for i, sheet := range sampleSheets(x) {
		w.unit(sheet, i == 0)
	}
	files := []File{{file, w.String()}}
	return files, Write(files)
}

// sampleSheets gives the units of the ruleset's sample encounter, or else two with no values.
func sampleSheets(x lookup.Index) []ruleset.Sheet {
	sheets := []ruleset.Sheet{{Name: "Aster", Side: "red"}, {Name: "Bram", Side: "blue"}}
	if e, err := x.Library.ReadEncounter("./"+x.Ruleset.SampleEncounter(), x.Ruleset.Dir, ruleset.Overrides{}); err == nil {
		if e, err = x.Rules.Respelled(e); err == nil {
			sheets = e.Sheets
		}
	}
	// Reading a copy of each sheet finds the keys that the rules require and the sheet lacks. Each takes its least value.
	for i := range sheets {
		values := sheets[i].Values.Over(nil)
		if tactics := values["tactics"]; tactics != nil && ruleset.HasSuffix(fmt.Sprint(tactics.Value), ".lua") {
			delete(values, "tactics")
		}
		probe := sheets[i]
		probe.Values = values.Over(nil)
		probe.Lacking = func(name string, value any) {
			if _, known := x.Rules.SheetKeys()[name]; known && value != nil {
				values[name] = &ruleset.Node{Value: value}
			}
		}
		_, _ = x.Rules.SheetValues(probe)
		sheets[i].Values = values
	}
	return sheets
}

func (w *encounterWriter) phrase(en, ja string, args ...any) string {
	return problem.Say(en, ja, args...).In(w.lang)
}

// houseName spells a house rule that the ruleset ships.
func (w *encounterWriter) houseName(set *ruleset.Ruleset, name string) string {
	if w.lang == "ja" {
		return set.HouseInJapanese(name)
	}
	return name
}

func (w *encounterWriter) houseComment(set *ruleset.Ruleset) string {
	var builtIn []string
	for _, name := range set.Houses() {
		builtIn = append(builtIn, w.houseName(set, name))
	}
	if len(builtIn) == 0 {
		return w.phrase("house rules: .lua files", "使うハウスルールの .lua ファイル")
	}
	return w.phrase("house rules: .lua files, or %s", "使うハウスルールの .lua ファイルか、組み込みの %s", strings.Join(builtIn, w.phrase(", ", "、")))
}

// pair writes a key of a unit or of the options, and its value.
func (w *encounterWriter) pair(table, key string, value any) string {
	return tomlKey(w.key([]string{table}, key)) + " = " + tomlValue(w.value([]string{table, key}, value))
}

// choices spells the words that the key at path may hold.
func (w *encounterWriter) choices(path, values []string) (spelled []string) {
	for _, value := range values {
		spelled = append(spelled, fmt.Sprint(w.value(path, value)))
	}
	return spelled
}

func (w *encounterWriter) line(code, comment string) {
	const commentColumn = 30
	comment = oneLine(comment)
	if comment != "" {
		code = runewidth.FillRight(code, commentColumn) + "  # " + comment
	}
	w.WriteString(code + "\n")
}

// unit writes a sheet. For the first unit, it also explains the keys and lists the keys that the sheet leaves out.
func (w *encounterWriter) unit(sheet ruleset.Sheet, first bool) {
	comment := func(text string) string {
		if first {
			return text
		}
		return ""
	}
	w.WriteString(w.phrase("\n[[unit]]\n", "\n[[ユニット]]\n"))
	w.line(w.pair(inUnit, "name", sheet.Name), "")
	w.line(w.pair(inUnit, "side", sheet.Side), comment(w.phrase("units of one side fight together", "同じ陣営のユニットが味方になります")))
	specs := w.rules.SheetKeys()
	var others []luabind.Entry
	for _, entry := range w.rules.Entries() {
		if entry.Kind != "sheet_key" {
			continue
		}
		if node := sheet.Values[entry.Name]; node != nil {
			w.line(w.pair(inUnit, entry.Name, node.Plain()), comment(entry.Doc.In(w.lang)))
		} else {
			others = append(others, entry)
		}
	}
	for _, name := range []string{"tactics", "answers"} {
		if node := sheet.Values[name]; node != nil {
			w.line(w.pair(inUnit, name, node.Plain()), "")
		}
	}
	if !first {
		return
	}
	w.line("# "+w.pair(inUnit, "count", 3), w.phrase("makes numbered copies", "番号付きで複数体にします"))
	defaults, _ := w.rules.SheetValues(sheet)
	for _, entry := range others {
		value := defaults[entry.Name]
		if value == nil || specs[entry.Name].Index != nil {
			value = exampleValue(specs[entry.Name])
		}
		w.line("# "+w.pair(inUnit, entry.Name, value), entry.Doc.In(w.lang))
	}
	if names := specs["tactics"].Values; names != nil && sheet.Values["tactics"] == nil {
		choices := strings.Join(w.choices([]string{inUnit, "tactics"}, names), w.phrase(", ", "、"))
		w.line("# "+w.pair(inUnit, "tactics", names[0]), w.phrase("how it decides: %s, or a .lua file", "自動操作での戦い方：%s、または .lua ファイル", choices))
	}
	for _, part := range characterParts {
		if _, isTheRules := specs[part.key]; !isTheRules {
			w.line("# "+w.key([]string{inUnit}, part.key)+" = "+part.example.In(w.lang), part.doc.In(w.lang))
		}
	}
	w.line(w.phrase("# answers = {}", "# 回答 = {}"), w.phrase("pins its answers to questions; sunaba rules --kind question lists them", "質問への答えを固定します（一覧は sunaba rules --kind question）"))
}

// characterParts are the keys that a sheet of any game takes, unless its rules declare them.
var characterParts = []struct {
	key          string
	example, doc problem.Wording
}{
	{"skills", problem.Say("{ Stealth = 3 }", "{ 隠密 = 3 }"), problem.Say("skills of any name, to roll against", "好きな名前の技能。判定に使えます")},
	{"notes", problem.Say(`"Hates spiders."`, `"蜘蛛が苦手"`), problem.Say("any text", "自由なメモ")},
	{"palette", problem.Say(`["2d6 Search"]`, `["2D6 探索"]`), problem.Say("the lines of a chat palette", "チャットパレットの行")},
}

func exampleValue(spec ruleset.Spec) any {
	switch {
	case spec.Index != nil:
		return map[string]any{spec.Index[0]: spec.Least()}
	case spec.Kind == ruleset.Text && spec.Values != nil && !spec.List:
		return spec.Values[0]
	case spec.Kind == ruleset.Text && !spec.List:
		return "..."
	}
	return spec.Least()
}

// bareKey takes letters of any script, as sunaba's reader does.
var bareKey = regexp.MustCompile(`^[\pL\pN_-]+$`)

func tomlKey(name string) string {
	if bareKey.MatchString(name) {
		return name
	}
	return tomlValue(name)
}

// tomlValue writes a value as TOML on one line, which the library does not do for tables.
func tomlValue(value any) string {
	var parts []string
	switch v := value.(type) {
	case []any:
		for _, element := range v {
			parts = append(parts, tomlValue(element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		// The keys that say what a thing is come first.
		var naming []string
		for name, entry := range v {
			part := tomlKey(name) + " = " + tomlValue(entry)
			if key := ruleset.EngineKey(name, "name", "base"); key == "name" || key == "base" {
				naming = append(naming, part)
			} else {
				parts = append(parts, part)
			}
		}
		slices.Sort(naming)
		slices.Sort(parts)
		return "{ " + strings.Join(append(naming, parts...), ", ") + " }"
	}
	text, _ := json.Marshal(value)
	return string(text)
}
