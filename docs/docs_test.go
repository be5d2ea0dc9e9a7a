// Package docs_test checks the manual: its programs print what it says they do,
// and its links lead somewhere.
package docs_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const module = "github.com/odds/odds"

var (
	programAndOutput = regexp.MustCompile("(?s)```go\n(.*?)```\n\n```text\n(.*?)```")
	localLink        = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pages(t *testing.T) map[string]string {
	paths, err := filepath.Glob("*.md")
	check(t, err)
	texts := map[string]string{}
	for _, path := range append(paths, "../README.md", "../CHANGELOG.md", "../examples/README.md") {
		text, err := os.ReadFile(path)
		check(t, err)
		texts[path] = string(text)
	}
	return texts
}

func TestOnlyDiscretetestNeedsMoreThanTheStandardLibrary(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}",
		"../arith", "../bind", "../bind/rates", "../continuous", "../dice", "../discrete", "../network/bif", "../sampling")
	out, err := list.Output()
	check(t, err)
	if diff := cmp.Diff([]string{module}, slices.Compact(strings.Fields(string(out)))); diff != "" {
		t.Errorf("modules (-want +got):\n%s", diff)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for path, text := range pages(t) {
		for _, link := range localLink.FindAllStringSubmatch(programAndOutput.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}
