package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sunaba/core/ruleset"
	"sunaba/rulesets"
)

// importers lists, for an import path and all below it, the only folders that may import it.
var importers = map[string][]string{
	"sunaba/cmd":                 {"cmd/"},
	"sunaba/luabind":             {"cmd/", "luabind/"},
	"sunaba/rulesets":            {"cmd/"},
	"sunaba/core/internal/toy":   {},
	"github.com/yuin/gopher-lua": {"luabind/"},
	"github.com/BurntSushi/toml": {"core/ruleset/"},
	"github.com/peterh/liner":    {"cmd/sunaba/internal/repl/"},
	"C":                          {},
}

// walkSource visits each Go file of the project but its tests.
func walkSource(t *testing.T, visit func(path string, source []byte) error) {
	t.Helper()
	project := os.DirFS("../..")
	check(t, fs.WalkDir(project, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || path[0] == '.' {
			return err
		}
		source, err := fs.ReadFile(project, path)
		if err != nil {
			return err
		}
		return visit(path, source)
	}))
}

func TestImportsRunOneWayAndGoKnowsNoGame(t *testing.T) {
	games := ruleset.NewLibrary(rulesets.FS).IDs()
	walkSource(t, func(path string, source []byte) error {
		for _, game := range games {
			if strings.Contains(strings.ToLower(string(source)), game) {
				t.Errorf("%s names the game %s", path, game)
			}
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			for target, folders := range importers {
				allowed := slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path, folder) })
				if strings.HasPrefix(strings.Trim(spec.Path.Value, `"`)+"/", target+"/") && !allowed {
					t.Errorf("%s may not import %s", path, spec.Path.Value)
				}
			}
		}
		return nil
	})
}

// Any front end must be able to drive play and report, so they import nothing that belongs to one.
func TestTheApplicationKnowsNoFrontEnd(t *testing.T) {
	const internal = "cmd/sunaba/internal/"
	foreign := []string{"os", "syscall", "flag", "net", "log", "github.com/spf13", "github.com/peterh", "golang.org/x/term", "sunaba/cmd"}
	barred := map[string][]string{
		"play":    foreign,
		"report":  foreign,
		"command": {"net", "github.com/spf13/cobra", "golang.org/x/term", "sunaba/" + internal + "term", "sunaba/" + internal + "repl"},
	}
	seen := map[string]bool{}
	walkSource(t, func(path string, source []byte) error {
		folder, _, _ := strings.Cut(strings.TrimPrefix(path, internal), "/")
		seen[folder] = true
		file, err := parser.ParseFile(token.NewFileSet(), path, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			for _, target := range barred[folder] {
				if strings.HasPrefix(strings.Trim(spec.Path.Value, `"`)+"/", target+"/") {
					t.Errorf("%s may not import %s", path, spec.Path.Value)
				}
			}
		}
		return nil
	})
	for folder := range barred {
		if !seen[folder] {
			t.Errorf("the package %s was not found", folder)
		}
	}
}

// Each of these jobs is done in one place, so that it cannot come to be done in two ways.
func TestEachSharedJobHasOneHome(t *testing.T) {
	homes := map[string]string{
		"luabind.Load(":           "luabind/study/scene.go",
		"golang.org/x/text/width": "core/text/",
		"x/text/unicode/norm":     "core/text/",
	}
	walkSource(t, func(path string, source []byte) error {
		for mark, home := range homes {
			if strings.Contains(string(source), mark) && !strings.HasPrefix(path, home) {
				t.Errorf("%s uses %s, which belongs in %s", path, mark, home)
			}
		}
		return nil
	})
}

// gopher-lua's own ways to store a key would write into a shape, which other tables share.
func TestOnlyShapesStoreTheKeysOfTables(t *testing.T) {
	stores := regexp.MustCompile(`\.(RawSet|RawSetString|RawSetH|SetField|SetTable|SetGlobal)\(`)
	walkSource(t, func(path string, source []byte) error {
		if store := stores.Find(source); store != nil && path != "luabind/internal/vm/shape.go" {
			t.Errorf("%s calls %s; use VM.Set", path, store)
		}
		return nil
	})
}

type anyArgument struct{}

func (anyArgument) Format(fmt.State, rune) {}

// vet cannot check these formats, and a wrong Japanese one would show only to those who use it.
func TestBothLanguagesOfEachMessageFitItsArguments(t *testing.T) {
	checked := 0
	walkSource(t, func(path string, source []byte) error {
		file, err := parser.ParseFile(token.NewFileSet(), path, source, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			call, _ := node.(*ast.CallExpr)
			if call == nil || len(call.Args) < 2 {
				continue
			}
			callee, _ := call.Fun.(*ast.SelectorExpr)
			if callee == nil || !slices.Contains([]string{"Say", "say", "phrase", "tell", "advise"}, callee.Sel.Name) {
				continue
			}
			// The VM's Say takes the Lua state first.
			if first, ok := call.Args[0].(*ast.Ident); ok && first.Name == "L" {
				call.Args = call.Args[1:]
			}
			for _, arg := range call.Args[:2] {
				if literal, ok := arg.(*ast.BasicLit); ok && literal.Kind == token.STRING {
					format := strings.NewReplacer("%w", "%s", "]w", "]s").Replace(literal.Value)
					if text := fmt.Sprintf(format, slices.Repeat([]any{anyArgument{}}, len(call.Args)-2)...); strings.Contains(text, "%!") {
						t.Errorf("%s: %s", path, text)
					}
					checked++
				}
			}
		}
		return nil
	})
	if checked < 100 {
		t.Errorf("only %d formats were found", checked)
	}
}

func TestTheTopLevelFoldersAreTheAgreedOnes(t *testing.T) {
	entries, err := os.ReadDir("../..")
	check(t, err)
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() && name[0] != '.' && !slices.Contains([]string{"cmd", "core", "docs", "luabind", "rulesets", "scripts"}, name) {
			t.Errorf("%s is not one of them", name)
		}
	}
}
