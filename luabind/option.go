package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/ruleset"
)

// Option is a typed, bounded constant. The ruleset, house rules and the encounter set it in turn.
type Option struct {
	Name  string
	Doc   fight.Text
	Spec  ruleset.Spec
	Value any
}

// OtherValues lists the values that a boolean or an enum could have in place of its own.
func (o Option) OtherValues() (values []any) {
	if o.Spec.Kind == ruleset.Boolean {
		values = append(values, o.Value == false)
	}
	for _, word := range o.Spec.Values {
		if word != o.Value {
			values = append(values, word)
		}
	}
	return values
}

// Options lists the options with their values, in the order declared.
func (r *Rules) Options() []Option {
	return converted(r.options.all(), func(o *Option) Option { return *o })
}

// defineOption is option.define(name, { default, kind, values, min, max, doc_ja }).
func (r *Rules) defineOption(L *lua.LState) int {
	d := r.declare(L, "option", "default", "kind", "values", "min", "max")
	if !d.has("default") {
		d.failf("it has no default; add default = ...")
	}
	o := &Option{Name: d.name, Doc: d.docs(), Spec: d.spec()}
	d.must(o.set(r.vm.Node(L, d.get("default"))))
	r.options.register(d, o)
	return 0
}

func (o *Option) set(node *ruleset.Node) (err error) {
	o.Value, err = o.Spec.Check(o.Name, node)
	return err
}

// defaultOption is option.default(name, value).
func (r *Rules) defaultOption(L *lua.LState) int {
	r.beginDeclaration(L, "default")
	change := ruleset.Table{L.CheckString(1): r.vm.Node(L, L.Get(2))}
	r.listAmendment("option", L.CheckString(1), "default")
	r.onceLoaded(func() error { return r.setOptions(change) })
	return 0
}

func (r *Rules) setOptions(values ruleset.Table) error {
	values, err := values.Respelled(optionSpeller{r})
	if err != nil {
		return err
	}
	for _, name := range values.Keys() {
		o, err := r.options.find("option", name)
		if err == nil {
			err = o.set(values[name])
		} else if misplaced := values.Misplaced(name); misplaced != nil {
			err = misplaced
		}
		if err != nil {
			return r.translatedForSheet(values[name].Wrap(err))
		}
	}
	return nil
}

// getOption is option.get(name).
func (r *Rules) getOption(L *lua.LState) int {
	if r.declaring {
		r.vm.Say(L, "options are not settled until every file has loaded; read this one inside a rule's function",
			"オプションの値は、すべてのファイルを読み込むまで決まりません。ルールの関数の中で読んでください")
	}
	o, err := r.options.find("option", L.CheckString(1))
	r.vm.Must(L, err)
	if r.tx != nil {
		r.tx.ReadConstant(optionRef(o.Name))
	}
	return r.handles.Return(L, o.Value)
}
