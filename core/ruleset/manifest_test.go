package ruleset

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"

	"sunaba/core/problem"
)

func openManifest(text string) (*Ruleset, error) {
	return NewLibrary(fstest.MapFS{
		"game/ruleset.toml": {Data: []byte(text)},
		"game/基本 ルール.lua":   {},
		"base/ruleset.toml": {Data: []byte("id = \"base\"\nfiles = []")},
	}).Ruleset("game", OnDisk("."))
}

const typedManifest = "ＩＤ＝”game”\r\n名前　＝　「自作」\r\nExtends = 'base'\r\nファイル＝［“基本 ルール.lua”］"

func TestAManifestTakesAnySpelling(t *testing.T) {
	r, err := openManifest(typedManifest)
	if err != nil || r.ID != "game" || r.Name != "自作" || r.Base.ID != "base" || r.Files[0].Name() != "基本 ルール.lua" {
		t.Errorf("got %+v, %v", r, err)
	}
}

// countingFS counts how often each file is opened.
type countingFS struct {
	files fs.FS
	opens map[string]int
}

func (c countingFS) Open(name string) (fs.File, error) {
	c.opens[name]++
	return c.files.Open(name)
}

func TestTheLibraryAroundAFileReadsItsManifestOnce(t *testing.T) {
	files := fstest.MapFS{"game/ruleset.toml": {Data: []byte("id = 'game'\nfiles = ['a.lua', 'b.lua', 'c.lua']")}}
	for _, name := range []string{"a", "b", "c"} {
		files["game/"+name+".lua"] = &fstest.MapFile{}
	}
	counted := countingFS{files, map[string]int{}}
	library := NewLibrary(counted)
	library, err := library.Around(library.dirs["game"].Join("a_test.lua"))
	if err != nil {
		t.Fatal(err)
	}
	if opens := counted.opens["game/a.lua"]; opens != 1 {
		t.Errorf("a listed file was looked at %d times", opens)
	}
	clear(counted.opens)
	files["game/ruleset.toml"].Data = []byte("id = 'game'\nfiles = []")
	set, err := library.Ruleset("game", OnDisk("."))
	if err != nil || len(set.Files) != 3 || len(counted.opens) > 0 {
		t.Fatalf("got %+v and %v, after opening %v", set, err, counted.opens)
	}
	if set, err = set.Reopen(); err != nil || len(set.Files) != 0 {
		t.Errorf("Reopen gave %+v, %v", set, err)
	}
}

func FuzzManifest(f *testing.F) {
	f.Add(typedManifest)
	f.Add("format = 1\nid = \"a\"\nextends = \"../game\"\nfiles = [\"a\\new.lua\"]")
	f.Fuzz(func(t *testing.T, text string) {
		var placed *problem.Error
		if _, err := openManifest(text); err != nil && (!errors.As(err, &placed) || placed.Line < 1) {
			t.Errorf("the error has no line: %v", err)
		}
	})
}
