// Package foreign reads and writes the files of other programs that hold characters as labeled values. It knows
// their shapes, and nothing of what a label means to a game.
package foreign

import (
	"encoding/json"
	"errors"
	"strings"

	"sunaba/core/problem"
)

// Character is one character as its file has it.
type Character struct {
	problem.Place
	Name    string
	Entries []Entry
	// Notes and Palette are filled by a format that has a place for them.
	Notes, Palette string
	Skipped        []problem.Wording
}

// Entry is a value under a label. Max is empty unless the value is what is left of a resource.
type Entry struct{ Label, Value, Max string }

// JSON reads one JSON value, and leaves the nulls out of its lists.
func JSON(file, text string) (any, error) {
	var value any
	err := json.Unmarshal([]byte(text), &value)
	if err == nil {
		return withoutNulls(value), nil
	}
	place := problem.Place{File: file, Line: 1}
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		place.Line += strings.Count(strings.TrimSpace(text[:fault.Offset]), "\n")
	}
	return nil, place.Say("this is not JSON, or it is cut short or damaged here; copy or save the whole character again",
		"JSON ではないか、ここで途切れたり壊れたりしています。キャラクター全体をコピーまたは保存し直してください")
}

func withoutNulls(value any) any {
	switch v := value.(type) {
	case map[string]any:
		for key, entry := range v {
			v[key] = withoutNulls(entry)
		}
	case []any:
		list := v[:0]
		for _, entry := range v {
			if entry != nil {
				list = append(list, withoutNulls(entry))
			}
		}
		return list
	}
	return value
}
