package mcmc

import (
	"math/rand/v2"
	"testing"

	"github.com/odds/odds/continuous/internal/mcmc/vector"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/testkit/proptest"
)

func TestAStayInAFarTailIsSeen(t *testing.T) {
	for stay, want := range map[int]struct{ sound, refused bool }{0: {true, false}, 25: {false, false}, 150: {false, true}} {
		rng, chains := rand.New(rand.NewPCG(1, 2)), vector.Matrix(4, 20000)
		for c := range chains {
			chains[c] = vector.Map(chains[c], func(float64) float64 { return rng.NormFloat64() })
		}
		for i := range stay {
			chains[0][100+i], chains[1][15000+i] = 5, 6
		}
		r := &round{draws: [][][]float64{chains}}
		proptest.Equal(t, r.diagnose(t.Context()), nil)
		proptest.Equal(t, r.sound(), want.sound)
		if err := new(sampler).judge(r); want.refused {
			proptest.Fails(t, err, fault.ErrNotConverged, "far tail of parameter 0")
		} else {
			proptest.Equal(t, err, nil)
		}
	}
}
