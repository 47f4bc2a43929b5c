package luabind

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/luabind/internal/vm"
)

// declareShorthand declares a notation that has expand: a game's own way of writing dice.
func (r *Rules) declareShorthand(d declaration, g *GameRoll) {
	for _, key := range []string{"patterns", "aliases", "roll"} {
		if d.has(key) {
			d.failf("it has both expand and %s; declare two notations", key)
		}
	}
	if g.Example == "" {
		d.failf(`it has no example; add one that expand reads, as in example = "6dx2"`)
	}
	r.gameRolls.register(d, g)
	g.rule = d.ruleFrom("expand", "notation."+d.name, d.docs(), "", nil)
}

// expand is the dice.Shorthand of a notation. Its rule can neither roll nor write.
func (r *Rules) expand(g GameRoll, text string) (expansion *dice.Expansion, err error) {
	f, err := r.standInFight()
	if err != nil {
		return nil, err
	}
	var refusal error
	err = r.within(f.View(), func(L *lua.LState) {
		result := r.call(L, g.rule, lua.LString(text))
		if table, ok := result.(*lua.LTable); ok {
			expansion, refusal = readExpansion(r.resultOf(L, g.rule, table, "sum", "rest", "note", "refusal"), text)
		} else if lua.LVAsBool(result) {
			r.vm.Raise(L, g.rule.Body.Place.Errorf(`%s returned %s; return { sum = "6d6*2", rest = "..." }, or nothing`, g.rule.Name, vm.Describe(result)))
		}
	})
	if err != nil {
		return nil, err
	}
	return expansion, refusal
}

// readExpansion reads { sum, rest, note } or { refusal }, which was made of text.
func readExpansion(d declaration, text string) (*dice.Expansion, error) {
	if reason, refused := d.phrase("refusal").(fight.Text); refused {
		return nil, fight.Refusal{Reason: reason}
	}
	sum, err := dice.ParseExpr(d.text("sum"))
	if err != nil {
		d.failf("sum must be plain notation: %w", err)
	}
	rest := d.text("rest")
	if d.typed("rest", lua.LTString) == lua.LNil || rest == text || !strings.HasSuffix(text, rest) {
		d.failf(`rest must be the end of the text that was not read; return rest = "" if all of it was`)
	}
	return &dice.Expansion{Sum: sum, Rest: rest, Note: d.phrase("note")}, nil
}
