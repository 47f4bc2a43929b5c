package luabind

import (
	"cmp"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/ruleset"
)

// FormKey describes a key of a sheet or of an item, in one language, so that a form can ask for its value.
type FormKey struct {
	Name, Label, Doc string
	// Spec is as in SheetKeys. Words gives a label to each of its Values and its Index.
	Spec  ruleset.Spec
	Words map[string]string
	// MayBeRequired says that other keys decide whether it is. Default is "" if they decide that, or if there is none.
	Required, MayBeRequired bool
	Default                 string
	// Parts holds the keys of an item, if this key takes items.
	Parts []FormKey
}

// Form lists the keys that the rules declare for a sheet, in their order, and then the unit's tactics.
func (r *Rules) Form(lang string) []FormKey {
	keys := converted(r.sheetKeys.all(), func(key *declaredKey) FormKey { return r.formKey(key, lang) })
	return append(keys, r.formKey(&declaredKey{name: "tactics", spec: ruleset.Spec{Kind: ruleset.Text, Values: r.tactics.names}}, lang))
}

func (r *Rules) formKey(key *declaredKey, lang string) FormKey {
	form := FormKey{
		Name: key.name, Label: r.entryNamed(key.name).Name.In(lang), Doc: key.doc.In(lang),
		Spec: key.spec, Words: map[string]string{}, Required: key.required == lua.LTrue,
	}
	_, form.MayBeRequired = key.required.(*lua.LFunction)
	for _, index := range key.spec.Index {
		form.Words[index] = r.entryNamed(index).Name.In(lang)
	}
	for _, value := range key.spec.Values {
		form.Words[value] = r.narratedWord(value).In(lang)
	}
	switch fallback := key.fallback.(type) {
	case lua.LNumber, lua.LString, lua.LBool:
		if !form.Required && !form.MayBeRequired {
			form.Default = fmt.Sprint(fallback)
		}
	}
	kind := r.itemKinds.entries[key.itemKind]
	if kind == nil {
		return form
	}
	form.Spec.Kind, form.Spec.Values = ruleset.Text, kind.defined.names
	for _, name := range kind.defined.names {
		form.Words[name] = cmp.Or(kind.defined.entries[name].label[lang], strings.ReplaceAll(name, "_", " "))
	}
	form.Parts = converted(kind.keys, func(key *declaredKey) FormKey { return r.formKey(key, lang) })
	effects := FormKey{Name: "effects", Label: r.entryNamed("effects").Name.In(lang), Spec: ruleset.Spec{Kind: ruleset.Text}, Words: map[string]string{}}
	for _, name := range r.effects.names {
		if !r.effects.entries[name].isBrought {
			effects.Spec.Values = append(effects.Spec.Values, name)
			effects.Words[name] = r.wordFor(name).In(lang)
		}
	}
	form.Parts = append(form.Parts, effects)
	return form
}
