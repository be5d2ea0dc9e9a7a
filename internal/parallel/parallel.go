// Package parallel shares a loop among the cores when it is long enough to pay.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// grain is the least work, in nanoseconds, that repays waking a core. Set by
// BenchmarkSplit.
const grain = 50_000

// extra counts the cores that calls of [Ranges] have taken, beyond the one that each caller had.
var extra atomic.Int64

// Ranges calls f on consecutive ranges that cover [0, n), and waits for them.
// They run at once if nanos, the estimated time of the whole loop, allows it.
//
// Only cores that other calls have left free are used. So a recursion may call it
// at every level, and holds the memory of no more branches than there are cores.
func Ranges(n int, nanos float64, f func(lo, hi int)) {
	parts := 1
	if nanos >= 2*grain {
		parts = int(min(nanos/grain, float64(min(n, runtime.GOMAXPROCS(0)-int(extra.Load())))))
	}
	if parts < 2 {
		f(0, n)
		return
	}
	split(n, parts, f)
}

func split(n, parts int, f func(lo, hi int)) {
	var wg sync.WaitGroup
	var ended atomic.Int64
	start := func(part int) int { return part*(n/parts) + min(part, n%parts) }
	extra.Add(int64(parts - 1))
	for part := range parts {
		wg.Go(func() {
			f(start(part), start(part+1))
			last := ended.Add(1) == int64(parts)
			if !last { // the last one hands its core back to the caller
				extra.Add(-1)
			}
		})
	}
	wg.Wait()
}

// Both calls f and g as [Ranges] would.
func Both(nanos float64, f, g func()) {
	Ranges(2, nanos, func(lo, hi int) {
		if lo == 0 {
			f()
		}
		if hi == 2 {
			g()
		}
	})
}
