package luabind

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
	// read holds those that some code does read, and the fields.
	read map[string]bool
	// words holds the strings that are written other than in a comparison.
	words map[string]bool
}

var hole = regexp.MustCompile(`\{(\w+)`)

// onHandle guesses whether a key is that of a unit or an item, which cannot gain one by assignment.
func onHandle(m vm.Mention) bool {
	return m.Of == "unit" || m.Global && m.Of == "fight" || m.Param != vm.Param{} && strings.Contains(m.Of, ".")
}

func (r *Rules) vocabulary() vocabulary {
	v := vocabulary{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, name := range slices.Concat(engineEntries, r.fields.names, r.sheetKeys.names, r.questions.names) {
		v.read[name] = true
	}
	spell := func(names ...string) {
		for _, name := range names {
			v.given[name], v.used[name] = true, true
		}
	}
	spell(slices.AppendSeq(r.vm.Members("string"), maps.Keys(v.read))...)
	for file := range r.Sources() {
		for _, m := range r.vm.Outline(file).Mentions {
			switch {
			case m.Use == vm.Compares:
				spell(m.Name)
			case m.Use == vm.Spells:
				spell(m.Name)
				v.words[m.Name] = true
				for _, match := range hole.FindAllStringSubmatch(m.Name, -1) {
					spell(match[1])
				}
			case m.Use == vm.ReadsKey:
				v.used[m.Name], v.read[m.Name] = true, true
			case m.Use == vm.Passes || m.Use == vm.SetsKey && !onHandle(m):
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

// Suspicions lists the mistakes in the files on disk that can be seen without running them: misspellings,
// which Lua may pass over in silence, and changes to a subject that come too late to have an effect.
func (r *Rules) Suspicions() (found []*problem.Error) {
	files := r.vm.FilesOnDisk()
	if files == nil {
		return nil
	}
	v := r.vocabulary()
	for _, file := range files {
		outline, told := r.vm.Outline(file), map[string]bool{}
		for _, m := range outline.Mentions {
			if told[m.Name] {
				continue
			}
			if err := r.suspect(m, outline, v); err != nil {
				found, told[m.Name] = append(found, r.vm.Quote(&problem.Error{Place: problem.Place{File: file, Line: m.Line}, Err: err})), true
			}
		}
		for _, lost := range r.lostWrites(file) {
			if !slices.ContainsFunc(found, func(other *problem.Error) bool { return other.Place == lost.Place }) {
				found = append(found, lost)
			}
		}
	}
	for _, e := range r.effectsWithRoles {
		if slices.Contains(files, e.place.File) && !v.read[e.role] {
			found = append(found, r.vm.Quote(r.linesOf("role", e.place)[0].Say("no rule's subject has an entry %q, so this role never matches; %s",
				"「%s」という項目を持つルールの対象がないため、この role は一致しません。%s", e.role, v.nearest(e.role, lookItUp))))
		}
	}
	return found
}

var lookItUp = problem.Say("sunaba rules NAME shows what the subject of a rule holds", "ルールの対象が持つ項目は sunaba rules ルール名 で調べられます")

func (r *Rules) suspect(m vm.Mention, outline *vm.Outline, v vocabulary) error {
	switch members := r.vm.Members(m.Of); {
	case m.Use == vm.ReadsGlobal:
		return r.vm.Undefined(m.Name, outline.Locals)
	case m.Use == vm.Names && m.Global:
		return r.checkNamed(m.Of, m.Name)
	case m.Use == vm.Compares && m.Global:
		return r.checkCompared(m)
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
	case !v.used[m.Name] && (m.Use == vm.SetsKey && m.Param != vm.Param{} || m.Use == vm.Passes && (m.Of == "rule.call" || m.Of == "queue")):
		return problem.Say("no rule reads %q, so setting it does nothing; %s", "「%s」を読むルールがないため、設定しても何も起きません。%s",
			m.Name, v.nearest(m.Name, lookItUp))
	}
	return nil
}

// checkNamed looks up the name that a function of the API is called with.
func (r *Rules) checkNamed(function, name string) (err error) {
	switch function {
	case "rule.call", "queue":
		_, err = r.rules.find("rule", name)
	case "option.get":
		_, err = r.options.find("option", name)
	case "emit":
		_, err = r.findEvent(name)
	case "ask", "offer":
		_, err = r.questions.find("question", name)
	case "take_action", "can_take_action":
		_, err = r.actions.find("action", name)
	}
	return err
}

// checkCompared holds a word that is compared with an option, or with a rule's result, to those that it can be.
func (r *Rules) checkCompared(m vm.Mention) error {
	var words []string
	if option := r.options.entries[m.Argument]; option != nil && m.Of == "option.get" {
		words = option.Spec.Values
	} else if called := r.rules.entries[m.Argument]; called != nil && m.Of == "rule.call" {
		words = called.returns.words
	}
	if words == nil || slices.Contains(words, m.Name) {
		return nil
	}
	return problem.Say("%s is never %q; %s", "%s が「%s」になることはありません。%s", m.Argument, m.Name, problem.Suggest(m.Name, words))
}
