package pmf

import (
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/odds/odds/internal/poly"
	"github.com/odds/odds/internal/weights"
)

// Binomial returns the number of trues in n flips of coin.
func Binomial(n int, coin Dist[bool]) (Dist[int], error) {
	if n > 0 && coin.Len() == 2 && coin.Evidence().IsOne() {
		b := &binomial{n: n, sides: [2]weights.Nat{coin.WeightOf(false), coin.WeightOf(true)}}
		if total, ok := weights.WordProduct([]weights.Nat{coin.Total()}, []int{n}); ok {
			return b.inWords(total), nil
		}
		// Half the limit leaves room for rounding, so that the table cannot be refused later.
		if n >= leastLazy && weights.CheckSize(2*(float64(n)+1), float64(n)*coin.Total().Log2()) == nil {
			return newLazy(b, n+1, weights.Pow(coin.Total(), n).Bits()), nil
		}
	}
	ones := make([]int, coin.Len())
	for i, heads := range coin.Outcomes() {
		if heads {
			ones[i] = 1
		}
	}
	return SumN(n, withTotal(ones, coin.Weights(), coin.Total()).WithEvidence(coin.Evidence()))
}

type binomial struct {
	n     int
	sides [2]weights.Nat // the weights of false and true
	asked atomic.Int32
}

// inWords builds b, whose total fits a word, by Pascal's triangle.
func (b *binomial) inWords(total big.Word) Dist[int] {
	ws, no, yes := make([]big.Word, b.n+1), b.sides[0][0], b.sides[1][0]
	ws[0] = 1
	for flips := 1; flips <= b.n; flips++ {
		for k := flips; k > 0; k-- {
			ws[k] = ws[k]*no + ws[k-1]*yes
		}
		ws[0] *= no
	}
	d := withWordTotal[int](total)
	d.b.table = table[int]{shared.outcomes[: b.n+1 : b.n+1], weights.VecOf(ws, 1)}
	return d
}

func (b *binomial) same(other formula[int]) bool {
	c, ok := other.(*binomial)
	return ok && b.n == c.n && slices.EqualFunc(b.sides[:], c.sides[:], slices.Equal)
}

// weightsPerFormula is about how many weights of the table cost as much as one by the formula.
const weightsPerFormula = 256

func (b *binomial) weightOf(k int) (weights.Nat, bool) {
	if k < 0 || k > b.n {
		return nil, true
	}
	if int(b.asked.Load()) > 1+b.n/weightsPerFormula {
		return nil, false
	}
	b.asked.Add(1)
	return new(weights.Powers).Product([]weights.Nat{b.sides[0], b.sides[1], weights.Choose(b.n, k).Bits()}, []int{b.n - k, k, 1}).Bits(), true
}

func (b *binomial) table() table[int] {
	coin := weights.FromInts([]*big.Int{b.sides[0].Int(), b.sides[1].Int()})
	power, err := poly.Power(Polynomial([]int{0, 1}, coin), b.n)
	if err != nil {
		panic(err)
	}
	return table[int]{Consecutive(0, b.n+1), power.Coefs}
}
