package web

import (
	"context"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/problem"
)

// unitDetails is what a click on a unit opens.
type unitDetails struct {
	// OnUnit holds what Mover might do to the unit, and Free the unit's own free actions.
	Mover           string
	OnUnit, Free    []offerView
	Sheet           []play.SheetSection
	Fields, OnSheet []play.Editable
	// Ccfolia is the unit as export writes it.
	Ccfolia string
}

// offerView is an action. Refusal is "" if it is allowed.
type offerView struct{ Action, Label, Doc, Refusal string }

func (s *Server) unit(_ context.Context, r struct{ Name string }) (unitDetails, error) {
	return read(s.table, func(session *command.Session) (details unitDetails, err error) {
		state, lang := session.State(), session.Lang
		unit, err := state.FindUnit(r.Name)
		if err != nil {
			return details, err
		}
		sheet, err := state.SheetOf(unit)
		if err != nil {
			return details, err
		}
		details.Sheet = sheet.Sections(lang)
		details.Fields, details.OnSheet = state.Editables(unit, lang)
		onUnit, free := state.Offers(unit)
		details.OnUnit, details.Free = offerViews(onUnit, state, lang), offerViews(free, state, lang)
		if onUnit != nil {
			details.Mover = state.Narrator(lang).Value(onUnit[0].Act.Actor)
		}
		exported, err := state.Export(r.Name, lang)
		details.Ccfolia = string(exported)
		return details, err
	})
}

func offerViews(offers []play.Offer, state *play.State, lang string) (views []offerView) {
	for _, offer := range offers {
		label := answerLabel(offer.Name, state.Narrator(lang))
		if offer.Detail != "" {
			label = problem.Say("%s (%s)", "%s（%s）", label, answerLabel(offer.Detail, state.Narrator(lang))).In(lang)
		}
		views = append(views, offerView{offer.Name, label, offer.Doc.In(lang), reasonOf(offer.Refusal, state, lang)})
	}
	return views
}
