package luabind

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
)

// This file reads effects as a sheet writes them: "piercing", "hit +2", "ダメージ+1D6、ラウンド中".

// givenEffect is an effect of one item. amount is true for an effect that takes none.
type givenEffect struct {
	name   string
	amount any
}

const amountPattern = `[-+]? *\d+(?:\.\d+|d\d*)?(?: *[-+] *\d+(?:d\d*)?)*`

var (
	leadingAmount = regexp.MustCompile(`^[ :=をにが]*(?:\( *(` + amountPattern + `) *\)|(` + amountPattern + `))点?`)
	// betweenEffects holds what may stand between two effects.
	betweenEffects = regexp.MustCompile(`^(?:[\s,.;/・()]|and |する|させる|増やす)*`)
)

// foldEffect gives a text in the form in which effects are compared.
func foldEffect(written string) string { return text.Formula(text.Keyword(written)) }

// effectsOf reads the key "effects" of an item, which is a text or a list of texts.
func (r *Rules) effectsOf(written *ruleset.Node) (given []givenEffect, err error) {
	nodes := []*ruleset.Node{written}
	if written == nil || !isText(written) {
		if nodes, err = written.List("effects"); err != nil {
			return nil, err
		}
	}
	for _, node := range nodes {
		if !isText(node) {
			return nil, node.Wrong("an entry of effects", ruleset.Spec{Kind: ruleset.Text})
		}
		if given, err = r.appendEffects(given, node); err != nil {
			return nil, err
		}
	}
	return given, nil
}

func isText(node *ruleset.Node) bool {
	_, ok := node.Value.(string)
	return ok
}

// plainEffect finds the effect with no amount that a whole text names.
func (r *Rules) plainEffect(written string) (name string, found bool) {
	name = r.spell(written, r.effects.names)
	e := r.effects.entries[name]
	return name, e != nil && e.amount == nil
}

func (r *Rules) appendEffects(given []givenEffect, node *ruleset.Node) ([]givenEffect, error) {
	written := strings.TrimSpace(node.Value.(string))
	if name, found := r.plainEffect(written); found {
		return append(given, givenEffect{name, true}), nil
	}
	for rest := foldEffect(written); ; {
		if rest = rest[len(betweenEffects.FindString(rest)):]; rest == "" {
			return given, nil
		}
		next, after, err := r.cutEffect(rest, node)
		if err != nil {
			return nil, err
		}
		if next.amount != true && slices.ContainsFunc(given, func(other givenEffect) bool { return other.name == next.name }) {
			return nil, node.Say("the effect %s is given twice; add the two amounts up", "効果「%s」が2回書かれています。量を合計して1つにしてください", r.wordFor(next.name))
		}
		given, rest = append(given, next), after
	}
}

// cutEffect reads the effect that a folded text begins with. Its amount may come before its name or after.
func (r *Rules) cutEffect(folded string, node *ruleset.Node) (given givenEffect, rest string, err error) {
	var amount string
	if given.name, rest = r.cutEffectName(folded); given.name == "" {
		given.name, amount, rest = r.cutAmountAndName(folded)
	}
	if given.name == "" {
		return given, "", r.unknownEffect(node, folded)
	}
	spec, word := r.effects.entries[given.name].amount, r.wordFor(given.name)
	if spec == nil && amount == "" {
		return givenEffect{given.name, true}, rest, nil
	}
	if spec == nil {
		return given, "", node.Say("the effect %s takes no amount; remove %s", "効果「%s」に量は付けられません。%s を消してください", word, amount)
	}
	if amount == "" {
		amount, rest = cutAmount(withoutWord(rest, r.effects.entries[given.name].leads))
	}
	if amount == "" && betweenEffects.FindString(rest) == "" && rest != "" {
		return given, "", r.unknownEffect(node, "")
	}
	for _, unit := range r.effects.entries[given.name].units {
		amount = strings.TrimSuffix(amount, unit)
		if after, found := cutWord(rest, unit); found {
			rest = after
		}
	}
	if amount == "" {
		return given, "", node.Say(`the effect %s needs an amount; write "%[1]s +2"`, `効果「%s」には量が必要です。"%[1]s+2" のように書いてください`, word)
	}
	if given.amount, err = spec.Check(given.name, &ruleset.Node{Value: amount}); err != nil {
		return given, "", node.Say("the effect %s cannot be %s; make it %s", "効果「%s」の量は %s にできません。%sにしてください", word, amount, spec)
	}
	return given, rest, nil
}

