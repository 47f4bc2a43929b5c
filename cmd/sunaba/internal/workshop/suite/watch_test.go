package suite

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"sunaba/core/ruleset"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWatchFollowsLinksAndNoticesFoldersThatMove(t *testing.T) {
	t.Chdir(t.TempDir())
	edit := func(path string) error { return os.WriteFile(path, []byte("-- edited"), 0o644) }
	for _, path := range []string{"tests/deep/a_test.lua", "shared/target", "shared/b_test.lua", "other/target", "rules/house/r.lua"} {
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, edit(path))
	}
	if err := os.Symlink("../shared/b_test.lua", "tests/b_test.lua"); err != nil {
		t.Skip(err)
	}
	must(t, os.Symlink("shared", "current"))
	must(t, os.Symlink("../../current/target", "rules/house/linked.lua"))
	changes := []struct {
		name string
		make func() error
	}{
		{"editing a linked test", func() error { return edit("shared/b_test.lua") }},
		{"editing a linked rule", func() error { return edit("shared/target") }},
		{"removing a link on the way to it", func() error { return os.Remove("current") }},
		{"pointing that link elsewhere", func() error { return os.Symlink("other", "current") }},
		{"editing its new target", func() error { return edit("other/target") }},
		{"moving a folder of tests away", func() error { return os.Rename("tests/deep", "shared/deep") }},
		{"moving the folder around the rules away", func() error { return os.Rename("rules", "shared/rules") }},
		{"moving it back", func() error { return os.Rename("shared/rules", "rules") }},
		{"moving all the tests away", func() error { return os.Rename("tests", "shared/tests") }},
		{"moving them back", func() error { return os.Rename("shared/tests", "tests") }},
		{"adding a test", func() error { return edit("tests/c_test.lua") }},
	}
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	runs := 0
	run := func() []string {
		runs++
		return []string{"rules/house/r.lua", "rules/house/linked.lua"}
	}
	must(t, Watch(ctx, []ruleset.File{ruleset.OnDisk("tests")}, run, func() {
		if runs > len(changes) {
			stop()
			return
		}
		must(t, changes[runs-1].make())
	}))
	if runs <= len(changes) {
		t.Errorf("there was no run after %s", changes[runs-1].name)
	}
}
