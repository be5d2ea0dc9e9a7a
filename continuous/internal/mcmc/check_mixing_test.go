package mcmc

import (
	"math/rand/v2"
	"testing"

	"github.com/odds/odds/continuous/internal/mcmc/diagnose"
	"github.com/odds/odds/continuous/internal/vector"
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
		new(sampler).diagnose(t.Context(), r)
		proptest.Equal(t, r.sound(), want.sound)
		if err := new(sampler).judge(r); want.refused {
			proptest.Fails(t, err, fault.ErrNotConverged, "far tail of parameter 0")
		} else {
			proptest.Equal(t, err, nil)
		}
	}
}
func TestARetryNeedsHopeAndRoom(t *testing.T) {
	for _, c := range []struct {
		params, steps, retries int
		ess                    float64
		want                   bool
	}{
		{2, 32, 3, 10, true}, {2, 32, 3, 5, false}, {2, 128, 1, 150, true}, {2, 128, 1, 90, false}, {2, 256, 0, 399, false},
		{66, 288, 3, 150, true}, {66, 288, 3, 90, false}, {66, 576, 2, 399, false},
	} {
		s := &sampler{Target: Target{Lower: make([]float64, c.params)}, Settings: Settings{Chains: 4, Draws: 5000}, tuning: &tuning{steps: c.steps}}
		r := &round{atDraws: vector.Matrix(4, 5000), reports: []diagnose.Report{{Summary: diagnose.Summary{BulkESS: c.ess}}}}
		if got := s.wantsRetry(r, c.retries); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
