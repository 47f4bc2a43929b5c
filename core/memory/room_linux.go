package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// addressRoom is how much the heap can grow under ulimit -v, past which the runtime would crash.
func addressRoom() int64 {
	// The heap and new threads take address space in blocks of 64 MB.
	const margin = 160 << 20
	var space syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &space) != nil || space.Cur > math.MaxInt64 {
		return math.MaxInt64
	}
	var pages int64
	sizes, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(sizes), &pages)
	return int64(space.Cur) - pages*int64(os.Getpagesize()) - margin
}
