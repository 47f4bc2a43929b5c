package study

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/policy"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// Comments is what a file of tactics says to its reader. It may be left empty.
type Comments struct {
	Heading []string
	// Findings is parallel to the findings, and has a line for each of their rules.
	Findings [][]string
}

// helpers are the functions that a file of tactics may need. Each may use the earlier ones.
var helpers = []struct{ name, source string }{
	{"named", "local function named(list, name)\n  return lists.find(list, function(entry) return entry.name == name end)\nend\n"},
	{"unit", "local function unit(name)\n  return named(fight.units(), name)\nend\n"},
	{"is", "local function is(value, name)\n  return type(value) == \"userdata\" and value.name == name\nend\n"},
}

// tacticsWriter writes findings as Lua.
type tacticsWriter struct {
	*Adaptation
	roster *fight.Roster
	// uses has the helpers that the Lua so far calls.
	uses map[string]bool
}

// Lua writes the findings as a file of tactics for the side's units. file is where it is to lie.
func (a *Adaptation) Lua(file ruleset.File, comments Comments) (string, error) {
	w := tacticsWriter{a, a.Narrator.Roster, map[string]bool{}}
	usual, err := w.usualTactics(file)
	if err != nil {
		return "", err
	}
	table := "return {\n" + usual + w.functions(comments.Findings) + "}\n"
	var parts []string
	if comments.Heading != nil {
		parts = append(parts, commented("", comments.Heading...))
	}
	for _, helper := range helpers {
		if w.uses[helper.name] {
			parts = append(parts, helper.source)
		}
	}
	return strings.Join(append(parts, table), "\n"), nil
}

// CheckSaving gives the error that Lua would after a search for the scene's Best, so that it need not wait for that.
func (s Scene) CheckSaving(file ruleset.File) error {
	side, err := s.Side(s.Best.Side)
	if err != nil {
		return err
	}
	a, err := s.unadapted(side, 0)
	if err == nil {
		_, err = a.Lua(file, Comments{})
	}
	return err
}

// usualTactics keeps the tactics that the units had, for all that the findings leave open.
func (w tacticsWriter) usualTactics(file ruleset.File) (string, error) {
	var entries []string
	for _, unit := range w.units {
		name := w.roster.Unit(unit).Name
		node := w.usual[name]
		if node == nil {
			continue
		}
		usual := node.Value.(string)
		if ruleset.HasSuffix(usual, ".lua") {
			own := node.Dir.Join(usual)
			if own.Same(file) {
				return "", problem.Say("%s holds the tactics that %s began from, which the new ones need; choose another name",
					"%[1]s は%[2]sの元の行動方針で、新しい行動方針からも使います。別の名前にしてください", file, name)
			}
			usual = pathFrom(file.Dir(), own)
		}
		entries = append(entries, fmt.Sprintf("%s = %s", luaKey(name), luaString(usual)))
	}
	if entries == nil {
		return "", nil
	}
	return fmt.Sprintf("  usual = { %s },\n", strings.Join(entries, ", ")), nil
}

// pathFrom gives a relative path if there is one.
func pathFrom(dir, file ruleset.File) string {
	from, _ := filepath.Abs(dir.String())
	to, _ := filepath.Abs(file.String())
	if relative, err := filepath.Rel(from, to); err == nil {
		to = relative
	}
	return filepath.ToSlash(to)
}

// functions has one for each question. A later finding comes first in it.
func (w tacticsWriter) functions(comments [][]string) string {
	var questions []string
	bodies := map[string]string{}
	// ended has the questions whose functions always return by now. Lua allows nothing after that.
	ended := map[string]bool{}
	for i, finding := range slices.Backward(w.Findings) {
		for k, rule := range finding.Rules {
			if ended[rule.Question] {
				continue
			}
			if !slices.Contains(questions, rule.Question) {
				questions = append(questions, rule.Question)
			}
			if i < len(comments) {
				bodies[rule.Question] += commented("    ", comments[i][k])
			}
			tests, answer := w.rule(rule)
			bodies[rule.Question] += returning(tests, answer)
			ended[rule.Question] = tests == nil
		}
	}
	var functions []string
	for _, question := range slices.Sorted(slices.Values(questions)) {
		functions = append(functions, fmt.Sprintf("  %s = function(q)\n%s  end,\n", luaKey(question), bodies[question]))
	}
	return strings.Join(functions, "\n")
}

