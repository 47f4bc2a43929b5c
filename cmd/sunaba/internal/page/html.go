// Package page lays out the files that sunaba writes for people to read: a report as HTML, and a log as
// text, Markdown or HTML.
package page

import (
	"bytes"
	"embed"
	"html/template"
	"slices"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/cmd/sunaba/internal/report"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// templates mark each page with its generator, by which package disk tells the kinds apart.
//
//go:embed page.html log.html style.css
var templates embed.FS

func fill(name, lang string, data any) ([]byte, error) {
	layout, err := template.New(name).Funcs(template.FuncMap{
		"text": term.OneLine,
		"draw": Draw,
		"say":  func(en, ja string) string { return problem.Say(en, ja).In(lang) },
	}).ParseFS(templates, name, "style.css")
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = layout.Execute(&html, data)
	return html.Bytes(), err
}

// Report gives a report as one file of HTML, which needs no other and runs no script.
func Report(p report.Page) ([]byte, error) { return fill("page.html", p.Lang, Arranged(p)) }

// Arranged gives a report in the order of a web page, which is read from the top, and perhaps long after the fight.
func Arranged(p report.Page) report.Page {
	if p.Midfight {
		p.About = append(slices.Clip(p.About), problem.Say("From a fight in progress. The command repeats it at sunaba's prompt, at that moment of that fight.",
			"進行中の戦闘からの結果です。コマンドは、同じ戦闘の同じ場面で、sunaba のプロンプトに入力します。").In(p.Lang))
	}
	if at := slices.IndexFunc(p.Sections, func(s report.Section) bool { return s.Main }); at >= 0 {
		p.Sections = slices.Concat(p.Sections[at:], p.Sections[:at])
	}
	return p
}

// isHTMLName reports whether a file's name is that of a web page.
func isHTMLName(path string) bool {
	return ruleset.HasSuffix(path, ".html") || ruleset.HasSuffix(path, ".htm")
}

// CheckTarget reports why a page cannot be written to a path, so that this is known before any long work.
func CheckTarget(path string) error {
	place := problem.Place{File: "--html " + path}
	if !isHTMLName(path) {
		return place.Say("the file's name must end in .html; add that", "ファイル名は .html で終わるものにしてください")
	}
	return place.Wrap(disk.CheckFolder(path))
}
