package web

import (
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyTheUsersOwnPagesGetIn(t *testing.T) {
	e := open(t, "cadaver/duel")
	if address := e.listener.Addr().(*net.TCPAddr); !address.IP.IsLoopback() {
		t.Errorf("it listens on %s", address)
	}
	root, gm, players := "http://"+e.listener.Addr().String(), e.Address(), e.seen.PlayersAddress
	_, port, _ := net.SplitHostPort(e.listener.Addr().String())
	for _, c := range []struct {
		method, address, host, origin string
		want                          int
	}{
		{"GET", gm, "", "", 200}, {"GET", strings.TrimSuffix(gm, "/"), "", "", 200}, {"GET", gm, "localhost:" + port, "", 200}, {"GET", players, "", "", 200},
		{"POST", gm + "api/start", "", root, 200},
		{"GET", root + "/", "", "", 403}, {"GET", root + "/static/app.js", "", "", 403}, {"GET", gm[:len(gm)-2] + "/", "", "", 403},
		{"GET", gm, "rebound.example:" + port, "", 403}, {"GET", gm, "127.0.0.1:1", "", 403},
		{"POST", gm + "api/start", "", "http://other.example", 403}, {"POST", gm + "api/start", "", "null", 403}, {"GET", gm + "events", "", "http://127.0.0.1:1", 403},
		{"GET", gm + "api/start", "", "", 405},
		{"POST", players + "api/enter", "", "", 404}, {"POST", players + "api/unit", "", "", 404}, {"GET", players + "download/log/log.txt?secrets", "", "", 404},
		{"GET", gm + "static/", "", "", 404}, {"GET", gm + "static/players.html", "", "", 404},
	} {
		r := e.request(c.method, c.address, []byte("{}"))
		if c.host != "" {
			r.Host = c.host
		}
		if c.origin != "" {
			r.Header.Set("Origin", c.origin)
		}
		if got, body := e.send(r); got != c.want {
			t.Errorf("%+v: got %d %s", c, got, body)
		}
	}
	if _, sent := e.playersSee(); strings.Contains(sent, e.guard.gmToken) {
		t.Error("the players are sent the GM's token")
	}
}

func TestEachPageHasAStrictPolicyAndNeedsNothingFromElsewhere(t *testing.T) {
	e := open(t, "")
	response, err := http.DefaultClient.Do(e.request("GET", e.Address(), nil))
	check(t, err)
	check(t, response.Body.Close())
	got := response.Header.Get("Content-Security-Policy")
	wantIn(t, got, "default-src 'none'", "script-src 'self';", "require-trusted-types-for 'script'", "frame-ancestors 'none'")
	if strings.Contains(got, "unsafe") || strings.Contains(got, "http") {
		t.Errorf("the policy is %s", got)
	}
}

func TestARequestThatIsTooLargeOrMalformedChangesNothing(t *testing.T) {
	e := open(t, "cadaver/duel")
	before := e.seen.Revision
	for body, want := range map[string]int{
		`{"Revision":1,"Line":"note ` + strings.Repeat("a", mostBytes) + `"}`: http.StatusRequestEntityTooLarge,
		`{"Revision":1,"Line":`:    http.StatusBadRequest,
		`{"Revision":1,"Lien":""}`: http.StatusBadRequest,
	} {
		if got, _ := e.send(e.request("POST", e.Address()+"api/enter", []byte(body))); got != want {
			t.Errorf("%.30s: got %d, want %d", body, got, want)
		}
	}
	if e.look(); e.seen.Revision != before {
		t.Error("the table has changed")
	}
}

func TestNoFileOutsideTheFolderIsReadOrWritten(t *testing.T) {
	config := inNewFolder(t, "en", "cadaver/duel")
	const secret = "S3CRET"
	outside := map[string]string{"x.toml": secret, "x.lua": secret, "x.txt": secret, "x.json": secret, "x.csv": "name\n" + secret, "game/ruleset.toml": secret}
	for name, text := range outside {
		write(t, "../out/"+name, text)
	}
	write(t, "sheet.toml", "ruleset = \"cadaver\"\n[[unit]]\nsheet = \"../out/x.toml\"\n")
	folders := []string{"../out", filepath.Join(filepath.Dir(config.StateDir), "out")}
	// Windows makes links only for some users.
	if os.Symlink("../out", "link") == nil && os.Symlink("../out/new.json", "dangling.json") == nil {
		folders = append(folders, "link")
	}
	e := serve(t, config)
	lines := []string{"load sheet.toml"}
	if len(folders) > 2 {
		lines = append(lines, "save dangling.json overwrite")
	}
	for _, folder := range folders {
		for _, line := range []string{
			"load @/x.toml", "load @/x.json", "house @/x.lua", "table @/x.txt", "add @/x.csv", "ruleset @/game", "set Bram.tactics @/x.lua", "sim @/x.toml",
			"save @/new.json", "save @/x.json overwrite", "export @/new.md", "export @/x.txt overwrite", "export @/new.json Bram", "sim --html @/new.html",
			"sim --best red --save-tactics @/new.lua", `= sunaba:fight("@/x.toml")`,
		} {
			lines = append(lines, strings.ReplaceAll(line, "@", filepath.ToSlash(folder)))
		}
		for name, r := range map[string]request{
			"lua/read": {"File": folder + "/x.lua"}, "lua/save": {"File": folder + "/x.lua", "Answers": []string{"yes"}}, "lua/follow": {"File": folder + "/x.lua"},
			"lua/new": {"Name": folder + "/new"}, "form/open": {"Name": folder + "/x.toml"},
			"form/save": {"Name": folder + "/new", "Draft": request{"Ruleset": "cadaver"}},
		} {
			if failed := e.try(name, r, nil); failed == nil || strings.Contains(failed.Message, secret) {
				t.Errorf("%s %v: got %v", name, r, failed)
			}
		}
		if words := call[completions](e, "complete", request{"Before": "load " + folder + "/"}).Words; words != nil {
			t.Errorf("%s is completed to %v", folder, words)
		}
	}
	for _, line := range lines {
		if message := e.refusal(line).Message; !strings.Contains(message, "outside the folder") || strings.Contains(message, secret) {
			t.Errorf("%s: %s", line, message)
		}
	}
	entries, err := os.ReadDir("../out")
	if check(t, err); len(entries) != len(outside) {
		t.Errorf("the folder outside now holds %v", entries)
	}
	for name, text := range outside {
		if contents(t, "../out/"+name) != text {
			t.Errorf("%s has changed", name)
		}
	}
}

func TestOnlySunabasKindsOfFileAreReadOrWritten(t *testing.T) {
	e := open(t, "cadaver/duel")
	write(t, ".env", `{"key": "S3CRET"}`)
	for _, line := range []string{"save run.bat overwrite", "export .bashrc overwrite", "export .env overwrite", "load .env", "table .env", "add .env"} {
		if message := e.refusal(line).Message; strings.Contains(message, "S3CRET") {
			t.Errorf("%s: %s", line, message)
		}
	}
	for name, r := range map[string]request{"lua/read": {"File": ".env"}, "lua/save": {"File": "run.sh", "Text": "ls"}} {
		if e.try(name, r, nil) == nil {
			t.Errorf("%s %v was not refused", name, r)
		}
	}
	entries, err := os.ReadDir(".")
	if check(t, err); len(entries) != 1 || !strings.Contains(contents(t, ".env"), "S3CRET") {
		t.Errorf("the folder holds %v", entries)
	}
}
