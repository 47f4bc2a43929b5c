package play

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/study"
)

// built is what a setup makes.
type built struct {
	// rules is nil with no ruleset. Otherwise fight is there too, even if it has no units.
	rules *luabind.Rules
	fight fight.Fight
	// accepted is the setup's encounter without what was left out.
	accepted   *ruleset.Encounter
	userTables map[ruleset.File]*dice.Table
	// leftOut says why each file, or each value by its path, could not be used as it is.
	leftOut map[string]error
	// notices tell of what was left out, of each value that had to be supplied, and of likely mistakes in the Lua.
	notices []problem.Wording
	sources map[string]string
}

// builder makes a setup's rules, and its fight before the first step.
type builder struct {
	setup
	built
	// running, if not nil, is what is at the table now. Its files are not read again.
	running *built
	// tolerates says whether a file or value may be left out for not fitting the rules. An option,
	// a pin or a key that the rules do not know always may.
	tolerates func(path string) bool
	// fitted holds the paths of the numbers that were brought within bounds, and so are still used.
	fitted map[string]bool
}

func anything(string) bool { return true }

// misfit is the error of one value of the setup, which the rules do not take.
type misfit struct {
	path  string
	cause error
}

func (m misfit) Error() string { return m.In("en") }

func (m misfit) In(lang string) string { return m.path + ": " + problem.Message(m.cause, lang) }

func (m misfit) Unwrap() error { return m.cause }

func (m misfit) isOptionOrPin() bool {
	return strings.HasPrefix(m.path, optionsPath+".") || strings.Contains(m.path, ".answers.")
}

func (s setup) build(running *built, tolerates func(path string) bool) (built, error) {
	b := &builder{
		setup: s, built: built{leftOut: map[string]error{}, userTables: map[ruleset.File]*dice.Table{}},
		running: running, tolerates: tolerates, fitted: map[string]bool{},
	}
	if err := b.readTables(); err != nil || s.Ruleset == nil {
		return b.built, err
	}
	if err := b.loadRules(); err != nil {
		return b.built, err
	}
	if err := b.start(); err != nil {
		return b.built, err
	}
	b.sources = checksums(b.rules, s.Ruleset)
	for _, suspicion := range b.rules.Suspicions() {
		b.notices = append(b.notices, Warning(suspicion))
	}
	for _, remark := range b.rules.Remarks(b.fight.Roster()) {
		// A remark names its item, so of a path such as "Aster.arts.2" the unit is enough.
		warning := Warning(remark)
		if unit, _, err := s.SplitKey(warning.File); err == nil {
			warning.File = unit
		}
		b.notices = append(b.notices, warning)
	}
	return b.built, nil
}

