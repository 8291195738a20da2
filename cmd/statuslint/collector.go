package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// roomyHeap is the size up to which memory is traded for time.
const roomyHeap = 720 << 20

// How much the heap may grow between collections, in percent. Under go vet a process holds just one package.
const (
	wholeProgramGrowth = 125
	onePackageGrowth   = 400
)

// tuneCollector makes the garbage collector look less often while the heap is small, and more often after that.
// Most of the heap is types, which live to the end. The user's own settings win.
func tuneCollector(growth int) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(growth)
		limitMemory()
	}
}

// limitMemory runs again after each collection, since a fixed limit would stall a program that needs more.
func limitMemory() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(int64(max(roomyHeap, live[0].Value.Uint64()*3/2)))
	runtime.AddCleanup(new(*int), func(struct{}) { limitMemory() }, struct{}{})
}
