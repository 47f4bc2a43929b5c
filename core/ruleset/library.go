package ruleset

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/text"
)

// Library finds rulesets and their encounters by name.
type Library struct {
	// Both map an id to a folder. dirs also has the folders that Around has added, or put in place of built-in ones.
	builtin, dirs map[string]File
	// enclosing is the ruleset that Around has read, or nil.
	enclosing *Ruleset
	// importerOf is nil unless WithImporter has set it.
	importerOf func(*Encounter) (Importer, error)
}

// NewLibrary returns the library of the rulesets at the top of fsys.
func NewLibrary(fsys fs.FS) Library {
	dirs := map[string]File{}
	for _, dir := range (File{fsys: &builtIn{fsys}, path: "."}).List() {
		if dir.holdsRuleset() {
			dirs[dir.Name()] = dir
		}
	}
	return Library{builtin: dirs, dirs: dirs}
}

// Enclosing returns the folder dir, or else the one above it, if that holds a ruleset.
func Enclosing(dir File) (File, bool) {
	for _, dir := range []File{dir, dir.Join("..")} {
		if dir.holdsRuleset() {
			return dir, true
		}
	}
	return File{}, false
}

// Around returns the library for a file. If a ruleset encloses its folder, the ruleset's id means
// that one, even if it is a copy of a built-in one. The new library does not read that manifest again.
func (l Library) Around(file File) (Library, error) {
	dir, ok := Enclosing(file.Dir())
	if !ok {
		return l, nil
	}
	enclosing, err := l.Open(dir)
	if err != nil {
		return l, err
	}
	dirs := map[string]File{}
	maps.Copy(dirs, l.dirs)
	dirs[enclosing.ID] = dir
	l.dirs, l.enclosing = dirs, enclosing
	return l, nil
}

// IDs lists the rulesets.
func (l Library) IDs() []string { return slices.Sorted(maps.Keys(l.dirs)) }

// Ruleset opens a ruleset by id, or else by its folder relative to from.
func (l Library) Ruleset(name string, from File) (*Ruleset, error) {
	dir, err := l.folder(name, from)
	if err != nil {
		return nil, err
	}
	return l.Open(dir)
}

func (l Library) folder(name string, from File) (File, error) {
	if dir, ok := l.dirs[name]; ok {
		return dir, nil
	}
	if dir := from.Join(name); dir.IsDir() {
		return dir, nil
	}
	if err := from.Join(name).CheckReach(); err != nil {
		return File{}, err
	}
	known := l.IDs()
	if dir, ok := l.dirs[text.Match(name, known, nil)]; ok {
		return dir, nil
	}
	for _, dir := range from.List() {
		if dir.holdsRuleset() {
			known = append(known, dir.Name())
		}
	}
	return File{}, problem.Say("%q is neither a built-in ruleset nor a folder; %s", "「%s」は組み込みのルールセットでもフォルダでもありません。%s",
		name, problem.Suggest(name, known))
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

// SampleEncounter names the first shipped encounter that is called duel, for use in examples, or is "".
func (l Library) SampleEncounter() string {
	for _, name := range l.Encounters() {
		if strings.HasSuffix(name, "/duel") {
			return name
		}
	}
	return ""
}

// findEncounter locates an encounter by its path relative to from, or else as RULESET/NAME. If that
// ruleset only inherits it, heir is the ruleset's folder.
func (l Library) findEncounter(name string, from File) (file File, heir *File, err error) {
	file = from.Join(name)
	if file.IsFile() || HasSuffix(name, ".toml") {
		return file, nil, nil
	}
	known := l.Encounters()
	prefix, stem := path.Split(strings.ReplaceAll(name, `\`, "/"))
	if dir, err := l.folder(strings.TrimSuffix(prefix, "/"), from); err == nil && dir.holdsRuleset() {
		set, err := l.Open(dir)
		if err != nil {
			return File{}, nil, err
		}
		if shipped, ok := set.Find("encounters/" + stem + ".toml"); ok {
			if shipped.Dir() != dir.Join("encounters") {
				heir = &dir
			}
			return shipped, heir, nil
		}
		for _, other := range set.Encounters() {
			known = append(known, prefix+other)
		}
	}
	if slices.Contains(file.Dir().stems(".toml"), file.Name()) {
		known = []string{name + ".toml"}
	}
	return File{}, nil, problem.Say("%q is neither a file nor a built-in encounter; %s", "「%s」はファイルでも組み込みの戦闘でもありません。%s",
		name, problem.Suggest(name, known))
}
