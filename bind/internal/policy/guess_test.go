package policy

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/odds/odds/bind/internal/markov"
)

// Wrong floats would cost only exact rounds, so no answer of a game shows them.
func TestEliminationInFloatsSolvesAChainWithARareWayOut(t *testing.T) {
	const n, out = 200, 1e-30
	r := rand.New(rand.NewPCG(1, 2))
	y := &solver{Game: &Game{Graph: new(markov.Graph)}, valuation: &valuation{rounded: make([]float64, n)}, ctx: t.Context()}
	f := &y.floats
	for i := range int32(n) {
		next, far, chance := (i+1)%n, (i+2+r.Int32N(n-2))%n, r.Float64()
		y.pick, f.gain, f.leak, f.chance = append(y.pick, i), append(f.gain, 3), append(f.leak, out), append(f.chance, chance, 1-chance)
		y.Edges.Add(next, far)
		y.Edges.EndRow()
	}
	all := y.Edges.Split(t.Context()).All()
	y.eliminate(all.Members, all.Local)
	for i, value := range y.rounded {
		if !(math.Abs(value*out/3-1) < 1e-12) {
			t.Fatalf("state %d is worth %v, want %v", i, value, 3/out)
		}
	}
}
