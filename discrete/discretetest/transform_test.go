package discretetest

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
)

// changes returns the lines of a diff that differ, without its unstable spacing.
func changes(want, got any) (lines []string) {
	for line := range strings.Lines(cmp.Diff(want, got, Transform())) {
		if line[0] == '-' || line[0] == '+' {
			lines = append(lines, strings.Join(strings.Fields(line), " "))
		}
	}
	return lines
}

func TestTransformNamesOnlyWhatDiffers(t *testing.T) {
	moved := weighted(100, func(i int) float64 { return 1 + map[int]float64{50: 1, 51: -1}[i] })
	proptest.Equal(t, changes(cycle(100, 1), moved), []string{`- int(50): s"1/100",`, `+ int(50): s"1/50",`, `- int(51): s"1/100",`})

	observed := cycle(3, 1).Observe(func(v int) bool { return v < 2 })
	proptest.Equal(t, changes(cycle(2, 1), observed), []string{`- Evidence: s"1",`, `+ Evidence: s"2/3",`})
	proptest.Equal(t, changes(cycle(2, 1), cycle(3, 2, 1, 1)), []string{`- int(1): s"1/2",`, `+ int(1): s"1/4",`, `+ int(2): s"1/4",`})
}

func TestTransformTellsLongChancesApart(t *testing.T) {
	lines := changes(cycle(2, 1, 1e-300), cycle(2, 1, 2e-300))
	proptest.Equal(t, len(lines), 4)
	if lines[0][1:] == lines[1][1:] || len(lines[0]) > 60 || !strings.Contains(lines[3], "≈2.000e-300") {
		t.Errorf("the diff is %q", lines)
	}
}

func TestTransformLooksInsideListsWhenEveryChanceDiffers(t *testing.T) {
	type builds struct{ A, B discrete.Discrete[int] }
	fair, loaded := cycle(100, 1), weighted(100, func(i int) float64 { return 1 + map[int]float64{50: 1}[i] })
	lines := changes([]builds{{fair, fair}}, []builds{{loaded, fair.Observe(func(v int) bool { return v != 60 })}})
	proptest.Equal(t, len(lines), 4)
	for i, start := range []string{`int(50): 1/100, int(0)`, `int(50): 2/101, int(0)`, `Evidence: 1, int(60): 1/100`, `Evidence: 99/100, int(0): 1/99`} {
		if !strings.Contains(lines[i], `s"`+start) {
			t.Errorf("line %d is %s, want it to start with %s", i, lines[i], start)
		}
	}
}

type alike int

func (alike) String() string { return "alike" }

func TestTransformAgreesWithEqual(t *testing.T) {
	outcomes := rapid.SampledFrom([]any{1, int8(1), "1", nil, alike(1), alike(2), new(int), new(int), 0.0, math.Copysign(0, -1)})
	ds := rapid.OneOf(Of(outcomes), rapid.Map(outcomes, discrete.Certain), rapid.Just(discrete.Impossible[any]()), rapid.Just(discrete.Discrete[any]{}))
	proptest.Check(t, func(t *rapid.T) {
		d, e := ds.Draw(t, "d"), ds.Draw(t, "e")
		proptest.Equal(t, cmp.Diff(d, e, Transform()) == "", d.Equal(e))
		proptest.Equal(t, cmp.Diff([]any{d}, []any{e}, Transform()) == "", d.Equal(e))
	})
	for _, pair := range [][2]discrete.Discrete[alike]{{discrete.Certain[alike](1), discrete.Certain[alike](2)}, {{}, discrete.Impossible[alike]()}} {
		proptest.Equal(t, cmp.Equal(pair[0], pair[1], Transform()), false)
	}
}

func TestTransformReachesAnyDepthAndLeavesTheRest(t *testing.T) {
	type named struct {
		discrete.Discrete[int]
		Name string
	}
	deep := func(n named) any { return map[string][]any{"key": {nil, &n, (*discrete.Discrete[int])(nil)}} }
	proptest.Equal(t, changes(deep(named{cycle(2, 1), "a"}), deep(named{cycle(2, 1), "b"})), []string{`- Name: "a",`, `+ Name: "b",`})
	proptest.Equal(t, changes(deep(named{cycle(2, 1), "a"}), deep(named{cycle(2, 1, 0), "a"})),
		[]string{`- Differences: s"int(0): 1/2, int(1): 1/2",`, `+ Differences: s"int(0): 1",`})
	proptest.Equal(t, cmp.Equal(nil, cycle(2, 1), Transform()), false)
	proptest.Equal(t, cmp.Equal(discrete.Certain(1), discrete.Certain("1"), Transform()), false)
}

func TestTransformComparesBigNumbersByValue(t *testing.T) {
	type report struct {
		Odds  discrete.Discrete[int]
		Mean  *big.Rat
		Total *big.Int
		Rest  []*big.Rat
	}
	of := func(n int64) report {
		return report{cycle(2, 1), big.NewRat(n, 4), big.NewInt(n), []*big.Rat{nil, new(big.Rat)}}
	}
	proptest.Equal(t, cmp.Diff(of(2), of(2), Transform()), "")
	diff := strings.Join(changes(of(2), of(3)), "\n")
	for _, shown := range []string{`"1/2"`, `"3/4"`, `"2"`, `"3"`} {
		if !strings.Contains(diff, shown) {
			t.Errorf("%s is not in the diff:\n%s", shown, diff)
		}
	}
	own := cmp.Comparer(func(a, b *big.Rat) bool { return a.Sign() == b.Sign() })
	proptest.Equal(t, cmp.Equal(big.NewRat(1, 2), big.NewRat(1, 3), Transform(), own), true)

	half := func(den int64) discrete.Discrete[*big.Rat] {
		return discrete.Uniform(big.NewRat(1, 2), big.NewRat(1, den))
	}
	proptest.Equal(t, changes(half(3), half(4)), []string{`- s"1/3": s"1/2",`, `+ s"1/4": s"1/2",`})
}
