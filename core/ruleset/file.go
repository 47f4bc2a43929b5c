// Package ruleset reads what users write: manifests, encounters and sheets. It checks their shape
// and remembers the line of every value; what the values mean is up to the rules.
package ruleset

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"sunaba/core/problem"
)

// File is a file or folder, on disk or built in. It is comparable.
type File struct {
	// fsys is nil on disk.
	fsys *builtIn
	path string
}

// builtIn wraps an fs.FS so that a File can hold a pointer to it: not every fs.FS can be compared.
type builtIn struct{ fs.FS }

// OnDisk returns the File at a path of the operating system.
func OnDisk(name string) File { return File{}.at(name) }

// at returns the file at another path. Unlike path, filepath keeps a drive or a \\server\share whole on Windows.
func (f File) at(name string) File {
	return File{fsys: f.fsys, path: filepath.ToSlash(filepath.Clean(name))}
}

// String gives the name that errors show. A built-in file is named as in the project's source.
func (f File) String() string {
	if f.fsys != nil {
		return path.Join("rulesets", f.path)
	}
	return filepath.FromSlash(f.path)
}

// BuiltIn reports whether f is part of the program, and not on disk.
func (f File) BuiltIn() bool { return f.fsys != nil }

// HasSuffix reports whether a file's name ends in suffix, in either case, as Windows would have it.
func HasSuffix(name, suffix string) bool { return strings.HasSuffix(strings.ToLower(name), suffix) }

// Name returns the last element of the path.
func (f File) Name() string { return path.Base(f.path) }

// Dir returns the folder that holds f.
func (f File) Dir() File { return f.at(filepath.Dir(f.path)) }

