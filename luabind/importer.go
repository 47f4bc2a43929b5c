package luabind

import (
	"cmp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/vm"
)

// importer is a ruleset's own part in reading the files of other programs.
type importer struct {
	name   string
	label  fight.Text
	suffix string
	// read makes a unit of some JSON. amend changes one that was made of labeled values. Either may be nil.
	read, amend *lua.LFunction
	place       problem.Place
}

// declareImporter is importer(name, { en, ja, suffix, read, amend }).
func (r *Rules) declareImporter(L *lua.LState) int {
	d := r.declare(L, "importer", "en", "ja", "suffix", "read", "amend")
	i := &importer{
		name: d.name, label: d.wording(), suffix: strings.ToLower(d.text("suffix")),
		read: d.function("read"), amend: d.function("amend"), place: d.place,
	}
	if i.read == nil && i.amend == nil {
		d.failf("it does nothing; give it read = function(data) ... end, or amend = function(unit) ... end")
	}
	if i.suffix != "" && strings.LastIndex(i.suffix, ".") != 0 {
		d.failf(`suffix is %q; write the end of a file's name, such as ".char"`, i.suffix)
	}
	i.label["en"] = cmp.Or(i.label["en"], d.name)
	r.importers.register(d, i)
	return 0
}

// runImporters offers JSON to each importer, the latest first, until one takes it.
func (r *Rules) runImporters(data any, place problem.Place) (d *draft, format problem.Wording, err error) {
	known := problem.Wording(ccfoliaName)
	_, isObject := data.(map[string]any)
	importers := r.importers.all()
	for at := len(importers) - 1; at >= 0; at-- {
		i := importers[at]
		if i.read == nil {
			continue
		}
		known = problem.Say("%s or %s", "%sか%s", known, i.label)
		if !isObject {
			continue
		}
		if d, err = r.runImporter(i, data, place); d != nil || err != nil {
			return d, i.label, err
		}
	}
	return nil, nil, place.Say("this JSON is no character that %s imports; give %s, or open a save with load",
		"この JSON は %s で取り込めるキャラクターではありません。%sを指定してください。セーブなら「読込」で開きます", r.ruleset.ID, known)
}

// runImporter gives nil if the data is not of the importer's kind.
func (r *Rules) runImporter(i *importer, data any, place problem.Place) (d *draft, err error) {
	var refusal []problem.Wording
	err = r.vm.Do(func(L *lua.LState) {
		returned := vm.Invoke(L, i.read, r.vm.Data(data, nil, vm.Writable))
		if !lua.LVAsBool(returned) {
			return
		}
		result := r.readDescription(L, "the result of the importer", i.name, returned, "unit", "skipped", "missing", "refusal")
		if result.has("refusal") {
			refusal = result.texts("refusal", result.get("refusal"))
			return
		}
		d = &draft{Place: place, values: r.unitValues(result, result.subtable("unit"))}
		d.addReport(result)
	})
	if err != nil {
		return nil, place.Say("this cannot be read as %s; save it again from its own program, or mend the importer:\n%w",
			"%sとして読めません。元のプログラムで保存し直すか、取り込みのルールを直してください：\n%w", i.label, err)
	}
	if refusal != nil {
		return nil, place.Say("%s", "%s", refusal[0])
	}
	return d, nil
}

// addReport takes the lists "skipped" and "missing" from an importer.
func (d *draft) addReport(report declaration) {
	d.skipped = append(d.skipped, report.texts("skipped", vm.Elements(report.subtable("skipped"))...)...)
	d.missing = append(d.missing, report.texts("missing", vm.Elements(report.subtable("missing"))...)...)
}

// texts reads phrases that name no values, so that they may quote anything from a file.
func (d declaration) texts(key string, values ...lua.LValue) []problem.Wording {
	return converted(values, func(value lua.LValue) problem.Wording {
		text, ok := readText(value)
		if !ok {
			d.failf(`%s holds %s; give text, or { en = "...", ja = "..." }`, key, vm.Describe(value))
		}
		return text
	})
}

func (r *Rules) unitValues(d declaration, unit *lua.LTable) map[string]any {
	values, ok := r.vm.Node(d.L, unit).Plain().(map[string]any)
	if !ok {
		d.failf("the unit is a list; give the keys of a sheet")
	}
	return values
}

// amend lets each importer change a unit that was made of labeled values, and add to its report.
func (r *Rules) amend(d *draft) error {
	values, err := nodeOf(d.values, ruleset.Node{Place: d.Place}).Value.(ruleset.Table).Respelled(sheetSpeller{r})
	if err != nil {
		return err
	}
	d.values = (&ruleset.Node{Value: values}).Plain().(map[string]any)
	return r.vm.Do(func(L *lua.LState) {
		for _, i := range r.importers.all() {
			if i.amend != nil {
				unit := r.vm.Data(d.values, nil, vm.Writable).(*lua.LTable)
				report := r.vm.Data(map[string]any{"skipped": []any{}, "missing": []any{}}, nil, vm.Writable)
				vm.Invoke(L, i.amend, unit, report)
				result := r.readDescription(L, "the report of the importer", i.name, report, "skipped", "missing")
				d.values = r.unitValues(declaration{r: r, L: L, what: "importer", name: i.name, place: i.place}, unit)
				d.addReport(result)
			}
		}
	})
}
