package bif_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/capped"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/network"
	"github.com/odds/odds/network/bif"
)

func read(source string) (*bif.Network, error) { return bif.Read(strings.NewReader(source)) }

func sample(name string) string {
	return string(proptest.Must(os.ReadFile(filepath.Join("testdata", name))))
}

func samples() []string { return proptest.Must(filepath.Glob("testdata/*.bif")) }

// edited returns rows.bif with each old text replaced by the new one after it.
func edited(t *testing.T, oldNew ...string) string {
	t.Helper()
	source := sample("rows.bif")
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(source, oldNew[i]) {
			t.Fatalf("there is no %q to replace", oldNew[i])
		}
		source = strings.ReplaceAll(source, oldNew[i], oldNew[i+1])
	}
	return source
}

func belief(n *bif.Network, name string, facts ...network.Fact) discrete.Discrete[string] {
	return proptest.Must(network.Query(context.Background(), proptest.Must(n.Var(name)), facts...))
}

func checkC(t *testing.T, source string) {
	t.Helper()
	n, err := read(source)
	proptest.Equal(t, err, nil)
	proptest.Equal(t, belief(n, "C").Prob("c0"), big.NewRat(33, 100))
}

func TestEverySpellingReadsAlike(t *testing.T) {
	for _, path := range samples() {
		if name := filepath.Base(path); !strings.HasPrefix(name, "bad_") {
			t.Run(name, func(t *testing.T) {
				for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
					checkC(t, "\uFEFF"+strings.ReplaceAll(sample(name), "\n", lineEnd))
					checkC(t, strings.ReplaceAll(sample(name), "\n", lineEnd))
				}
			})
		}
	}
}

const firstRow, lastRow = "(a0, b0) 0.1, 0.9;", "(a1, b1) 0.4, 0.6;"

func TestMoreSpellings(t *testing.T) {
	for name, edits := range map[string][]string{
		"rows in another order":      {firstRow, "@", lastRow, firstRow, "@", lastRow},
		"parents in another order":   {"A, B", "B, A", "a0, b0", "b0, a0", "a1, b0", "b0, a1", "a0, b1", "b1, a0", "a1, b1", "b1, a1"},
		"capitals":                   {"variable", "Variable", "table", "TABLE", "type discrete", "Type Discrete"},
		"one line":                   {"\n", ""},
		"other spaces":               {" ", "\u00a0\t"},
		"trailing commas":            {"0.9;", "0.9,;", "a1 }", "a1, }"},
		"semicolons":                 {"0.6;\n}", "0.6\n};", "0.9;", "0.9;;"},
		"comments against words":     {"a0,", "a0/* ; */,", "0.9;", "0.9// ;\n;"},
		"a name with spaces":         {"a0", `"very low; (or) //none"`, "network n", "network Dog Problem"},
		"other letters":              {"a0", "été/雨", "A", "Ä"},
		"a comma after the child":    {"C |", "C,"},
		"a root's default":           {"table 0.2", "default 0.2"},
		"signs and zeros":            {"0.1,", "+00.100,", "0.9;", "90E-2;", "0.4,", "0.004e+2,"},
		"more digits than a word":    {"0.1, 0.9", "0.1000000000000000000000000000000001, 0.9000000000000000000000000000000009"},
		"a sum at each limit":        {"0.1, 0.9", "0.099, 0.891", "0.4, 0.6", "0.404, 0.606"},
		"a state called *":           {"a1", "*"},
		"stars in a mixture":         {lastRow, "(*, *) 0.4, 0.6; default 1, 0;", firstRow, `("a0" *) .1 .9;`},
		"overlaps that agree":        {lastRow, "(a1, *) 0.4, 0.6; (*, b1) 0.404, 0.606;"},
		"the widest stars first":     {lastRow, "default 1, 0; (*, *) 0, 1; (a1, *) 0.4, 0.6;"},
		"just too long for a word":   {"0.1, 0.9", "0.09999999999999999999, 0.89999999999999999991", "0.3, 0.7;\n  (", "0.3000000003, 0.7000000007;\n  ("},
		"overlaps that a row mends":  {firstRow, "(a0, *) 1, 0; (*, b0) 0, 1;" + firstRow},
		"a comma after table":        {"table", "table,"},
		"text between blocks":        {"variable A", "Variable A is the cause (see table 1, 2).\nIt's on a 5\" disk; ask us.\nvariable A", "probability ( C", "Probability (in %) of the network\n\nprobability ( C", "0.6;\n}", "0.6;\n} That was the last variable"},
		"a parent called network":    {"B", "network", "A, network", "A,\nnetwork"},
		"a variable called variable": {"A", "variable"},
		"braces on their own lines":  {" {\n", "\n{\n"},
		"names with spaces":          {"a0", "still  young", "A", "age band"},
		"a name of declared words":   {"A", "B C"},
		"bnlearn's ranges":           {"a0", "[0_25.7]", "a1", "_25.7_40]", "b0", "[0_5_", "b1", "[5_10_"},
		"intervals":                  {"a0", "(0, 40]", "a1", "(40,60]", "b0", "[-inf, 6)", "b1", "[6, 12)"},
		"brackets in names":          {"a0", "low (<5)", "b0", "1) 18-25", "b1", "(1, 2, 3)", "A", "Weight (kg, net)"},
		"commas in numbers":          {"a0", "under 1,000", "a1", "$1,000+"},
		"brackets that open nothing": {"a0", "]0,1]", "a1", "a|b", "b0", "km/h", "b1", "('b', 2)"},
		"quotes on some names":       {"a0", `"a, b"`, "a1", "c d"},
		"a bracket in a comment":     {"0.1,", "/* :) */ 0.1,", "0.9;", "0.9 // (b0)\n;"},
		"properties anywhere":        {firstRow, "property \"a;\n(b\" ;" + firstRow + "property noisy http://x\n y;", "n {", "n { property it's;"},
	} {
		t.Run(name, func(t *testing.T) { checkC(t, edited(t, edits...)) })
	}
}

