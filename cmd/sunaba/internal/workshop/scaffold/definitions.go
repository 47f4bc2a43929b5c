package scaffold

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/workshop/lookup"
	"sunaba/luabind"
)

// definitions is a file that describes one ruleset to the Lua language server: its items, its fields,
// and what each rule is given.
type definitions struct {
	strings.Builder
	rules   *luabind.Rules
	entries []luabind.Entry
	// prefix begins the name of each class, to keep it apart from those of other rulesets.
	prefix string
}

var (
	luaName    = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	notInTypes = regexp.MustCompile(`[^\w.]`)
)

func definitionsOf(x lookup.Index) string {
	d := &definitions{rules: x.Rules, entries: x.Rules.Entries(), prefix: "rules_" + notInTypes.ReplaceAllString(x.Ruleset.ID, "_") + "."}
	d.linef("---@meta\n-- What the ruleset %s declares. sunaba new editor --refresh writes this file anew.", oneLine(x.Ruleset.ID))
	d.linef("\n---@class Unit")
	d.fields(func(entry luabind.Entry) bool {
		return entry.Kind == "sheet_key" || slices.Contains(d.rules.Detail(entry).Scopes, "unit")
	})
	for _, kind := range d.ofKind("item_kind") {
		d.itemKind(kind)
	}
	d.hooks(x.Survey(lookup.EveryRule))
	d.names("RuleName", "rule", "table")
	d.names("OptionName", "option")
	d.names("QuestionId", "question")
	d.names("EventId", "event")
	return d.String()
}

func (d *definitions) linef(format string, args ...any) {
	fmt.Fprintf(&d.Builder, format+"\n", args...)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// docComment gives the comment that ends an entry's annotation.
func docComment(entry luabind.Entry) string { return "# " + oneLine(entry.Doc["en"]) }

func (d *definitions) ofKind(kinds ...string) []luabind.Entry {
	return slices.DeleteFunc(slices.Clone(d.entries), func(entry luabind.Entry) bool { return !slices.Contains(kinds, entry.Kind) })
}

func (d *definitions) fields(belongs func(luabind.Entry) bool) {
	seen := map[string]bool{}
	for _, entry := range append(d.ofKind("field"), d.ofKind("sheet_key")...) {
		if luaName.MatchString(entry.Name) && !seen[entry.Name] && belongs(entry) {
			seen[entry.Name] = true
			d.linef("---@field %s any %s", entry.Name, docComment(entry))
		}
	}
}

func (d *definitions) itemKind(kind luabind.Entry) {
	if !luaName.MatchString(kind.Name) {
		return
	}
	keys := slices.DeleteFunc(d.rules.Detail(kind).Keys, func(key luabind.Entry) bool { return !luaName.MatchString(key.Name) })
	d.linef("\n---@class %s%s: Item", d.prefix, kind.Name)
	for _, key := range keys {
		d.linef("---@field %s any %s", key.Name, docComment(key))
	}
	d.fields(func(entry luabind.Entry) bool { return slices.Contains(d.rules.Detail(entry).Scopes, kind.Name) })
	d.linef("\n---@class %snew_%s: ItemDefinition", d.prefix, kind.Name)
	for _, key := range keys {
		d.linef("---@field %s? any %s", key.Name, docComment(key))
	}
	d.linef("\n--- %s\n---@type fun(name: string, about: %snew_%s, how?: Overrides)\n%[3]s = nil", oneLine(kind.Doc["en"]), d.prefix, kind.Name)
}

// hooks gives each function of the library "rule" a form for each rule.
func (d *definitions) hooks(survey *luabind.Survey) {
	var forms []string
	for _, entry := range d.ofKind("rule", "table") {
		detail := d.rules.Detail(entry)
		name, subject := "subject", "any"
		if seen := lookup.SubjectOf(detail, survey.Subject(entry.Name)); seen != nil {
			name, subject = seen.Name, d.typeOf(seen, "rule."+entry.Name)
		}
		result := cmp.Or(d.typeNamed(detail.Returns), "any")
		forms = append(forms,
			fmt.Sprintf("adjust fun(name: %q, adjustment: fun(result: %s, %s: %s): any) %s", entry.Name, result, name, subject, docComment(entry)),
			fmt.Sprintf("after fun(name: %q, reaction: fun(%s: %s, result: %s): any) %s", entry.Name, name, subject, result, docComment(entry)),
			fmt.Sprintf("before fun(name: %q, preparation: fun(%s: %s): any) %s", entry.Name, name, subject, docComment(entry)),
			fmt.Sprintf("replace fun(name: %q, body: DiceTable|(fun(%s: %s): any), how?: Overrides) %s", entry.Name, name, subject, docComment(entry)))
	}
	// The forms come last, because typeOf has been writing the classes that they use.
	d.linef("\n---@class RuleLibrary")
	for _, form := range forms {
		d.linef("---@field %s", form)
	}
}

// names adds the names of some kinds of entry to an alias, so that an editor offers them.
func (d *definitions) names(alias string, kinds ...string) {
	d.linef("\n---@alias (partial) %s string", alias)
	for _, entry := range d.ofKind(kinds...) {
		d.linef("---| %q %s", entry.Name, docComment(entry))
	}
}

func (d *definitions) typeNamed(kind string) string {
	isItem := slices.ContainsFunc(d.ofKind("item_kind"), func(entry luabind.Entry) bool { return entry.Name == kind })
	if isItem && luaName.MatchString(kind) {
		return d.prefix + kind
	}
	return map[string]string{
		"unit": "Unit", "number": "number", "integer": "integer", "boolean": "boolean", "text": "string", "table": "table",
		"modifiers": "Modifiers", "function": "function", "reason": "Reason?",
	}[kind]
}

// typeOf gives the type of a subject. For a subject with entries, it first declares a class called name.
func (d *definitions) typeOf(subject *lookup.Subject, name string) string {
	if subject.Entries == nil {
		var types []string
		for _, kind := range subject.Kinds {
			types = append(types, cmp.Or(d.typeNamed(kind), "any"))
		}
		return cmp.Or(strings.Join(types, "|"), "any")
	}
	var fields []string
	for _, entry := range subject.Entries {
		if luaName.MatchString(entry.Name) {
			fields = append(fields, fmt.Sprintf("---@field %s %s\n", entry.Name, d.typeOf(entry, name+"."+entry.Name)))
		}
	}
	class := d.prefix + notInTypes.ReplaceAllString(name, "_")
	// The survey may have missed an entry, and a house rule may add its own.
	d.linef("\n---@class %s\n%s---@field [string] any", class, strings.Join(fields, ""))
	return class
}
