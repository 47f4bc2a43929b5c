package ruleset

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"sunaba/core/problem"
)

const (
	manifestName = "ruleset.toml"
	// format is the newest version of manifests and encounters that this program reads.
	format = 1
)

// Ruleset is a folder with a ruleset.toml.
type Ruleset struct {
	ID, Name string
	Dir      File
	// Files lists the Lua files in load order.
	Files []File
}

// Library finds rulesets and their encounters by name.
type Library struct {
	dirs map[string]File
}

// NewLibrary returns the library of the rulesets at the top of builtin.
func NewLibrary(builtin fs.FS) Library {
	library := Library{map[string]File{}}
	for _, dir := range (File{builtin, "."}).List() {
		if dir.Join(manifestName).IsFile() {
			library.dirs[dir.Name()] = dir
		}
	}
	return library
}

// Around returns the library for a file. If that is in a ruleset's folder, or one level below, the
// ruleset's id means that folder, even if it is a copy of a built-in one.
func (l Library) Around(file File) (Library, error) {
	for _, dir := range []File{file.Dir(), file.Dir().Join("..")} {
		if !dir.Join(manifestName).IsFile() {
			continue
		}
		enclosing, err := Open(dir)
		if err != nil {
			return l, err
		}
		dirs := map[string]File{}
		maps.Copy(dirs, l.dirs)
		dirs[enclosing.ID] = dir
		return Library{dirs}, nil
	}
	return l, nil
}

// IDs lists the rulesets.
func (l Library) IDs() []string { return slices.Sorted(maps.Keys(l.dirs)) }

// Ruleset opens a ruleset by id, or else by its folder relative to from.
func (l Library) Ruleset(name string, from File) (*Ruleset, error) {
	if dir, ok := l.dirs[name]; ok {
		return Open(dir)
	}
	if dir := from.Join(name); dir.IsDir() {
		return Open(dir)
	}
	return nil, problem.Say("%q is neither a built-in ruleset nor a folder; %s", "「%s」は組み込みのルールセットでもフォルダでもありません。%s",
		name, problem.Suggest(name, l.IDs()))
}

// Encounters lists the names of the encounters that the rulesets ship, such as "game/duel".
func (l Library) Encounters() []string {
	var names []string
	for _, id := range l.IDs() {
		for _, stem := range l.dirs[id].Join("encounters").stems(".toml") {
			names = append(names, id+"/"+stem)
		}
	}
	return names
}

// Duel names the first shipped encounter that is called duel, for use in examples, or is "".
func (l Library) Duel() string {
	for _, name := range l.Encounters() {
		if strings.HasSuffix(name, "/duel") {
			return name
		}
	}
	return ""
}

// FindEncounter locates an encounter by its path relative to from, or else by its shipped name.
func (l Library) FindEncounter(name string, from File) (File, error) {
	file := from.Join(name)
	if id, stem, _ := strings.Cut(name, "/"); !file.IsFile() && slices.Contains(l.Encounters(), name) {
		return l.dirs[id].Join("encounters/" + stem + ".toml"), nil
	}
	if file.IsFile() || HasSuffix(name, ".toml") {
		return file, nil
	}
	known := l.Encounters()
	for _, stem := range file.Dir().stems(".toml") {
		if stem == file.Name() {
			known = []string{name + ".toml"}
		}
	}
	return File{}, problem.Say("%q is neither a file nor a built-in encounter; %s", "「%s」はファイルでも組み込みの戦闘でもありません。%s",
		name, problem.Suggest(name, known))
}

// Open reads the manifest of the ruleset in dir.
func Open(dir File) (*Ruleset, error) {
	if !dir.Join(manifestName).IsFile() {
		return nil, fmt.Errorf("the folder %s has no %s; name a ruleset's own folder", dir, manifestName)
	}
	root, err := readTOML(dir.Join(manifestName))
	if err != nil {
		return nil, err
	}
	table, err := topTable(root, "the manifest", "id", "name", "files")
	if err != nil {
		return nil, err
	}
	if table["id"] == nil || table["files"] == nil {
		return nil, root.Errorf(`the manifest lacks a key; it needs id = "my_game" and files = ["rules.lua"]`)
	}
	r := &Ruleset{Dir: dir}
	if r.ID, err = table["id"].Text("id"); err != nil {
		return nil, err
	}
	if r.Name = r.ID; table["name"] != nil {
		if r.Name, err = table["name"].Text("name"); err != nil {
			return nil, err
		}
	}
	r.Files, err = luaFiles(dir, table["files"])
	return r, err
}

func luaFiles(dir File, list *Node) ([]File, error) {
	nodes, err := list.List("files")
	if err != nil {
		return nil, err
	}
	var files []File
	for _, node := range nodes {
		name, err := node.Text("an entry of files")
		if err != nil {
			return nil, err
		}
		file, err := dir.Inside(name)
		if err == nil {
			err = file.Check()
		}
		if err != nil {
			return nil, node.Wrap(err)
		}
		files = append(files, file)
	}
	return files, nil
}

// topTable checks the format version and the keys at the top of a file.
func topTable(root *Node, what string, keys ...string) (Table, error) {
	table, err := root.Table(what)
	if err != nil {
		return nil, err
	}
	if node := table["format"]; node != nil {
		if version, ok := node.Value.(int); ok && version > format {
			return nil, node.Errorf("format %d is newer than this program reads; upgrade sunaba", version)
		}
		if _, err := wholeNumber("format", node, 1, format); err != nil {
			return nil, err
		}
	}
	return table, table.Only(what, append(keys, "format")...)
}

// Houses lists the names of the house rules that the ruleset ships.
func (r *Ruleset) Houses() []string { return r.Dir.Join("house").stems(".lua") }

// House locates a house rule: a .lua file relative to from, or one that the ruleset ships.
func (r *Ruleset) House(name string, from File) (File, error) {
	if !HasSuffix(name, ".lua") {
		if slices.Contains(r.Houses(), name) {
			return r.Dir.Join("house/" + name + ".lua"), nil
		}
		return File{}, problem.Say("%w (the name of a file of your own ends in .lua)", "%w（自作のファイルは .lua まで書きます）",
			problem.Unknown("house rule", name, r.Houses()))
	}
	file := from.Join(name)
	return file, file.Check()
}
