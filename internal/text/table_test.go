package text

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/odds/odds/internal/testkit/proptest"
)

func TestAHugeLabelWidensOnlyItsOwnLine(t *testing.T) {
	long := strings.Repeat("x", maxPadded+1)
	table := Table{Right: []bool{false, false}, Rows: slices.Values([][]string{{"a", "1"}, {long, "2"}, {"🎲", "3"}})}
	proptest.Equal(t, table.String(), "a   1\n"+long+"  2\n🎲  3")
	table.Rows = slices.Values([][]string{{"", "1"}, {long[1:], "2"}})
	proptest.Equal(t, table.String(), strings.Repeat(" ", maxPadded)+"  1\n"+long[1:]+"  2")
}

var formats = []func(Table, io.Writer) error{Table.WriteText, Table.WriteMarkdown, Table.WriteCSV}

func TestEachFormat(t *testing.T) {
	table := Table{
		Right: []bool{false, true, true},
		Rows:  slices.Values([][]string{{"name", "n", "m"}, {"a,b", "", "100"}, {"c", "10", ""}}),
		Notes: []string{"one", "two"},
	}
	for i, want := range []string{
		"name   n    m\na,b       100\nc     10\none\ntwo\n",
		"| name | n | m |\n|---|--:|--:|\n| a,b |  | 100 |\n| c | 10 |  |\n\none\n\ntwo\n",
		"name,n,m\n\"a,b\",,100\nc,10,\n",
	} {
		var got strings.Builder
		proptest.Equal(t, formats[i](table, &got), nil)
		proptest.Equal(t, got.String(), want)
	}
}

var errFull = errors.New("disk full")

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestAWritersErrorIsReturned(t *testing.T) {
	for _, write := range formats {
		table := Table{Right: []bool{false}, Rows: slices.Values([][]string{{"a"}})}
		proptest.Fails(t, write(table, fullDisk{}), errFull)
	}
}

func TestMarkdownAndCSVStream(t *testing.T) {
	endless := func(yield func([]string) bool) {
		for rows := 0; yield([]string{"a"}); rows++ {
			if rows > 10_000 {
				t.Fatal("rows are still asked for, long after the first write should have failed")
			}
		}
	}
	for _, write := range formats[1:] {
		proptest.Fails(t, write(Table{Right: []bool{false}, Rows: endless}, fullDisk{}), errFull)
	}
}

func TestCSVCellsAreNeverFormulas(t *testing.T) {
	for _, label := range []string{"=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "＝1", "-", "-1\n", "-5s", "-Inf", "-0x1p2"} {
		proptest.Equal(t, CSVCell(label), "'"+label)
	}
	for _, label := range []string{"", "a=b", "-2", "+3", "-1.5e-07", "-.5", "a\nb", " a", "a;b=1;"} {
		proptest.Equal(t, CSVCell(label), label)
	}
	for label, want := range map[string]string{
		"a;=1+1;": "a;'=1+1;", "=1;-2": "'=1;'-2", "\t=1": "\t'=1", "a\n@b": "a\n'@b", "a;\t\u3000＋1": "a;\t\u3000'＋1",
		`a;"=1"`: `a;"'=1"`, "\x00;=1": `"\x00;'=1"`,
	} {
		proptest.Equal(t, CSVCell(label), want)
	}
	proptest.Equal(t, CSVCell("\r=1"), `"\r=1"`)
	proptest.Equal(t, CSVCell("\x1b[2J\xff"), `"\x1b[2J\xff"`)
}

func TestMarkdownCellsAreNeverMarkup(t *testing.T) {
	for label, want := range map[string]string{
		"(1, -2.5)":         "(1, -2.5)",
		`a\|b`:              `a\\\|b`,
		"<b>&lt;":           "&lt;b&gt;&amp;lt;",
		"*x* _y_ ~z~ $w$":   `\*x\* \_y\_ \~z\~ \$w\$`,
		"`c`":               "\\`c\\`",
		"![a](b)":           `!\[a\](b)`,
		"http://www.a.test": `http\://www\.a.test`,
		"a\nb":              `"a\\nb"`,
	} {
		proptest.Equal(t, MarkdownCell(label), want)
	}
}
