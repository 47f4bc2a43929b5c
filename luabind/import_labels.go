package luabind

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sunaba/core/ruleset"
	"sunaba/core/text"
)

// target is where on a sheet the value under a label belongs. It is empty for a label that the rules do not know.
type target struct {
	// path is a key, and then perhaps one of its indexes, or a key of the item that it holds.
	path []string
	// position counts the items of a list from 1. It is 0 if the label gives none.
	position int
	spec     ruleset.Spec
	// isMax and isCurrent mark a label such as "max HP" or "current HP".
	isMax, isCurrent bool
}

func (t target) key() string {
	if t.path == nil {
		return ""
	}
	return t.path[0]
}

// everydayLabels holds headings that mean a key of every game.
var everydayLabels = map[string][]string{
	"name":    {"キャラクター名", "キャラ名", "キャラクター", "pc名", "氏名", "名称", "なまえ", "ユニット", "ユニット名", "character", "charactername", "unit"},
	"side":    {"チーム", "team"},
	"notes":   {"備考", "memo", "note"},
	"palette": {"チャットパレット", "チャパレ", "commands"},
}

var (
	maxLabel     = regexp.MustCompile(`^(?:最大|max(?:imum)?\.?)(.+)$|^(.+?)[(.]?(?:最大値?|上限|max(?:imum)?)\)?$`)
	currentLabel = regexp.MustCompile(`^(?:現在の?|残り?|current)(.+)$|^(.+?)[(.]?(?:現在値?|current)\)?$`)
	numbered     = regexp.MustCompile(`^(.+?)\.?([1-9]\d?)$`)
)

// labelSigns may stand between the two parts of a label, and around it.
const labelSigns = ".:・/-()[]【】〈〉<>《》*"

// targetOf reads a label such as "HP", "最大HP", "attack.body", "肉体攻撃力" or "weapons 2 skill".
func (r *Rules) targetOf(label string) target {
	const longest = 120
	if len(label) > longest {
		return target{}
	}
	name := strings.Trim(text.Name(label), labelSigns)
	for _, pattern := range []*regexp.Regexp{maxLabel, currentLabel} {
		if match := pattern.FindStringSubmatch(name); match != nil && r.sheetKeys.entries[name] == nil {
			if t := r.wholeTarget(match[1] + match[2]); t.spec.Kind == ruleset.Integer && !r.isDeclaredAs(name, t.key()) {
				t.isMax, t.isCurrent = pattern == maxLabel, pattern == currentLabel
				return t
			}
		}
	}
	if t := r.wholeTarget(name); t.path != nil {
		return t
	}
	for at := range name {
		head, tail := strings.Trim(name[:at], labelSigns), strings.Trim(name[at:], labelSigns)
		if head == "" || tail == "" {
			continue
		}
		if t := r.partTarget(head, tail); t.path != nil {
			return t
		}
		if t := r.partTarget(tail, head); t.path != nil && r.sheetKeys.entries[t.key()].spec.Index != nil {
			return t
		}
	}
	return target{}
}

// isDeclaredAs reports whether the rules have a key of this name other than besides.
func (r *Rules) isDeclaredAs(name, besides string) bool {
	key := r.SheetKey(name)
	return key != besides && r.sheetKeys.entries[key] != nil
}

// wholeTarget reads a label that names a key, or one position in its list.
func (r *Rules) wholeTarget(name string) target {
	key := r.SheetKey(name)
	if declared := r.sheetKeys.entries[key]; declared != nil {
		spec := declared.spec
		if declared.itemKind != "" {
			spec.Kind = ruleset.Text
		}
		return target{path: []string{key}, spec: spec}
	}
	for meant, labels := range everydayLabels {
		if slices.Contains(labels, name) {
			key = meant
		}
	}
	switch key {
	case "name", "side", "tactics", "skills", "notes", "palette":
		return target{path: []string{key}, spec: ruleset.Spec{Kind: ruleset.Text}}
	case "count":
		return target{path: []string{key}, spec: ruleset.Spec{Kind: ruleset.Integer, Min: new(1.0)}}
	}
	if match := numbered.FindStringSubmatch(name); match != nil {
		if t := r.wholeTarget(match[1]); t.spec.List && t.position == 0 {
			t.position, _ = strconv.Atoi(match[2])
			return t
		}
	}
	return target{}
}

// partTarget reads a key, and then an index of it or a key of its item. The second part may also just repeat the first, as in "体力(ST)".
func (r *Rules) partTarget(head, tail string) target {
	t := r.wholeTarget(head)
	declared := r.sheetKeys.entries[t.key()]
	if declared == nil {
		return target{}
	}
	part := sheetSpeller{r}.Key(t.path, tail)
	if part == "名" {
		part = "name"
	}
	if slices.Contains(t.spec.Index, part) {
		t.path, t.spec.Index = append(t.path, part), nil
		return t
	}
	if kind := r.itemKinds.entries[declared.itemKind]; kind != nil && slices.Contains(kind.keyNames(itemKeys...), part) {
		t.path, t.spec = append(t.path, part), ruleset.Spec{Kind: ruleset.Text, List: part == "effects"}
		if at := slices.Index(kind.keyNames(), part); at >= 0 {
			t.spec = kind.keys[at].spec
		}
		return t
	}
	if r.SheetKey(tail) == t.key() && t.spec.Index == nil {
		return t
	}
	return target{}
}
