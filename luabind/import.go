package luabind

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sunaba/core/fight"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/internal/foreign"
)

// maxImportBytes leaves room for the portrait that a character file may hold.
const maxImportBytes = 8 << 20

var spreadsheetSuffixes = []string{".csv", ".tsv", ".txt"}

// draft is an imported character that is still to be checked against the rules.
type draft struct {
	problem.Place
	// values has the keys of a unit, with lists as []any and tables as map[string]any.
	values           map[string]any
	skipped, missing []problem.Wording
}

func (d *draft) skip(en, ja string, args ...any) {
	d.skipped = append(d.skipped, problem.Say(en, ja, args...))
}

// ImportSuffixes lists the endings of the files that Import takes.
func (r *Rules) ImportSuffixes() []string {
	suffixes := append([]string{".json"}, spreadsheetSuffixes...)
	for _, i := range r.importers.all() {
		if i.suffix != "" && !slices.Contains(suffixes, i.suffix) {
			suffixes = append(suffixes, i.suffix)
		}
	}
	return suffixes
}

// Import is a ruleset.Importer. It reads a spreadsheet, a character of ココフォリア, or JSON for which the rules have an importer.
func (r *Rules) Import(file ruleset.File, given ruleset.Table) (*ruleset.Import, error) {
	if err := file.Check(); err != nil {
		return nil, err
	}
	suffix := strings.ToLower(path.Ext(file.Name()))
	if !slices.Contains(r.ImportSuffixes(), suffix) {
		return nil, problem.Say("%s is no kind of file that %s imports; save it as one of %s, or write a .toml sheet",
			"%s は %s で取り込める種類のファイルではありません。%s のどれかで保存するか、.toml のシートに書いてください",
			file, r.ruleset.ID, strings.Join(r.ImportSuffixes(), " "))
	}
	if err := file.CheckSuffix(suffix); err != nil {
		return nil, err
	}
	source, err := file.Read(maxImportBytes)
	if err != nil {
		return nil, err
	}
	return r.ImportText(file, source, given)
}

// ImportText is Import for a text that is at hand, as when it was pasted. file only names it, and may have no suffix.
func (r *Rules) ImportText(file ruleset.File, source string, given ruleset.Table) (*ruleset.Import, error) {
	if len(source) > maxImportBytes {
		return nil, tooLargeToImport(file)
	}
	suffix := strings.ToLower(path.Ext(file.Name()))
	mayBeSpreadsheet := suffix == "" || slices.Contains(spreadsheetSuffixes, suffix)
	if mayBeSpreadsheet && !strings.HasPrefix(strings.TrimSpace(source), "{") {
		return r.importSpreadsheet(file, source, given)
	}
	return r.ImportJSON(file, source, given)
}

func (r *Rules) importSpreadsheet(file ruleset.File, source string, given ruleset.Table) (*ruleset.Import, error) {
	characters, skipped, err := foreign.Spreadsheet(file.String(), source, func(label string) string { return r.targetOf(label).key() })
	if err != nil {
		return nil, err
	}
	const mostRows = 10 * fight.MaxUnits
	if len(characters) > mostRows {
		return nil, characters[mostRows].Wrap(problem.Limit(problem.Say("a spreadsheet is limited to %d characters; split it",
			"表に書けるキャラクターは%d体までです。分割してください", mostRows)))
	}
	imported := &ruleset.Import{File: file.String(), Format: problem.Say("a spreadsheet", "表"), Skipped: skipped}
	for _, c := range characters {
		d, err := r.draftOf(c, true)
		if err == nil {
			err = r.addImported(imported, d, file, given)
		}
		if err != nil {
			return nil, err
		}
	}
	return imported, nil
}

// ImportJSON is Import for JSON that is at hand, as when it was pasted. file only names it.
func (r *Rules) ImportJSON(file ruleset.File, source string, given ruleset.Table) (*ruleset.Import, error) {
	place := problem.Place{File: file.String()}
	if len(source) > maxImportBytes {
		return nil, tooLargeToImport(file)
	}
	data, err := foreign.JSON(file.String(), source)
	if err != nil {
		return nil, err
	}
	imported := &ruleset.Import{File: file.String(), Format: ccfoliaName}
	var d *draft
	if c, isCcfolia := foreign.Ccfolia(data); isCcfolia {
		c.Place = place
		d, err = r.draftOf(c, false)
	} else {
		d, imported.Format, err = r.runImporters(data, place)
	}
	if err != nil {
		return nil, err
	}
	if name, _ := d.values["name"].(string); strings.TrimSpace(name) == "" {
		d.values["name"] = cmp.Or(strings.TrimSuffix(file.Name(), path.Ext(file.Name())), file.Name())
		if given["name"] == nil {
			d.missing = append(d.missing, problem.Say("a name, so it is called %q", "名前（「%s」とします）", d.values["name"]))
		}
	}
	return imported, r.addImported(imported, d, file, given)
}

var ccfoliaName = problem.Say("a CCFOLIA character", "ココフォリアのキャラクター")

func tooLargeToImport(file ruleset.File) error {
	return problem.Place{File: file.String()}.Wrap(problem.Limit(problem.Say("the text is larger than the limit of %d KB; remove its pictures",
		"上限の%dKBを超えています。画像を外してください", maxImportBytes/1024)))
}
