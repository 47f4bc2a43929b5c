package narrate

import "sunaba/core/fight"

// ReservedFields are the keys that Data adds, which an event's own fields may not use.
func ReservedFields() []string { return []string{"id", "round", "text", "dice"} }

// Data gives an event as JSON-ready data: its fields, with units and items by name, beside "id",
// "round", "text" and, if it carries any, "dice".
func (n Narrator) Data(event fight.Event) map[string]any {
	data := map[string]any{"id": event.ID, "round": event.Round, "text": n.Sentence(event)}
	for _, field := range event.Fields {
		data[field.Name] = n.plain(field.Value)
	}
	var rolls []any
	for _, roll := range event.Rolls {
		faces := make([]any, len(roll.Faces))
		for i, face := range roll.Faces {
			faces[i] = face
		}
		rolls = append(rolls, map[string]any{"label": roll.Label, "sides": roll.Sides, "faces": faces, "score": roll.Score})
	}
	if rolls != nil {
		data["dice"] = rolls
	}
	return data
}

func (n Narrator) plain(value fight.Value) any {
	switch v := value.(type) {
	case fight.Text:
		return v.In(n.Lang)
	case fight.Sum:
		parts := make([]any, len(v))
		for i, part := range v {
			parts[i] = map[string]any{"name": part.Name, "value": part.Value}
		}
		return map[string]any{"total": v.Total(), "parts": parts}
	}
	return n.Roster.Plain(value)
}