func TestBadFilesGiveTheLineAndTheCause(t *testing.T) {
	for name, message := range map[string]string{
		"bad_count.bif":       "line 10: C is said to have 3 states, but lists 2",
		"bad_missing_row.bif": "line 18: C has no row for (a1, b1)",
		"bad_negative.bif":    "line 22: -0.4 is negative",
		"bad_no_table.bif":    "line 9: C has no table",
		"bad_short_row.bif":   "line 22: want 2 numbers for C, found 1",
		"bad_sum_0.9.bif":     "line 22: a row of C sums to 0.9",
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			_, err := read(strings.ReplaceAll(sample(name), "\n", lineEnd))
			proptest.Fails(t, err, discrete.ErrInvalid, "bif.Read", message)
		}
	}
	for message, edits := range map[string][]string{
		"line 19: want 2 numbers for C, found 3":                                 {"0.1, 0.9", "0.1, 0.9, 0"},
		"line 13: want 2 numbers for A, found 4":                                 {"0.2, 0.8", "0,2, 0,8"},
		"line 19: a row of C sums to 1.0101":                                     {"0.1, 0.9", "0.1101, 0.9"},
		"line 19: a row of C sums to 0.9899":                                     {"0.1, 0.9", "0.0899, 0.9"},
		"line 19: a row of C sums to 0,":                                         {"0.1, 0.9", "0, -0e99999999999"},
		"line 19: 10 is more than 1":                                             {"0.1, 0.9", "10, 90"},
		"line 19: 1e99999999999 is more than 1":                                  {"0.1,", "1e99999999999,"},
		`line 19: want a number or ";", found NaN`:                               {"0.1,", "NaN,"},
		`line 19: want a number or ";", found 1/10`:                              {"0.1,", "1/10,"},
		`line 19: want a number or ";", found .`:                                 {"0.1,", ".,"},
		`line 19: want a number or ";", found 1e`:                                {"0.1,", "1e,"},
		`line 20: want ";", found (`:                                             {"0.9;", "0.9"},
		"(a0, b0) is repeated; the first is on line 19":                          {"a1, b1)", "a0, b0)"},
		"line 22: a row of C is repeated":                                        {lastRow, "default 1, 0; default 1, 0;"},
		"on line 19 differ, and both stand for (a0, b0)":                         {firstRow, "(a0, *) 1, 0; (*, b0) 0, 1;"},
		"line 22: B has no state b2; it has b0, b1":                              {"a1, b1)", "a1, b2)"},
		"line 22: a row of C wants a label for each of 2 parents, but has 1":     {"a1, b1)", "a1)"},
		"line 18: there is no variable b; there are A, B, C":                     {"A, B )", "A, b )"},
		"line 12: there is no variable D":                                        {"( A )", "( D )"},
		"line 18: C has the parent A twice":                                      {"A, B )", "A, A )"},
		"A is its own ancestor, in the cycle A, C":                               {"( A )", "( A | C )"},
		"line 6: A is declared twice":                                            {"variable B", "variable A"},
		"line 15: A has a second table":                                          {"( B )", "( A )"},
		"line 4: A has the state a0 twice":                                       {"a0, a1", "a0, a0"},
		"A has a second list of states":                                          {"a1 };", "a1 }; type discrete [1] { x };"},
		"line 3: A has no states":                                                {"type discrete [ 2 ] { a0, a1 };", ""},
		"but lists 3; a state with a comma in it may need quotes":                {"a0", "Yes, often"},
		"line 4: want the number of states":                                      {"[ 2 ]", "[ ]"},
		`want "type discrete", found continuous`:                                 {"discrete", "continuous"},
		"such as a noisy MAX":                                                    {lastRow, `property "type = Noisy-MAX"; default 0.4, 0.6;`},
		`line 19: a property does not end with ";"`:                              {firstRow, "property x\n" + firstRow + "default 1, 0;"},
		"line 19: a property runs on into a row":                                 {firstRow, "property x " + firstRow + "default 1, 0;"},
		"a property runs on into a row":                                          {firstRow, "property 5\" disk;\n" + firstRow + "property 3\" disk; default 1, 0;"},
		"runs on into a row":                                                     {firstRow, "property x\ntable 1, 0, 1e-1, .9; default 1, 0;"},
		"or has a quote that is never closed":                                    {firstRow, `property 5";`},
		"line 19: a quote is not closed":                                         {"(a0, b0)", `("a0, b0)`},
		"line 22: a comment is never closed":                                     {lastRow, "/*/"},
		"but the file ends":                                                      {"0.6;\n}", "0.6;"},
		`line 3: want "network", "variable" or`:                                  {"variable A", "node A"},
		`line 19: want "network", "variable" or "probability", found probabilty`: {"probability ( C", "Now the last.\nprobabilty ( C"},
		`line 1: want "network", "variable" or "probability", found netwrok`:     {"network", "netwrok"},
		"runs over a line or a quote":                                            {"variable B", "Variable B is next.\nvarible B"},
		"line 22: there is a row outside any block":                              {lastRow + "\n}", "default 1, 0; } " + lastRow},
		`line 23: want "network", "variable" or "probability", found }`:          {lastRow, "default 1, 0; } " + lastRow},
		`line 12: want "probability ( child | parents )"`:                        {"( A )", "A"},
		"line 12: a table names no variable":                                     {"( A )", "( , )"},
		"there is no variable C, A":                                              {"C | A, B", "C, A | B"},
		"line 3: want the name of a variable":                                    {"variable A", "variable"},
		"the file is XML":                                                        {"network", "<?xml"},
		"compress/gzip":                                                          {"network", "\x1f\x8b"},
		"UTF-16":                                                                 {"n", "n\x00"},
	} {
		t.Run(message, func(t *testing.T) {
			_, err := read(edited(t, edits...))
			proptest.Fails(t, err, discrete.ErrInvalid, message)
		})
	}
	_, err := read(strings.Replace(sample("table.bif"), "0.1, 0.2, 0.3, 0.4, 0.9, 0.8, 0.7, 0.6", "0.1, 0.9, 0.2, 0.8, 0.3, 0.7, 0.4, 0.6", 1))
	proptest.Fails(t, err, discrete.ErrInvalid, "for (a0, b0) sums to 0.4", "the child runs slowest")
	_, err = read("// nothing")
	proptest.Fails(t, err, discrete.ErrInvalid, "declares no variable")
}

