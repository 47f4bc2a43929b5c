package table

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// built is what a setup makes.
type built struct {
	// rules is nil with no ruleset. Otherwise fight is there too, even if it has no units.
	rules      *luabind.Rules
	fight      fight.Fight
	userTables []*dice.Table
	// ignored says why each file, or value by its path, was left out.
	ignored map[string]error
	// notices tells of those, and of each value that had to be supplied.
	notices []problem.Wording
	sources map[string]string
}

// builder makes a setup's rules, and its fight before the first step.
type builder struct {
	setup
	built
	// tolerates says whether a file or value may be left out for not fitting the rules. An option,
	// a pin or a key that the rules do not know always may.
	tolerates func(path string) bool
	// paths holds that of every value of the setup.
	paths map[string]bool
}

func anything(string) bool { return true }

func (s setup) build(tolerates func(path string) bool) (built, error) {
	b := &builder{setup: s, built: built{ignored: map[string]error{}}, tolerates: tolerates, paths: map[string]bool{}}
	for _, file := range s.tables {
		if table, err := ruleset.ReadDiceTable(file); err == nil {
			b.userTables = append(b.userTables, table)
		} else if !b.ignoreFile(file, err) {
			return built{}, err
		}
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
	}
	return b.built, err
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
			return b.ignored[path] != nil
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
			return err
		}
		b.ignore(path, err)
	}
}

func (b *builder) loadRules() error {
	set, err := ruleset.Open(b.ruleset.Dir)
	if err != nil {
		return err
	}
	var houses []ruleset.File
	for _, file := range b.houses {
		if err := file.Check(); err == nil {
			houses = append(houses, file)
		} else if !b.ignoreFile(file, err) {
			return err
		}
	}
	return b.retry(func(e *ruleset.Encounter) (err error) {
		if b.rules, err = luabind.Load(set, houses, e.Options); err == nil {
			b.rules.RecordCauses()
		}
		return err
	})
}

func (b *builder) start() error {
	known := slices.AppendSeq([]string{"name", "side"}, maps.Keys(b.rules.SheetKeys()))
	for _, unit := range b.units {
		for _, key := range slices.Sorted(maps.Keys(unit)) {
			if !slices.Contains(known, key) {
				b.ignore(fmt.Sprint(unit["name"], ".", key), problem.Say("the rules have no such key", "ルールにこの項目がありません"))
			}
		}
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
		return err
	})
	b.notices = append(b.notices, supplied...)
	return err
}

// checksums names each Lua file so that it does not matter where the ruleset or the house rules are kept.
func checksums(rules *luabind.Rules, set *ruleset.Ruleset) map[string]string {
	sums, sources := map[string]string{}, rules.Sources()
	for _, path := range slices.Sorted(maps.Keys(sources)) {
		name, err := filepath.Rel(set.Dir.String(), path)
		if err != nil || !filepath.IsLocal(name) {
			name = filepath.Base(path)
		}
		name = filepath.ToSlash(name)
		sums[name] = fmt.Sprintf("%.4x", sha256.Sum256([]byte(sums[name]+sources[path])))
	}
	return sums
}

// edited names the files that differ between two sets of checksums.
func edited(before, after map[string]string) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if before[name] != after[name] {
			names = append(names, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if after[name] == "" {
			names = append(names, name)
		}
	}
	return names
}
