package main

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"sunaba/cmd/sunaba/internal/cli"
)

func importFile(t *testing.T, name, contents string) (printed string, code int) {
	t.Helper()
	t.Chdir(t.TempDir())
	check(t, os.WriteFile(name, []byte(contents), 0o644))
	var out strings.Builder
	code = cli.Main([]string{"import", name, "-r", "cadaver", "--json", "--lang", "en"}, strings.NewReader(""), &out, &out)
	return out.String(), code
}

func TestImportReadsWhatExcelSaves(t *testing.T) {
	for name, saved := range map[string]encoding.Encoding{
		"sjis.csv": japanese.ShiftJIS, "bom.CSV": unicode.UTF8BOM, "unicode.txt": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	} {
		text := "名前,白兵\r\nソラ,5\r\n"
		if strings.HasSuffix(name, ".txt") {
			text = strings.ReplaceAll(text, ",", "\t")
		}
		contents, err := saved.NewEncoder().String(text)
		check(t, err)
		if printed, _ := importFile(t, name, contents); !strings.Contains(printed, `"units":[{"melee":5,"name":"ソラ"}]`) {
			t.Errorf("%s gave %s", name, printed)
		}
	}
}

func TestImportRefusesALargeFileByName(t *testing.T) {
	printed, code := importFile(t, "large.json", strings.Repeat(" ", 8<<20+1))
	if code != 1 || !strings.HasPrefix(printed, "large.json:1: the file is larger than the limit of 8192 KB") {
		t.Errorf("got %q and exit code %d", printed, code)
	}
}
