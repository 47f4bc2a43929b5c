package scaffold

import (
	"cmp"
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

// encounterPage is an encounter file being written.
type encounterPage struct {
	strings.Builder
	lang    string
	rules   *luabind.Rules
	entries []luabind.Entry
}

// Encounter writes the units of the ruleset's duel, with all else that could be said as comments.
func (m Maker) Encounter(file ruleset.File, x lookup.Index) ([]File, error) {
	p := &encounterPage{lang: m.Lang, rules: x.Rules, entries: x.Entries()}
	p.say("# Play it:   sunaba fight %s\n# Run it at the table:   sunaba play %[1]s\n# A line that begins with # is a comment: remove the # to use it.\n",
		"# 自動で戦わせる：sunaba fight %s\n# 卓で進行する：sunaba play %[1]s\n# # で始まる行はコメントです。使うときは # を消してください。\n", setup.Quote(file.String()))
	p.line("ruleset = "+inline(m.reference(x.Ruleset, file.Dir())), "")
	var houses []any
	for _, house := range x.Houses {
		name, shipped := x.Ruleset.HouseName(house)
		if !shipped {
			name = relative(house, file.Dir())
		}
		houses = append(houses, name)
	}
	p.line("house = "+inline(houses), p.phrase("house rules: .lua files, or %s", "ハウスルール：.lua ファイルか、%s", cmp.Or(strings.Join(x.Ruleset.Houses(), ", "), "-")))
	p.line("# max_rounds = 100", p.phrase("after this many, the fight is unfinished", "このラウンド数で決着しなければ打ち切り"))
	p.WriteString("\n[options]\n")
	for _, option := range x.Rules.Options() {
		p.line("# "+strings.Join(strings.Fields(option.Doc.In(m.Lang)), " "), "")
		p.line("# "+key(option.Name)+" = "+inline(option.Value), option.Spec.In(m.Lang))
	}
	for i, sheet := range sampleSheets(x) {
		p.unit(sheet, i == 0)
	}
	files := []File{{file, p.String()}}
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
	// What the rules require and the sheets lack takes its least value.
	for i := range sheets {
		values := sheets[i].Values.Over(nil)
		if tactics := values["tactics"]; tactics != nil && ruleset.HasSuffix(fmt.Sprint(tactics.Value), ".lua") {
			delete(values, "tactics")
		}
		trial := sheets[i]
		trial.Values, trial.Lacking = values.Over(nil), func(name string, value any) {
			if _, known := x.Rules.SheetKeys()[name]; known && value != nil {
				values[name] = &ruleset.Node{Value: value}
			}
		}
		_, _ = x.Rules.SheetValues(trial)
		sheets[i].Values = values
	}
	return sheets
}

func (p *encounterPage) phrase(en, ja string, args ...any) string {
	return problem.Say(en, ja, args...).In(p.lang)
}

func (p *encounterPage) say(en, ja string, args ...any) { p.WriteString(p.phrase(en, ja, args...)) }

func (p *encounterPage) line(code, comment string) {
	const commentColumn = 30
	if comment = strings.Join(strings.Fields(comment), " "); comment != "" {
		code = runewidth.FillRight(code, commentColumn) + "  # " + comment
	}
	p.WriteString(code + "\n")
}

// unit explains its keys, and lists those that it leaves out, only if it is the first.
func (p *encounterPage) unit(sheet ruleset.Sheet, first bool) {
	comment := func(text string) string {
		if first {
			return text
		}
		return ""
	}
	p.WriteString("\n[[unit]]\n")
	p.line("name = "+inline(sheet.Name), "")
	p.line("side = "+inline(sheet.Side), comment(p.phrase("units of one side fight together", "同じ side のユニットが味方になります")))
	specs := p.rules.SheetKeys()
	var others []luabind.Entry
	for _, entry := range p.entries {
		if node := sheet.Values[entry.Name]; entry.Kind == "sheet_key" && node != nil {
			p.line(key(entry.Name)+" = "+inline(node.Plain()), comment(entry.Doc.In(p.lang)))
		} else if entry.Kind == "sheet_key" {
			others = append(others, entry)
		}
	}
	for _, name := range []string{"tactics", "answers"} {
		if node := sheet.Values[name]; node != nil {
			p.line(name+" = "+inline(node.Plain()), "")
		}
	}
	if !first {
		return
	}
	p.line("# count = 3", p.phrase("makes numbered copies", "番号付きで複数体にします"))
	defaults, _ := p.rules.SheetValues(sheet)
	for _, entry := range others {
		value := defaults[entry.Name]
		if value == nil || specs[entry.Name].Index != nil {
			value = example(specs[entry.Name])
		}
		p.line("# "+key(entry.Name)+" = "+inline(value), entry.Doc.In(p.lang))
	}
	if names := specs["tactics"].Values; names != nil && sheet.Values["tactics"] == nil {
		p.line("# tactics = "+inline(names[0]), p.phrase("how it decides: %s, or a .lua file", "行動方針：%s、または .lua ファイル", strings.Join(names, ", ")))
	}
	p.line("# answers = {}", p.phrase("pins its answers to questions; sunaba rules --kind question lists them", "質問への答えを固定します（一覧は sunaba rules --kind question）"))
}

func example(spec ruleset.Spec) any {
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

var bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

func key(name string) string {
	if bareKey.MatchString(name) {
		return name
	}
	return inline(name)
}

// inline writes a value as TOML on one line, which the library does not do for tables.
func inline(value any) string {
	var parts []string
	switch v := value.(type) {
	case []any:
		for _, element := range v {
			parts = append(parts, inline(element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for name, entry := range v {
			parts = append(parts, key(name)+" = "+inline(entry))
		}
		naming := func(part string) int {
			if strings.HasPrefix(part, "name =") || strings.HasPrefix(part, "base =") {
				return 1
			}
			return 0
		}
		slices.SortFunc(parts, func(a, b string) int { return cmp.Or(naming(b)-naming(a), strings.Compare(a, b)) })
		return "{ " + strings.Join(parts, ", ") + " }"
	}
	text, _ := json.Marshal(value)
	return string(text)
}
