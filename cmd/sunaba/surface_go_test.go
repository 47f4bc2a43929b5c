package main

import (
	"fmt"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// goNames lists each exported name outside cmd and internal, and on a line of its own the name's type. It asks the type
// checker, so a type that moves behind an alias keeps its members.
func goNames(t *testing.T) (names []string) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: "../.."}, "./core/...", "./luabind/...", "./rulesets/...")
	check(t, err)
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			t.Fatal(pkg.Errors)
		}
		if strings.Contains(pkg.PkgPath, "/internal/") {
			continue
		}
		add := func(name string, of types.Type) {
			path := strings.TrimPrefix(pkg.PkgPath, "sunaba/") + " " + name
			names = append(names, "go "+path, "gotype "+path+" "+spelled(of))
		}
		for _, name := range pkg.Types.Scope().Names() {
			object := pkg.Types.Scope().Lookup(name)
			if _, isType := object.(*types.TypeName); object.Exported() && !isType {
				add(name, object.Type())
			} else if object.Exported() {
				add(name, object.Type().Underlying())
				for _, member := range exportedMembers(object.Type()) {
					add(name+" "+member.Name(), member.Type())
				}
			}
		}
	}
	return names
}

// exportedMembers lists a type's methods and its own fields.
func exportedMembers(owner types.Type) (members []types.Object) {
	if structure, ok := owner.Underlying().(*types.Struct); ok {
		for field := range structure.Fields() {
			if field.Exported() {
				members = append(members, field)
			}
		}
	}
	if !types.IsInterface(owner) {
		owner = types.NewPointer(owner)
	}
	for method := range types.NewMethodSet(owner).Methods() {
		if method.Obj().Exported() {
			members = append(members, method.Obj())
		}
	}
	return members
}

// spelled writes as much of a type as a program can depend on. A struct may gain fields, but an interface may not gain methods.
func spelled(of types.Type) string {
	withoutPackages := func(*types.Package) string { return "" }
	switch of := of.(type) {
	case *types.Struct:
		return "struct"
	case *types.Interface:
		var methods []string
		for method := range of.Methods() {
			methods = append(methods, method.Name())
		}
		return fmt.Sprint("interface", methods)
	case *types.Signature:
		return types.TypeString(types.NewSignatureType(nil, nil, nil, unnamed(of.Params()), unnamed(of.Results()), of.Variadic()), withoutPackages)
	}
	return types.TypeString(of, withoutPackages)
}

func unnamed(parameters *types.Tuple) *types.Tuple {
	var bare []*types.Var
	for parameter := range parameters.Variables() {
		bare = append(bare, types.NewParam(0, nil, "", parameter.Type()))
	}
	return types.NewTuple(bare...)
}
