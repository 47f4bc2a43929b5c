package save

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"sunaba/core/problem"
)

// Stamp identifies the contents of a file. The zero value matches none.
type Stamp [sha256.Size]byte

func stampOf(contents []byte) Stamp { return sha256.Sum256(contents) }

// Holds reports whether writing to path would lose nothing: there is no such file, or it has the
// contents that were stamped.
func (s Stamp) Holds(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		// WriteFile refuses these.
		return true
	}
	contents, err := readUpTo(path, maxBytes)
	return err == nil && stampOf(contents) == s
}

// WriteFile replaces a file's contents whole or not at all. It writes through a symbolic link.
func WriteFile(path string, contents []byte) (Stamp, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	info, missing := os.Stat(target)
	switch _, noFolder := os.Stat(filepath.Dir(target)); {
	case noFolder != nil:
		err = problem.Say("there is no such folder", "そのフォルダはありません")
	case missing == nil && !info.Mode().IsRegular():
		err = problem.Say("it is a folder or a device", "フォルダかデバイスです")
	default:
		// A new file would have the private mode of a temporary one.
		if err = atomic.WriteFile(target, bytes.NewReader(contents)); err == nil && missing != nil {
			_ = os.Chmod(target, 0o644)
		}
	}
	if err != nil {
		return Stamp{}, problem.Say("cannot write %s: %w; check the folder and its permissions, or choose another name",
			"%s に書き込めません：%w。フォルダと権限を確かめるか、別の名前にしてください", path, err)
	}
	return stampOf(contents), nil
}

// Encode gives the text of a save.
func Encode(s Save) ([]byte, error) {
	if s.Log == nil {
		s.Log = []*Record{}
	}
	d := document{header{Kind: kind, Format: format}, s}
	compact, err := marshal(d)
	if err == nil {
		_, d.Checksum = checksums(bytes.NewReader(compact))
		compact, err = marshal(d)
	}
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = layOut(&text, bytes.TrimSpace(compact), 0)
	return append(text.Bytes(), '\n'), err
}

// checksums returns the checksum that a save states, and that of the rest of it. Layout and the order
// of keys do not count.
func checksums(text io.Reader) (written any, actual string) {
	var whole map[string]any
	_ = json.NewDecoder(text).Decode(&whole)
	written = whole["checksum"]
	delete(whole, "checksum")
	canonical, _ := marshal(whole)
	return written, fmt.Sprintf("%.8x", sha256.Sum256(canonical))
}

// marshal gives one line of JSON.
func marshal(value any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return line.Bytes(), err
}

// layOut indents compact JSON, but leaves a short list or object on one line.
func layOut(out *bytes.Buffer, value json.RawMessage, depth int) error {
	const longest = 140
	if depth > 0 && len(value) <= longest || value[0] != '{' && value[0] != '[' {
		out.Write(value)
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(value))
	_, err := decoder.Token()
	out.WriteByte(value[0])
	for separator := ""; err == nil && decoder.More(); separator = "," {
		out.WriteString(separator + "\n" + strings.Repeat("  ", depth+1))
		if value[0] == '{' {
			start := decoder.InputOffset()
			if _, err := decoder.Token(); err != nil {
				return err
			}
			out.Write(bytes.TrimLeft(value[start:decoder.InputOffset()], ","))
			out.WriteString(": ")
		}
		var member json.RawMessage
		if err = decoder.Decode(&member); err == nil {
			err = layOut(out, member, depth+1)
		}
	}
	out.WriteString("\n" + strings.Repeat("  ", depth) + string(value[len(value)-1]))
	return err
}

// Absolute returns a path from the root, or the path itself if the working folder is gone.
func Absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}
