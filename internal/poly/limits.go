package poly

import (
	"cmp"
	"math"
	"slices"

	"github.com/odds/odds/internal/halt"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/weights"
)

const (
	termBytes  = 32      // besides the limbs: an exponent, its copy, an outcome and the rest of a word
	alwaysFits = 1 << 16 // bytes; this spares small products a look at the budget
)

// fits reports whether a product of that many terms, whose coefficients add up to a
// number of that many bits, is within the budget.
func fits(terms, totalBits float64) bool {
	return terms*(termBytes+totalBits/8) <= alwaysFits || terms <= roomFor(totalBits)
}

// roomFor returns the most terms that pass [fits].
func roomFor(totalBits float64) float64 {
	most := min(float64(budget.Outcomes.Count()), 8*float64(budget.ResultBytes())/totalBits)
	if budget.IsSet() {
		most = min(most, float64(budget.Sum.Bytes())/(termBytes+totalBits/8))
	}
	return math.Floor(most)
}

// checkTerms halts with ErrTooLarge unless that many terms pass [fits].
func checkTerms(terms, totalBits float64) {
	if !fits(terms, totalBits) {
		budget.Refuse("the sum has at least %.0f outcomes, with weights of %.0f bits, and there is room for %.0f of those",
			terms, totalBits, roomFor(totalBits))
	}
}

// mostScattered returns how many intervals the exponents of a product may lie in while
// they are counted: 2^23 by default. Random exponents that fill up a range pass through a
// quarter as many intervals as it is long. So if two factors span more than there is
// room for, the longer one meets this limit early, and not after a step for each pair of terms.
func mostScattered() int { return int(roomFor(weights.WordBits)) / 8 }

// checkScatter halts with ErrTooLarge past [mostScattered].
func checkScatter(intervals int) {
	if intervals > alwaysFits/termBytes && intervals > mostScattered() {
		budget.Refuse("the sum has more than %d scattered outcomes", mostScattered())
	}
}

// PowerExceeds reports whether p^n, times the others, has more than about that many terms.
func PowerExceeds(p Poly, n int, terms float64, others ...Poly) bool {
	return CheckPower(p, n, 8*float64(budget.ResultBytes())/(terms+0.5), others...) != nil
}

// CheckPower is ErrTooLarge if p^n, times the others, would be, were its coefficients
// to add up to a number of that many bits.
func CheckPower(p Poly, n int, totalBits float64, others ...Poly) error {
	return halt.Catch(func() { checkSize(append(collect(others), factor{p, n, p.stride()}), totalBits) })
}

// checkSize is [checkTerms] for the product of fs. It counts terms only if bounds do not decide.
func checkSize(fs []factor, totalBits float64) {
	stride, least, span, choices := commonStride(fs), 1.0, 1.0, 1.0
	for _, f := range fs {
		least += float64(f.n) * float64(f.base.terms()-1)
		span += float64(f.n) * float64(f.base.degree()/stride)
		choices *= f.mostTerms()
	}
	checkTerms(least, totalBits)
	if fits(min(span, choices), totalBits) {
		return
	}
	var sets []support
	for _, f := range fs {
		sets = append(sets, powerSupports(f.base.shrink(stride), f.n, totalBits)...)
	}
	countTerms(sets, totalBits)
}

// totalBits returns the logarithm of the sum of f's coefficients.
func (f factor) totalBits() float64 { return float64(f.n) * f.base.Coefs.Sum().Log2() }

// mostTerms bounds f's terms by the multisets of n of the terms of its base.
func (f factor) mostTerms() float64 { return weights.Multisets(float64(f.n), float64(f.base.terms())) }

// powerSupports returns sets whose sum is the exponents of p^n, unless it finds
// those to be past the limits.
func powerSupports(p Poly, n int, totalBits float64) []support {
	base := supportOf(p.Exps)
	if len(base) == 1 {
		return []support{{{0, uint64(n) * p.degree()}}}
	}
	copies := slices.Repeat([]support{base}, min(n, p.terms()))
	if n == len(copies) {
		return copies
	}
	// powerExps takes a step for each term of p, and a low power refuses sooner if those are many.
	countTerms(copies, totalBits)
	exps := powerExps(p, n, min(int(roomFor(totalBits)), mostScattered())+1)
	checkTerms(float64(len(exps)), totalBits)
	checkScatter(len(exps))
	return []support{supportOf(exps)}
}

// countTerms is [checkSum]. That can take a step for each pair of intervals, so it first
// tries supersets that have few intervals.
func countTerms(sets []support, totalBits float64) {
	const refinement = 32
	slices.SortStableFunc(sets, func(s, t support) int { return cmp.Compare(len(t), len(s)) })
	for intervals := refinement; len(sets) > 1 && intervals*refinement < len(sets[1]); intervals *= refinement {
		over := make([]support, len(sets))
		for i, s := range sets {
			over[i] = s.bridged(intervals)
		}
		if halt.Catch(func() { checkSum(over, totalBits) }) == nil {
			return
		}
	}
	checkSum(sets, totalBits)
}
