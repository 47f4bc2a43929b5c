package memory

import (
	"syscall"
	"testing"
)

func TestALimitOnAddressSpaceLowersTheLimit(t *testing.T) {
	const space = 1 << 46
	var was syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &was); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: min(space, was.Cur), Max: was.Max}); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_AS, &was) }()
	defer SetLimit(0)
	if SetLimit(2 * space); limit.Load() >= space {
		t.Errorf("the limit is %d, past the address space", limit.Load())
	}
}
