package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// garbageBytes is how much garbage may pile up between collections. By default Go allows as much as is in use.
// That is too little while only the rules are loaded, and too much beside a large cache.
const garbageBytes = 48 << 20

// paceCollector holds the garbage to about garbageBytes from now on, unless the user has set GOGC.
var paceCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		setPace(struct{}{})
	}
})

// setPace runs again after each collection.
func setPace(struct{}) {
	const leastPercent, mostPercent = 25, 400
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := 100 * garbageBytes / max(1, live[0].Value.Uint64())
	debug.SetGCPercent(int(min(max(percent, leastPercent), mostPercent)))
	runtime.AddCleanup(new(*int), setPace, struct{}{})
}