func TestExportsWithNoQuotes(t *testing.T) {
	for _, c := range []struct {
		file, name, state string
		want              *big.Rat
	}{
		{"ranges.bif", "YIELD", "_0_3.5]", big.NewRat(57, 100)},
		{"spaces.bif", "late for work", "no", big.NewRat(191, 250)},
		{"intervals.bif", "mood", "worn out", big.NewRat(57, 200)},
	} {
		proptest.Equal(t, belief(proptest.Must(read(sample("unquoted/"+c.file))), c.name).Prob(c.state), c.want)
	}
}

func TestOtherFormatsAreNotBIF(t *testing.T) {
	for _, source := range []string{
		"",
		"net\n{\n}\nnode A\n{\n  states = ( \"a\" \"b\" );\n}",
		"belief network \"unknown\"\nnode A {\n  type : discrete [ 2 ] = { \"a\", \"b\" };\n}",
		`{"variable": {"A": ["a", "b"]}}`,
		"BAYES\n1\n2\n1\n1 0\n2\n0.5 0.5",
		"variable,probability\nA,0.5\n",
		"<?xml version=\"1.0\"?><BIF VERSION=\"0.3\"></BIF>",
		"PK\x03\x04\x00",
	} {
		_, err := read(source)
		proptest.Fails(t, err, discrete.ErrInvalid, "not BIF")
	}
}

