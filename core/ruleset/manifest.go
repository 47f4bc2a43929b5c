package ruleset

import (
	"io/fs"
	"os"
	"slices"

	"sunaba/core/problem"
)

const (
	// ManifestName is the file that makes a folder a ruleset.
	ManifestName = "ruleset.toml"
	// TestSuffix ends the name of a file of tests.
	TestSuffix = "_test.lua"
	// format is the newest version of manifests and encounters that this program reads.
	format = 1
)

// Ruleset is a folder with a ruleset.toml.
type Ruleset struct {
	ID, Name string
	Dir      File
	// Files lists its own Lua files in load order. Those of Base load first.
	Files []File
	// Base is the ruleset that it extends, or nil.
	Base *Ruleset

	library Library
	nameJa  string
}

// NameIn gives the full name in a language.
func (r *Ruleset) NameIn(lang string) string {
	if lang == "ja" && r.nameJa != "" {
		return r.nameJa
	}
	return r.Name
}

func (f File) holdsRuleset() bool { return f.Join(ManifestName).IsFile() }

// Open reads the manifest of the ruleset in dir, and those that it extends.
func (l Library) Open(dir File) (*Ruleset, error) {
	if l.enclosing != nil && l.enclosing.Dir == dir {
		return new(*l.enclosing), nil
	}
	return l.open(dir, nil)
}

// Reopen reads the manifests again.
func (r *Ruleset) Reopen() (*Ruleset, error) { return r.library.open(r.Dir, nil) }

// open reads the ruleset in dir. heirs holds the folders of the rulesets that extend it, so that a circle is noticed.
func (l Library) open(dir File, heirs []File) (*Ruleset, error) {
	if !dir.holdsRuleset() {
		return nil, problem.Say("the folder %s has no %s; name a ruleset's own folder",
			"フォルダ %s に %s がありません。ルールセット自身のフォルダを指定してください", dir, ManifestName)
	}
	root, err := readTOML(dir.Join(ManifestName))
	if err != nil {
		return nil, err
	}
	table, err := topTable(root, problem.Say("the manifest", "ruleset.toml"), "id", "name", "name_ja", "extends", "files")
	if err != nil {
		return nil, err
	}
	if table["id"] == nil || (table["files"] == nil && table["extends"] == nil) {
		return nil, root.Say(`the manifest lacks a key; it needs id = "my_game" and files = ["rules.lua"]`,
			`項目が足りません。id = "my_game" と files = ["rules.lua"] が必要です`)
	}
	r := &Ruleset{Dir: dir, library: l}
	if r.ID, err = table["id"].Label("id"); err != nil {
		return nil, err
	}
	r.Name = r.ID
	if table["name"] != nil {
		if r.Name, err = table["name"].Label("name"); err != nil {
			return nil, err
		}
	}
	if table["name_ja"] != nil {
		if r.nameJa, err = table["name_ja"].Label("name_ja"); err != nil {
			return nil, err
		}
	}
	if node := table["extends"]; node != nil {
		if r.Base, err = l.openBase(node, append(heirs, dir)); err != nil {
			return nil, node.Wrap(err)
		}
	}
	r.Files, err = luaFiles(dir, table["files"])
	return r, err
}

// openBase reads an id as that of a built-in ruleset even if a folder stands in for it, so that
// such a folder can extend the original.
func (l Library) openBase(node *Node, heirs []File) (*Ruleset, error) {
	name, err := node.Text("extends")
	if err != nil {
		return nil, err
	}
	dir, err := Library{dirs: l.builtin}.folder(name, node.Dir)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(heirs, dir.Same) {
		return nil, problem.Say("the ruleset in %s extends itself, directly or through another; break the circle",
			"%s のルールセットが、直接または間接に自分自身を継承しています。どこかの extends を直してください", dir)
	}
	return l.open(dir, heirs)
}

func luaFiles(dir File, list *Node) ([]File, error) {
	nodes, err := list.List("files")
	if err != nil {
		return nil, err
	}
	var files []File
	var identities []fs.FileInfo
	for _, node := range nodes {
		name, err := node.Text("an entry of files")
		if err != nil {
			return nil, err
		}
		file, err := dir.Inside(name)
		if err == nil {
			err = file.Check()
		}
		// This is File.Same, but asks the disk about each file only once.
		identity := file.identity()
		isLinked := slices.ContainsFunc(identities, func(other fs.FileInfo) bool { return os.SameFile(identity, other) })
		if err == nil && (isLinked || slices.Contains(files, file)) {
			err = problem.Say("%s is listed twice; remove one",
				"%s が2回書かれています。片方を消してください", name)
		}
		if err != nil {
			return nil, node.Wrap(err)
		}
		files = append(files, file)
		identities = append(identities, identity)
	}
	return files, nil
}

// topTable checks the format version and the keys at the top of a file.
func topTable(root *Node, what *problem.Phrase, keys ...string) (Table, error) {
	table, err := root.Table(what.In("en"))
	if err != nil {
		return nil, err
	}
	keys = append(keys, "format")
	if table, err = table.withEngineKeys(keys...); err != nil {
		return nil, err
	}
	if node := table["format"]; node != nil {
		if version, ok := node.Value.(int); ok && version > format {
			return nil, node.Say("format %d is newer than this program reads; upgrade sunaba",
				"format %d はこのプログラムより新しい形式です。sunaba を更新してください", version)
		}
		if _, err := wholeNumber("format", node, 1, format); err != nil {
			return nil, err
		}
	}
	return table, table.Only(what, keys...)
}

// Lineage lists the ruleset, then the one that it extends, and so on.
func (r *Ruleset) Lineage() (lineage []*Ruleset) {
	for ; r != nil; r = r.Base {
		lineage = append(lineage, r)
	}
	return lineage
}

// Find returns the file at a path in the ruleset's folder, or else in the nearest that it extends.
func (r *Ruleset) Find(path string) (File, bool) {
	for _, set := range r.Lineage() {
		if file := set.Dir.Join(path); file.IsFile() {
			return file, true
		}
	}
	return r.Dir.Join(path), false
}

// shipped lists the names, without suffix, of the files in a folder of the ruleset and of those that it extends.
func (r *Ruleset) shipped(folder, suffix string) (stems []string) {
	for _, set := range r.Lineage() {
		stems = append(stems, set.Dir.Join(folder).stems(suffix)...)
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

// Encounters lists the names of the encounters that the ruleset ships or inherits, such as "duel".
func (r *Ruleset) Encounters() []string { return r.shipped("encounters", ".toml") }

// SampleEncounter names the encounter to show the ruleset by: "duel", unless it has only others.
func (r *Ruleset) SampleEncounter() string {
	if names := r.Encounters(); len(names) > 0 && !slices.Contains(names, "duel") {
		return names[0]
	}
	return "duel"
}
