package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var compileRows = []row{{"Compiling one more type of outcome", raceCompiler}}

// raceCompiler builds a program with one type of outcome, and one with many. For each it
// calls Uniform, Bind and Prob, and prints.
func raceCompiler(r *race) {
	const more = 20
	dir, err := os.MkdirTemp("", "odds")
	r.check(err == nil, "%v", err)
	defer os.RemoveAll(dir)
	oneSeconds, oneBytes := build(r, dir, 1)
	manySeconds, manyBytes := build(r, dir, 1+more)
	r.ops, r.seconds = more, manySeconds-oneSeconds
	kB := float64(manyBytes-oneBytes) / more / 1000
	r.print(fmt.Sprintf("%.1f kB in the binary", kB), "", "", "40 kB", verdict(kB <= 40))
}

// build returns the least CPU time of three builds, and the size of the binary.
func build(r *race, dir string, types int) (seconds float64, bytes int64) {
	var source strings.Builder
	source.WriteString(`package main; import ("fmt"; "github.com/odds/odds/bind"; "github.com/odds/odds/discrete"); func main() {}` + "\n")
	for i := range types {
		fmt.Fprintf(&source, `type T%[1]d struct { A%[1]d int; B string }
func init() {
	d := discrete.Uniform(T%[1]d{1, "a"}, T%[1]d{2, "b"})
	e := bind.Bind(d, func(T%[1]d) discrete.Discrete[T%[1]d] { return d })
	fmt.Println(e, e.Prob(T%[1]d{1, "a"}))
}
`, i)
	}
	file, binary := filepath.Join(dir, "main.go"), filepath.Join(dir, "main")
	seconds = math.Inf(1)
	for range 3 {
		err := os.WriteFile(file, fmt.Appendf(nil, "%s// %d, to miss the build cache\n", &source, rand.Uint64()), 0o644)
		r.check(err == nil, "%v", err)
		compiler := exec.Command("go", "build", "-o", binary, file)
		output, err := compiler.CombinedOutput()
		r.check(err == nil, "%v: %s", err, output)
		seconds = min(seconds, (compiler.ProcessState.UserTime() + compiler.ProcessState.SystemTime()).Seconds())
	}
	info, err := os.Stat(binary)
	r.check(err == nil, "%v", err)
	return seconds, info.Size()
}
