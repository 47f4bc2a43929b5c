package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sunaba/cmd/sunaba/internal/cli"
)

// block is a fenced block of the docs.
type block struct {
	language, code string
	// file is the name in a comment on its first line, or in an HTML comment above it.
	file string
}

// save writes the block to its file, if it names one.
func (b block) save(t *testing.T) {
	t.Helper()
	if b.file != "" {
		check(t, errors.Join(os.MkdirAll(filepath.Dir(b.file), 0o755), os.WriteFile(b.file, []byte(b.code), 0o644)))
	}
}

var fileComment = regexp.MustCompile(`<!-- (\S+) -->\n$`)

// docBlocks lists the blocks of every page, and moves the test to an empty folder with the scripts.
func docBlocks(t *testing.T) (blocks []block) {
	t.Helper()
	root, err := filepath.Abs("../..")
	check(t, err)
	pages, _ := filepath.Glob(root + "/docs/*.md")
	japanese, _ := filepath.Glob(root + "/docs/ja/*.md")
	t.Chdir(t.TempDir())
	check(t, os.CopyFS("scripts", os.DirFS(root+"/scripts")))
	for _, page := range slices.Concat(pages, japanese, []string{root + "/README.md", root + "/README.ja.md"}) {
		text, err := os.ReadFile(page)
		check(t, err)
		parts := strings.Split(string(text), "```")
		for i := 1; i < len(parts); i += 2 {
			var b block
			b.language, b.code, _ = strings.Cut(parts[i], "\n")
			heading, _, _ := strings.Cut(b.code, "\n")
			if name := strings.TrimLeft(heading, "#- "); strings.HasSuffix(name, "."+b.language) {
				b.file = name
			} else if match := fileComment.FindStringSubmatch(parts[i-1]); match != nil {
				b.file = match[1]
			}
			blocks = append(blocks, b)
		}
	}
	return blocks
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// slowExample matches the commands that play thousands of fights, or that run all the tests of a built-in ruleset.
// It leaves out "new house", because later examples need its files.
var slowExample = regexp.MustCompile(`^sunaba (check|sim|solve|compare|sweep|new editor|new .* --extends|test \w+ --cover|rules .*\w\.\w|run .*(round_robin|balance))`)

// tryExample runs a quick example. Of a slow one, it checks only that the command has those flags.
func tryExample(t *testing.T, line string) {
	t.Helper()
	args := words(line)[1:]
	// A server would wait for its user.
	if slowExample.MatchString(line) || args[0] == "web" {
		args = append(args, "--help")
	}
	succeeds(t, args...)
}

// runSlowExample runs what tryExample does not. It also makes the new files that a later example may need.
func runSlowExample(t *testing.T, line string) {
	t.Helper()
	if slowExample.MatchString(line) || strings.HasPrefix(line, "sunaba new ") {
		succeeds(t, words(line)[1:]...)
	}
}

func TestExamplesInTheDocsRun(t *testing.T) {
	if testing.Short() {
		t.Skip("together they take several seconds")
	}
	forEachExampleInTheDocs(t, tryExample)
}

func TestExhaustiveExamplesInTheDocsRun(t *testing.T) {
	needExhaustive(t)
	forEachExampleInTheDocs(t, runSlowExample)
}

// A block with a file's name is saved under it, and each line of an sh block that calls sunaba is an example.
func forEachExampleInTheDocs(t *testing.T, run func(*testing.T, string)) {
	found := 0
	for _, b := range docBlocks(t) {
		b.save(t)
		for line := range strings.Lines(strings.ReplaceAll(b.code, "go run ./cmd/sunaba", "sunaba")) {
			if b.language == "sh" && strings.HasPrefix(line, "sunaba ") {
				run(t, line)
				found++
			}
		}
	}
	if found == 0 {
		t.Error("no example was found")
	}
}

func TestExamplesInTheHelpRun(t *testing.T) {
	if testing.Short() {
		t.Skip("together they take several seconds")
	}
	forEachExampleInTheHelp(t, tryExample)
}

func TestExhaustiveExamplesInTheHelpRun(t *testing.T) {
	needExhaustive(t)
	forEachExampleInTheHelp(t, runSlowExample)
}

func forEachExampleInTheHelp(t *testing.T, run func(*testing.T, string)) {
	docBlocks(t)
	seen := map[string]bool{}
	for lang, heading := range map[string]string{"en": "Examples:\n", "ja": "例：\n"} {
		for _, command := range []string{"fight", "play", "web", "roll", "run", "test", "rules", "check", "new", "odds", "sim", "solve", "compare", "sweep", "tune"} {
			var help strings.Builder
			cli.Main([]string{command, "--help", "--lang", lang}, nil, &help, io.Discard)
			_, examples, _ := strings.Cut(help.String(), heading)
			examples, _, _ = strings.Cut(examples, "\n\n")
			for line := range strings.SplitSeq(examples, "\n") {
				if !seen[line] {
					run(t, strings.TrimSpace(line))
				}
				seen[line] = true
			}
		}
	}
}

var diceRow = regexp.MustCompile("(?m)^\\|(?: `(\\w+)` \\|)? `([^`]+)` \\| ?([0-9 ]*) \\| `([^`]+)` \\|")

func TestTheDiceManualHoldsForTheCommandThePromptAndLua(t *testing.T) {
	page, err := os.ReadFile("../../docs/dice.md")
	check(t, err)
	rows := diceRow.FindAllStringSubmatch(string(page), -1)
	if want := strings.Count(string(page), "` | `(") + 4; len(rows) < want {
		t.Fatalf("found %d examples, want at least %d", len(rows), want)
	}
	script := filepath.Join(t.TempDir(), "roll.lua")
	for _, row := range rows {
		input, faces, want := row[2], row[3], row[4]
		flags := []string{"--lang", "en"}
		if row[1] != "" {
			flags = append(flags, "-r", row[1])
		}
		lua := "local _, line = sunaba.roll([==[" + input + "]==], { dice = {" + strings.ReplaceAll(faces, " ", ",") + "} }) print(line)"
		check(t, os.WriteFile(script, []byte(lua), 0o644))
		for _, args := range [][]string{{"roll", input, "--dice", faces}, {"play", "--dice", faces}, {"run", script}} {
			var out strings.Builder
			code := cli.Main(append(args, flags...), strings.NewReader(input), &out, &out)
			if first, _, _ := strings.Cut(out.String(), "\n"); code != 0 || first != want {
				t.Errorf("%s through %s: got %q and exit code %d, want %q", input, args[0], out.String(), code, want)
			}
		}
	}
}

func TestExamplesInThePromptsHelpRun(t *testing.T) {
	if testing.Short() {
		t.Skip("it loads a ruleset for each example")
	}
	runThePromptsExamples(t, "cadaver/duel")
}

func TestExhaustiveExamplesInThePromptsHelpRun(t *testing.T) {
	needExhaustive(t)
	runThePromptsExamples(t, "hahen/duel")
}

func runThePromptsExamples(t *testing.T, encounter string) {
	t.Chdir(t.TempDir())
	check(t, errors.Join(os.WriteFile("my_rule.lua", nil, 0o644), os.WriteFile("weather.txt", []byte("w\n1d2\n1-2:fair"), 0o644)))
	pipe := func(lang, lines string) string {
		var out strings.Builder
		if code := cli.Main([]string{"play", encounter, "--seed", "1", "--lang", lang}, strings.NewReader(lines), &out, &out); code != 0 {
			t.Errorf("%s: exit code %d for\n%s\n%s", encounter, code, lines, &out)
		}
		return out.String()
	}
	commands := regexp.MustCompile(`(?m)^  ([a-z]+)  +[a-z]`)
	_, overview, _ := strings.Cut(pipe("en", "help"), "\nDice\n")
	topics := []string{"attack", "check"}
	for _, match := range commands.FindAllStringSubmatch(overview, -1) {
		topics = append(topics, match[1])
	}
	if len(topics) < 30 {
		t.Fatalf("found only the topics %v", topics)
	}
	for _, topic := range topics {
		_, examples, _ := strings.Cut(pipe("en", "help "+topic), "\nExample")
		_, examples, _ = strings.Cut(examples, "\n")
		examples, _, _ = strings.Cut(examples, "The ruleset's rolls")
		before := map[string]string{"why": "next\nnext\n", "undo": "1d6\n1d6\n1d6\n"}[topic]
		pipe("ja", "help "+topic+"\n"+before+examples)
		for _, written := range []string{"friday.json", "players.md", "gm.txt"} {
			_ = os.Remove(written)
		}
	}
}
