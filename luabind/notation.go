package luabind

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// GameRoll is a roll of the game's own that needs no fight, such as "5 vs 4".
type GameRoll struct {
	Example string
	Doc     fight.Text

	// patterns is nil for a shorthand. The Form of each alias has only its Pattern.
	patterns []string
	aliases  []dice.Alias
	rule     *rulebook.Rule
}

// standIns are the entries of a notation's subject that hold the units of standInFight.
var standIns = [2]string{"unit", "other"}

var standInHole = regexp.MustCompile(`\{(unit|other)(:\w+)?\}`)

// declareNotation is notation(name, { patterns, aliases, example, doc_ja, roll }), or for a
// shorthand notation(name, { expand, example, doc_ja }).
func (r *Rules) declareNotation(L *lua.LState) int {
	d := r.declare(L, "notation", "patterns", "aliases", "example", "roll", "expand")
	g := &GameRoll{Example: d.text("example"), Doc: d.docs()}
	if d.function("expand") != nil {
		r.declareShorthand(d, g)
		return 0
	}
	g.patterns = d.words("patterns")
	if g.patterns == nil || d.function("roll") == nil {
		d.failf(`it needs patterns = { "check {level}" } and roll = function(typed) ... end`)
	}
	for _, pattern := range g.patterns {
		d.must(d.wrap(dice.CheckPattern(pattern)))
		if hole := standInHole.FindString(pattern); hole != "" {
			d.failf("%s is taken by a stand-in unit; give the number another name", hole)
		}
	}
	g.aliases = readAliases(d, g.patterns)
	g.Example = cmp.Or(g.Example, g.patterns[0])
	r.gameRolls.register(d, g)
	g.rule = d.ruleFrom("roll", "notation."+d.name, d.docs(), "table", nil)
	return 0
}

// readAliases reads aliases = { [another spelling] = the pattern that it stands for }.
func readAliases(d declaration, patterns []string) (aliases []dice.Alias) {
	table := d.subtable("aliases")
	if table.Len() > 0 {
		d.failf(`aliases is a list; write aliases = { ["test {level}"] = "check {level}" }`)
	}
	for _, spelling := range vm.Keys(table) {
		alias := dice.Alias{Pattern: spelling, Form: dice.Form{Pattern: table.RawGetString(spelling).String()}}
		if !slices.Contains(patterns, alias.Form.Pattern) {
			d.failf("the alias %q stands for %q, which is not in patterns; write one of them as it is there", spelling, alias.Form.Pattern)
		}
		d.must(d.wrap(alias.Check()))
		aliases = append(aliases, alias)
	}
	return aliases
}

// GameRolls lists the game's own rolls, in the order declared.
func (r *Rules) GameRolls() []GameRoll {
	return converted(r.gameRolls.all(), func(g *GameRoll) GameRoll { return *g })
}

// Notation returns dice notation with the game's own rolls, and its tables by name. Unless it is
// nil, told receives the events of each such roll, and the roster of stand-ins that they are about.
func (r *Rules) Notation(told func(*fight.Roster, []fight.Event)) dice.Notation {
	var n dice.Notation
	label := func(label string) problem.Wording { return r.catalog.Label(label) }
	for _, g := range r.GameRolls() {
		if g.patterns == nil {
			n.Shorthands = append(n.Shorthands, func(text string) (*dice.Expansion, error) { return r.expand(g, text) })
		}
		roll := func(numbers map[string]int, roller dice.Roller) (dice.Verdict, error) {
			return r.rollGame(g, numbers, roller, told)
		}
		for _, pattern := range g.patterns {
			n.Forms = append(n.Forms, dice.Form{Pattern: pattern, Label: label, Roll: roll})
		}
		for _, alias := range g.aliases {
			alias.Form.Label, alias.Form.Roll = label, roll
			n.Aliases = append(n.Aliases, alias)
		}
	}
	for _, rule := range r.rules.all() {
		if rule.Body.Rolled != nil {
			n.Tables = append(n.Tables, r.tableForNotation(rule.Body))
		}
	}
	return n
}

