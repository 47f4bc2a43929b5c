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
	"slices"
	"strings"
	"time"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/core/problem"
)

// drafts keeps the unsaved edits of the form and the editor beside the autosaves, so that they outlive the page and the server.
type drafts struct{ dir string }

// draft is one state of an edit, which never changes. Name says what it is of, and only the page reads Value.
type draft struct {
	ID, Name string
	Value    json.RawMessage
	Time     time.Time
}

func hashOf(text string) string { return fmt.Sprintf("%.12x", sha256.Sum256([]byte(text))) }

// prefix keeps the drafts of each working folder apart.
func prefix() string { return hashOf(disk.Absolute(".")) + "-" }

// list gives the latest first.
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
	slices.SortFunc(all, func(a, b draft) int { return b.Time.Compare(a.Time) })
	return all, nil
}

func (d drafts) path(id string) string { return filepath.Join(d.dir, prefix()+hashOf(id)+".json") }

// keep stores a draft, unless its Value is null, and takes away the one that it was edited from. So no tab can touch what another has typed since.
func (d drafts) keep(_ context.Context, r struct {
	draft
	Replaces string
}) (none, error) {
	if string(r.Value) != "null" {
		if err := d.write(r.draft); err != nil {
			return none{}, problem.Say("the unsaved edit could not be kept, so save it before you close the page (%w)",
				"編集中の内容を控えておけませんでした。ページを閉じる前に保存してください（%w）", err)
		}
	}
	if err := os.Remove(d.path(r.Replaces)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return none{}, disk.Failed(d.path(r.Replaces), err)
	}
	return none{}, nil
}

func (d drafts) write(kept draft) error {
	kept.Time = time.Now()
	contents, err := json.Marshal(kept)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(d.dir, 0o700); err != nil {
		return err
	}
	return disk.Write(d.path(kept.ID), contents)
}