func TestALargeFileOfDataIsRefusedEarly(t *testing.T) {
	capped.Slow(t, 512<<20, func() {
		_, err := read(strings.Repeat("0,1,0,1\n", 8<<20))
		proptest.Fails(t, err, discrete.ErrInvalid, "not BIF")
	})
}

func TestNoRecursionFollowsALineOfAncestors(t *testing.T) {
	capped.Run(t, 256<<20, func() {
		debug.SetMaxStack(64 << 10)
		const n = 2000
		var file strings.Builder
		for i := range n {
			fmt.Fprintf(&file, "variable v%d {type discrete[1]{x}} probability(v%[1]d|v%d){default 1}\n", i, i+1)
		}
		fmt.Fprintf(&file, "variable v%d {type discrete[1]{x}} probability(v%[1]d){table 1}", n)
		proptest.Equal(t, bif.Write(io.Discard, proptest.Must(read(file.String())).Nodes()[0]), nil)
	})
}

func TestADeclaredStateWithNoWeight(t *testing.T) {
	n := proptest.Must(read(edited(t, "table 0.2, 0.8", "table 0, 1")))
	a := proptest.Must(n.Var("A"))
	proptest.Equal(t, a.Values(), []string{"a0", "a1"})
	proptest.Equal(t, belief(n, "A"), discrete.Certain("a1"))
	proptest.Equal(t, belief(n, "C", a.Force("a0")).Prob("c0"), big.NewRat(17, 100))
	_, err := network.Query(context.Background(), a, a.Is("a0"))
	proptest.Fails(t, err, discrete.ErrEmpty)
}

func TestNodesComeInTheOrderOfTheFile(t *testing.T) {
	n := proptest.Must(read(`variable b {type discrete[1]{x}} variable a {type discrete[1]{x}} probability(b|a){(x)1} probability(a){table 1}`))
	n.Nodes()[0] = nil
	proptest.Equal(t, n.Nodes()[0].Name()+n.Nodes()[1].Name(), "ba")
	proptest.Equal(t, n.Nodes()[0].Parents()[0] == n.Nodes()[1], true)
	_, err := n.Var("A")
	proptest.Fails(t, err, discrete.ErrInvalid, "no variable A; there are b, a")
}

func TestReadersThatFail(t *testing.T) {
	_, err := bif.Read(iotest.ErrReader(io.ErrNoProgress))
	proptest.Fails(t, err, io.ErrNoProgress, "bif.Read")
	_, err = bif.Read(nil)
	proptest.Fails(t, err, discrete.ErrInvalid)
}

// wide returns a file in which each child has all the parents, and only a default row.
func wide(parents, children int, row string) string {
	var file, names strings.Builder
	for i := range parents {
		fmt.Fprintf(&file, "variable p%d {type discrete[2]{y,n}} probability(p%[1]d){table .5 .5}\n", i)
		fmt.Fprintf(&names, " p%d", i)
	}
	for i := range children {
		fmt.Fprintf(&file, "variable c%d {type discrete[2]{y,n}} probability(c%[1]d|%s){default %s}\n", i, &names, row)
	}
	return file.String()
}

func TestASmallFileCannotAskForGigabytes(t *testing.T) {
	capped.Run(t, 256<<20, func() {
		for _, source := range []string{wide(2000, 1, ".5 .5"), wide(21, 1, ".5 .5"), wide(10, 1000, "1 1e-5000"), wide(1, 1, "1 1e-999999999")} {
			_, err := read(source)
			proptest.Fails(t, err, discrete.ErrTooLarge, "line ")
		}
		proptest.Equal(t, belief(proptest.Must(read(wide(12, 1, ".25 .75"))), "c0").Prob("y"), big.NewRat(1, 4))
	})
}

// FuzzRead holds that a file is refused with its line, or is a network that can be written and read again.
func FuzzRead(f *testing.F) {
	for _, path := range append(samples(), proptest.Must(filepath.Glob("testdata/unquoted/*.bif"))...) {
		f.Add(string(proptest.Must(os.ReadFile(path))))
	}
	f.Fuzz(func(t *testing.T, source string) {
		n, err := read(source)
		if errors.Is(err, discrete.ErrTooLarge) {
			return
		}
		if err != nil {
			proptest.Fails(t, err, discrete.ErrInvalid, "line ")
			return
		}
		checkRoundTrip(t, n.Nodes()...)
	})
}
