package scenario

import lua "github.com/yuin/gopher-lua"

// These are instructions that a script pays for work done in Go, so that any endless loop ends.
const (
	lineCost   = 500
	methodCost = 50
	valueCost  = 50
	fightCost  = 2000
)

// textParts holds the parts of a text, and refuses more than a string may hold.
type textParts struct {
	parts []string
	size  int
}

func (j *textParts) add(s *script, L *lua.LState, part string) {
	j.parts = append(j.parts, part)
	j.size += len(part) + 1
	s.vm.CheckSize(L, j.size)
	s.vm.Charge(L, len(part)/16)
}
