package ruleset

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"sunaba/core/problem"
)

// Node is a value that a user wrote, in TOML, Lua or a flag, with its place.
type Node struct {
	problem.Place
	// Dir is the folder that paths in the value are relative to.
	Dir File
	// Value is a bool, int, float64 or string, a []*Node or a Table.
	Value any

	// precedence is higher for a later Setting, and 0 in a file.
	precedence int
}

// Table holds the entries of a table Node.
type Table map[string]*Node

// Keys lists the keys by line, so that the first fault in a file is the one reported.
func (t Table) Keys() []string {
	keys := slices.Sorted(maps.Keys(t))
	slices.SortStableFunc(keys, func(a, b string) int { return t[a].Line - t[b].Line })
	return keys
}

// Only refuses any key that is not among known. The error calls the table what, which is a string or a problem.Wording.
func (t Table) Only(what any, known ...string) error {
	for _, key := range t.Keys() {
		if !slices.Contains(known, key) {
			if err := t.Misplaced(key); err != nil {
				return err
			}
			unknown := t[key].Say("unknown key %q in %s; %s", "%[2]sに「%[1]s」という項目はありません。%[3]s", key, what, problem.Suggest(key, known))
			return problem.Translated(unknown, JapaneseKey)
		}
	}
	return nil
}

// Over returns base with the entries of t laid over it. Tables in both are merged.
func (t Table) Over(base Table) Table {
	merged := Table{}
	maps.Copy(merged, base)
	for key, node := range t {
		if upper, ok := node.Value.(Table); ok && base[key] != nil {
			if lower, ok := base[key].Value.(Table); ok {
				node = node.holding(upper.Over(lower))
			}
		}
		merged[key] = node
	}
	return merged
}

// holding returns a node in the same place with another value.
func (n *Node) holding(value any) *Node { return &Node{n.Place, n.Dir, value, n.precedence} }

// Table returns the node's entries, or an error that calls it name. A nil node is an empty table.
func (n *Node) Table(name string) (Table, error) {
	if n == nil {
		return Table{}, nil
	}
	if table, ok := n.Value.(Table); ok {
		return table, nil
	}
	return nil, n.Wrong(name, problem.Say("a table, such as { key = value }", "{ 項目 = 値 } のようなテーブル"))
}

// List returns the node's elements, or an error that calls it name. A nil node is an empty list,
// and so is an empty table, which Lua cannot tell from one.
func (n *Node) List(name string) ([]*Node, error) {
	if n == nil {
		return nil, nil
	}
	switch v := n.Value.(type) {
	case []*Node:
		return v, nil
	case Table:
		if len(v) == 0 {
			return nil, nil
		}
	}
	return nil, n.Wrong(name, problem.Say(`a list, such as ["first", "second"]`, `["1つ目", "2つ目"] のようなリスト`))
}

// Text returns the node's string, trimmed, or an error that calls it name. It is a word or a path, so a
// control character in it comes from a backslash that was read as an escape.
func (n *Node) Text(name string) (string, error) {
	text, ok := n.Value.(string)
	switch {
	case !ok || strings.TrimSpace(text) == "":
		return "", n.Wrong(name, Spec{Kind: Text})
	case strings.ContainsFunc(text, unicode.IsControl):
		return "", n.Say("the path or name %q is broken: %s", "パスや名前 %q が壊れています：%s", text, errBackslash)
	}
	return strings.TrimSpace(text), nil
}

// Label is Text for a name that will be shown.
func (n *Node) Label(name string) (string, error) {
	text, _ := n.Value.(string)
	text = strings.TrimSpace(text)
	if strings.ContainsFunc(text, unicode.IsControl) {
		return "", n.Say("the %s %q holds a control character; remove it, or the backslash that made it",
			"%s の %q に制御文字があります。その文字か、元になった \\（¥）を消してください", term(name), text)
	}
	if text != "" {
		return text, nil
	}
	return n.Text(name)
}

// Wrong reports that the value called name is not what is wanted, which is a string or a problem.Wording.
func (n *Node) Wrong(name string, wanted any) error {
	return n.Say("%s is %s; make it %s", "%s が%sになっています。%sにしてください", term(name), n.describe(), wanted)
}

func (n *Node) describe() *problem.Phrase {
	switch v := n.Value.(type) {
	case string:
		return problem.Say("the text %q", "文字列「%s」", problem.Term(v))
	case []*Node:
		return problem.Say("a list", "リスト")
	case Table:
		return problem.Say("a table", "テーブル")
	}
	return problem.Say("%v", "%v", n.Value)
}

// Plain returns the node's value with lists as []any, and tables as map[string]any.
func (n *Node) Plain() any {
	switch v := n.Value.(type) {
	case Table:
		table := map[string]any{}
		for key, node := range v {
			table[key] = node.Plain()
		}
		return table
	case []*Node:
		list := make([]any, len(v))
		for i, node := range v {
			list[i] = node.Plain()
		}
		return list
	}
	return n.Value
}

// NodeOf reverses Node.Plain, also for a value that has been through JSON. Its nodes have no place.
func NodeOf(plain any) *Node {
	switch v := plain.(type) {
	case float64:
		plain = Number(v)
	case map[string]any:
		table := Table{}
		for key, entry := range v {
			table[key] = NodeOf(entry)
		}
		plain = table
	case []any:
		list := []*Node{}
		for _, entry := range v {
			list = append(list, NodeOf(entry))
		}
		plain = list
	}
	return &Node{Value: plain}
}
