package web

import (
	"context"
	"sync/atomic"

	"sunaba/cmd/sunaba/internal/command"
	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/workshop/scaffold"
	"sunaba/cmd/sunaba/internal/workshop/suite"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind/scenario"
)

// This file answers the requests of the editor of Lua.

// newLua starts a house rule and its test, as sunaba new house does. It gives the house rule's file.
func (s *Server) newLua(_ context.Context, r struct{ Name string }) (string, error) {
	file, err := newFile(r.Name, ".lua")
	if err != nil {
		return "", err
	}
	set, _ := read(s.table, func(session *command.Session) (*ruleset.Ruleset, error) { return session.State().Ruleset(), nil })
	if set == nil {
		return "", play.ErrNoRuleset
	}
	_, err = scaffold.Maker{Library: s.table.library, Lang: s.table.lang()}.House(file, set, rulesetName(set))
	return file.String(), err
}

// luaFile is a file as it is on disk. Tests names the file of its tests, which need not exist.
type luaFile struct {
	Text, Tests string
	Exists      bool
}

func (s *Server) readLua(_ context.Context, r struct{ File string }) (found luaFile, err error) {
	file := ruleset.OnDisk(r.File)
	found = luaFile{Tests: suite.Beside(file).String(), Exists: file.IsFile()}
	if !found.Exists {
		return found, file.CheckReach()
	}
	if err = file.CheckSuffix(".lua"); err == nil {
		found.Text, err = file.Read(mostFileBytes)
	}
	return found, err
}

// saveLua writes a text that was edited from Base. By the time that it replies, the table has the new rules or their fault.
func (s *Server) saveLua(ctx context.Context, r struct {
	File, Base, Text string
	Answers          []string
}) (none, error) {
	if err := s.writeEdit(ruleset.OnDisk(r.File), disk.Lua, r.Base, r.Text, r.Answers); err != nil {
		return none{}, err
	}
	s.watcher.notice(ctx)
	return none{}, nil
}

// followLua measures a file now, and again after each edit.
func (s *Server) followLua(ctx context.Context, r struct{ File string }) (none, error) {
	if err := ruleset.OnDisk(r.File).CheckSuffix(".lua"); err != nil {
		return none{}, err
	}
	s.watcher.follow(ctx, ruleset.OnDisk(r.File))
	return none{}, nil
}

type testRun struct {
	Tests  []testView
	Output string
}

// testView has a Fault, and the Log that led to it, if the test has failed.
type testView struct{ Name, Fault, Log string }

func (s *Server) testLua(ctx context.Context, r struct{ File string }) (run testRun, _ error) {
	tests := suite.Beside(ruleset.OnDisk(r.File))
	if err := tests.CheckSuffix(".lua"); err != nil {
		return run, err
	}
	var interrupt atomic.Bool
	defer context.AfterFunc(ctx, func() { interrupt.Store(true) })()
	// The seed is set once, before the server starts.
	config := scenario.Config{Library: s.table.library, Lang: s.table.lang(), Seed: s.table.session.Seed, Interrupt: &interrupt}
	for file := range suite.Run([]ruleset.File{tests}, config) {
		run.Output = file.Output
		for _, result := range file.Tests {
			test := testView{Name: result.Name, Log: result.Log}
			if result.Err != nil {
				test.Fault = problem.Message(result.Err, config.Lang)
			}
			run.Tests = append(run.Tests, test)
		}
	}
	return run, nil
}
