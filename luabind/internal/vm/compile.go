package vm

import (
	"errors"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"sunaba/core/problem"
)

// MaxSourceBytes is the size limit of a Lua file.
const MaxSourceBytes = 256 << 10

type compiled struct {
	source string
	proto  *lua.FunctionProto
	// outline is worked out when it is first asked for.
	outline func() *Outline
}

// protos keeps the latest compilation of each file. Prototypes are immutable, so VMs share them.
var protos sync.Map

// compile is the only way from source to code: gopher-lua's own loader skips the repairs.
func compile(name, source string) (*compiled, error) {
	if cached, ok := protos.Load(name); ok && cached.(*compiled).source == source {
		return cached.(*compiled), nil
	}
	chunk, err := parse.Parse(strings.NewReader(source), name)
	if err != nil {
		return nil, explainSyntax(name, source, err).Quote(source)
	}
	if fault := checkEscapes(name, source); fault != nil {
		return nil, fault.Quote(source)
	}
	chunk, fault := repair(name, chunk)
	if fault != nil {
		return nil, fault.Quote(source)
	}
	proto, err := lua.Compile(chunk, name)
	if compileErr, ok := errors.AsType[*lua.CompileError](err); ok {
		place := problem.Place{File: name, Line: max(1, compileErr.Line)}
		return nil, place.Errorf("%s; rewrite this part", compileErr.Message).Quote(source)
	} else if err != nil {
		return nil, err
	}
	readKeysAsValues(proto)
	done := &compiled{source, proto, sync.OnceValue(func() *Outline { return outlineOf(name, source) })}
	protos.Store(name, done)
	return done, nil
}
