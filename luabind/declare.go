package luabind

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/luabind/internal/vm"
)

// registry holds declarations of one kind by name, in load order.
type registry[T any] struct {
	names   []string
	entries map[string]T
	places  map[string]problem.Place
	// mend, if not nil, says what to do instead of declaring a name again.
	mend *problem.Phrase
	// lent holds the names that a later declaration may take over.
	lent []string
}

func (g *registry[T]) add(what, name string, place problem.Place, entry T) error {
	if first, taken := g.places[name]; taken {
		mend := cmp.Or(g.mend, problem.Say("choose another name", "別の名前にしてください"))
		return place.Say("the %s %q is already defined at %s; %s", "%s「%s」は %s ですでに定義されています。%s", what, name, first, mend)
	}
	if g.entries == nil {
		g.entries, g.places = map[string]T{}, map[string]problem.Place{}
	}
	g.names = append(g.names, name)
	g.entries[name], g.places[name] = entry, place
	return nil
}

// register adds what a declaration describes, and raises an error if its name is taken.
func (g *registry[T]) register(d declaration, entry T) { d.must(g.add(d.what, d.name, d.place, entry)) }

// registerLendable is register for a declaration that may have the key "lent".
func (g *registry[T]) registerLendable(d declaration, entry T) {
	if at := slices.Index(g.lent, d.name); at >= 0 {
		g.lent = slices.Delete(g.lent, at, at+1)
		g.names = slices.DeleteFunc(g.names, func(other string) bool { return other == d.name })
		delete(g.places, d.name)
		d.r.unlistLent(d.what, d.name)
	}
	g.register(d, entry)
	if d.flag("lent") {
		g.lent = append(g.lent, d.name)
	}
}

func (g *registry[T]) find(what, name string) (T, error) {
	entry, ok := g.entries[name]
	if !ok {
		return entry, problem.Unknown(what, name, g.names)
	}
	return entry, nil
}

// all lists the entries in load order.
func (g *registry[T]) all() []T {
	return converted(g.names, func(name string) T { return g.entries[name] })
}

// converted applies a function to each element of a list.
func converted[From, To any](list []From, convert func(From) To) []To {
	results := make([]To, len(list))
	for i, element := range list {
		results[i] = convert(element)
	}
	return results
}

// declaration reads the table that describes something, refusing unknown keys and wrong types.
type declaration struct {
	r     *Rules
	L     *lua.LState
	what  string
	name  string
	place problem.Place
	table *lua.LTable
}

var validName = regexp.MustCompile(`^[\pL_][\pL\pN_.-]*$`)

// beginDeclaration refuses to declare anything after loading, and returns the running line.
func (r *Rules) beginDeclaration(L *lua.LState, what string) problem.Place {
	if !r.declaring {
		r.vm.Say(L, "a %s can be declared only while a ruleset or house rule loads; move this to the top level of one",
			"%s を宣言できるのは読み込み時だけです。関数の外に移してください", what)
	}
	const declarationCost = 100
	r.vm.Charge(L, declarationCost)
	return r.vm.Where()
}

func (r *Rules) checkName(L *lua.LState, what string, value lua.LValue) string {
	name, ok := value.(lua.LString)
	if !ok || !validName.MatchString(string(name)) {
		r.vm.Say(L, "%s cannot name a %s; give a word in quotes, with _ for spaces", "%s は %s の名前にできません。空白を含まない語を引用符で囲んでください", vm.Describe(value), what)
	}
	return string(name)
}

// declare reads the usual arguments: a name, then a table that may have keys and "doc".
func (r *Rules) declare(L *lua.LState, what string, keys ...string) declaration {
	r.beginDeclaration(L, what)
	d := r.readDescription(L, what, r.checkName(L, what, L.Get(1)), L.Get(2), keys...)
	r.listEntry(what, d.name, d.docs())
	return d
}

var overrideMend = problem.Say("choose another name, or to change that one add a last argument of { overrides = true }",
	"別の名前にするか、既存のものを変更するなら最後の引数に { overrides = true } を付けてください")

// overrides reads an optional last argument of { overrides = true }.
func (r *Rules) overrides(L *lua.LState, name string, position int) bool {
	return L.Get(position) != lua.LNil && r.readDescription(L, "replacement of", name, L.Get(position), "overrides").flag("overrides")
}

// redeclare is declare for a thing that a last argument of { overrides = true } may change. With that
// argument, it returns the earlier thing and true.
func redeclare[T any](r *Rules, L *lua.LState, known *registry[T], what string, keys ...string) (d declaration, old T, changes bool) {
	if !r.overrides(L, L.Get(1).String(), 3) {
		return r.declare(L, what, keys...), old, false
	}
	r.beginDeclaration(L, what)
	d = r.readDescription(L, what, r.checkName(L, what, L.Get(1)), L.Get(2), keys...)
	old, err := known.find(what, d.name)
	d.must(err)
	r.listAmendment(what, d.name, "override")
	return d, old, true
}

