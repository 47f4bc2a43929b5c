package savefile

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"sunaba/cmd/sunaba/internal/play"
	"sunaba/core/fight"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sample(title string, log []*play.Record) play.Saved {
	return play.Saved{Setup: &play.SavedSetup{Title: title}, State: &play.SavedState{Told: []string{fmt.Sprint(len(log))}}, Log: log}
}

func record(n int) *play.Record {
	return &play.Record{Command: fmt.Sprint(n), Lines: []play.Line{{Text: fight.Text{"ja": "攻撃 <" + strings.Repeat("\"", n%200)}}}}
}

func TestAnAutosaveAppendsAndAlwaysReadsAsItsLatestSave(t *testing.T) {
	a, random := Autosave{Dir: t.TempDir()}, rand.New(rand.NewPCG(1, 1))
	log, before := []*play.Record{}, ""
	for n := range 60 {
		if log = append(slices.Clip(log), record(n)); random.IntN(3) == 0 {
			log = log[:random.IntN(len(log))]
		}
		want := sample(fmt.Sprint(n/10), log)
		must(t, a.Write(want))
		got, err := Read(a.Path)
		must(t, err)
		text, _ := os.ReadFile(a.Path)
		if !reflect.DeepEqual(got.Saved, want) || got.Altered || !strings.HasPrefix(string(text), before) {
			t.Fatalf("write %d reads as %v, or changed what was there", n, got.Saved)
		}
		before = string(text)
	}
}

func TestAnAutosaveCutAnywhereInItsLastLineGivesTheSaveBefore(t *testing.T) {
	a, first := Autosave{Dir: t.TempDir()}, sample("a", []*play.Record{record(1)})
	must(t, a.Write(first))
	must(t, a.Write(sample("b", append(first.Log, record(2)))))
	text, _ := os.ReadFile(a.Path)
	for end := a.whole + 1; end < len(text)-1; end++ {
		must(t, os.WriteFile(a.Path, append(slices.Clone(text[:end]), make([]byte, end%2)...), 0o600))
		if got, err := Read(a.Path); err != nil || !got.Torn || got.Altered || !reflect.DeepEqual(got.Saved, first) {
			t.Fatalf("cut at %d: %v, %v", end, got, err)
		}
	}
}

func TestAnAutosaveStaysSmallAndComesBackIfDeleted(t *testing.T) {
	a, s := Autosave{Dir: t.TempDir()}, sample("a", []*play.Record{})
	s.State.Told = []string{strings.Repeat("x", 100_000)}
	for range 50 {
		must(t, a.Write(s))
	}
	if info, err := os.Stat(a.Path); err != nil || info.Size() > 2<<20 {
		t.Errorf("the file is %v, %v", info, err)
	}
	must(t, os.RemoveAll(a.Dir))
	must(t, a.Write(s))
	if got, err := Read(a.Path); err != nil || !reflect.DeepEqual(got.Saved, s) {
		t.Errorf("it reads as another save, or not at all: %v", err)
	}
}

func TestOnlyOldAutosavesBeyondTheLatestAreDeleted(t *testing.T) {
	for daysApart, want := range map[int]int{1: 30, 4: 23, 100: 20} {
		a := Autosave{Dir: t.TempDir()}
		for n := range 30 {
			path, written := filepath.Join(a.Dir, fmt.Sprint(n, ".json")), time.Now().AddDate(0, 0, -n*daysApart)
			must(t, os.WriteFile(path, []byte("{}"), 0o600))
			must(t, os.Chtimes(path, written, written))
		}
		must(t, a.Write(sample("a", nil)))
		if others := a.Others(); len(others) != want || filepath.Base(others[0].Path) != "0.json" {
			t.Errorf("%d days apart, %d are left, want %d", daysApart, len(others), want)
		}
	}
}

func TestDamageIsRefusedAtItsLine(t *testing.T) {
	encoded, err := Encode(sample("a", nil))
	must(t, err)
	good, path := string(encoded), filepath.Join(t.TempDir(), "s.json")
	for text, want := range map[string]string{
		"":                 ":1: the save is damaged (it ends too soon)",
		good[:len(good)/2]: "the save is damaged (it ends too soon)",
		"\xff\xff\x00":     ":1: the save is damaged",
		`{"a": 1}`:         ":1: this is not a save",
		good + "junk":      ":9: the save is damaged",
		good + `{"keep":3,"state":{},"log":[]}` + "\n":                ":9: the save is damaged (a line of the log is missing)",
		good + `{"keep":0,"sta` + "\n{}\n":                            ":9: the save is damaged",
		strings.Replace(good, `"format": 1`, `"format": 3, "x":1`, 1): ":1: the save has format 3",
		strings.Replace(good, `"told"`, `"tlod"`, 1):                  `:6: the save is damaged (the key "tlod" is unknown)`,
		strings.Replace(good, `"a"`, `5`, 1):                          `:5: the save is damaged ("setup.title" cannot be a JSON number)`,
		strings.Replace(good, `"log": []`, `"log": [null]`, 1):        ":1: the save is damaged (it lacks",
		strings.Replace(good, `"0000`, `"zz00`, 1):                    "32 hexadecimal digits",
	} {
		must(t, os.WriteFile(path, []byte(text), 0o600))
		if _, err := Read(path); err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAnEditIsNoticedButALayoutIsNot(t *testing.T) {
	encoded, err := Encode(sample("a", nil))
	must(t, err)
	path := filepath.Join(t.TempDir(), "s.json")
	for text, want := range map[string]bool{
		"\uFEFF" + strings.ReplaceAll(string(encoded), "\n", "\r\n\t"): false, strings.Replace(string(encoded), `"a"`, `"b"`, 1): true,
	} {
		must(t, os.WriteFile(path, []byte(text), 0o600))
		if got, err := Read(path); err != nil || got.Altered != want {
			t.Errorf("%q: altered is %v, %v", text, got.Altered, err)
		}
	}
}

func TestAnEditOfAnAutosavesLaterLinesIsNoticed(t *testing.T) {
	a := Autosave{Dir: t.TempDir()}
	for _, title := range []string{"first", "second", "third", "fourth"} {
		must(t, a.Write(sample(title, []*play.Record{})))
	}
	written, err := os.ReadFile(a.Path)
	must(t, err)
	start, lines := string(written[:a.whole]), strings.SplitAfter(string(written[a.whole:]), "\n")
	for name, c := range map[string]struct {
		text    string
		altered bool
	}{
		"other line ends":      {strings.ReplaceAll(string(written), "\n", "\r\n"), false},
		"the last line edited": {strings.Replace(string(written), "fourth", "4th", 1), true},
		"an inner line edited": {strings.Replace(string(written), "second", "2nd", 1), true},
		"a line taken out":     {start + lines[0] + lines[2], true},
		"two lines swapped":    {start + lines[0] + lines[2] + lines[1], true},
		"a checksum taken out": {start + regexp.MustCompile(`,"checksum":"\w+"`).ReplaceAllString(lines[0], ""), true},
	} {
		must(t, os.WriteFile(a.Path, []byte(c.text), 0o600))
		if got, err := Read(a.Path); err != nil || got.Altered != c.altered {
			t.Errorf("%s: altered is %v, %v", name, got.Altered, err)
		}
	}
}