// Join returns the file at a path relative to the folder f. Either slash separates its parts.
func (f File) Join(name string) File {
	if filepath.IsAbs(name) {
		return OnDisk(name)
	}
	return f.at(filepath.Join(f.path, strings.ReplaceAll(name, `\`, "/")))
}

// Inside returns the file at a relative path, unless that leads out of the folder f, by ".." or by
// a symbolic link.
func (f File) Inside(name string) (File, error) {
	file := f.Join(name)
	inside := filepath.IsLocal(strings.ReplaceAll(name, `\`, "/"))
	if inside && f.fsys == nil {
		folder, folderErr := filepath.EvalSymlinks(f.String())
		target, targetErr := filepath.EvalSymlinks(file.String())
		if folderErr == nil && targetErr == nil {
			relative, err := filepath.Rel(folder, target)
			inside = err == nil && filepath.IsLocal(relative)
		}
	}
	if !inside {
		return File{}, problem.Say("%q is outside the folder %s; move the file into it",
			"「%s」はフォルダ %s の外にあります。ファイルをその中に移してください", name, f)
	}
	return file, nil
}

func (f File) open() (fs.File, error) {
	if f.fsys != nil {
		return f.fsys.Open(f.path)
	}
	return os.Open(f.String())
}

func (f File) stat() (fs.FileInfo, error) {
	if f.fsys != nil {
		return fs.Stat(f.fsys, f.path)
	}
	if err := f.CheckReach(); err != nil {
		return nil, err
	}
	return os.Stat(f.String())
}

// Same reports whether two paths lead to one file.
func (f File) Same(other File) bool {
	return f == other || os.SameFile(f.identity(), other.identity())
}

// identity is for os.SameFile, which finds nil the same as nothing. It is nil unless f is on disk.
func (f File) identity() fs.FileInfo {
	if f.BuiltIn() {
		return nil
	}
	info, _ := f.stat()
	return info
}

// IsFile reports whether f exists and is not a folder.
func (f File) IsFile() bool {
	info, err := f.stat()
	return err == nil && !info.IsDir()
}

// IsDir reports whether f is a folder.
func (f File) IsDir() bool {
	info, err := f.stat()
	return err == nil && info.IsDir()
}

// List returns what the folder f holds, by name, without hidden entries. It is empty for anything else.
func (f File) List() []File {
	var entries []fs.DirEntry
	if f.fsys != nil {
		entries, _ = fs.ReadDir(f.fsys, f.path)
	} else if f.CheckReach() == nil {
		entries, _ = os.ReadDir(f.String())
	}
	var files []File
	for _, entry := range entries {
		file := f.at(filepath.Join(f.path, entry.Name()))
		// A link to a folder could lead in a circle.
		isLink, isHidden := entry.Type()&fs.ModeSymlink != 0, strings.HasPrefix(entry.Name(), ".")
		if !isHidden && (!isLink || file.IsFile()) {
			files = append(files, file)
		}
	}
	return files
}

// stems lists the names in the folder f that end in suffix, without it.
func (f File) stems(suffix string) []string {
	var stems []string
	for _, file := range f.List() {
		if stem, ok := strings.CutSuffix(file.Name(), suffix); ok {
			stems = append(stems, stem)
		}
	}
	return stems
}

// Check reports why f is not an ordinary file, or nil if it is one.
func (f File) Check() error {
	info, err := f.stat()
	if err != nil {
		return f.explain(err)
	}
	if info.IsDir() {
		return problem.Say("%s is a folder; name a file in it",
			"%s はフォルダです。その中のファイルを指定してください", f)
	}
	if !info.Mode().IsRegular() {
		return problem.Say("%s is a pipe or a device; name an ordinary file", "%s はパイプかデバイスです。通常のファイルを指定してください", f)
	}
	return nil
}

// CheckSuffix is like Check, but also wants the name to end in suffix. If f is a link, so must its target's name.
// It keeps a path in someone else's rules from opening a file of another kind, whose text an error would quote.
func (f File) CheckSuffix(suffix string) error {
	if err := f.Check(); err != nil || f.BuiltIn() {
		return err
	}
	if !HasSuffix(f.path, suffix) {
		return problem.Say("%s is not a %s file; check the path, or rename the file",
			"%s は %s ファイルではありません。パスを確かめるか、ファイル名を変えてください", f, suffix)
	}
	if target, err := filepath.EvalSymlinks(f.String()); err == nil && !HasSuffix(target, suffix) {
		return problem.Say("%s is a link to something that is not a %s file; put the file itself there",
			"%s は %s 以外のファイルへのリンクです。ファイルそのものを置いてください", f, suffix)
	}
	return nil
}

// Read returns the file's text as UTF-8 with "\n" line ends, refusing more than limit bytes.
func (f File) Read(limit int) (string, error) {
	if err := f.Check(); err != nil {
		return "", err
	}
	file, err := f.open()
	if err != nil {
		return "", f.explain(err)
	}
	defer func() { _ = file.Close() }()
	raw, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return "", f.explain(err)
	}
	place := problem.Place{File: f.String(), Line: 1}
	if len(raw) > limit {
		return "", place.Wrap(problem.Limit(problem.Say("the file is larger than the limit of %d KB; split it",
			"ファイルが上限の%dKBを超えています。分割してください", limit/1024)))
	}
	text, faultyLine := decode(raw)
	if faultyLine > 0 {
		place.Line = faultyLine
		return "", place.Wrap(errNotText)
	}
	return text, nil
}

func (f File) explain(err error) error {
	if outside := f.CheckReach(); outside != nil {
		return outside
	}
	if strings.ContainsFunc(f.path, unicode.IsControl) {
		return problem.Say("the path %q has a backslash that was read as an escape; write / instead",
			"パス %q の \\（¥）がエスケープとして読まれました。代わりに / を書いてください", f.path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		if strings.ContainsAny(f.path, "¥￥＼／") {
			return problem.Say("there is no file %s; write a half-width / between folders", "ファイル %s はありません。フォルダの区切りには半角の / を書いてください", f)
		}
		if near, ok := problem.Nearest(f.Name(), f.Dir().stems("")); ok {
			return problem.Say("there is no file %s; did you mean %s?", "ファイル %s はありません。%s のことですか？", f, f.Dir().Join(near))
		}
		return problem.Say("there is no file %s; check the path", "ファイル %s はありません。パスを確かめてください", f)
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return problem.Say("cannot read %s: %w; check the path and its permissions",
		"%s を読めません：%w。パスとアクセス権を確かめてください", f, err)
}
