// Package tier sorts the tests by their cost.
//
//	go test ./...                    the quick ones
//	go test -tags full -short ./...  also those that take about a second, to run or to compile
//	go test -tags full ./...         all
//
// A file with no quick test in it has the build tag, so that it is not even compiled.
package tier

import "testing"

// Medium marks a test that takes about a second.
func Medium(t *testing.T) {
	t.Helper()
	if !full {
		t.Skip("run with -tags full")
	}
}

// Slow marks a test that takes many seconds, or gigabytes.
func Slow(t *testing.T) {
	t.Helper()
	if !full || testing.Short() {
		t.Skip("run with -tags full, and without -short")
	}
}