// cutAmountAndName reads an amount and then a name, as in "+2 to hit". The effect's own words may stand around
// the amount, as in "HPを2D6回復" and "+2 dice to hit". The name is "" if the text does not begin so.
func (r *Rules) cutAmountAndName(folded string) (name, amount, rest string) {
	for _, id := range r.effects.names {
		e := r.effects.entries[id]
		amount, rest = cutAmount(withoutWord(folded, e.leads))
		if name, rest = r.cutEffectName(withoutWord(rest, e.units)); name == id && amount != "" {
			return name, amount, rest
		}
	}
	return "", "", folded
}

// withoutWord drops the first of some words that a text begins with, if there is one.
func withoutWord(folded string, words []string) string {
	for _, word := range words {
		if rest, found := cutWord(folded, word); found {
			return rest
		}
	}
	return folded
}

// cutAmount gives "" if a text does not begin with an amount.
func cutAmount(folded string) (amount, rest string) {
	match := leadingAmount.FindStringSubmatch(folded)
	if match == nil {
		return "", folded
	}
	amount = strings.ReplaceAll(match[1]+match[2], " ", "")
	return strings.TrimPrefix(amount, "+"), folded[len(match[0]):]
}

// cutEffectName finds the effect with the longest name that a folded text begins with, or "".
func (r *Rules) cutEffectName(folded string) (name, rest string) {
	rest = folded
	for _, id := range r.effects.names {
		for _, spelling := range r.allSpellings([]string{id}) {
			if after, found := cutWord(folded, text.Name(foldEffect(spelling))); found && len(after) < len(rest) {
				name, rest = id, after
			}
		}
	}
	return name, rest
}

// cutWord is strings.CutPrefix, but passes over spaces and underscores, and does not cut within a word of Latin letters.
func cutWord(folded, word string) (rest string, found bool) {
	for _, letter := range word {
		if folded, found = strings.CutPrefix(strings.TrimLeft(folded, " _"), string(letter)); !found {
			return "", false
		}
	}
	isLatin := func(b byte) bool { return b >= 'a' && b <= 'z' }
	return folded, found && (folded == "" || !isLatin(folded[0]) || !isLatin(word[len(word)-1]))
}

func (r *Rules) unknownEffect(node *ruleset.Node, rest string) error {
	written := strings.TrimSpace(node.Value.(string))
	end := strings.IndexFunc(rest, func(c rune) bool { return unicode.IsDigit(c) || c == '+' || c == ',' })
	if end >= 0 {
		rest = strings.TrimRight(rest[:end], " -")
	}
	offered := slices.DeleteFunc(slices.Clone(r.effects.names), func(id string) bool { return r.effects.entries[id].isBrought })
	spellings := r.allSpellings(offered)
	folded := converted(spellings, foldEffect)
	if near, ok := problem.Nearest(rest, folded); ok {
		near = spellings[slices.Index(folded, near)]
		return node.Say("unknown effect %q; did you mean %q?", "効果「%s」を読み取れません。「%s」のことですか？", written, near)
	}
	in := func(lang string) string {
		return strings.Join(converted(offered, func(id string) string { return r.wordFor(id).In(lang) }), map[string]string{"en": ", ", "ja": "、"}[lang])
	}
	return node.Say("unknown effect %[1]q; choose from %[2]s, or move what is only a description to notes = \"...\"",
		"効果「%[1]s」を読み取れません。使える効果は %[3]s です。説明の文なら メモ = \"…\" に移してください", written, in("en"), in("ja"))
}
