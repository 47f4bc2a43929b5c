package play

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"sunaba/core/ruleset"
	"sunaba/luabind"
)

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
