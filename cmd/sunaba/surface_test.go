package main

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/rulesets"
)

var promise = flag.Bool("promise", false, "add the new public names to "+surfaceFile)

// surfaceFile lists the public names. A line of it is never removed.
const surfaceFile = "testdata/surface.list"

func TestNoPublicNameIsLostOrAddedUnawares(t *testing.T) {
	text, err := os.ReadFile(surfaceFile)
	check(t, err)
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	present := slices.Concat(goNames(t), commandNames(t), luaNames(t), gameNames(t))
	for _, name := range promised {
		if !slices.Contains(present, name) {
			t.Errorf("%s is gone, and programs may rely on it; bring it back", name)
		}
	}
	added := slices.DeleteFunc(present, func(name string) bool { return slices.Contains(promised, name) })
	if *promise {
		all := slices.Compact(slices.Sorted(slices.Values(append(promised, added...))))
		check(t, os.WriteFile(surfaceFile, []byte(strings.Join(all, "\n")+"\n"), 0o644))
	} else if len(added) > 0 {
		t.Errorf("these are public for good once released; make them private, or run this test with -promise:\n%s", strings.Join(added, "\n"))
	}
}

func goNames(t *testing.T) (names []string) {
	walkSource(t, func(name string, source []byte) error {
		if strings.Contains(name, "/internal/") || strings.HasPrefix(name, "cmd/") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, 0)
		if err != nil || !ast.FileExports(file) {
			return err
		}
		add := func(owner string, idents ...*ast.Ident) {
			for _, ident := range idents {
				if ident.IsExported() && (owner == "" || ast.IsExported(owner)) {
					names = append(names, strings.Join(strings.Fields("go "+path.Dir(name)+" "+owner+" "+ident.Name), " "))
				}
			}
		}
		for node := range ast.Preorder(file) {
			switch n := node.(type) {
			case *ast.FuncDecl:
				add(receiver(n), n.Name)
			case *ast.ValueSpec:
				add("", n.Names...)
			case *ast.TypeSpec:
				add("", n.Name)
				for _, member := range members(n.Type) {
					add(n.Name.Name, member.Names...)
				}
			}
		}
		return nil
	})
	return names
}

func receiver(function *ast.FuncDecl) string {
	if function.Recv != nil {
		for node := range ast.Preorder(function.Recv.List[0].Type) {
			if ident, ok := node.(*ast.Ident); ok {
				return ident.Name
			}
		}
	}
	return ""
}

func members(of ast.Expr) []*ast.Field {
	switch t := of.(type) {
	case *ast.StructType:
		return t.Fields.List
	case *ast.InterfaceType:
		return t.Methods.List
	}
	return nil
}

var (
	flagLine    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)`)
	commandLine = regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Za-z]`)
)

func commandNames(t *testing.T, command ...string) []string {
	help, title := output(t, 0, append(slices.Clone(command), "--help")...), strings.Join(append([]string{"sunaba"}, command...), " ")
	names := []string{title}
	for _, match := range flagLine.FindAllStringSubmatch(help, -1) {
		if names = append(names, title+" "+match[2]); match[1] != "" {
			names = append(names, title+" "+match[1])
		}
	}
	for _, match := range commandLine.FindAllStringSubmatch(help, -1) {
		if match[1] != "help" {
			names = append(names, commandNames(t, append(slices.Clone(command), match[1])...)...)
		}
	}
	if command == nil {
		for _, match := range regexp.MustCompile(`(?m)^  ([a-z]+)  +[a-z]`).FindAllStringSubmatch(piped(t, "help", "play"), -1) {
			names = append(names, "prompt "+match[1])
		}
	}
	return names
}

// luaNames reads the definitions for editors, which another test holds to the real API.
func luaNames(t *testing.T) (names []string) {
	files, err := fs.Glob(luabind.Definitions, "types/*.lua")
	check(t, err)
	for _, file := range files {
		text, err := fs.ReadFile(luabind.Definitions, file)
		check(t, err)
		class := ""
		for _, match := range regexp.MustCompile(`(?m)^(?:---@class (\w+)|---@field (\w+)|(\w+) = )`).FindAllStringSubmatch(string(text), -1) {
			switch {
			case match[1] != "":
				class = match[1]
			case match[2] != "":
				names = append(names, "lua "+class+" "+match[2])
			default:
				names = append(names, "lua "+match[3])
			}
		}
	}
	return names
}

func gameNames(t *testing.T) (names []string) {
	library := ruleset.NewLibrary(rulesets.FS)
	for _, id := range library.IDs() {
		for _, flags := range [][]string{nil, {"--kind", "event"}} {
			for _, entry := range at(parsed(t, output(t, 0, append([]string{"rules", "-r", id, "--json"}, flags...)...)), "entries").([]any) {
				names = append(names, id+" "+at(entry, "kind").(string)+" "+at(entry, "name").(string))
			}
		}
	}
	for _, name := range library.Encounters() {
		names = append(names, strings.Replace(name, "/", " encounter ", 1))
	}
	return names
}
