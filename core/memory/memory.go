// Package memory holds the process to a limit. It has no goroutine or timer: work that may grow
// without end calls Check as it goes.
package memory

import (
	"errors"
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"

	"sunaba/core/problem"
)

// LeastLimit is the smallest limit under which the program works.
const LeastLimit = 64 << 20

// codeBytes is set aside for the program itself, which the runtime does not count.
const codeBytes = 16 << 20

// These are percentages of the limit less codeBytes. The gap between the first two keeps collections apart,
// and what is left above the last is for growth between checks.
const (
	refuseAbove  = 84
	collectAbove = 89
	softLimit    = 92
)

// ErrFull is matched by the error of Check, as problem.ErrLimit is.
var ErrFull = errors.New("memory is full")

var (
	limit atomic.Int64
	// collections counts the collections, so that goroutines that waited for one need not run another.
	// kept is the memory that was in use after the latest.
	collections atomic.Int64
	collecting  sync.Mutex
	kept        int64
)

// SetLimit sets the limit in bytes. With 0, as at the start, there is none. It is lowered to what
// the system is known to allow.
func SetLimit(bytes int64) {
	bytes = min(bytes, max(LeastLimit, addressRoom()))
	limit.Store(bytes)
	if bytes == 0 {
		debug.SetMemoryLimit(math.MaxInt64)
	} else {
		debug.SetMemoryLimit(share(bytes, softLimit))
	}
}

// Check reports whether the process, once rid of its garbage, is too full to take more bytes.
func Check(more int) error {
	most, seen := limit.Load(), collections.Load()
	if most == 0 || inUse()+int64(more) <= share(most, collectAbove) {
		return nil
	}
	collecting.Lock()
	defer collecting.Unlock()
	if collections.Load() == seen {
		runtime.GC()
		kept = inUse()
		collections.Add(1)
	}
	if kept+int64(more) <= share(most, refuseAbove) {
		return nil
	}
	return fullError{problem.Say("memory reached the limit of %d MB; look for something that grows without end, or raise --max-memory",
		"メモリが上限（%d MB）に達しました。際限なく増えるものがないか確かめるか、--max-memory を増やしてください", most>>20)}
}

func share(limit, percent int64) int64 { return max(0, limit-codeBytes) / 100 * percent }

func inUse() int64 {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
		{Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/unused:bytes"},
	}
	metrics.Read(samples)
	bytes := samples[0].Value.Uint64()
	for _, idle := range samples[1:] {
		bytes -= idle.Value.Uint64()
	}
	return int64(bytes)
}

type fullError struct{ *problem.Phrase }

func (fullError) Is(target error) bool { return target == ErrFull || target == problem.ErrLimit }
