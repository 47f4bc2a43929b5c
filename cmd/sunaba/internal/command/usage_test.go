package command

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestJapaneseUsagesAndExamplesAreJapaneseAndRun(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"my_rule.lua": "", "weather.txt": "w\n1d2\n1-2:fair"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	typed := regexp.MustCompile(`Aster|Bram|HP|PC|cadaver(/duel)?|-+\w+|\w+\.(json|lua|md|txt)`)
	english := regexp.MustCompile(`[A-Za-z]{2}`)
	for _, c := range commands() {
		s := begin(t, "cadaver/duel", "攻撃 Bram", "次", "次")
		lines := []string{s.usageOf(c)}
		for _, example := range c.examples {
			line := s.example(example)
			// These two take seconds, and their arguments are the same in both languages.
			if c.name != "sim" && c.name != "hint" {
				enter(t, s, line)
			}
			if !slices.Contains([]string{"roll", "odds", "lua", "rules"}, c.name) {
				lines = append(lines, line)
			}
		}
		if shown := strings.Join(lines, "\n"); english.MatchString(typed.ReplaceAllString(shown, "")) {
			t.Errorf("the help of %s has English:\n%s", c.name, shown)
		}
	}
}
