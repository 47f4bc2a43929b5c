// Package filekind keeps a path in someone else's rules from opening a file of another kind, whose
// text an error would then quote.
package filekind

import (
	"path/filepath"
	"strings"

	"sunaba/core/problem"
)

// File is a ruleset.File.
type File interface {
	String() string
	BuiltIn() bool
	Check() error
}

// Check refuses a file unless its name ends in suffix, and so does that of the file that it links to.
func Check(file File, suffix string) error {
	if err := file.Check(); err != nil || file.BuiltIn() {
		return err
	}
	fits := func(name string) bool { return strings.EqualFold(filepath.Ext(name), suffix) }
	if !fits(file.String()) {
		return problem.Say("%s is not a %s file; check the path, or rename the file",
			"%s は %s ファイルではありません。パスを確かめるか、ファイル名を変えてください", file, suffix)
	}
	if target, err := filepath.EvalSymlinks(file.String()); err == nil && !fits(target) {
		return problem.Say("%s is a link to something that is not a %s file; put the file itself there",
			"%s は %s 以外のファイルへのリンクです。ファイルそのものを置いてください", file, suffix)
	}
	return nil
}
