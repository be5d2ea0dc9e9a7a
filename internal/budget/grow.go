package budget

import (
	"runtime/debug"
	"runtime/metrics"
)

// neverLarge is a size in bytes that is small under any budget.
const neverLarge = 1 << 20

// Capacity returns the new capacity for a full slice of n things of that size, which is
// likely to reach the given length. A slice doubles, but for one so large that the spare
// room would count against the budget. If ceiling is more than n, a large one stops there.
// It calls [MakeRoom].
func Capacity(n, likely, ceiling, size int) int {
	const mostDoubled Share = 1.0 / 32
	capacity := max(2*n, likely)
	if int64(capacity)*int64(size) <= neverLarge {
		return capacity
	}
	if int64(n)*int64(size) > mostDoubled.Bytes() {
		capacity = max(n+n/4+1, likely)
	}
	if ceiling > n {
		capacity = min(capacity, ceiling)
	}
	MakeRoom(float64(capacity) * float64(size))
	return capacity
}

// MakeRoom collects garbage, if there may be much and allocating that many bytes on
// top of it would near the budget. The collector would only start afterwards, and
// with no limit set it waits until the heap has doubled.
func MakeRoom(bytes float64) {
	if bytes <= neverLarge {
		return
	}
	whole := float64(Whole())
	if bytes < whole/32 {
		return
	}
	held := metric("/memory/classes/total:bytes") - metric("/memory/classes/heap/released:bytes")
	// A program that holds far more than the default has memory to spare, and slow collections.
	if held+bytes > whole*3/4 && held < 2*whole {
		debug.FreeOSMemory()
	}
}

// AtMostHeap caps an estimate of the bytes that some values take at what all values do.
func AtMostHeap(bytes float64) float64 {
	if bytes <= neverLarge {
		return bytes
	}
	return min(bytes, metric("/memory/classes/heap/objects:bytes"))
}

func metric(name string) float64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return float64(sample[0].Value.Uint64())
}
