package luabind

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/handle"
)

// This file writes an imported unit as TOML, with the items that the rules refused as comments to finish.

// blank stands for a value that is still to be written.
const blank = "…"

// unfinishedItem is an entry of a unit's Skipped that also keeps the item.
type unfinishedItem struct {
	problem.Wording
	key string
	// written is the item as it was imported, and among is the list that it was then in, if any.
	written *ruleset.Node
	among   []*ruleset.Node
	// form is the item with a blank for each key that it lacks, and needs says what to mend.
	form  *ruleset.Node
	needs problem.Wording
}

// refusal gives the report on a value that is about to be left out. It is an unfinishedItem if the value is one item.
func (t *trial) refusal(report problem.Wording, key string, node *ruleset.Node, cause error) problem.Wording {
	declared := t.sheetKeys.entries[key]
	if declared == nil || declared.itemKind == "" {
		return report
	}
	kind := t.itemKinds.entries[declared.itemKind]
	form, isTable := node.Value.(ruleset.Table)
	switch name, isName := node.Value.(string); {
	case isTable:
		form = maps.Clone(form)
	case isName && kind.defined.entries[name] != nil:
		form = ruleset.Table{"base": node}
	case isName:
		form = ruleset.Table{"name": node}
	default:
		return report
	}
	// An importer may have taken a name of the character's own for one of the rules'.
	if base := form["base"]; base != nil && form["name"] == nil && isText(base) && kind.defined.entries[base.Value.(string)] == nil {
		form["name"] = base
		delete(form, "base")
	}
	item := unfinishedItem{Wording: report, key: key, written: node, form: &ruleset.Node{Value: form}, needs: problem.Say("%s", "%s", cause)}
	item.among, _ = t.sheet[key].Value.([]*ruleset.Node)
	for i, lacking := range t.keysLacking(declared, item.form) {
		form[lacking.name] = &ruleset.Node{Value: blank}
		need := t.need(key, lacking)
		if i > 0 {
			need = problem.Say("%s; %s", "%s、%s", item.needs, need)
		}
		item.needs = need
	}
	if kind.idle != nil && form["base"] == nil && form["effects"] == nil {
		form["effects"] = &ruleset.Node{Value: blank}
	}
	return item
}

// keysLacking lists the keys that an item needs and leaves out, as far as it can be read.
func (t *trial) keysLacking(key *declaredKey, item *ruleset.Node) []*declaredKey {
	character, err := t.readCharacter(maps.Clone(t.sheet))
	if err != nil {
		return nil
	}
	unit := &fight.Unit{Name: t.name, Sheet: &handle.Sheet{Extras: character}}
	var names []string
	// The rules may refuse what stands in for a missing value, but by then it has been noted.
	_ = t.vm.Do(func(L *lua.LState) {
		t.readPartialItem(L, key, item, unit, func(name string, _ any) { names = append(names, name) })
	})
	return slices.DeleteFunc(slices.Clone(t.itemKinds.entries[key.itemKind].keys), func(key *declaredKey) bool {
		return !slices.Contains(names, key.name)
	})
}

// need words a key of an item, and what it takes.
func (r *Rules) need(list string, key *declaredKey) problem.Wording {
	worded := fight.Text{}
	for _, lang := range languages {
		spec := key.spec
		if spec.Values != nil {
			spec.Values = converted(spec.Values, func(word string) string { return r.wordIn(lang, []string{list, key.name}, word) })
		}
		var takes problem.Wording = spec
		if spec.Kind == ruleset.Text && key.doc["en"] != "" {
			takes = key.doc
		}
		worded[lang] = problem.Say("%s (%s)", "%s（%s）", r.keyIn(lang, []string{list}, key.name), takes).In(lang)
	}
	return worded
}

// ImportedTOML writes the keys of a unit that Import has given, in lang. An item that was left out is written
// in its place as a comment, under another that says what it needs.
func (r *Rules) ImportedTOML(unit ruleset.ImportedUnit, lang string) string {
	unfinished := map[string][]unfinishedItem{}
	finished := maps.Clone(unit.Values)
	for _, skipped := range unit.Skipped {
		if item, ok := skipped.(unfinishedItem); ok {
			unfinished[item.key] = append(unfinished[item.key], item)
			delete(finished, item.key)
		}
	}
	written := r.InLanguage(finished, lang).TOML()
	for _, key := range r.sheetKeys.names {
		if items := unfinished[key]; items != nil {
			written += r.unfinishedTOML(key, unit.Values[key], items, lang)
		}
	}
	return written
}

// unfinishedTOML writes one key. kept is what is left of its value, or nil.
func (r *Rules) unfinishedTOML(key string, kept *ruleset.Node, items []unfinishedItem, lang string) string {
	value := func(node *ruleset.Node) string { return r.nodeIn(lang, []string{key}, node).TOML() }
	needs := func(item unfinishedItem) string {
		return "# " + oneLine(problem.Say("to finish, then remove the #: %s", "書き上げてから # を消してください：%s", item.needs).In(lang)) + "\n"
	}
	start, _, _ := strings.Cut(ruleset.Table{r.keyIn(lang, nil, key): {Value: 0}}.TOML(), "=")
	if items[0].among == nil {
		return needs(items[0]) + "# " + start + "= " + value(items[0].form) + "\n"
	}
	keptItems, _ := kept.List(key)
	written := start + "= [\n"
	for _, node := range items[0].among {
		if at := slices.IndexFunc(items, func(item unfinishedItem) bool { return item.written == node }); at >= 0 {
			written += "  " + needs(items[at]) + "  # " + value(items[at].form) + ",\n"
		} else if slices.Contains(keptItems, node) {
			written += "  " + value(node) + ",\n"
		}
	}
	return written + "]\n"
}

// oneLine makes a text fit in a comment, which takes no line break or other control character.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
}
