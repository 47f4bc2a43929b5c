package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sunaba/cmd/sunaba/internal/cli"
)

// japaneseRun is a run of sunaba whose output must be Japanese.
type japaneseRun struct {
	// line is what follows "sunaba", and input is piped to it.
	line, input string
	code        int
	// allowed lists the English words that the output may hold, because the user wrote them or must type them.
	allowed string
}

// japaneseRuns run in order, in one folder. To sweep more output, add a run.
var japaneseRuns = []japaneseRun{
	{line: "version", allowed: "devel go linux darwin windows amd arm"},
	{line: "振る", code: 2, allowed: strings.Join(commandWords, " ")},
	{line: "fight", code: 2},
	{line: "fight 甲 乙", code: 2},
	{line: "fight --sed 1", code: 2},
	{line: "fight -z", code: 2},
	{line: "fight ---", code: 2},
	{line: "fight --seed", code: 2},
	{line: "fight --seed 七", code: 2},
	{line: "fight --json=七", code: 2},
	{line: "fight cadaver/duel --dice 七", code: 2},
	{line: "fight cadaver/duel --dice 1", code: 2},
	{line: "fight hahen/duel --dice 1 --json", code: 2},
	{line: "roll -r hahen 判定 12 --dice 1", code: 2},
	{line: "play cadaver/duel", input: `{"kind":"character","data":{"name":"Bram"}}`, code: 2},
	{line: "play cadaver/duel --resume", code: 2},
	{line: "play cadaver/duel", input: "試行 --sed 1", code: 2},
	{line: "new", code: 2, allowed: strings.Join(commandWords, " ")},
	{line: "new house 背水", code: 2},
	{line: "new house 背水 -r cadaver"},
	{line: "new house 背水 -r cadaver", code: 2},
	{line: "new house 捨て身 -r hahen"},
	{line: "new ruleset 自作"},
	{line: "new ruleset 派生 --extends 自作"},
	{line: "new house 士気 -r 自作"},
	{line: "new encounter 小競り合い -r 自作"},
	{line: "new editor -r 自作"},
	{line: "fight 小競り合い.toml --seed 1"},
	{line: "roll -r 派生 天候表"},
	{line: "roll -r 自作 --house 士気.lua 士気 7"},
	{line: "test 背水_test.lua 捨て身_test.lua 士気_test.lua 自作 派生 --cover"},
	{line: "test 自作 --filter 無", code: 1},
	{line: "test 自作 --max-instructions 0", code: 2},
	{line: "run scripts/gauntlet.lua --seed 1"},
	{line: "run scripts/balance.lua fights=10 --seed 1"},
	{line: "run scripts/round_robin.lua fights=2 --seed 1"},
	{line: "fight cadaver/duel --house 謎", code: 2},
	{line: "play hahen/duel --house 出血", input: "ハウスルール"},
	{line: "play cadaver/duel", input: "ハウスルール 溜め"},
	{line: "run scripts/gauntlet.lua --json --csv", code: 2},
	{line: "run 無.lua", code: 2},
	{line: "fight hahen/duel --set Bram.回答.能動防御=謎", code: 2},
	{line: "fight hahen/duel --set Bram.謎=1", code: 2},
	{line: "fight hahen/duel --set 謎=1", code: 2},
	{line: "fight hahen/duel --set Bram.武器.1=謎", code: 2},
	{line: "fight hahen/duel --set Bram.武器.1.ダメージ型=謎", code: 2},
	{line: "fight hahen/duel --set Bram.武器.1.効果=謎", code: 2},
	{line: "fight cadaver/duel --set Aster.戦技.1=謎", code: 2},
	{line: "fight cadaver/duel --set Aster.戦技.1.名前=謎", code: 2},
	{line: "fight cadaver/duel --set Aster.回答.謎=1", code: 2},
	{line: "fight cadaver/duel --set Aster.行動方針=謎", code: 2},
	{line: "sim cadaver/duel -n 20 --seed 1 --all"},
	{line: "sim hahen/duel -n 20 --seed 1 --all"},
	{line: "sim hahen/duel --best 謎", code: 2},
	{line: "compare cadaver/duel --with Aster.HP=40 -n 20 --seed 1 --all"},
	{line: "sweep cadaver/duel --vary Aster.HP=10..11 --show 謎", code: 2, allowed: "sim"},
	{line: "odds --in hahen/duel 攻撃 Aster Bram"},
	{line: "odds --in hahen/duel 謎", code: 2},
	{line: "check cadaver/duel --fights 1"},
	{line: "play hahen/duel --seed 1", input: "攻撃 Bram 謎\n判定 Aster 謎\n準備 謎\n変更 Bram.姿勢 謎\n変更 Bram.HP 99\nヘルプ 謎", code: 2},
	{line: "play cadaver/duel --seed 1", input: "オプション\n状態 Aster\nヘルプ 行動\n攻撃 Bram\nヒント -n 2"},
	{line: "play cadaver/duel --seed 1", input: "攻撃 Bram\n次\nなぜ"},
	{line: "play hahen/duel --seed 1", input: "攻撃 Bram\n次\nなぜ\n秘匿 青\n公開 青\nルールセット", allowed: "vs"},
}

var commandWords = strings.Fields(`check compare completion fight help import new odds play roll rules run sim solve sweep test tune version web
	house ruleset encounter editor bash zsh fish powershell`)

