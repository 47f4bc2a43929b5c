package web

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/core/problem"
)

// drafts keeps the unsaved edits of the form and the editor beside the autosaves, so that they outlive the page and the server.
type drafts struct{ dir string }

// draft is one edit. Name says what it is of, and only the page reads Value. A Value of null takes the draft away.
type draft struct {
	Name  string
	Value json.RawMessage
}

func hashOf(text string) string { return fmt.Sprintf("%.12x", sha256.Sum256([]byte(text))) }

// prefix keeps the drafts of each working folder apart.
func prefix() string { return hashOf(disk.Absolute(".")) + "-" }

func (d drafts) list(context.Context, none) (all []draft, _ error) {
	// With no folder, there are none.
	entries, _ := os.ReadDir(d.dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix()) {
			continue
		}
		var kept draft
		if contents, err := os.ReadFile(filepath.Join(d.dir, entry.Name())); err == nil && json.Unmarshal(contents, &kept) == nil {
			all = append(all, kept)
		}
	}
	return all, nil
}

func (d drafts) keep(_ context.Context, r draft) (none, error) {
	path := filepath.Join(d.dir, prefix()+hashOf(r.Name)+".json")
	if string(r.Value) == "null" {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return none{}, disk.Failed(path, err)
		}
		return none{}, nil
	}
	contents, err := json.Marshal(r)
	if err == nil {
		err = os.MkdirAll(d.dir, 0o700)
	}
	if err == nil {
		err = disk.Write(path, contents)
	}
	if err != nil {
		return none{}, problem.Say("the unsaved edit could not be kept, so save it before you close the page (%w)",
			"編集中の内容を控えておけませんでした。ページを閉じる前に保存してください（%w）", err)
	}
	return none{}, nil
}
