package ruleset

import (
	"path/filepath"
	"slices"
	"sync/atomic"

	"sunaba/core/problem"
)

// reach holds the folders that Confine was given, with their links resolved. It is nil if there is no limit.
var reach atomic.Pointer[[]string]

// Confine keeps every File on disk within some folders, in the whole process, until release is called.
// A file outside them cannot be read or listed, whatever path or link leads there.
func Confine(folders ...string) (release func()) {
	var resolved []string
	for _, folder := range folders {
		resolved = append(resolved, realPath(folder))
	}
	earlier := reach.Swap(&resolved)
	return func() { reach.Store(earlier) }
}

// CheckReach reports a file that Confine has put out of reach. It says nothing of whether the file exists.
func (f File) CheckReach() error {
	folders := reach.Load()
	if folders == nil || f.BuiltIn() {
		return nil
	}
	path := realPath(f.String())
	holdsIt := func(folder string) bool {
		relative, err := filepath.Rel(folder, path)
		return err == nil && filepath.IsLocal(relative)
	}
	if slices.ContainsFunc(*folders, holdsIt) {
		return nil
	}
	return problem.Say("%s is outside the folder that sunaba was started in; move it there, or start sunaba in a folder that holds it",
		"%s は、sunaba を起動したフォルダの外にあります。ファイルをその中に移すか、それを含むフォルダで起動してください", f)
}

// realPath gives an absolute path with its links resolved, as far as it exists.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if folder := filepath.Dir(path); folder != path {
		return filepath.Join(realPath(folder), filepath.Base(path))
	}
	return path
}
