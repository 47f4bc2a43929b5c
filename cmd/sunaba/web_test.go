package main

import (
	"bufio"
	"encoding/json"
	"html"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"sunaba/cmd/sunaba/internal/cli"
)

// webProcess is the real program, serving from the working folder.
type webProcess struct {
	*testing.T
	*exec.Cmd
	address  string
	revision int
}

func startWeb(t *testing.T, args ...string) *webProcess {
	p := &webProcess{T: t, Cmd: exec.Command("sunaba", append([]string{"web", "--no-open", "--lang", "en", "--seed", "1"}, args...)...), revision: 1}
	out, err := p.StdoutPipe()
	check(t, err)
	check(t, p.Start())
	t.Cleanup(p.kill)
	p.address, err = bufio.NewReader(out).ReadString('\n')
	check(t, err)
	if p.address = strings.TrimSpace(p.address); !regexp.MustCompile(`^http://127\.0\.0\.1:\d+/\w{26}/$`).MatchString(p.address) {
		t.Fatalf("standard output begins with %q", p.address)
	}
	return p
}

func (p *webProcess) kill() {
	_ = p.Process.Kill()
	_ = p.Wait()
}

func (p *webProcess) bodyOf(response *http.Response, err error) (body string, isOK bool) {
	p.Helper()
	check(p.T, err)
	defer func() { check(p.T, response.Body.Close()) }()
	text, err := io.ReadAll(response.Body)
	check(p.T, err)
	return string(text), response.StatusCode == http.StatusOK
}

func (p *webProcess) post(name string, request map[string]any) {
	p.Helper()
	body, err := json.Marshal(request)
	check(p.T, err)
	text, isOK := p.bodyOf(http.Post(p.address+"api/"+name, "application/json", strings.NewReader(string(body))))
	var reply struct{ Table struct{ Revision int } }
	if check(p.T, json.Unmarshal([]byte(text), &reply)); !isOK {
		p.Fatal(text)
	}
	p.revision = reply.Table.Revision
}

func (p *webProcess) enter(lines ...string) {
	p.Helper()
	for _, line := range lines {
		p.post("enter", map[string]any{"Revision": p.revision, "Line": line})
	}
}

func inNewHome(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("XDG_STATE_HOME", t.TempDir())
}

func TestAKilledServerLosesNothingAndThePromptGoesOn(t *testing.T) {
	inNewHome(t)
	web := startWeb(t, "cadaver/duel")
	web.enter("round", "set Bram.hp 7", "note before the crash")
	web.kill()
	prompt := exec.Command("sunaba", "play", "--resume", "--lang", "en")
	prompt.Stdin = strings.NewReader("log\n")
	out, err := prompt.Output()
	check(t, err)
	if !strings.Contains(string(out), "HP 7/36") || !strings.Contains(string(out), "before the crash") {
		t.Errorf("the prompt shows:\n%s", out)
	}
}

func TestThePagesResultIsThatOfTheCommandThatItShows(t *testing.T) {
	inNewHome(t)
	web := startWeb(t, "cadaver/duel")
	web.enter("house charge", "option critical table", "round")
	for id, words := range [][]string{{"sim"}, {"compare", "--with", "Bram.hp=20"}, {"sweep", "--vary", "Aster.hp=10,20"}, {"tune", "--vary", "Bram.hp=10..90", "--goal", "red=50%"}} {
		web.post("measure", map[string]any{"Name": words[0], "Encounter": "cadaver/duel", "Words": append(words[1:], "-n", "300")})
		downloaded, isReady := "", false
		for began := time.Now(); !isReady && time.Since(began) < time.Minute; time.Sleep(20 * time.Millisecond) {
			downloaded, isReady = web.bodyOf(http.Get(web.address + "download/report/" + strconv.Itoa(id+1)))
		}
		command := regexp.MustCompile(`<pre>sunaba (.*--house charge --set critical=table)</pre>`).FindStringSubmatch(html.UnescapeString(downloaded))
		if command == nil {
			t.Fatalf("%v: the page is %s", words, downloaded)
		}
		succeeds(t, append(strings.Fields(strings.ReplaceAll(command[1], `"`, "")), "--html", "same.html", "--lang", "en")...)
		if read(t, "same.html") != downloaded {
			t.Errorf("%s writes another page", command[1])
		}
	}
}

func TestQuitEndsTheServer(t *testing.T) {
	inNewHome(t)
	web := startWeb(t)
	web.enter("quit")
	check(t, web.Wait())
}

func TestWebRefusesWhatItCannotServe(t *testing.T) {
	inNewHome(t)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer func() { check(t, taken.Close()) }()
	_, port, _ := net.SplitHostPort(taken.Addr().String())
	succeeds(t, "new", "ruleset", "mine")
	check(t, os.Mkdir("inner", 0o777))
	for _, c := range [][3]string{
		{".", "--port " + port, "--port"}, {".", "--port 70000", "1 to 65535"}, {".", "nothing.toml", "no file nothing.toml"},
		{"inner", "../mine/encounters/duel.toml", "outside the folder"}, {"../mine/encounters", "duel.toml", "start sunaba web there"},
	} {
		t.Chdir(c[0])
		var out strings.Builder
		if code := cli.Main(words("web --no-open --lang en "+c[1]), nil, &out, &out); code != 2 || !strings.Contains(out.String(), c[2]) {
			t.Errorf("%s: exit code %d: %s", c[1], code, &out)
		}
	}
}
