package scaffold

import (
	"os"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// Write makes all of the files or none. It replaces nothing.
func Write(files []File) error {
	for _, file := range files {
		if _, err := os.Lstat(file.String()); err == nil {
			return errExists(file.File)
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

func errExists(file ruleset.File) error {
	return problem.Say("%s exists already, so nothing was written; choose another name, or move it away",
		"%s がすでにあるため、何も作りませんでした。別の名前にするか、そのファイルを移動してください", file)
}

func create(file File) error {
	err := os.MkdirAll(file.Dir().String(), disk.FolderMode)
	if err == nil {
		err = disk.Create(file.String(), []byte(file.Text), disk.FileMode)
	}
	if err != nil {
		return disk.Failed(file.String(), err)
	}
	return nil
}

func remove(files []File) {
	for _, file := range files {
		_ = os.Remove(file.String())
	}
}
