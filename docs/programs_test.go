//go:build full

package docs_test

import (
	"fmt"
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	// The programs are built by another process. These make go test notice changes.
	_ "github.com/odds/odds/bind"
	_ "github.com/odds/odds/continuous"
	_ "github.com/odds/odds/dice"
	_ "github.com/odds/odds/discrete/discretetest"
	_ "github.com/odds/odds/network"
	_ "github.com/odds/odds/sampling"
)

// The programs are built in a module of their own, as a reader's would be. Each becomes a
// package of one command, since linking takes most of the time.
func TestProgramsPrintWhatTheDocsSay(t *testing.T) {
	root, err := filepath.Abs("..")
	check(t, err)
	dir := t.TempDir()
	goMod := fmt.Sprintf("module reader\ngo 1.26.0\nrequire %s v0.0.0\nreplace %[1]s => %q\n", module, root)
	check(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte(goMod), 0o644))
	sums, err := os.ReadFile("../go.sum")
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "go.sum"), sums, 0o644))

	outputs := map[string]string{}
	var imports, programs strings.Builder
	for path, text := range pages(t) {
		found := programAndOutput.FindAllStringSubmatch(text, -1)
		if len(found) != strings.Count(text, "```go\n") {
			t.Errorf("%s has Go code with no output after it", path)
		}
		for i, match := range found {
			if tag, _, _ := strings.Cut(match[1], "\n"); tag == "//go:build go1.27" && !slices.Contains(build.Default.ReleaseTags, "go1.27") {
				continue
			}
			name := fmt.Sprint(strings.TrimSuffix(filepath.Base(path), ".md"), i+1)
			check(t, os.Mkdir(filepath.Join(dir, name), 0o755))
			source := strings.NewReplacer("package main", "package "+name, "func main()", "func Main()").Replace(match[1])
			check(t, os.WriteFile(filepath.Join(dir, name, "main.go"), []byte(source), 0o644))
			fmt.Fprintf(&imports, "import \"reader/%s\"\n", name)
			fmt.Fprintf(&programs, "%q: %[1]s.Main,\n", name)
			outputs[name] = match[2]
		}
	}
	command := fmt.Sprintf("package main\nimport \"os\"\n%sfunc main() { map[string]func(){\n%s}[os.Args[1]]() }\n", &imports, &programs)
	check(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(command), 0o644))
	compile := exec.Command("go", "build", "-mod=mod", "-ldflags=-s -w", "-o", "bin/", ".")
	compile.Dir, compile.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	if out, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, want := range outputs {
		got, err := exec.Command(filepath.Join(dir, "bin", "reader"), name).CombinedOutput()
		if diff := cmp.Diff(want, string(got)); diff != "" || err != nil {
			t.Errorf("%s: error %v, output (-want +got):\n%s", name, err, diff)
		}
	}
}
