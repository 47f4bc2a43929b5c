package page

import (
	"bytes"
	_ "embed"
	"html/template"
	"slices"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

//go:embed page.html
var source string

// generator marks a file as a page of ours, which a later one may replace.
const generator = `<meta name="generator" content="sunaba">`

// HTML gives the page as one file, which needs no other and runs no script.
func (p Page) HTML() ([]byte, error) {
	layout, err := template.New("page").Funcs(template.FuncMap{
		"text": oneLine,
		"draw": func(chart Chart) *drawing { return chart.draw() },
		"say":  func(en, ja string) string { return problem.Say(en, ja).In(p.Lang) },
	}).Parse(source)
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(p.Sections, func(s Section) bool { return s.Main }); at >= 0 {
		p.Sections = slices.Concat(p.Sections[at:], p.Sections[:at])
	}
	var html bytes.Buffer
	err = layout.Execute(&html, p)
	return html.Bytes(), err
}

// CheckTarget reports why a page cannot be written to a path, so that this is known before any long work.
func CheckTarget(path string) error {
	const largest = 64 << 20
	file, place := ruleset.OnDisk(path), problem.Place{File: "--html " + path}
	switch {
	case !ruleset.HasSuffix(path, ".html") && !ruleset.HasSuffix(path, ".htm"):
		return place.Say("the file's name must end in .html; add that", "ファイル名は .html で終わるものにしてください")
	case !file.Dir().IsDir():
		return place.Say("there is no folder %s; make it, or choose another", "フォルダ %s がありません。作るか、別の場所にしてください", file.Dir())
	case !file.IsFile() && !file.IsDir():
		return nil
	}
	if text, err := file.Read(largest); err != nil || text != "" && !strings.Contains(text, generator) {
		return place.Say("that holds something that sunaba did not write; choose another name", "sunaba が書いたものではないファイルがあります。別の名前にしてください")
	}
	return nil
}
