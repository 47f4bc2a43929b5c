package savefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

const maxBytes = 256 << 20

// Is reports whether a file is meant as a save, by its name or its first character.
func Is(path string) bool {
	if ruleset.HasSuffix(path, ".json") {
		return true
	}
	if ruleset.OnDisk(path).Check() != nil {
		return false
	}
	start, _ := readUpTo(path, 64)
	return bytes.HasPrefix(bytes.TrimLeft(start, "\x00\t\n\r \uFEFF\uFFFD"), []byte("{"))
}

func readUpTo(path string, limit int64) ([]byte, error) {
	file, err := os.Open(ruleset.OnDisk(path).String())
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit))
}

// Loaded is a save that has been read.
type Loaded struct {
	play.Saved
	// Torn reports that an autosave's last line was cut short, and has been passed over.
	Torn bool
	// Altered reports that the file, though well formed, is not as it was written.
	Altered bool
	// Stamp identifies the file's contents, so that a later save may replace them.
	Stamp disk.Stamp
}

// Read reads a save or an autosave. It never changes the file.
func Read(path string) (Loaded, error) {
	if err := ruleset.OnDisk(path).Check(); err != nil {
		return Loaded{}, err
	}
	raw, err := readUpTo(path, maxBytes+1)
	if err != nil {
		return Loaded{}, problem.Say("cannot read the save: %w; check its permissions", "セーブを読めません：%w。権限を確かめてください", err)
	}
	if len(raw) > maxBytes {
		return Loaded{}, problem.Place{File: path, Line: 1}.Wrap(problem.Limitf("the file is larger than the limit of %d MB for a save", maxBytes>>20))
	}
	loaded := Loaded{Stamp: disk.StampOf(disk.Save, raw)}
	raw, loaded.Torn = withoutTornLine(raw)
	text, err := ruleset.Decode(raw)
	if err != nil {
		return Loaded{}, play.Damaged(path, 1, err)
	}
	loaded.Saved, loaded.Altered, err = parse(path, text)
	return loaded, err
}

// withoutTornLine drops an update that a crash cut short. A lost write may also leave zero bytes.
func withoutTornLine(raw []byte) (whole []byte, torn bool) {
	const opening = `{"keep":`
	end := bytes.LastIndexByte(raw, '\n') + 1
	tail := string(bytes.TrimRight(raw[end:], "\x00"))
	beginsAsUpdate := strings.HasPrefix(tail, opening) || strings.HasPrefix(opening, tail)
	if end == 0 || end == len(raw) || raw[0] != '{' || json.Valid(raw[end:]) || !beginsAsUpdate {
		return raw, false
	}
	return raw[:end], true
}

func parse(path, text string) (_ play.Saved, altered bool, err error) {
	if err := checkHeader(path, text); err != nil {
		return play.Saved{}, false, err
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	var first document
	if err := decoder.Decode(&first); err != nil {
		return play.Saved{}, false, explain(path, text, err)
	}
	s := first.Saved
	if err := checkParts(&s); err != nil {
		return play.Saved{}, false, play.Damaged(path, 1, err)
	}
	start, previous := int(decoder.InputOffset()), first.Checksum
	altered = first.Checksum != checksumOf(text[:start], "")
	for strings.TrimSpace(text[start:]) != "" {
		var next update
		if err = decoder.Decode(&next); err == nil {
			err = applyUpdate(&s, next)
		}
		if err != nil {
			return play.Saved{}, false, play.Damaged(path, lineAt(text, start)+1, err)
		}
		end := int(decoder.InputOffset())
		if first.Format >= autosaveFormat && next.Checksum != checksumOf(text[start:end], previous) {
			altered = true
		}
		start, previous = end, next.Checksum
	}
	return s, altered, nil
}

// checkHeader comes before any other check, because a newer format may differ in anything else.
func checkHeader(path, text string) error {
	var h header
	if err := json.NewDecoder(strings.NewReader(text)).Decode(&h); err != nil {
		return explain(path, text, err)
	}
	place := problem.Place{File: path, Line: 1}
	switch {
	case h.Kind != kind:
		return place.Wrap(problem.Say("this is not a save of sunaba; name a file that save wrote, or an encounter",
			"これは sunaba のセーブではありません。save で書いたファイルか、戦闘のファイルを指定してください"))
	case h.Format > newestFormat:
		return place.Wrap(problem.Say("the save has format %d, and this program reads up to %d; upgrade sunaba. The file has been left as it is",
			"このセーブの形式は%dですが、このプログラムが読めるのは%dまでです。sunaba を更新してください。ファイルは変更していません", h.Format, newestFormat))
	case h.Format < 1:
		return play.Damaged(path, 1, errors.New("it has no format"))
	}
	return nil
}

func explain(path, text string, err error) error {
	offset := 0
	var syntax *json.SyntaxError
	var mistyped *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax):
		offset = int(syntax.Offset)
	case errors.As(err, &mistyped):
		offset, err = int(mistyped.Offset), fmt.Errorf("%q cannot be a JSON %s", strings.TrimPrefix(mistyped.Field, "Saved."), mistyped.Value)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		offset, err = len(text), problem.Say("it ends too soon", "途中で終わっています")
	default:
		if key, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
			offset, err = max(0, strings.Index(text, key))+1, fmt.Errorf("the key %s is unknown", key)
		}
	}
	return play.Damaged(path, lineAt(text, offset), err)
}

// lineAt returns the line of the byte before offset.
func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:max(0, min(offset, len(text))-1)], "\n")
}

func checkParts(s *play.Saved) error {
	if s.Setup == nil || s.State == nil || s.Log == nil || slices.Contains(s.Log, nil) {
		return errors.New("it lacks its setup, state or log")
	}
	if (s.State.Fight != nil || s.Setup.Units != nil) && s.Setup.Ruleset == "" {
		return errors.New("it has units but no ruleset")
	}
	return nil
}

func applyUpdate(s *play.Saved, next update) error {
	if next.Keep < 0 || next.Keep > len(s.Log) {
		return errors.New("a line of the log is missing")
	}
	if next.Setup == nil {
		next.Setup = s.Setup
	}
	if err := checkParts(&next.Saved); err != nil {
		return err
	}
	*s = play.Saved{Setup: next.Setup, State: next.State, Log: append(s.Log[:next.Keep], next.Log...)}
	return nil
}
