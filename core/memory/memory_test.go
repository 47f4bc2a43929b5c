package memory

import (
	"errors"
	"runtime"
	"testing"

	"sunaba/core/problem"
)

var garbage []byte

func TestOnlyWhatIsKeptCounts(t *testing.T) {
	SetLimit(64 << 20)
	defer SetLimit(0)
	for range 10 {
		garbage = make([]byte, 60<<20)
		garbage = nil
		if err := Check(0); err != nil {
			t.Fatalf("garbage was refused: %v", err)
		}
	}
	if Check(60<<20) == nil {
		t.Error("room was promised past the limit")
	}
	held := make([]byte, 60<<20)
	if err := Check(0); !errors.Is(err, ErrFull) || !errors.Is(err, problem.ErrLimit) {
		t.Errorf("got %v, want a limit", err)
	}
	runtime.KeepAlive(held)
}

func TestThereIsNoLimitUntilOneIsSet(t *testing.T) {
	if err := Check(1 << 30); err != nil {
		t.Error(err)
	}
}
