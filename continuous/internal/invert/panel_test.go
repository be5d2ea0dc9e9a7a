package invert

import (
	"math"
	"sort"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/odds/odds/continuous/internal/survey"
	"github.com/odds/odds/internal/testkit/proptest"
)

func TestSeriesAreExactForPolynomials(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		k := float64(rapid.IntRange(0, degree).Draw(t, "power"))
		x := rapid.Float64Range(-1, 1).Draw(t, "x")
		var displaced, values samples
		for j, node := range nodes {
			displaced[j] = node + rapid.Float64Range(-1e-3, 1e-3).Draw(t, "displacement")
			values[j] = math.Pow(displaced[j], k)
		}
		values = resample(&displaced, &values)
		series := interpolate(&values)
		c := series.powers()
		integral := c.integral()
		area := func(x float64) float64 { return (math.Pow(x, k+1) - math.Pow(-1, k+1)) / (k + 1) }
		proptest.Equal(t, []float64{c.at(x), integral.at(x) - integral.at(-1), 2 * quadrature.dot(&values)},
			[]float64{math.Pow(x, k), area(x), area(1)}, cmpopts.EquateApprox(0, 1e-13))
	})
}

func TestTheGuideFindsThePieceThatASearchDoes(t *testing.T) {
	table := Fit(survey.Run(func(x float64) float64 { return -math.Log(x*(1-x)) / 2 }, 0, 1, nil, false))
	proptest.Check(t, func(t *rapid.T) {
		p := rapid.OneOf(rapid.Float64Range(0, 1-0x1p-53), rapid.SampledFrom(table.upTo[:len(table.upTo)-1])).Draw(t, "p")
		piece := table.pieces[sort.Search(len(table.upTo), func(i int) bool { return table.upTo[i] > p })]
		if x := table.Quantile(p); x < piece.a || x > piece.b {
			t.Fatalf("the quantile %v is outside its piece [%v, %v]", x, piece.a, piece.b)
		}
	})
}
