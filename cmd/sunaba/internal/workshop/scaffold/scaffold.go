// Package scaffold makes the files that a house rule, a ruleset or an encounter starts from.
package scaffold

import (
	"embed"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/cmd/sunaba/internal/setup"
	"sunaba/cmd/sunaba/internal/workshop/suite"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/scenario"
)

//go:embed templates
var templates embed.FS

const readLimit = 1 << 20

// File is a file to be made.
type File struct {
	ruleset.File
	Text string
}

// Maker makes files whose comments and keys are in Lang.
type Maker struct {
	Library ruleset.Library
	Lang    string
}

var (
	usableName           = regexp.MustCompile(`^[\pL\pN_]([\pL\pN\pM_・ .-]*[\pL\pN\pM_])?$`)
	commentInOneLanguage = regexp.MustCompile(`(?m)^( *(?:--|#))(en|ja) (.*\n)`)
	englishLine          = regexp.MustCompile(`(?m)^(.*) --en\n`)
	textInBothLanguages  = regexp.MustCompile(`\{\{([^{}|\n]+)\|([^{}|\n]+)\}\}`)
	reservedOnWindows    = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// Target reads the name of something new, with or without its suffix, and returns its path with the suffix.
func Target(name, suffix string) (ruleset.File, error) {
	if ruleset.HasSuffix(name, suffix) {
		name = name[:len(name)-len(suffix)]
	}
	stem := ruleset.OnDisk(name).Name()
	_, afterLastSlash := filepath.Split(name)
	fileIsUnnamed := suffix != "" && afterLastSlash == ""
	if fileIsUnnamed || !usableName.MatchString(stem) || reservedOnWindows.MatchString(stem) {
		return ruleset.File{}, problem.Say("%q cannot be the name; use letters, digits, _ and -, as in my_rule",
			"「%s」は名前にできません。文字、数字、_、- を使ってください", name)
	}
	return ruleset.OnDisk(name + suffix), nil
}

// fill completes a template. Of the comments that begin --en and --ja, or #en and #ja, it keeps one language's.
// It does the same with {{English|Japanese}}, and keeps a line that ends in --en only in English.
func (m Maker) fill(text string, values ...string) string {
	text = commentInOneLanguage.ReplaceAllStringFunc(text, func(line string) string {
		match := commentInOneLanguage.FindStringSubmatch(line)
		opening, lang, comment := match[1], match[2], match[3]
		if lang == m.Lang {
			return opening + " " + comment
		}
		return ""
	})
	line, half := "$1\n", "$1"
	if m.Lang == "ja" {
		line, half = "", "$2"
	}
	text = textInBothLanguages.ReplaceAllString(englishLine.ReplaceAllString(text, line), half)
	return strings.NewReplacer(values...).Replace(text)
}

func template(name string) string {
	text, _ := fs.ReadFile(templates, "templates/"+name)
	return string(text)
}

// reference gives the name by which a file in dir finds a ruleset.
func (m Maker) reference(set *ruleset.Ruleset, dir ruleset.File) string {
	enclosing, ok := ruleset.Enclosing(dir)
	isInsideSet := ok && enclosing.Same(set.Dir)
	if set.Dir.BuiltIn() || isInsideSet {
		return set.ID
	}
	return relative(set.Dir, dir)
}

// relative gives a path that cannot be taken for an id.
func relative(file, dir ruleset.File) string {
	absolute := disk.Absolute(file.String())
	path, err := filepath.Rel(disk.Absolute(dir.String()), absolute)
	if err != nil {
		return filepath.ToSlash(absolute)
	}
	path = filepath.ToSlash(path)
	if !strings.HasPrefix(path, ".") {
		return "./" + path
	}
	return path
}

// House writes a house rule and its test. It uses the ruleset's templates if their test passes, which it
// may not if they are inherited from another ruleset. Otherwise it uses templates that suit any game.
func (m Maker) House(file ruleset.File, set *ruleset.Ruleset, typedRuleset string) ([]File, error) {
	if ruleset.HasSuffix(file.Name(), ruleset.TestSuffix) {
		return nil, problem.Say("a name that ends in _test is for tests; choose another", "_test で終わる名前はテスト用です。別の名前にしてください")
	}
	testFile := suite.Beside(file)
	write := func(house, test string) ([]File, error) {
		values := []string{
			"{{file}}", file.Name(), "{{path}}", setup.Quote(file.String()), "{{test_path}}", setup.Quote(testFile.String()),
			"{{ruleset}}", m.reference(set, file.Dir()), "{{typed}}", setup.Quote(typedRuleset), "{{duel}}", setup.Quote(typedRuleset + "/duel"),
		}
		files := []File{{file, m.fill(house, values...)}, {testFile, m.fill(test, values...)}}
		return files, Write(files)
	}
	if house, ok := set.Find(suite.TemplatesFolder + "/house.lua"); ok {
		houseText, houseErr := house.Read(readLimit)
		testText, testErr := house.Dir().Join("test.lua").Read(readLimit)
		if err := errors.Join(houseErr, testErr); err != nil {
			return nil, err
		}
		files, err := write(houseText, testText)
		if err != nil || m.passes(testFile) {
			return files, err
		}
		remove(files)
	}
	return write(template("house/house.lua"), template("house/test.lua"))
}

func (m Maker) passes(file ruleset.File) bool {
	body, tests := scenario.Run(file, scenario.Config{Library: m.Library, Lang: m.Lang, Out: io.Discard})
	return !slices.ContainsFunc(append(tests, body), func(result scenario.Result) bool { return result.Err != nil })
}

// Ruleset writes a folder that holds a small game of its own, or else the differences from base.
func (m Maker) Ruleset(dir ruleset.File, base *ruleset.Ruleset) ([]File, error) {
	entries, _ := os.ReadDir(dir.String())
	if len(entries) > 0 || dir.IsFile() {
		return nil, errExists(dir)
	}
	if slices.Contains(m.Library.IDs(), dir.Name()) {
		return nil, problem.Say("%s is the id of a built-in ruleset; choose another name, and to build on that one add --extends %[1]s",
			"%s は組み込みのルールセットの名前です。別の名前にしてください。これを元にするなら --extends %[1]s を付けます", dir.Name())
	}
	values := []string{"{{id}}", dir.Name(), "{{typed}}", setup.Quote(dir.String()), "{{duel}}", setup.Quote(dir.String() + "/duel")}
	type copied struct{ path, template string }
	layout := []copied{
		{"ruleset.toml", "game/manifest.toml"}, {"turn.lua", "game/turn.lua"}, {"attack.lua", "game/attack.lua"}, {"common.lua", "game/common.lua"},
		{"encounters/duel.toml", "game/duel.toml"}, {"tests/attack_test.lua", "game/test.lua"},
	}
	if base != nil {
		reference := base.ID
		if !base.Dir.BuiltIn() {
			reference = relative(base.Dir, dir)
		}
		values = append(values, "{{base}}", reference)
		layout = []copied{{"ruleset.toml", "extension/manifest.toml"}, {"rules.lua", "extension/rules.lua"}, {"tests/rules_test.lua", "extension/test.lua"}}
	}
	var files []File
	for _, part := range layout {
		files = append(files, File{dir.Join(part.path), m.fill(template(part.template), values...)})
	}
	return files, Write(files)
}