func returning(tests []string, answer string) string {
	const longestLine = 110
	if tests == nil {
		return "    return " + answer + "\n"
	}
	if line := fmt.Sprintf("    if %s then return %s end\n", strings.Join(tests, " and "), answer); len(line) <= longestLine {
		return line
	}
	return fmt.Sprintf("    if %s then\n      return %s\n    end\n", strings.Join(tests, "\n      and "), answer)
}

// rule gives the tests that must all hold, and the answer.
func (w tacticsWriter) rule(rule policy.Rule) (tests []string, answer string) {
	if rule.Unit != 0 && len(w.units) > 1 {
		tests = append(tests, "q.unit.name == "+luaString(w.roster.Unit(rule.Unit).Name))
	}
	for _, c := range rule.When {
		tests = append(tests, w.condition(c))
	}
	switch rule.Answer.(type) {
	case policy.Relative:
		if rule.Answer == policy.Usual {
			return tests, "q.usual"
		}
		return tests, "math.max(unpack(q.options))"
	case fight.UnitID, fight.ItemID:
		w.uses["named"] = true
		answer = "named(q.options, " + luaValue(w.roster.Plain(rule.Answer)) + ")"
		return append(tests, answer), answer
	}
	answer = luaValue(rule.Answer)
	return append(tests, "q.allows("+answer+")"), answer
}

func (w tacticsWriter) condition(c policy.Condition) string {
	guard, subject := w.subject(c)
	switch c.Value.(type) {
	case fight.UnitID, fight.ItemID:
		w.uses["is"] = true
		if c.Test == policy.IsNot {
			guard += "not "
		}
		return fmt.Sprintf("%sis(%s, %s)", guard, subject, luaValue(w.roster.Plain(c.Value)))
	}
	return fmt.Sprintf("%s%s %s %s", guard, subject, operators[c.Test], luaValue(c.Value))
}

var operators = map[policy.Test]string{policy.Is: "==", policy.IsNot: "~=", policy.AtMost: "<=", policy.Above: ">"}

// subject gives what a condition looks at, and any test that has to come first.
func (w tacticsWriter) subject(c policy.Condition) (guard, subject string) {
	field := luaIndex(c.Field.Field)
	if c.Field.Key != "" {
		field += luaIndex(c.Field.Key)
	}
	switch {
	case c.Subject == policy.UsualAnswer:
		return "", "q.usual"
	case c.Subject == policy.About && (c.Test == policy.AtMost || c.Test == policy.Above):
		subject = "q.about" + luaIndex(c.About)
		return fmt.Sprintf(`type(%s) == "number" and `, subject), subject
	case c.Subject == policy.About:
		return "", "q.about" + luaIndex(c.About)
	case c.Subject == policy.OwnField:
		return "", "q.unit" + field
	case c.Field.Unit == 0:
		return "", "fight" + field
	}
	// The unit may have left the fight.
	w.uses["named"], w.uses["unit"] = true, true
	unit := "unit(" + luaString(w.roster.Unit(c.Field.Unit).Name) + ")"
	return unit + " and ", unit + field
}

var (
	identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	keywords   = strings.Fields("and break do else elseif end false for function goto if in local nil not or repeat return then true until while")
	unsafeText = regexp.MustCompile(`["\\\x00-\x1f\x7f]`)
	lineBreaks = regexp.MustCompile(`[\x00-\x1f\x7f]+`)
)

func isIdentifier(name string) bool {
	return identifier.MatchString(name) && !slices.Contains(keywords, name)
}

func luaKey(name string) string {
	if isIdentifier(name) {
		return name
	}
	return "[" + luaString(name) + "]"
}

func luaIndex(name string) string {
	if isIdentifier(name) {
		return "." + name
	}
	return luaKey(name)
}

func luaString(s string) string {
	return `"` + unsafeText.ReplaceAllStringFunc(s, func(c string) string {
		if c == `"` || c == `\` {
			return `\` + c
		}
		return fmt.Sprintf(`\%03d`, c[0])
	}) + `"`
}

func luaValue(value fight.Value) string {
	switch v := value.(type) {
	case nil:
		return "nil"
	case string:
		return luaString(v)
	}
	return fmt.Sprint(value)
}

// commented keeps each line to one line of comment, whatever it holds.
func commented(indent string, lines ...string) string {
	var comment strings.Builder
	for _, line := range lines {
		comment.WriteString(strings.TrimRight(indent+"-- "+lineBreaks.ReplaceAllString(line, " "), " ") + "\n")
	}
	return comment.String()
}