// tableForNotation lets a rule's dice table be rolled by name, outside a fight.
func (r *Rules) tableForNotation(body *rulebook.Hook) *dice.Table {
	table, title := body.Rolled.Table, r.catalog.TableName(body.Rule)
	table.Title = title
	table.Names = slices.Compact([]string{body.Rule, title.In("en"), title.In("ja")})
	table.Rolled = func(row int) {
		r.observer.surveyor.Reach(body, 0)
		// A row's function runs only in a fight.
		if body.Rolled.RowFunctions[row] == nil {
			r.observer.surveyor.Reach(body, row+1)
		}
	}
	return &table
}

func (r *Rules) wordingOf(word string) problem.Wording {
	text := fight.Text{}
	for _, lang := range languages {
		text[lang] = cmp.Or(r.catalog.Words[word][lang], strings.ReplaceAll(word, "_", " "))
	}
	return text
}

// standInFight returns a fight of two units that have no sheet, so that a rule which reads its unit
// works without a real one.
func (r *Rules) standInFight() (*fight.Fight, error) {
	if r.cachedStandInFight != nil {
		return r.cachedStandInFight, nil
	}
	var units []*fight.Unit
	for _, name := range []string{"A", "B"} {
		unit, err := r.readUnit(ruleset.Sheet{Name: name, Side: name, Lacking: func(string, any) {}})
		if err != nil {
			return nil, err
		}
		units = append(units, unit)
	}
	roster, err := r.rosterOf(units)
	if err == nil {
		r.cachedStandInFight = new(fight.New(r, roster, fight.Config{}))
	}
	return r.cachedStandInFight, err
}

// rollGame makes one of the game's own rolls, in a fight of stand-ins that it leaves unchanged.
func (r *Rules) rollGame(g GameRoll, numbers map[string]int, roller dice.Roller, told func(*fight.Roster, []fight.Event)) (
	verdict dice.Verdict, err error,
) {
	f, err := r.standInFight()
	if err != nil {
		return verdict, err
	}
	events, err := f.Sketch(fight.Auto{Roller: roller}, func(tx *fight.Tx) error {
		return r.within(tx, func(L *lua.LState) {
			typed := map[string]lua.LValue{}
			for i, key := range standIns {
				typed[key] = r.handles.ToLua(fight.UnitID(i + 1))
			}
			for name, n := range numbers {
				typed[name] = lua.LNumber(n)
			}
			verdict = r.readVerdict(L, g.rule, r.call(L, g.rule, r.vm.Table(typed)).(*lua.LTable))
		})
	})
	if err == nil && told != nil {
		told(f.Roster(), events)
	}
	return verdict, r.Translated(err)
}

// resultOf reads the table that a rule returned, which may have only these keys.
func (r *Rules) resultOf(L *lua.LState, from *rulebook.Rule, result *lua.LTable, keys ...string) declaration {
	d := declaration{r: r, L: L, what: "the result of", name: from.Name, place: from.Body.Place, table: result}
	for _, key := range vm.Keys(result) {
		if !slices.Contains(keys, key) {
			d.failf("%w", problem.Unknown("key", key, keys))
		}
	}
	return d
}

// phrase fills in the entry at key, or returns nil if there is none.
func (d declaration) phrase(key string) problem.Wording {
	value := d.get(key)
	if value == lua.LNil {
		return nil
	}
	if !isPhrase(value) {
		d.failf(`%s is %s; make it text, or { en = "...", ja = "..." }`, key, vm.Describe(value))
	}
	return d.r.fillInNow(d.L, value, d.table, d.place)
}

// readVerdict reads { outcome, total, success, margin, text }.
func (r *Rules) readVerdict(L *lua.LState, from *rulebook.Rule, result *lua.LTable) dice.Verdict {
	d := r.resultOf(L, from, result, "outcome", "total", "success", "margin", "text")
	outcome := d.text("outcome")
	if outcome == "" || d.typed("total", lua.LTNumber) == lua.LNil {
		d.failf(`it lacks a key; return { outcome = "a_word", total = a number }`)
	}
	verdict := dice.Verdict{Total: r.whole(L, result.RawGetString("total")), Text: r.wordingOf(outcome), Details: map[string]any{"outcome": outcome}}
	if success := d.typed("success", lua.LTBool); success != lua.LNil {
		verdict.Success = new(success == lua.LTrue)
	}
	if margin := d.typed("margin", lua.LTNumber); margin != lua.LNil {
		verdict.Details["margin"] = r.whole(L, margin)
	}
	if text := d.phrase("text"); text != nil {
		verdict.Text = text
	}
	return verdict
}