func (b *builder) readTables() error {
	for _, file := range b.tables {
		if b.running != nil && b.running.userTables[file] != nil {
			b.userTables[file] = b.running.userTables[file]
		} else if table, err := ruleset.ReadDiceTable(file); err == nil {
			b.userTables[file] = table
		} else if err := b.leaveOutFile(file, err); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) leaveOut(path string, cause error) {
	b.leftOut[path] = cause
	b.notices = append(b.notices, problem.Say("%s is left out: %s", "%s は使われません：%s", path, cause))
}

// leaveOutFile gives cause back if the file may not be left out.
func (b *builder) leaveOutFile(file ruleset.File, cause error) error {
	if !b.tolerates(file.String()) {
		return cause
	}
	if fault := (*problem.Error)(nil); errors.As(cause, &fault) && fault.File == file.String() {
		cause = fault.Err
	}
	b.leaveOut(file.String(), cause)
	return nil
}

// try runs use on the values that are still in use. Its error is a misfit if one of them is at fault.
func (b *builder) try(use func(*ruleset.Encounter) error) error {
	offered := map[problem.Place]bool{}
	e, err := b.placedByPath(func(path string) bool {
		offered[problem.Place{File: path}] = b.leftOut[path] == nil
		return b.leftOut[path] == nil || b.fitted[path]
	})
	if err != nil {
		return err
	}
	err = use(e)
	if fault := (*problem.Error)(nil); errors.As(err, &fault) && offered[fault.Place] {
		return misfit{fault.File, fault.Err}
	}
	return err
}

// withoutMisfits runs use again without each value that does not fit, as far as that is tolerated.
func (b *builder) withoutMisfits(use func(*ruleset.Encounter) error) error {
	for {
		var bad misfit
		err := b.try(use)
		if !errors.As(err, &bad) || !b.tolerates(bad.path) && !bad.isOptionOrPin() {
			return err
		}
		b.leaveOut(bad.path, bad.cause)
	}
}

func (b *builder) loadRules() error {
	var loaded map[string]string
	if b.running != nil {
		loaded = b.running.rules.Sources()
	}
	var houses []ruleset.File
	for _, file := range b.Houses {
		_, known := loaded[file.String()]
		if err := file.Check(); known || err == nil {
			houses = append(houses, file)
		} else if err := b.leaveOutFile(file, err); err != nil {
			return err
		}
	}
	b.Houses = houses
	return b.withoutMisfits(func(e *ruleset.Encounter) (err error) {
		if b.rules, err = b.load(e); err == nil {
			b.rules.RecordCauses()
		}
		return err
	})
}

func (b *builder) load(e *ruleset.Encounter) (_ *luabind.Rules, err error) {
	if b.running != nil {
		return b.running.rules.Vary(e.Houses, e.Options)
	}
	if e.Ruleset, err = e.Ruleset.Reopen(); err != nil {
		return nil, err
	}
	scene, err := study.Load(e)
	return scene.Rules, err
}

// fitSheet leaves out the keys that the rules do not know, and brings numbers within their bounds.
func (b *builder) fitSheet(sheet ruleset.Sheet, specs map[string]ruleset.Spec) ruleset.Table {
	values := maps.Clone(sheet.Values)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		path := sheet.Name + "." + key
		spec, known := specs[key]
		if !known {
			b.leaveOut(path, problem.Say("the rules have no such key", "ルールにこの項目がありません"))
			continue
		}
		n, err := strconv.ParseFloat(fmt.Sprint(values[key].Value), 64)
		if err == nil && !math.IsNaN(n) && spec.Nearest(n) != ruleset.Number(n) && b.tolerates(path) {
			values[key] = &ruleset.Node{Value: spec.Nearest(n)}
			b.fitted[path] = true
			b.leftOut[path] = problem.Say("%s must be %s", "%s は%sにしてください", path, spec)
			b.notices = append(b.notices, problem.Say("%s must now be %s, so it counts as %v", "%s は%sになったため、%v として扱います", path, spec, spec.Nearest(n)))
		}
	}
	return values
}

func (b *builder) start() error {
	specs := b.rules.SheetKeys()
	b.Sheets = slices.Clone(b.Sheets)
	for i, sheet := range b.Sheets {
		b.Sheets[i].Values = b.fitSheet(sheet, specs)
	}
	var supplied []problem.Wording
	err := b.withoutMisfits(func(e *ruleset.Encounter) (err error) {
		supplied = nil
		for i, sheet := range e.Sheets {
			e.Sheets[i].Lacking = func(key string, value any) {
				supplied = append(supplied, problem.Say("%[1]s has no %[2]s, so it counts as %[3]s; give one with set %[1]s.sheet.%[2]s VALUE",
					"%[1]sには %[2]s がないため、%[3]s として扱います。「変更 %[1]s.シート.%[2]s 値」で指定できます", sheet.Name, key, show(value)))
			}
		}
		b.accepted = e
		b.fight, err = b.rules.Start(e, b.carried)
		return err
	})
	b.notices = append(b.notices, supplied...)
	return err
}

// show writes a plain value for the log.
func show(value any) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprint(value)
}
