package page

import (
	"bytes"
	"embed"
	"html/template"
	"slices"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// templates mark each page with its generator, by which package disk tells the kinds apart.
//
//go:embed page.html log.html style.css
var templates embed.FS

func fill(name, lang string, data any) ([]byte, error) {
	layout, err := template.New(name).Funcs(template.FuncMap{
		"text": oneLine,
		"draw": func(chart Chart) *drawing { return chart.draw() },
		"say":  func(en, ja string) string { return problem.Say(en, ja).In(lang) },
	}).ParseFS(templates, name, "style.css")
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = layout.Execute(&html, data)
	return html.Bytes(), err
}

// HTML gives the page as one file, which needs no other and runs no script.
func (p Page) HTML() ([]byte, error) {
	if at := slices.IndexFunc(p.Sections, func(s Section) bool { return s.Main }); at >= 0 {
		p.Sections = slices.Concat(p.Sections[at:], p.Sections[:at])
	}
	return fill("page.html", p.Lang, p)
}

// IsHTMLName reports whether a file's name is that of a web page.
func IsHTMLName(path string) bool {
	return ruleset.HasSuffix(path, ".html") || ruleset.HasSuffix(path, ".htm")
}

// CheckTarget reports why a page cannot be written to a path, so that this is known before any long work.
func CheckTarget(path string) error {
	file, place := ruleset.OnDisk(path), problem.Place{File: "--html " + path}
	switch {
	case !IsHTMLName(path):
		return place.Say("the file's name must end in .html; add that", "ファイル名は .html で終わるものにしてください")
	case !file.Dir().IsDir():
		return place.Say("there is no folder %s; make it, or choose another", "フォルダ %s がありません。作るか、別の場所にしてください", file.Dir())
	case file.IsDir():
		return place.Say("that is a folder; choose another name", "それはフォルダです。別の名前にしてください")
	}
	return nil
}