// readDescription reads a table that may have only these keys, "doc" and "doc_ja".
func (r *Rules) readDescription(L *lua.LState, what, name string, value lua.LValue, keys ...string) declaration {
	d := declaration{r: r, L: L, what: what, name: name, place: r.vm.Where()}
	d.table, _ = value.(*lua.LTable)
	if d.table == nil {
		d.failf("it needs a table, not %s; write { key = value, ... }", vm.Describe(value))
	}
	if d.table.Len() > 0 {
		d.failf("%s has no key; write key = value", vm.Describe(d.table.RawGetInt(1)))
	}
	keys = append(slices.Clip(keys), "doc", "doc_ja")
	for _, key := range vm.Keys(d.table) {
		if !slices.Contains(keys, key) {
			d.place = r.vm.LinesOf(key, d.place)[0]
			d.failf("%w", problem.Unknown("key", key, keys))
		}
	}
	d.text("doc")
	return d
}

func (d declaration) failf(format string, args ...any) {
	d.must(d.errorf(format, args...))
}

func (d declaration) errorf(format string, args ...any) error {
	title := strings.TrimSuffix(fmt.Sprintf("%s %q", d.what, d.name), ` ""`)
	return d.place.Say("%s: %w", "%s：%w", title, problem.Say(format, format, args...))
}

// wrap gives an error the declaration's name and place. It passes nil on.
func (d declaration) wrap(err error) error {
	if err == nil {
		return nil
	}
	return d.errorf("%w", err)
}

func (d declaration) must(err error) { d.r.vm.Must(d.L, err) }

func (d declaration) get(key string) lua.LValue { return d.table.RawGetString(key) }

func (d declaration) has(key string) bool { return d.get(key) != lua.LNil }

// typed returns the entry at key, which must be nil or of one of the types.
func (d declaration) typed(key string, types ...lua.LValueType) lua.LValue {
	value := d.get(key)
	if value != lua.LNil && !slices.Contains(types, value.Type()) {
		d.failf("%s is %s; make it a %s", key, vm.Describe(value), types[0])
	}
	if value.Type() == lua.LTFunction {
		d.r.roots = append(d.r.roots, value)
	}
	return value
}

func (d declaration) text(key string) string { return lua.LVAsString(d.typed(key, lua.LTString)) }

func (d declaration) flag(key string) bool { return d.typed(key, lua.LTBool) == lua.LTrue }

func (d declaration) function(key string) *lua.LFunction {
	fn, _ := d.typed(key, lua.LTFunction).(*lua.LFunction)
	return fn
}

// subtable returns the table at key, or an empty one.
func (d declaration) subtable(key string) *lua.LTable {
	if table, ok := d.typed(key, lua.LTTable).(*lua.LTable); ok {
		return table
	}
	return d.L.CreateTable(0, 0)
}

// choice returns one of choices; the first if the key is left out.
func (d declaration) choice(key string, choices ...string) string {
	value := d.text(key)
	if value == "" {
		return choices[0]
	}
	if !slices.Contains(choices, value) {
		d.failf("%w", problem.Unknown(key, value, choices))
	}
	return value
}

// words reads a list of strings, or a single one. It is nil if the key is left out.
func (d declaration) words(key string) []string {
	return d.wordsOf(key, d.typed(key, lua.LTTable, lua.LTString))
}

func (d declaration) wordsOf(key string, value lua.LValue) []string {
	if value == lua.LNil {
		return nil
	}
	elements := []lua.LValue{value}
	if table, ok := value.(*lua.LTable); ok {
		elements = vm.Elements(table)
	}
	var words []string
	for _, element := range elements {
		if element.Type() != lua.LTString || element.String() == "" {
			d.failf("%s holds %s; list only words in quotes", key, vm.Describe(element))
		}
		words = append(words, element.String())
	}
	return words
}

var languages = []string{"en", "ja"}

// wording reads the keys "en" and "ja".
func (d declaration) wording() fight.Text {
	text := fight.Text{}
	for _, lang := range languages {
		if phrase := d.text(lang); phrase != "" {
			text[lang] = phrase
		}
	}
	return text
}

// docs reads the keys "doc" and "doc_ja".
func (d declaration) docs() fight.Text {
	docs := fight.Text{"en": d.text("doc")}
	if ja := d.text("doc_ja"); ja != "" {
		docs["ja"] = ja
	}
	return docs
}

// kind reads the key "kind". Left out, it follows from "values" or "default", or else is "integer".
func (d declaration) kind(kinds ...string) string {
	implied := "integer"
	hasValues := d.words("values") != nil
	if hasValues {
		implied = "enum"
	} else if d.get("default").Type() == lua.LTBool {
		implied = "boolean"
	}
	kind := d.choice("kind", append([]string{implied}, kinds...)...)
	if (kind == "enum") != hasValues {
		d.failf(`an enum, and only an enum, lists its words; write values = { "first", "second" }`)
	}
	return kind
}

// needRule checks, once all files have loaded, that each name other than "" belongs to a rule.
func (d declaration) needRule(names ...string) {
	d.r.onceLoaded(func() error {
		for _, name := range names {
			if name == "" {
				continue
			}
			if _, err := d.r.rules.find("rule", name); err != nil {
				return d.wrap(err)
			}
		}
		return nil
	})
}

// readText reads a phrase: a string, or { en = "...", ja = "..." }.
func readText(value lua.LValue) (fight.Text, bool) {
	text := fight.Text{}
	switch v := value.(type) {
	case lua.LString:
		text["en"] = string(v)
	case *lua.LTable:
		for _, lang := range vm.Keys(v) {
			phrase, ok := v.RawGetString(lang).(lua.LString)
			if !ok || !slices.Contains(languages, lang) {
				return nil, false
			}
			text[lang] = string(phrase)
		}
	}
	return text, len(text) > 0
}
