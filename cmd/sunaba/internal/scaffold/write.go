package scaffold

import (
	"errors"
	"io/fs"
	"os"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// Write makes all of the files or none. It replaces nothing.
func Write(files []File) (err error) {
	for _, file := range files {
		if _, err := os.Lstat(file.String()); err == nil {
			return exists(file.File)
		}
	}
	for i, file := range files {
		if err := create(file); err != nil {
			remove(files[:i])
			return err
		}
	}
	return nil
}

func exists(file ruleset.File) error {
	return problem.Say("%s exists already, so nothing was written; choose another name, or move it away",
		"%s がすでにあるため、何も作りませんでした。別の名前にするか、そのファイルを移動してください", file)
}

func create(file File) error {
	err := os.MkdirAll(file.Dir().String(), 0o755)
	if err == nil {
		var opened *os.File
		if opened, err = os.OpenFile(file.String(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644); err == nil {
			_, err = opened.WriteString(file.Text)
			if err = errors.Join(err, opened.Close()); err != nil {
				remove([]File{file})
			}
		}
	}
	if fault := (*fs.PathError)(nil); errors.As(err, &fault) {
		return problem.Say("cannot write %s: %v; check the path and its permissions", "%s を作れません（%v）。パスと権限を確かめてください", file.File, fault.Err)
	}
	return err
}

func remove(files []File) {
	for _, file := range files {
		_ = os.Remove(file.String())
	}
}
