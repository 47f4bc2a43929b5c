package ruleset

import (
	"errors"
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
