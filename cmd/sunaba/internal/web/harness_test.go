package web

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/core/fight"
	"sunaba/core/ruleset"
	"sunaba/luabind/study"
	"sunaba/rulesets"
)

// patience is how long a test waits for something that is sure to come, also 20,000 fights under the race detector.
const patience = 6 * time.Minute

type request = map[string]any

// evening is a server in a folder of its own, with a client that acts as the GM's page does.
type evening struct {
	testing.TB
	*Server
	config command.Config
	// stop ends the server. It may be called twice.
	stop func()
	seen tableView
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, path, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, []byte(text), 0o666))
}

func contents(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

// inNewFolder moves the test to an empty folder, above which it may put files that are out of reach. It gives a config with the seed 1.
func inNewFolder(t testing.TB, lang, start string) command.Config {
	root := t.TempDir()
	check(t, os.Mkdir(filepath.Join(root, "gm"), 0o777))
	t.Chdir(filepath.Join(root, "gm"))
	config := command.Config{
		Library: ruleset.NewLibrary(rulesets.FS).WithImporter(study.Importer), Lang: lang, Seed: 1, StateDir: filepath.Join(root, "state"), Start: start,
	}
	config.Dice.Seed(1)
	return config
}

func serve(t testing.TB, config command.Config) *evening {
	t.Helper()
	server, err := Open(t.Context(), config, 0)
	check(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		if err := server.Serve(ctx, func(text string) { t.Errorf("the server warned: %s", text) }); err != nil {
			t.Errorf("the server ended with: %v", err)
		}
	}()
	e := &evening{TB: t, Server: server, config: config, stop: func() {
		cancel()
		<-ended
	}}
	t.Cleanup(e.stop)
	e.look()
	return e
}

func open(t testing.TB, start string) *evening { return serve(t, inNewFolder(t, "en", start)) }

// send gives the status and the body of a reply.
func (e *evening) send(r *http.Request) (int, string) {
	e.Helper()
	response, err := http.DefaultClient.Do(r)
	check(e, err)
	defer func() { check(e, response.Body.Close()) }()
	body, err := io.ReadAll(response.Body)
	check(e, err)
	return response.StatusCode, string(body)
}

func (e *evening) request(method, address string, body []byte) *http.Request {
	r, err := http.NewRequestWithContext(e.Context(), method, address, bytes.NewReader(body))
	check(e, err)
	return r
}

// try posts a request, and reads a good reply into reply, which may be nil. It gives nil unless the request has failed.
func (e *evening) try(name string, r, reply any) *failure {
	e.Helper()
	body, err := json.Marshal(r)
	check(e, err)
	status, text := e.send(e.request("POST", e.Address()+"api/"+name, body))
	if status != http.StatusOK {
		var failed failure
		check(e, json.Unmarshal([]byte(text), &failed))
		return &failed
	}
	if reply != nil {
		check(e, json.Unmarshal([]byte(text), reply))
	}
	return nil
}

func call[Reply any](e *evening, name string, r any) (reply Reply) {
	e.Helper()
	if failed := e.try(name, r, &reply); failed != nil {
		e.Fatalf("%s %v: %s", name, r, failed.Message)
	}
	return reply
}

// click makes a change to the state that was seen last.
func (e *evening) click(name string, r request) outcome {
	e.Helper()
	r["Revision"] = e.seen.Revision
	result := call[outcome](e, name, r)
	e.seen = result.Table
	return result
}

func (e *evening) enter(lines ...string) (last outcome) {
	e.Helper()
	for _, line := range lines {
		last = e.click("enter", request{"Line": line})
	}
	return last
}

// refusal gives the failure of a line that must fail.
func (e *evening) refusal(line string, answers ...string) failure {
	e.Helper()
	failed := e.try("enter", request{"Revision": e.seen.Revision, "Line": line, "Answers": answers}, nil)
	if failed == nil {
		e.Fatalf("%s was not refused", line)
	}
	return *failed
}

// answerAsUsual clicks the default of the open question.
func (e *evening) answerAsUsual() {
	e.Helper()
	if e.seen.Question.IsGathered {
		var units []fight.UnitID
		for _, choice := range e.seen.Question.Choices {
			if choice.IsDefault {
				units = append(units, choice.Unit)
			}
		}
		e.click("pick", request{"Units": units})
		return
	}
	for at, choice := range e.seen.Question.Choices {
		if choice.IsDefault {
			e.click("answer", request{"Choice": at})
			return
		}
	}
	e.Fatalf("%s has no default", e.seen.Question.Text)
}

// await follows the feed of a page until a topic with this prefix has a value that is wanted. It also gives that value's JSON.
func await[Value any](e *evening, address, topic string, isWanted func(Value) bool) (Value, string) {
	e.Helper()
	ctx, cancel := context.WithTimeout(e.Context(), patience)
	defer cancel()
	response, err := http.DefaultClient.Do(e.request("GET", address+"events", nil).WithContext(ctx))
	check(e, err)
	defer func() { _ = response.Body.Close() }()
	for lines := bufio.NewReader(response.Body); ; {
		line, err := lines.ReadString('\n')
		check(e, err)
		var message struct {
			Topic string
			Value json.RawMessage
		}
		if json.Unmarshal([]byte(strings.TrimPrefix(line, "data: ")), &message) != nil || !strings.HasPrefix(message.Topic, topic) {
			continue
		}
		var value Value
		if check(e, json.Unmarshal(message.Value, &value)); isWanted(value) {
			return value, string(message.Value)
		}
	}
}

func anyValue[Value any](Value) bool { return true }

// look sees the table as a page that has just been opened does.
func (e *evening) look() {
	e.Helper()
	e.seen, _ = await(e, e.Address(), "table", anyValue[tableView])
}

func (e *evening) playersSee() (scene, string) {
	e.Helper()
	return await(e, e.seen.PlayersAddress, "table", anyValue[scene])
}

func (e *evening) finished(id int) reportView {
	e.Helper()
	view, _ := await(e, e.Address(), "report/", func(r reportView) bool { return r.ID == id && !r.IsRunning })
	return view
}

func logOf(lines []line) string {
	var log strings.Builder
	for _, l := range lines {
		log.WriteString(l.Text + "\n")
	}
	return log.String()
}

func wantIn(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func (e *evening) hp(unit string) int {
	e.Helper()
	for _, u := range e.seen.Units {
		for _, bar := range u.Bars {
			if u.Name == unit && bar.Name == "hp" {
				return bar.Value
			}
		}
	}
	e.Fatalf("%s has no bar of HP", unit)
	return 0
}
