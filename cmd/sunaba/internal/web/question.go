package web

import (
	"slices"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
	"sunaba/core/narrate"
	"sunaba/core/problem"
)

// questionView is the open question. With IsGathered, any number of the choices may be picked.
type questionView struct {
	Text, Chooser string
	Choices       []choiceView
	Barred        []choiceView
	// IsMove says that the choices are actions, and IsOfMover that the question is about the details of the chooser's own.
	IsMove, IsOfMover, IsGathered bool
}

// choiceView is an answer. Note is what the rules say beside it. Doc describes an action, or says why the answer is barred.
type choiceView struct {
	Label, Note, Doc string
	IsDefault        bool
	// Unit is the id of the unit that it is, or 0.
	Unit fight.UnitID
}

func questionOf(q *play.Question, state *play.State, lang string) *questionView {
	narrator := state.Narrator(lang)
	view := &questionView{Text: narrator.Question(q.Question), Chooser: narrator.Value(q.Chooser), IsMove: q.IsMove}
	if g := q.Gathered; g != nil && len(g.Units) > 1 {
		view.Text, view.Chooser, view.IsGathered = g.In(lang), "", true
		for _, unit := range g.Units {
			view.Choices = append(view.Choices, choiceView{Label: narrator.Value(unit), IsDefault: slices.Contains(g.Advice, unit), Unit: unit})
		}
		return view
	}
	view.IsOfMover = !q.IsMove && state.Fight().View().Actor() == q.Chooser
	for _, choice := range q.Choices {
		shown := choiceView{Label: answerLabel(choice.Value, narrator), IsDefault: choice.Value == q.Advice}
		shown.Unit, _ = choice.Value.(fight.UnitID)
		if choice.Hint != nil {
			shown.Note = narrator.Value(choice.Hint)
		}
		if action, err := fight.FindAction(state.Rules(), choice.Spelling); q.IsMove && err == nil {
			shown.Doc = action.Doc.In(lang)
		}
		view.Choices = append(view.Choices, shown)
	}
	for _, refusal := range q.Refusals() {
		// No one needs telling why a unit is not its own target.
		if refusal.Value != q.Chooser {
			view.Barred = append(view.Barred, choiceView{Label: answerLabel(refusal.Value, narrator), Doc: reasonOf(refusal.Reason, state, lang)})
		}
	}
	return view
}

// answerLabel words an answer by itself. The English of a word is written to fit a sentence, so its id serves better.
func answerLabel(answer fight.Value, narrator narrate.Narrator) string {
	if word, isWord := answer.(string); isWord {
		return narrator.Catalog.Label(word).In(narrator.Lang)
	}
	return narrator.Value(answer)
}

// reasonOf gives "" for nil.
func reasonOf(refusal error, state *play.State, lang string) string {
	if refusal == nil {
		return ""
	}
	return problem.Message(state.Rules().Translated(refusal), lang)
}
