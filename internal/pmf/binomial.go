package pmf

import (
	"math/big"
	"slices"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/poly"
	"github.com/odds/odds/internal/weights"
)

var sides, trues = []bool{true, false}, map[bool]int{true: 1}

// Coin returns true and false with those weights, which are positive. Their sum fits a word.
func Coin(yes, no big.Word) Dist[bool] {
	return New(sides, reduceWords([]big.Word{yes, no}, yes+no, Evidence{}))
}

// Binomial returns the number of trues in n flips of coin.
func Binomial(n int, coin Dist[bool]) Dist[int] {
	if n <= 0 || coin.body.len < 2 {
		return SumN(n, Map(fault.Inner, coin, func(side bool) int { return trues[side] }))
	}
	evidence := coin.body.evidence.power(n)
	b := binomial{n: n, no: coin.body.Weight(Position(coin, false)), yes: coin.body.Weight(Position(coin, true))}
	if total, fits := weights.WordProduct([]weights.Nat{coin.body.total}, []int{n}); fits {
		return New(sharedConsecutive(0, n+1), b.inWords(total, evidence))
	}
	bits := float64(n) * coin.body.total.Log2()
	checkFormula(float64(n)+1, bits)
	b.total = weights.Pow(coin.body.total, n).Bits()
	return WithEvidence(newLazy(b, 0, n+1, b.total, poly.CheckPower(b.polynomial(), n, bits)), evidence)
}

// A binomial is the formula C(n, k)·yes^k·no^(n-k), over total.
type binomial struct {
	n              int
	no, yes, total weights.Nat
}

// inWords builds b, whose total fits a word, by Pascal's triangle.
func (b binomial) inWords(total big.Word, evidence Evidence) *Body {
	var ws [weights.WordBits]big.Word // the total is at least 2^n
	ws[0] = 1
	for flips := 1; flips <= b.n; flips++ {
		for k := flips; k > 0; k-- {
			ws[k] = ws[k]*b.no[0] + ws[k-1]*b.yes[0]
		}
		ws[0] *= b.no[0]
	}
	return reduceWords(ws[:b.n+1], total, evidence)
}

func (b binomial) same(other formula) bool {
	c, ok := other.(binomial)
	return ok && slices.Equal(b.no, c.no) && slices.Equal(b.yes, c.yes)
}

func (b binomial) prob(k int) (ways, outOf weights.Nat) {
	return new(weights.Powers).Product([]weights.Nat{b.no, b.yes, weights.Combinations(b.n, k).Bits()}, []int{b.n - k, k, 1}).Bits(), b.total
}

// polynomial returns that of one flip.
func (b binomial) polynomial() poly.Poly {
	return Polynomial([]int{0, 1}, weights.FromInts([]*big.Int{b.no.Int(), b.yes.Int()}))
}

func (b binomial) weights() weights.Vec { return poly.Power(b.polynomial(), b.n).Coefs }
