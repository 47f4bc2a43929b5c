package web

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"path"

	"sunaba/core/problem"
)

//go:embed static
var embedded embed.FS

// The limits on the body of a request. A dropped file may have a portrait in it, and comes as base 64.
const (
	mostBytes       = 4 << 20
	mostImportBytes = 16 << 20
)

func (s *Server) gmRoutes() http.Handler {
	mux := pagesOf("index.html", s.gmFeed)
	for name, handler := range map[string]handler{
		"enter": takes(s.enter), "run": takes(s.run), "answer": takes(s.answer), "pick": takes(s.pick), "act": takes(s.act), "set": takes(s.set),
		"complete": takes(s.complete), "why": takes(s.why), "unit": takes(s.unit),
		"measure": takes(s.measure), "report/stop": takes(s.stopReport), "report/close": takes(s.closeReport), "report/replay": takes(s.replay),
		"start": takes(s.start), "form/open": takes(s.openForm), "form/keys": takes(s.formKeys), "form/check": takes(s.checkForm), "form/save": takes(s.saveForm),
		"rules": takes(s.rules), "rules/find": takes(s.findRules), "rules/read": takes(s.readRule),
		"lua/new": takes(s.newLua), "lua/read": takes(s.readLua), "lua/save": takes(s.saveLua), "lua/follow": takes(s.followLua), "lua/test": takes(s.testLua),
		"drafts": takes(s.drafts.list), "drafts/keep": takes(s.drafts.keep),
	} {
		mux.Handle("POST /api/"+name, s.api(handler, mostBytes))
	}
	mux.Handle("POST /api/add", s.api(takes(s.add), mostImportBytes))
	mux.Handle("POST /api/form/import", s.api(takes(s.importToForm), mostImportBytes))
	mux.HandleFunc("GET /download/report/{id}", s.downloadReport)
	mux.HandleFunc("GET /download/log/{name}", s.downloadLog)
	return mux
}

func (s *Server) playersRoutes() http.Handler { return pagesOf("players.html", s.playersFeed) }

// contentTypes is ours because on Windows, Go asks the registry, which often has a wrong type for .js.
var contentTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}

// pagesOf serves a page, the files that pages use, and a feed.
func pagesOf(page string, events *feed) *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, embedded, "static/"+page) })
	mux.HandleFunc("GET /static/", func(w http.ResponseWriter, r *http.Request) {
		contentType, isServed := contentTypes[path.Ext(r.URL.Path)]
		if !isServed {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", contentType)
		http.ServeFileFS(w, r, embedded, r.URL.Path)
	})
	mux.Handle("GET /events", events)
	return mux
}

// handler answers the JSON of a request with a value for JSON.
type handler func(ctx context.Context, body *json.Decoder) (any, error)

// none is the request or the reply of a handler that has none.
type none struct{}

func takes[Request, Reply any](handle func(context.Context, Request) (Reply, error)) handler {
	return func(ctx context.Context, body *json.Decoder) (_ any, err error) {
		defer tellOfBug(&err)
		var request Request
		if err := body.Decode(&request); errors.As(err, new(*http.MaxBytesError)) {
			return nil, err
		} else if err != nil {
			return nil, errMalformed
		}
		return handle(ctx, request)
	}
}

// tellOfBug is deferred. It turns a panic into an error, so that the page can show it and the evening goes on.
func tellOfBug(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("internal error: %v; please report this as a bug in sunaba", fault)
	}
}

var (
	errMalformed = problem.Say("the request could not be read; reload the page", "要求を読み取れませんでした。ページを再読み込みしてください")
	errNotFinite = problem.Say("a value is inf or nan, which the page cannot show; change it in a text editor",
		"値に inf か nan があり、ページでは表示できません。テキストエディタで直してください")
	errStale = problem.Say("The table has moved on, so that was not applied. Look again, and choose again.",
		"卓の状況が先に変わったため、その操作は行いませんでした。今の状況を確かめて、もう一度選んでください。")
)

// failure is the reply to a request that has changed nothing. With Ask, the request is to be sent again with one more answer.
type failure struct {
	Message string
	Ask     *unanswered
}

func (s *Server) api(handle handler, limit int64) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body := json.NewDecoder(http.MaxBytesReader(w, r.Body, limit))
		body.DisallowUnknownFields()
		reply, err := handle(r.Context(), body)
		status := http.StatusOK
		if err != nil {
			status, reply = s.failureOf(err)
		}
		encoded, err := json.Marshal(reply)
		if err != nil {
			status, reply = s.failureOf(errNotFinite)
			// A failure is only text.
			encoded, _ = json.Marshal(reply)
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		// If the page has gone, there is nobody to tell.
		_, _ = w.Write(encoded)
	}
}

func (s *Server) failureOf(err error) (status int, reply failure) {
	status = http.StatusUnprocessableEntity
	if tooLarge, is := errors.AsType[*http.MaxBytesError](err); is {
		status = http.StatusRequestEntityTooLarge
		err = problem.Say("that is larger than the limit of %d MB; make it smaller", "上限の%dMBを超えています。小さくしてください", tooLarge.Limit>>20)
	} else if errors.Is(err, errStale) {
		status = http.StatusConflict
	} else if errors.Is(err, errMalformed) {
		status = http.StatusBadRequest
	}
	reply.Ask, _ = errors.AsType[*unanswered](err)
	reply.Message = problem.Message(err, s.table.lang())
	return status, reply
}

// download sends a file for the browser to keep.
func (s *Server) download(w http.ResponseWriter, name string, contents []byte, err error) {
	if err != nil {
		http.Error(w, problem.Message(err, s.table.lang()), http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, _ = w.Write(contents)
}
