package savefile

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"sunaba/cmd/sunaba/internal/play"
)

// Encode gives the text of a save.
func Encode(s play.Saved) ([]byte, error) {
	text, _, err := encode(s, saveFormat)
	return text, err
}

func encode(s play.Saved, format int) (text []byte, checksum string, err error) {
	if s.Log == nil {
		s.Log = []*play.Record{}
	}
	d := document{header{Kind: kind, Format: format}, s}
	compact, err := sealed(&d, &d.Checksum, "")
	if err != nil {
		return nil, "", err
	}
	var laidOut bytes.Buffer
	err = layOut(&laidOut, bytes.TrimSpace(compact), 0)
	return append(laidOut.Bytes(), '\n'), d.Checksum, err
}

// sealed fills in the checksum that an object holds, and gives the object as one line of JSON.
func sealed(object any, checksum *string, previous string) ([]byte, error) {
	line, err := marshal(object)
	if err != nil {
		return nil, err
	}
	*checksum = checksumOf(string(line), previous)
	return marshal(object)
}

// checksumOf covers a JSON object but for its own checksum. Layout and the order of keys do not count.
// For a later line of an autosave, previous is the checksum of the line before, so that a line that is
// taken out or moved is noticed too.
func checksumOf(object, previous string) string {
	var whole map[string]any
	_ = json.Unmarshal([]byte(object), &whole)
	delete(whole, "checksum")
	canonical, _ := marshal(whole)
	return fmt.Sprintf("%.8x", sha256.Sum256(append([]byte(previous), canonical...)))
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
