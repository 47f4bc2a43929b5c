package savefile

import (
	"os"
	"path/filepath"
	"regexp"
)

// A date such as 10.3 has a dot, but no extension.
var extension = regexp.MustCompile(`^\.\d*[a-zA-Z]\w*$`)

// Named gives the path to save under a name. A name with no extension gets .json, unless a save or a folder already has it.
func Named(name string) string {
	info, err := os.Stat(name)
	isFolder := err == nil && info.IsDir() || os.IsPathSeparator(name[len(name)-1])
	if extension.MatchString(filepath.Ext(name)) || isFolder || Is(name) {
		return name
	}
	return name + ".json"
}

// Find gives the save that Named makes of a name, if that exists and the name itself does not. Otherwise it gives the name.
func Find(name string) string {
	if _, err := os.Stat(name); err == nil {
		return name
	}
	if _, err := os.Stat(name + ".json"); err == nil {
		return name + ".json"
	}
	return name
}
