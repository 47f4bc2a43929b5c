package web

import (
	"context"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/cmd/sunaba/internal/workshop/form"
	"sunaba/cmd/sunaba/internal/workshop/scaffold"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// This file answers the requests of the encounter form.

func (s *Server) editor() form.Editor {
	return form.Editor{Library: s.table.library, Lang: s.table.lang()}
}

// newFile reads the name of a file to make, which must be in the working folder itself.
func newFile(name, suffix string) (ruleset.File, error) {
	file, err := scaffold.Target(strings.TrimSpace(name), suffix)
	if err == nil && file.Dir() != here {
		err = problem.Say("%q has a folder in it; give a plain name", "「%s」にはフォルダが含まれています。名前だけにしてください", name)
	}
	return file, err
}

// openForm opens a file of the working folder, or else copies an encounter of a ruleset. A bare "RULESET/" copies its sample.
func (s *Server) openForm(_ context.Context, r struct{ Name string }) (form.Draft, error) {
	if ruleset.HasSuffix(r.Name, ".toml") {
		return s.editor().Open(r.Name)
	}
	return s.editor().Copy(r.Name)
}

// formKeys is what a form is drawn from.
type formKeys struct {
	Game   string
	Keys   []luabind.FormKey
	Houses []houseView
}

func (s *Server) formKeys(_ context.Context, d form.Draft) (formKeys, error) {
	editor := s.editor()
	index, err := editor.Index(d)
	if err != nil {
		return formKeys{}, err
	}
	houses := housesOf(index, editor.Lang)
	for _, name := range d.Houses {
		if file, err := index.Ruleset.House(name, here); err == nil && slices.ContainsFunc(index.Houses, file.Same) {
			continue
		}
		// It could not be loaded, but is on until the user switches it off.
		houses = slices.DeleteFunc(houses, func(house houseView) bool { return house.Name == name })
		houses = append(houses, houseView{Name: name, Label: name, IsOn: true})
	}
	return formKeys{index.Ruleset.NameIn(editor.Lang), index.Rules.Form(editor.Lang), houses}, nil
}

// checkedForm is what a draft's file would hold.
type checkedForm struct {
	Text   string
	Faults []form.Fault
}

func (s *Server) checkForm(_ context.Context, d form.Draft) (checked checkedForm, err error) {
	checked.Text, checked.Faults, err = s.editor().Text(d)
	return checked, err
}

// saveForm writes a draft under a name, even if it is not ready to fight, and gives it as it now is on disk.
func (s *Server) saveForm(_ context.Context, r struct {
	Draft   form.Draft
	Name    string
	Answers []string
}) (d form.Draft, err error) {
	file, base := here.Join(r.Draft.File), r.Draft.Base
	if r.Name != r.Draft.File || r.Name == "" {
		if file, err = newFile(r.Name, ".toml"); err != nil {
			return d, err
		}
		base = ""
	}
	if file.Name() == ruleset.ManifestName {
		return d, problem.Say("that name makes a folder a ruleset; choose another", "その名前はルールセット用です。別の名前にしてください")
	}
	text, _, err := s.editor().Text(r.Draft)
	if err == nil {
		err = s.writeEdit(file, disk.Encounter, base, text, r.Answers)
	}
	if err != nil {
		return d, err
	}
	return s.editor().Open(file.String())
}

// writeEdit is disk.Consent.WriteEdit, with answers as in frontEnd.
func (s *Server) writeEdit(file ruleset.File, kind disk.Kind, base, text string, answers []string) error {
	var question *unanswered
	consent := disk.Consent{OnlyUsualNames: true, Ask: func(loss problem.Wording) bool {
		if len(answers) == 0 {
			question = &unanswered{Text: command.AskToReplace(loss, s.table.lang()).Text, IsYesOrNo: true}
		}
		return slices.Equal(answers, []string{"yes"})
	}}
	// Two tabs must not both find the file unchanged.
	s.writing.Lock()
	defer s.writing.Unlock()
	err := consent.WriteEdit(file.String(), kind, base, text)
	if question != nil {
		return question
	}
	return err
}

// imported holds characters for a form, and says what was taken and left out.
type imported struct {
	Units  []form.Unit
	Report string
}

func (s *Server) importToForm(_ context.Context, r struct {
	Draft form.Draft
	dropped
}) (result imported, err error) {
	text, err := r.text()
	if err == nil {
		result.Units, result.Report, err = s.editor().Import(r.Draft, r.Name, text)
	}
	return result, err
}
