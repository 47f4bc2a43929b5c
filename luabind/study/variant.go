package study

import (
	"regexp"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
)

// Change is one change to a scene: a house rule, or else a setting.
type Change struct {
	House   *ruleset.Node
	Setting ruleset.Setting
}

// Variant is some changes, and what they are called.
type Variant struct {
	Name    string
	Changes []Change
}

// joint is a plus sign that joins two changes, and is no part of dice or a number.
var joint = regexp.MustCompile(`[\s　]*\+[\s　]*([^\d０-９\s　dDｄＤ(（]|[dDｄＤ][^\d０-９(（%F])`)

// relative matches what may be meant as a change by an amount. A name may end in ー, so that is no minus here.
var relative = regexp.MustCompile(`[-－+*/]\s*=|=\s*\+\s*[\d０-９]`)

// ParseVariant reads a house rule's name, a Lua file or KEY=VALUE, or several with + between them.
// A file is relative to the folder that dirOf gives for it.
func ParseVariant(written string, place problem.Place, dirOf func(file string) ruleset.File) (Variant, error) {
	variant := Variant{Name: strings.TrimSpace(written)}
	written = text.Unify(variant.Name, "+=")
	if relative.MatchString(written) {
		return variant, place.Say("a variant gives the new value, not an amount to add; write that value with no plus sign, as in Aster.hp=35",
			"増減ではなく、変更後の値を指定します。Aster.hp=35 のように、+ を付けずに値を書いてください")
	}
	for part := range strings.SplitSeq(joint.ReplaceAllString(written, "\n$1"), "\n") {
		if !strings.Contains(part, "=") {
			variant.Changes = append(variant.Changes, Change{House: &ruleset.Node{Place: place, Dir: dirOf(part), Value: part}})
			continue
		}
		setting, err := ruleset.ParseSetting(part, place)
		if err != nil {
			return variant, err
		}
		variant.Changes = append(variant.Changes, Change{Setting: setting})
	}
	return variant, nil
}
