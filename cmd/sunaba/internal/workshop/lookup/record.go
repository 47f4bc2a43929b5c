package lookup

import (
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// records holds what a survey of its tests shows, for each built-in ruleset. Those tests read only their ruleset's
// folder, so no house rule, option or extension changes what they show.
//
// The first line of a record is the fingerprint of the folder. Each other line has a rule's name, a tab and the
// shape of its subject in JSON. A test holds the records equal to fresh surveys.
//
//go:generate go test . -run TestEachRecordIsAFreshSurvey -record
//go:embed records
var records embed.FS

func recordName(set *ruleset.Ruleset) string { return "records/" + set.ID + ".txt" }

// addRecord gives a survey the subjects that the tests of a ruleset would show it. It adds nothing, and
// returns false, unless the ruleset is built in and has a record that was made from the same files.
func addRecord(survey *luabind.Survey, set *ruleset.Ruleset) bool {
	if !set.Dir.BuiltIn() {
		return false
	}
	record, err := records.ReadFile(recordName(set))
	madeFrom, lines, _ := strings.Cut(string(record), "\n")
	if err != nil || madeFrom != fingerprint(set.Dir) {
		return false
	}
	subjects := map[string]*luabind.Shape{}
	for line := range strings.Lines(lines) {
		rule, encoded, _ := strings.Cut(line, "\t")
		if survey.Subjects == nil || !survey.Subjects(rule) {
			continue
		}
		subjects[rule] = &luabind.Shape{}
		if json.Unmarshal([]byte(encoded), subjects[rule]) != nil {
			return false
		}
	}
	for rule, subject := range subjects {
		survey.AddSubject(rule, subject)
	}
	return true
}

// fingerprint sums up the name and the text of every file in and below a folder.
func fingerprint(dir ruleset.File) string {
	hash := sha256.New()
	writeFiles(hash, dir)
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func writeFiles(out io.Writer, dir ruleset.File) {
	for _, file := range dir.List() {
		if file.IsDir() {
			writeFiles(out, file)
		} else {
			_, _ = fmt.Fprintf(out, "%s\x00%s\x00", file, sourceOf(file))
		}
	}
}
