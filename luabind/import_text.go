package luabind

import (
	"path"
	"slices"
	"strings"

	"sunaba/core/ruleset"
)

// ImportText is Import for a text that is at hand, as when it was pasted. file only names it, and may have no suffix.
func (r *Rules) ImportText(file ruleset.File, source string, given ruleset.Table) (*ruleset.Import, error) {
	suffix := strings.ToLower(path.Ext(file.Name()))
	mayBeSpreadsheet := suffix == "" || slices.Contains(spreadsheetSuffixes, suffix)
	if mayBeSpreadsheet && len(source) <= maxImportBytes && !strings.HasPrefix(strings.TrimSpace(source), "{") {
		return r.importSpreadsheet(file, source, given)
	}
	return r.ImportJSON(file, source, given)
}
