package problem

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/width"
)

// Unknown reports a name that is not among the known ones, with the nearest or a list to choose from.
func Unknown(what, name string, known []string) error {
	return fmt.Errorf("unknown %s %q; %s", what, name, Suggest(name, known))
}

// Suggest returns the mend for a wrong name: "did you mean ...?" or "choose from ...".
func Suggest(name string, known []string) string {
	const longestList = 40
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	if near, ok := Nearest(name, known); ok {
		return fmt.Sprintf("did you mean %q?", near)
	}
	switch {
	case len(known) == 0:
		return "there are none to choose from"
	case len(known) > longestList:
		return "choose from " + strings.Join(known[:longestList], ", ") + ", …"
	}
	return "choose from " + strings.Join(known, ", ")
}

// Nearest finds the known name that name is most likely a misspelling of.
func Nearest(name string, known []string) (string, bool) {
	const longestName = 100
	if len(name) > longestName {
		return "", false
	}
	folded := strings.ToLower(width.Fold.String(name))
	length := utf8.RuneCountInString(folded)
	best, bestDistance := "", min(length, (length+2)/3+1)
	for _, candidate := range known {
		if distance := levenshtein.ComputeDistance(folded, strings.ToLower(candidate)); distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best, best != ""
}
