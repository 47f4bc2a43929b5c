package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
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

func TestImportsRunOneWayAndGoKnowsNoGame(t *testing.T) {
	project := os.DirFS("../..")
	games := ruleset.NewLibrary(rulesets.FS).IDs()
	err := fs.WalkDir(project, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || path[0] == '.' {
			return err
		}
		source, err := fs.ReadFile(project, path)
		if err != nil {
			return err
		}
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
	if err != nil {
		t.Fatal(err)
	}
}