// properNames are written in Latin letters in Japanese too.
var properNames = strings.Fields(`sunaba cadaver hahen Aster Bram TRPG GM PC HP LP FP GB BCDice Lua JSON CSV TSV TOML GCS JUnit XML
	Ctrl Tab Enter true false`)

var (
	// typedText matches a placeholder, a command line up to its first Japanese, a flag, a path, and a roll.
	typedText = regexp.MustCompile(`\{\w+\}|sunaba( +[!-~]+)+|--kind \w+|\B--?[a-z][a-z-]*|[\w*.-]*[./\\][\w./\\-]+|\d[dDbB]\w*`)
	latinWord = regexp.MustCompile(`[A-Za-z][A-Za-z_]+`)
)

// sweep reports each line of text that has a word of English or an id.
func sweep(t *testing.T, source, text string, allowed ...string) {
	t.Helper()
	if text == "" {
		t.Errorf("%s: there is no text", source)
	}
	for line := range strings.Lines(text) {
		if leaks := leaksIn(line, allowed...); len(leaks) > 0 {
			t.Errorf("%s leaks %v in: %s", source, leaks, line)
		}
	}
}

func leaksIn(line string, allowed ...string) []string {
	return slices.DeleteFunc(latinWord.FindAllString(typedText.ReplaceAllString(line, " "), -1), func(word string) bool {
		return slices.Contains(properNames, word) || slices.Contains(allowed, word)
	})
}

func (r japaneseRun) output(t *testing.T) string {
	t.Helper()
	var out strings.Builder
	if code := cli.Main(append([]string{"--lang", "ja"}, words(r.line)...), strings.NewReader(r.input), &out, &out); code != r.code {
		t.Errorf("sunaba %s: exit code %d, want %d\n%s", r.line, code, r.code, &out)
	}
	return out.String()
}

func TestTheSweepTellsALeakFromWhatIsTyped(t *testing.T) {
	got := leaksIn("sunaba sim hahen/duel --for 2秒 で、背水.lua の HP と 4d6kh3 を dodge、all_out から選ぶ (default 5)")
	if want := []string{"dodge", "all_out", "default"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestJapaneseOutputHasNoEnglish(t *testing.T) {
	docBlocks(t)
	for _, run := range japaneseRuns {
		sweep(t, "sunaba "+run.line, run.output(t), strings.Fields(run.allowed)...)
	}
}

func TestJapaneseHelpHasNoEnglish(t *testing.T) {
	subcommand := regexp.MustCompile(`(?m)^  ([a-z]+)  +\S`)
	example := regexp.MustCompile(`(?m)^例：\n(  .*\n)+`)
	commands := []string{""}
	for i := 0; i < len(commands); i++ {
		help := japaneseRun{line: commands[i] + " --help"}.output(t)
		allowed := []string{"en", "ja"}
		for _, match := range subcommand.FindAllStringSubmatch(help, -1) {
			commands, allowed = append(commands, commands[i]+" "+match[1]), append(allowed, match[1])
		}
		sweep(t, "sunaba"+commands[i]+" --help", example.ReplaceAllString(help, ""), slices.Concat(allowed, words(commands[i]))...)
	}
	if !slices.Contains(commands, " new house") || !slices.Contains(commands, " completion fish") {
		t.Errorf("only these commands were found: %v", commands)
	}
}

// In Lua, only the comments and the sentences in quotes are swept, and they may name what the code names.
func TestNewFilesAreJapanese(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, line := range []string{"house 甲 -r cadaver", "house 乙 -r hahen", "ruleset 丙", "ruleset 丁 -r 丙", "house 戊 -r 丙", "encounter 己 -r 丙"} {
		japaneseRun{line: "new " + line}.output(t)
	}
	prose := regexp.MustCompile(`--.*|"[^"\n]*"`)
	check(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case entry.Name() == ".sunaba":
			return fs.SkipDir
		case filepath.Ext(path) == ".toml":
			sweep(t, path, read(t, path), "id")
		case filepath.Ext(path) == ".lua":
			var sentences []string
			code := prose.ReplaceAllStringFunc(read(t, path), func(part string) string {
				if !strings.Contains(part, " ") {
					return part
				}
				sentences = append(sentences, strings.TrimLeft(part, "-"))
				return ""
			})
			// Annotations and examples of code are in comments too.
			sentences = slices.DeleteFunc(sentences, regexp.MustCompile(`^@|^ *[\w.]+\(`).MatchString)
			sweep(t, path, strings.Join(sentences, "\n"), append(latinWord.FindAllString(code, -1), "require", "fight")...)
		}
		return err
	}))
}

func TestANewJapaneseEncounterIsTheDuel(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, id := range []string{"cadaver", "hahen"} {
		japaneseRun{line: "new encounter 一党 -r " + id}.output(t)
		text := read(t, "一党.toml")
		sweep(t, id, text)
		// The seed decides the same only if every value means the same.
		_, got, _ := strings.Cut(japaneseRun{line: "fight 一党.toml --seed 1"}.output(t), "\n")
		_, want, _ := strings.Cut(japaneseRun{line: "fight " + id + "/duel --seed 1"}.output(t), "\n")
		if got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", id, got, want)
		}
		// These need values of the user's own.
		all := regexp.MustCompile(`(?m)^# (盾 =.*|.*"\.\.\.".*)`).ReplaceAllString(text, "")
		write(t, "全部.toml", regexp.MustCompile(`(?m)^# (\S+ = )`).ReplaceAllString(all, "$1"))
		japaneseRun{line: "fight 全部.toml --seed 1"}.output(t)
		check(t, os.Remove("一党.toml"))
	}
}
