package lint

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

// engineEntries are the keys that Go puts in what it hands to rules.
var engineEntries = []string{
	"name", "side", "sheet", "owner", "list", "total", "add", "success", "margin", "actor", "action",
	"id", "unit", "other", "about", "options", "default", "allows", "units", "order", "finish",
}

// vocabulary is what all the loaded files say between them. Lua lets a misspelt key read as nil, so
// the only sign of one is that no file gives it a value.
type vocabulary struct {
	// given holds the keys that something can have, and used those that something can read.
	given, used map[string]bool
	// read holds the keys that some code does read, and the keys that the rules declare.
	read map[string]bool
	// words holds the strings that are written other than in a comparison.
	words map[string]bool
}

var placeholder = regexp.MustCompile(`\{(\w+)`)

// onHandle guesses whether a key belongs to a unit, an item or the fight, none of which can gain a key by assignment.
func onHandle(m vm.Mention) bool {
	onFight := m.Global && m.Of == "fight"
	onEntryOfParameter := m.OfParam() && strings.Contains(m.Of, ".")
	return m.Of == "unit" || onFight || onEntryOfParameter
}

// addsKey reports whether a mention is an assignment that may give a table a new key.
func addsKey(m vm.Mention) bool { return m.Use == vm.SetsKey && !onHandle(m) }

func (l *Linter) vocabulary() vocabulary {
	v := vocabulary{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, name := range slices.Concat(engineEntries, l.Fields, l.OtherKeys) {
		v.read[name] = true
	}
	// A name that is written as text may be used as a key in either way.
	allow := func(names ...string) {
		for _, name := range names {
			v.given[name], v.used[name] = true, true
		}
	}
	allow(slices.AppendSeq(l.VM.Members("string"), maps.Keys(v.read))...)
	for file := range l.VM.Sources() {
		for _, m := range l.VM.Outline(file).Mentions {
			switch {
			case m.Use == vm.Compares:
				allow(m.Name)
			case m.Use == vm.Spells:
				allow(m.Name)
				v.words[m.Name] = true
				for _, match := range placeholder.FindAllStringSubmatch(m.Name, -1) {
					allow(match[1])
				}
			case m.Use == vm.ReadsKey:
				v.used[m.Name], v.read[m.Name] = true, true
			case m.Use == vm.Passes || addsKey(m):
				v.given[m.Name] = true
			}
		}
	}
	return v
}

// nearest suggests a key that is both given and read.
func (v vocabulary) nearest(name string, otherwise problem.Wording) problem.Wording {
	known := slices.DeleteFunc(slices.Sorted(maps.Keys(v.given)), func(key string) bool { return !v.read[key] || key == name })
	if _, ok := problem.Nearest(name, known); ok {
		return problem.Suggest(name, known)
	}
	return otherwise
}

// importsData matches the source of an importer, or of a module that says it reads another program's data. Such a file reads keys that no rule gives.
var importsData = regexp.MustCompile(`(?m)^(importer\(|-- This file reads foreign data\.)`)

// misspellings reports each wrong name in a file once.
func (l *Linter) misspellings(file string, v vocabulary) (found []*problem.Error) {
	reported := map[string]bool{}
	isForeign := importsData.MatchString(l.VM.Sources()[file])
	for _, m := range l.VM.Outline(file).Mentions {
		if reported[m.Name] || isForeign && !m.Global && (m.Use == vm.ReadsKey || m.Use == vm.SetsKey) {
			continue
		}
		if err := l.checkMention(m, v); err != nil {
			found = append(found, &problem.Error{Place: m.Place, Err: err})
			reported[m.Name] = true
		}
	}
	return found
}

var lookItUp = problem.Say("sunaba rules NAME shows what the subject of a rule holds", "ルールの対象が持つ項目は sunaba rules ルール名 で調べられます")

func (l *Linter) checkMention(m vm.Mention, v vocabulary) error {
	setsOnParameter := m.Use == vm.SetsKey && m.OfParam()
	passesToRule := m.Use == vm.Passes && (m.Of == "rule.call" || m.Of == "queue")
	switch members := l.VM.Members(m.Of); {
	case m.Use == vm.ReadsGlobal:
		return l.VM.Undefined(m.Name, l.VM.Outline(m.File).Locals)
	case m.Use == vm.Names && m.Global:
		return l.CheckName(m.Of, m.Name)
	case m.Use == vm.Compares && m.Global:
		if words := l.WordsFrom(m.Of, m.Argument); words != nil && !slices.Contains(words, m.Name) {
			return problem.Say("%s is never %q; %s", "%s が「%s」になることはありません。%s", m.Argument, m.Name, problem.Suggest(m.Name, words))
		}
	case m.Use == vm.ReadsKey && m.Global && members != nil:
		if !slices.Contains(members, m.Name) {
			return problem.Unknown("function of "+m.Of, m.Name, members)
		}
	case (m.Use == vm.ReadsKey || m.Use == vm.SetsKey) && !v.given[m.Name]:
		mend := lookItUp
		if onHandle(m) {
			mend = problem.Say("to keep something new, declare field(%q, { ... })", "新しい値を持たせるには field(%q, { ... }) で宣言します", m.Name)
		}
		return problem.Say("nothing in the rules is called %q; %s", "ルールのどこにも「%s」という項目はありません。%s", m.Name, v.nearest(m.Name, mend))
	case (setsOnParameter || passesToRule) && !v.used[m.Name]:
		return problem.Say("no rule reads %q, so setting it does nothing; %s", "「%s」を読むルールがないため、設定しても何も起きません。%s",
			m.Name, v.nearest(m.Name, lookItUp))
	}
	return nil
}
