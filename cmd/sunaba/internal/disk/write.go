// Package disk writes files whole or not at all, and keeps one file from replacing another by surprise.
package disk

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/natefinch/atomic"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// The modes of new files and folders, from which the system takes away the user's umask.
const (
	FileMode   fs.FileMode = 0o666
	FolderMode fs.FileMode = 0o777
)

// Write replaces a file's contents whole or not at all. A file that is there keeps its mode, and a
// symbolic link is written through. For a file that the user has named, call Permit first.
func Write(path string, contents []byte) error {
	if err := checkReach(path); err != nil {
		return err
	}
	if err := replace(followLinks(path), contents); err != nil {
		return Failed(path, err)
	}
	return nil
}

// CheckFolder reports a path whose folder is missing, or that is a folder itself, so that this is known before any long work.
func CheckFolder(path string) error {
	if err := checkReach(path); err != nil {
		return err
	}
	switch file := ruleset.OnDisk(path); {
	case !file.Dir().IsDir():
		return problem.Say("there is no folder %s; make it, or choose another", "フォルダ %s がありません。作るか、別の場所にしてください", file.Dir())
	case file.IsDir():
		return problem.Say("that is a folder; choose another name", "それはフォルダです。別の名前にしてください")
	}
	return nil
}

// checkReach reports a path that leads out of the folders of ruleset.Confine.
func checkReach(path string) error { return ruleset.OnDisk(followLinks(path)).CheckReach() }

// followLinks gives the file that path leads to, even if that does not exist yet.
func followLinks(path string) string {
	const mostLinks = 40
	for range mostLinks {
		folder, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(folder + "."); err == nil {
			path = filepath.Join(resolved, name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return path
}

var errNotAFile = errors.New("not an ordinary file")

func replace(path string, contents []byte) error {
	old, err := os.Stat(path)
	replacing := err == nil
	switch {
	case replacing && !old.Mode().IsRegular():
		return errNotAFile
	case !replacing && !errors.Is(err, fs.ErrNotExist):
		return err
	}
	mode := FileMode
	if replacing {
		mode = old.Mode().Perm()
	}
	draft := filepath.Join(filepath.Dir(path), ".sunaba-"+rand.Text())
	if err := Create(draft, contents, mode); err != nil {
		return err
	}
	if replacing {
		// This puts back what the umask took away. A file system that has no modes refuses, and loses nothing.
		_ = os.Chmod(draft, mode)
	}
	if err := atomic.ReplaceFile(draft, path); err != nil {
		_ = os.Remove(draft)
		return err
	}
	return nil
}

// Create writes a new file, and leaves none if that fails. It never replaces a file. Pass its error to Failed.
func Create(path string, contents []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(contents)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}

// Failed words the system's refusal to write to path: its cause, and how to mend that.
func Failed(path string, err error) error {
	return problem.Say("cannot write %s: %w", "%s に書き込めません：%w", path, explain(err))
}

func explain(err error) error {
	var refusal *fs.PathError
	switch {
	case isDiskFull(err):
		return problem.Say("the disk is full; free some space, or use another disk", "ディスクがいっぱいです。空きを作るか、別のディスクを使ってください")
	case errors.Is(err, syscall.EDQUOT):
		return problem.Say("your disk quota is used up; free some space, or use another disk", "ディスクの割り当てを使い切っています。空きを作るか、別のディスクを使ってください")
	case errors.Is(err, syscall.EFBIG):
		return problem.Say("it would be larger than the system allows a file to be; raise that limit, or use another disk",
			"ファイルの大きさがシステムの上限を超えます。上限を上げるか、別のディスクを使ってください")
	case errors.Is(err, syscall.EROFS):
		return problem.Say("the disk is read-only; use another disk", "ディスクが読み取り専用です。別のディスクを使ってください")
	case errors.Is(err, fs.ErrPermission):
		return problem.Say("you may not write there; check the folder's permissions, or use another folder", "書き込む権限がありません。フォルダの権限を確かめるか、別のフォルダを使ってください")
	case errors.Is(err, fs.ErrNotExist):
		return problem.Say("there is no such folder; make it, or use another", "そのフォルダはありません。作るか、別のフォルダを使ってください")
	case errors.Is(err, syscall.ENOTDIR):
		return problem.Say("a part of the path is a file and not a folder; use another folder", "パスの途中に、フォルダではなくファイルがあります。別のフォルダを使ってください")
	case errors.Is(err, errNotAFile):
		return problem.Say("it is a folder or a device; choose another name", "フォルダかデバイスです。別の名前にしてください")
	case errors.As(err, &refusal):
		// The path in the error may be that of a draft, which means nothing to the user.
		err = refusal.Err
	}
	return problem.Say("%w; check the path, or choose another name", "%w。パスを確かめるか、別の名前にしてください", err)
}

func isDiskFull(err error) bool {
	const handleDiskFull, diskFull = syscall.Errno(39), syscall.Errno(112)
	if runtime.GOOS == "windows" {
		return errors.Is(err, handleDiskFull) || errors.Is(err, diskFull)
	}
	return errors.Is(err, syscall.ENOSPC)
}

// Absolute returns a path from the root, or the path itself if the working folder is gone.
func Absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}
