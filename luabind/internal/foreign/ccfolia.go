package foreign

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"sunaba/core/problem"
)

// Ccfolia reads the JSON that ココフォリア takes from the clipboard. ok is false for JSON of any other kind.
func Ccfolia(value any) (c Character, ok bool) {
	top, _ := value.(map[string]any)
	data, ok := top["data"].(map[string]any)
	if !ok || top["kind"] != "character" {
		return c, false
	}
	c = Character{Name: scalar(data["name"]), Notes: scalar(data["memo"]), Palette: scalar(data["commands"])}
	for _, key := range []string{"status", "params"} {
		list, isList := data[key].([]any)
		if !isList && data[key] != nil {
			c.Skipped = append(c.Skipped, problem.Say("%q, which is not a list", "「%s」（リストになっていません）", key))
		}
		for _, element := range list {
			entry, _ := element.(map[string]any)
			c.Entries = append(c.Entries, Entry{scalar(entry["label"]), scalar(entry["value"]), scalar(entry["max"])})
		}
	}
	if initiative := scalar(data["initiative"]); initiative != "" && initiative != "0" {
		c.Skipped = append(c.Skipped, problem.Say("initiative %s, since the rules give the turn order", "イニシアティブ %s（行動順はルールで決まります）", initiative))
	}
	if faces, _ := data["faces"].([]any); len(faces) > 0 || scalar(data["iconUrl"]) != "" {
		c.Skipped = append(c.Skipped, problem.Say("the pictures", "立ち絵"))
	}
	if url := scalar(data["externalUrl"]); url != "" {
		c.Notes = strings.TrimSpace(c.Notes + "\n" + url)
	}
	return c, true
}

// scalar reads a text or a number, since the programs that write this format give either for the other.
func scalar(value any) string {
	switch v := value.(type) {
	case string:
		return strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(v))
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return ""
}

// Ccfolia writes the character on one line, for pasting into a room. An entry with a Max must hold numbers.
func (c Character) Ccfolia() ([]byte, error) {
	status, params := []any{}, []any{}
	for _, e := range c.Entries {
		if e.Max == "" {
			params = append(params, map[string]any{"label": e.Label, "value": e.Value})
		} else {
			status = append(status, map[string]any{"label": e.Label, "value": json.Number(e.Value), "max": json.Number(e.Max)})
		}
	}
	var written bytes.Buffer
	encoder := json.NewEncoder(&written)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(struct {
		Kind string         `json:"kind"`
		Data map[string]any `json:"data"`
	}{"character", map[string]any{"name": c.Name, "memo": c.Notes, "status": status, "params": params, "commands": c.Palette}})
	return written.Bytes(), err
}
