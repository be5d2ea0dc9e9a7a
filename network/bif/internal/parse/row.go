package parse

import (
	"context"
	"math/big"
	"sync/atomic"

	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/graph"
)

// A row is read as whole numbers over a power of ten. A scale is that power, which stands
// for 1, with the least and the greatest sum that are within 0.01 of it.
type scale struct{ one, least, most weights.Nat }

// scales has that of each number of places, once any file has used it.
var scales [MaxPlaces + 1]atomic.Pointer[scale]

func scaleOf(places int) *scale {
	const slackInverse = 100
	if scales[places].Load() == nil {
		one := weights.Pow(weights.Nat{10}, places)
		slack := new(big.Int).Quo(one, big.NewInt(slackInverse))
		scales[places].Store(&scale{one.Bits(), new(big.Int).Sub(one, slack).Bits(), new(big.Int).Add(one, slack).Bits()})
	}
	return scales[places].Load()
}

// row returns n of the numbers of s, from first on and stride apart, divided by their sum.
func (b *builder) row(child word, s *statement, first, stride, n int) graph.Row {
	places := 0
	for i := range n {
		if d := s.numbers[first+i*stride]; !d.isZero() {
			places = max(places, d.places)
			b.values.Add(int32(i))
		}
	}
	values, scale := b.values.Cut(), scaleOf(places)
	const belowTen = 4 // bits
	width := weights.WidthFor(scale.one.BitLen() + belowTen)
	b.charge(s.at, float64(len(values))*float64(width)*limbBytes)
	ws := weights.Make(len(values), width)
	for cell, value := range values {
		d := s.numbers[first+int(value)*stride]
		if power := scaleOf(places - d.places).one; d.long == nil {
			ws.At(cell).AddMulWord(power, d.short)
		} else {
			ws.At(cell).AddMul(power, d.long.Bits(), &b.scratch)
		}
	}
	sum := ws.Sum()
	if sum.Cmp(scale.least) < 0 || sum.Cmp(scale.most) > 0 {
		if s.kind == wholeTable && len(b.parents) > 0 {
			b.invalid(s.at, "the row of %v for %s sums to %.6g, want 1 to within 0.01; in a table the child runs slowest, and the last parent fastest",
				child, b.describe(first), weights.FloatRatio(sum, scale.one))
		}
		b.invalid(s.at, "a row of %v sums to %.6g, want 1 to within 0.01", child, weights.FloatRatio(sum, scale.one))
	}
	ws, gcd := ws.Factor(context.Background())
	if !gcd.IsOne() {
		sum = ws.Sum()
	}
	return graph.Row{Values: values, Weights: ws, Total: sum}
}
