package lint

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"sunaba/luabind/internal/vm"
)

// A hook on a refusal may write thousands of times in one step, and every instruction pays for what is followed.
func TestAWriteIsFollowedOnlyUntilItIsKnownToBeRead(t *testing.T) {
	linter := &Linter{VM: vm.New(vm.Config{})}
	s := linter.Watch(&Survey{}, nil, nil)
	write, first, second := subjectWrite{key: "power"}, linter.VM.L.NewTable(), linter.VM.L.NewTable()
	s.follow(write, first)
	s.Reading(second, lua.LString("power"))
	s.Reading(first, lua.LString("spot"))
	if s.wasRead(write) || len(s.step.unread) != 1 {
		t.Fatalf("reads of other entries left %v", s.step.unread)
	}
	s.Reading(first, lua.LString("power"))
	s.follow(write, second)
	if !s.wasRead(write) || len(s.step.unread) != 0 {
		t.Errorf("after the read, %v is still followed", s.step.unread)
	}
}
