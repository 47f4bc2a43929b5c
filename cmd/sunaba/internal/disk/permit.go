package disk

import (
	"crypto/sha256"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// Kind is what a file is to its user.
type Kind int

// The kinds of file that sunaba writes under a name that the user gives.
const (
	unknown Kind = iota
	Save
	Log
	OddsPage
	TestReport
	Tactics
	Character
	Encounter
	Lua
)

// kinds says how each kind is named, and how it begins. A log as text or Markdown has no mark, and is known only by its Stamp.
// The last four have none either, since they may have been edited or come from elsewhere.
var kinds = map[Kind]struct {
	name     *problem.Phrase
	suffixes []string
	mark     *regexp.Regexp
}{
	Save: {problem.Say("a save", "セーブ"), []string{".json"}, regexp.MustCompile(`^\x{FEFF}?\s*\{\s*"kind":\s*"sunaba save"`)},
	Log: {problem.Say("an exported log", "書き出したログ"), []string{".txt", ".md", ".markdown", ".html", ".htm"},
		regexp.MustCompile(`<meta name="generator" content="sunaba log">`)},
	OddsPage: {problem.Say("a page of odds", "確率のページ"), []string{".html", ".htm"}, regexp.MustCompile(`<meta name="generator" content="sunaba">`)},
	TestReport: {problem.Say("a report of tests", "テストの結果"), []string{".xml"},
		regexp.MustCompile(`^\x{FEFF}?\s*(<\?xml[^>]*>\s*)?<testsuites?[\s/>]`)},
	Tactics:   {name: problem.Say("tactics", "行動方針"), suffixes: []string{".lua"}},
	Character: {name: problem.Say("a character", "キャラクター"), suffixes: []string{".json"}},
	Encounter: {name: problem.Say("an encounter", "戦闘のファイル"), suffixes: []string{".toml"}},
	Lua:       {name: problem.Say("a file of Lua", "Lua のファイル"), suffixes: []string{".lua"}},
}

// Holds reports whether a file has the mark of a kind.
func Holds(path string, kind Kind) bool {
	held, _ := inspect(path, Stamp{})
	return held == kind
}

// Stamp identifies a file as it was read or written. The zero value matches none.
type Stamp struct {
	kind Kind
	sum  [sha256.Size]byte
}

// StampOf stamps the contents of a file of some kind.
func StampOf(kind Kind, contents []byte) Stamp { return Stamp{kind, sha256.Sum256(contents)} }

// Consent is how the user lets a file be replaced.
type Consent struct {
	// Given says that the user has insisted beforehand.
	Given bool
	// Ask puts the question, after saying what would be lost. It is nil where nobody can answer.
	Ask func(loss problem.Wording) bool
	// Word is what the user adds to the command in order to insist.
	Word string
	// OnlyUsualNames refuses a name that does not end as one of its kind does, whatever the user says.
	OnlyUsualNames bool
}

// Permit returns nil if a file of some kind may be written to path, because nothing would be lost or the user
// consents. A page of odds or a report of tests can be made again, so it may replace any other of its kind. A
// save or a log may replace only what this run read or wrote as the same kind. known is the stamp of that file.
func (c Consent) Permit(path string, kind Kind, known Stamp) error {
	if err := checkReach(path); err != nil {
		return err
	}
	if suffixes := kinds[kind].suffixes; c.OnlyUsualNames && (!endsInOneOf(path, suffixes) || !endsInOneOf(followLinks(path), suffixes)) {
		return problem.Say("%s is no name for %s, or is a link to another kind of file; choose a name that ends in %s",
			"%s は%sの名前にできないか、別の種類のファイルへのリンクです。%s で終わる名前にしてください", path, kinds[kind].name, strings.Join(suffixes, " / "))
	}
	if c.Given {
		return nil
	}
	loss := lossAt(path, kind, known)
	switch {
	case loss == nil:
		return nil
	case c.Ask == nil:
		return problem.Say("%s; choose another name, or add %s to replace it", "%s。別の名前にするか、上書きするなら %s を付けてください", loss, c.Word)
	case !c.Ask(loss):
		return problem.Say("nothing was written; choose another name", "書き込みませんでした。別の名前にしてください")
	}
	return nil
}

func endsInOneOf(path string, suffixes []string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return ruleset.HasSuffix(path, suffix) })
}

// lossAt says what a write would destroy, or returns nil.
func lossAt(path string, kind Kind, known Stamp) *problem.Phrase {
	info, _ := os.Stat(path)
	if info == nil || !info.Mode().IsRegular() || info.Size() == 0 {
		// Either nothing is there to lose, or Write will refuse.
		return nil
	}
	held, unchanged := inspect(path, known)
	remadeFreely := kind == OddsPage || kind == TestReport
	switch {
	case held != kind && held != unknown:
		return problem.Say("%s holds %s, not %s", "%s は%sで、%sではありません", path, kinds[held].name, kinds[kind].name)
	case held != kind && remadeFreely:
		return problem.Say("%s holds something that sunaba did not write", "%s は sunaba が書いたファイルではありません", path)
	case !unchanged && !remadeFreely:
		return problem.Say("%s holds something that this run did not write", "%s には、ほかで書かれた内容があります", path)
	case info.Mode().Perm()&0o222 == 0:
		return problem.Say("%s is marked read-only", "%s は読み取り専用になっています", path)
	}
	return nil
}

// inspect tells what kind of file is at path, and whether it is still the file that was stamped.
func inspect(path string, known Stamp) (held Kind, unchanged bool) {
	file, err := os.Open(path)
	if err != nil {
		return unknown, false
	}
	defer func() { _ = file.Close() }()
	const markWithin = 4096
	sum := sha256.New()
	start, _ := io.ReadAll(io.TeeReader(io.LimitReader(file, markWithin), sum))
	if known.kind != unknown {
		if _, err := io.Copy(sum, file); err == nil && [sha256.Size]byte(sum.Sum(nil)) == known.sum {
			return known.kind, true
		}
	}
	for _, kind := range []Kind{Save, TestReport, Log, OddsPage} {
		if kinds[kind].mark.Match(start) {
			return kind, false
		}
	}
	return unknown, false
}

// WriteEdit writes a text that was edited from base, which is "" for a new file. If the file no longer reads as base,
// it needs the user's consent.
func (c Consent) WriteEdit(path string, kind Kind, base, edited string) error {
	const limit = 1 << 20
	var known Stamp
	if now, err := ruleset.OnDisk(path).Read(limit); err == nil && (now == base || now == edited) {
		// A file that cannot be read again has no stamp that matches.
		raw, _ := os.ReadFile(path)
		known = StampOf(kind, raw)
	}
	if err := c.Permit(path, kind, known); err != nil {
		return err
	}
	return Write(path, []byte(edited))
}
