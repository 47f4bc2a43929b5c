// Package web is the page of sunaba web. It passes clicks and lines to a command.Session, and sends back what came of them.
// The page itself is in static, whose types.js mirrors the JSON of this package.
package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// Server serves one evening on this machine. While it is open, the process can reach only the working folder and the autosaves.
type Server struct {
	listener net.Listener
	guard    guard
	release  func()

	table   *table
	reports *reports
	watcher *watcher
	lookups lookups
	drafts  drafts
	// gmFeed has all that changes. playersFeed is apart from it, so that the players get only what was made for them.
	gmFeed, playersFeed *feed
	// writing is held while a file of the user's is checked and written.
	writing sync.Mutex
	// quit ends Serve.
	quit context.CancelFunc
}

// Open begins a session, and listens on a port, or on any free one for 0. It sets the parts of config that depend on the front end.
func Open(ctx context.Context, config command.Config, port int) (_ *Server, err error) {
	here := ruleset.OnDisk(".")
	if around, isInside := ruleset.Enclosing(here); isInside && around != here {
		return nil, problem.Say("this folder is a part of the ruleset in %s, which the page could not read from here; start sunaba web there",
			"このフォルダは %s のルールセットの一部で、ここからはルールセットを読めません。そのフォルダで sunaba web を起動してください", around)
	}
	s := &Server{gmFeed: newFeed(), playersFeed: newFeed(), drafts: drafts{filepath.Join(config.StateDir, "drafts")}}
	if s.listener, err = net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port))); err != nil {
		return nil, problem.Say("cannot listen on port %d, which may be in use; choose another with --port, or leave that out (%w)",
			"ポート %d を使えません。使用中かもしれません。--port で別の番号にするか、--port を省いてください（%w）", port, err)
	}
	s.guard = newGuard(s.listener.Addr().(*net.TCPAddr).Port)
	s.release = ruleset.Confine(".", filepath.Join(config.StateDir, "autosave"), s.drafts.dir)
	s.reports = newReports(s.gmFeed)
	s.watcher = newWatcher(s)
	s.table = newTable(config, s)
	if err := s.table.begin(ctx); err != nil {
		s.release()
		_ = s.listener.Close()
		return nil, err
	}
	return s, nil
}

// Address is that of the GM's page. Whoever has it can do all that the page can.
func (s *Server) Address() string { return s.guard.address(s.guard.gmToken) }

// Serve answers until ctx ends or the user quits, and then closes the session. Its error is as for Session.End.
// warn is told of what can no longer be shown on the page.
func (s *Server) Serve(ctx context.Context, warn func(text string)) error {
	defer s.release()
	ctx, s.quit = context.WithCancel(ctx)
	server := &http.Server{
		Handler:           s.guard.protect(s.gmRoutes(), s.playersRoutes()),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
	}
	var running sync.WaitGroup
	running.Go(func() { s.watcher.watch(ctx, warn) })
	running.Go(func() {
		<-ctx.Done()
		// Each request ends with ctx, so this waits only for their last replies, and for connections that a browser has opened in advance.
		grace, cancel := context.WithTimeout(context.Background(), 300*time.Millisecond)
		defer cancel()
		_ = server.Shutdown(grace)
		_ = server.Close()
	})
	err := server.Serve(s.listener)
	s.quit()
	running.Wait()
	lost := s.table.end(warn)
	s.reports.stopAll()
	if errors.Is(err, http.ErrServerClosed) {
		return lost
	}
	return errors.Join(err, lost)
}
