package ruleset

import (
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
)

// TOML writes the table's entries in the order of Keys, one to a line. A long list has a line for each entry.
func (t Table) TOML() string {
	const longestLine = 100
	var lines strings.Builder
	for _, key := range t.Keys() {
		written := t[key].TOML()
		if list, isList := t[key].Value.([]*Node); isList && len(written) > longestLine {
			written = "[\n"
			for _, entry := range list {
				written += "  " + entry.TOML() + ",\n"
			}
			written += "]"
		}
		fmt.Fprintf(&lines, "%s = %s\n", tomlKey(key), written)
	}
	return lines.String()
}

// TOML writes the node's value on one line.
func (n *Node) TOML() string {
	var parts []string
	switch v := n.Value.(type) {
	case Table:
		for _, key := range v.Keys() {
			parts = append(parts, tomlKey(key)+" = "+v[key].TOML())
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	case []*Node:
		for _, entry := range v {
			parts = append(parts, entry.TOML())
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return tomlScalar(n.Value)
}

func tomlScalar(value any) string {
	// Marshal fails only for a type that no Node holds.
	written, _ := toml.Marshal(value)
	return strings.TrimSpace(string(written))
}

// tomlKey quotes a key in Japanese too, so that any reader of TOML takes it.
func tomlKey(key string) string {
	if bareKey.MatchString(key) {
		return key
	}
	return tomlScalar(key)
}
