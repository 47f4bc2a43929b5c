package vm

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

type loadedFile struct {
	source string
	// folders is where require looks, in order.
	folders []ruleset.File
	builtIn bool
	outline func() *Outline
}

// Load compiles a file into a function. Its require looks in its own folder, then in shared.
func (vm *VM) Load(file ruleset.File, shared ...ruleset.File) (*lua.LFunction, error) {
	return vm.loadFile(file, append([]ruleset.File{file.Dir()}, shared...))
}

// LoadText compiles source as if it were a file of that name in the working folder.
func (vm *VM) LoadText(name, source string) (*lua.LFunction, error) {
	if len(source) > MaxSourceBytes {
		return nil, problem.Limitf("the Lua is longer than the limit of %d KB; split it", MaxSourceBytes>>10)
	}
	return vm.loadSource(name, loadedFile{source: source, folders: []ruleset.File{ruleset.OnDisk(".")}})
}

// Sources returns the text of each file that has been loaded, by name.
func (vm *VM) Sources() map[string]string {
	sources := map[string]string{}
	for name, file := range vm.files {
		sources[name] = file.source
	}
	return sources
}

// Supply makes a file load with this text, whatever is on disk.
func (vm *VM) Supply(file ruleset.File, source string) {
	sources := map[string]string{}
	maps.Copy(sources, vm.config.Sources)
	sources[file.String()] = source
	vm.config.Sources = sources
}

// FilesOnDisk names the files that have been loaded and are not built in, in order of name.
func (vm *VM) FilesOnDisk() (names []string) {
	for _, name := range slices.Sorted(maps.Keys(vm.files)) {
		if !vm.files[name].builtIn {
			names = append(names, name)
		}
	}
	return names
}

func (vm *VM) loadFile(file ruleset.File, folders []ruleset.File) (*lua.LFunction, error) {
	source, known := vm.config.Sources[file.String()]
	if !known {
		err := file.CheckSuffix(".lua")
		if err != nil {
			return nil, err
		}
		if source, err = file.Read(MaxSourceBytes); err != nil {
			return nil, err
		}
	}
	return vm.loadSource(file.String(), loadedFile{source: source, folders: folders, builtIn: file.BuiltIn()})
}

func (vm *VM) loadSource(name string, file loadedFile) (*lua.LFunction, error) {
	if strings.HasPrefix(file.source, "#!") {
		file.source = "--" + file.source
	}
	done, err := compile(name, file.source)
	if err != nil {
		return nil, err
	}
	file.outline = done.outline
	if _, again := vm.files[name]; !again {
		vm.loaded = append(vm.loaded, name)
	}
	vm.files[name] = file
	return vm.L.NewFunctionFromProto(done.proto), nil
}

// Dir returns the folder of the Lua file that is running, or else the working folder.
func (vm *VM) Dir() ruleset.File {
	if folders := vm.files[vm.Where().File].folders; len(folders) > 0 {
		return folders[0]
	}
	return ruleset.OnDisk(".")
}

// require runs a module once and returns its value. "a.b" is the file a/b.lua.
func (vm *VM) require(L *lua.LState) int {
	module := L.CheckString(1)
	name := strings.TrimSuffix(module, ".lua")
	if !strings.Contains(name, "/") {
		name = strings.ReplaceAll(name, ".", "/")
	}
	vm.placeReads++
	folders := vm.files[vm.Where().File].folders
	for i, folder := range folders {
		file, err := folder.Inside(name + ".lua")
		vm.Must(L, err)
		if _, known := vm.config.Sources[file.String()]; known || file.IsFile() {
			return Return(L, vm.module(L, file, folders[i:]))
		}
	}
	var known []string
	for _, folder := range folders {
		for _, file := range folder.List() {
			if stem, ok := strings.CutSuffix(file.Name(), ".lua"); ok {
				known = append(known, stem)
			}
		}
	}
	if _, ok := problem.Nearest(name, known); ok {
		return vm.Say(L, "there is no module %q; %s", "モジュール「%s」はありません。%s", module, problem.Suggest(name, known))
	}
	return vm.Say(L, "there is no module %q; put %s.lua in the folder %s", "モジュール「%s」はありません。%s.lua をフォルダ %s に置いてください", module, name, vm.Dir())
}

func (vm *VM) module(L *lua.LState, file ruleset.File, folders []ruleset.File) lua.LValue {
	// A module that is still loading is listed, with nil.
	if value, seen := vm.modules[file]; value != nil {
		return value
	} else if seen {
		vm.Raisef(L, "%s requires itself, directly or through another file; break the circle", file)
	}
	if vm.frozen != nil {
		vm.Raisef(L, "require cannot load a new file while a fight runs; move it to the top of this file")
	}
	chunk, err := vm.loadFile(file, folders)
	vm.Must(L, err)
	vm.modules[file] = nil
	defer func() {
		if vm.modules[file] == nil {
			delete(vm.modules, file)
		}
	}()
	value := Invoke(L, chunk)
	if value == lua.LNil {
		value = lua.LTrue
	}
	vm.modules[file] = value
	return value
}
