// Package capped runs a test in a process of its own under a memory cap, so
// that a model which is not refused in time fails one test and harms nothing else.
package capped

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/odds/odds/internal/testkit/tier"
)

// Limit is the memory within which a runaway model must be refused by default.
const Limit = 4 << 30

const (
	inChild     = "ODDS_CAPPED_CHILD"
	lookEvery   = 5 * time.Millisecond
	exitOverCap = 3
)

// Slow is [tier.Slow] and then [Run].
func Slow(t *testing.T, limit uint64, test func()) {
	t.Helper()
	tier.Slow(t)
	Run(t, limit, test)
}

// Within is [Run] for a test under a memory budget of that many bytes. The
// collector's limit is soft, so the child may hold a quarter more.
func Within(t *testing.T, budget int64, test func()) {
	t.Helper()
	Run(t, uint64(budget+budget/4), func() {
		debug.SetMemoryLimit(budget)
		test()
	})
}

// Run runs t again in a child process, which calls test and may hold limit
// bytes. It logs the CPU time that the child took. Call it once in a test or subtest.
func Run(t *testing.T, limit uint64, test func()) {
	t.Helper()
	if os.Getenv(inChild) != "" {
		go watch(limit)
		test()
		return
	}
	only := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	child := exec.Command(os.Args[0], "-test.run="+only, "-test.v")
	child.Env = append(os.Environ(), inChild+"=1")
	output, err := child.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()+" ") {
		t.Fatalf("the child process did not pass (%v):\n%s", err, output)
	}
	t.Logf("CPU time: %v", child.ProcessState.UserTime()+child.ProcessState.SystemTime())
}

// watch ends the process once the runtime holds more than limit bytes.
func watch(limit uint64) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for range time.Tick(lookEvery) {
		metrics.Read(samples)
		if held := samples[0].Value.Uint64() - samples[1].Value.Uint64(); held > limit {
			fmt.Printf("it holds %d MiB, and the cap is %d MiB\n", held>>20, limit>>20)
			os.Exit(exitOverCap)
		}
	}
}
