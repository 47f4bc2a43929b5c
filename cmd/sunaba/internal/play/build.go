package play

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// built is what a setup makes.
type built struct {
	// rules is nil with no ruleset. Otherwise fight is there too, even if it has no units.
	rules *luabind.Rules
	fight fight.Fight
	// accepted is the setup without what was left out.
	accepted   *ruleset.Encounter
	userTables map[ruleset.File]*dice.Table
	// ignored says why each file, or value by its path, was left out.
	ignored map[string]error
	// notices tells of those, of each value that had to be supplied, and of likely misspellings.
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
	// fitted holds the paths of the numbers that were brought within bounds, and not left out.
	fitted map[string]bool
	// paths holds that of every value of the setup.
	paths map[string]bool
}

func anything(string) bool { return true }

// misfit is the error of a value of the setup that does not fit the rules, and was not tolerated.
type misfit struct{ error }

func (m misfit) In(lang string) string { return problem.Message(m.error, lang) }

func (m misfit) Unwrap() error { return m.error }

func (s setup) build(running *built, tolerates func(path string) bool) (built, error) {
	b := &builder{
		setup: s, built: built{ignored: map[string]error{}, userTables: map[ruleset.File]*dice.Table{}},
		running: running, tolerates: tolerates, fitted: map[string]bool{}, paths: map[string]bool{},
	}
	if err := b.readTables(); err != nil {
		return built{}, err
	}
	if s.ruleset == nil {
		return b.built, nil
	}
	err := b.loadRules()
	if err == nil {
		err = b.start()
	}
	if err == nil {
		b.sources = checksums(b.rules, s.ruleset)
		for _, suspicion := range b.rules.Suspicions() {
			b.notices = append(b.notices, term.Warning(suspicion))
		}
	}
	return b.built, err
}

func (b *builder) readTables() error {
	for _, file := range b.tables {
		if b.running != nil && b.running.userTables[file] != nil {
			b.userTables[file] = b.running.userTables[file]
		} else if table, err := ruleset.ReadDiceTable(file); err == nil {
			b.userTables[file] = table
		} else if !b.ignoreFile(file, err) {
			return err
		}
	}
	return nil
}

func (b *builder) ignore(path string, err error) {
	if fault := (*problem.Error)(nil); errors.As(err, &fault) && fault.File == path {
		err = fault.Err
	}
	b.ignored[path] = err
	b.notices = append(b.notices, problem.Say("%s is left out: %s", "%s は使われません：%s", path, err))
}

func (b *builder) ignoreFile(file ruleset.File, err error) bool {
	if b.tolerates(file.String()) {
		b.ignore(file.String(), err)
	}
	return b.tolerates(file.String())
}

// retry runs attempt again without each value at which it fails, as far as that is tolerated.
func (b *builder) retry(attempt func(*ruleset.Encounter) error) error {
	for {
		e, err := b.encounter(func(path string) bool {
			b.paths[path] = true
			return b.ignored[path] != nil && !b.fitted[path]
		})
		if err != nil {
			return err
		}
		var fault *problem.Error
		if err = attempt(e); !errors.As(err, &fault) || !b.paths[fault.File] || b.ignored[fault.File] != nil {
			return err
		}
		path := fault.File
		if !b.tolerates(path) && !strings.HasPrefix(path, optionsPath+".") && !strings.Contains(path, ".answers.") {
			return misfit{err}
		}
		b.ignore(path, err)
	}
}

func (b *builder) loadRules() error {
	load := func(houses []ruleset.File, options ruleset.Table) (*luabind.Rules, error) {
		set, err := b.ruleset.Reopen()
		if err != nil {
			return nil, err
		}
		return luabind.Load(set, houses, options)
	}
	var loaded map[string]string
	if b.running != nil {
		load, loaded = b.running.rules.Vary, b.running.rules.Sources()
	}
	var houses []ruleset.File
	for _, file := range b.houses {
		_, known := loaded[file.String()]
		if err := file.Check(); known || err == nil {
			houses = append(houses, file)
		} else if !b.ignoreFile(file, err) {
			return err
		}
	}
	return b.retry(func(e *ruleset.Encounter) (err error) {
		if b.rules, err = load(houses, e.Options); err == nil {
			b.rules.RecordCauses()
		}
		return err
	})
}

// fitSheet leaves out the keys that the rules do not know, and brings numbers within their bounds.
func (b *builder) fitSheet(unit map[string]any, specs map[string]ruleset.Spec) map[string]any {
	unit = maps.Clone(unit)
	for _, key := range slices.Sorted(maps.Keys(unit)) {
		path := fmt.Sprint(unit["name"], ".", key)
		spec, known := specs[key]
		n, err := strconv.ParseFloat(fmt.Sprint(unit[key]), 64)
		if !known && key != "name" && key != "side" {
			b.ignore(path, problem.Say("the rules have no such key", "ルールにこの項目がありません"))
		} else if err == nil && !math.IsNaN(n) && spec.Nearest(n) != ruleset.Number(n) && b.tolerates(path) {
			unit[key], b.fitted[path] = spec.Nearest(n), true
			b.ignored[path] = problem.Say("%s must be %s", "%s は%sにしてください", path, spec)
			b.notices = append(b.notices, problem.Say("%s must now be %s, so it counts as %v", "%s は%sになったため、%v として扱います", path, spec, unit[key]))
		}
	}
	return unit
}

func (b *builder) start() error {
	specs := b.rules.SheetKeys()
	b.units = slices.Clone(b.units)
	for i, unit := range b.units {
		b.units[i] = b.fitSheet(unit, specs)
	}
	var supplied []problem.Wording
	err := b.retry(func(e *ruleset.Encounter) (err error) {
		supplied = nil
		for i, sheet := range e.Sheets {
			e.Sheets[i].Lacking = func(key string, value any) {
				supplied = append(supplied, problem.Say("%[1]s has no %[2]s, so it counts as %[3]s; give one with set %[1]s.sheet.%[2]s VALUE",
					"%[1]sには %[2]s がないため、%[3]s として扱います。set %[1]s.sheet.%[2]s 値 で指定できます", sheet.Name, key, show(value)))
			}
		}
		b.fight, err = b.rules.Start(e, b.carried)
		b.accepted = e
		return err
	})
	b.notices = append(b.notices, supplied...)
	return err
}
