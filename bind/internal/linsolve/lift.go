package linsolve

import (
	"math/big"
	"math/bits"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// Dixon's p-adic lifting. Factor A once, modulo a prime p of one limb. Solving
// A·d ≡ b (mod p) then gives the lowest digit d of x in base p, and the rest of
// x solves A·x' = (b - A·d)/p. After k such steps the seeds are known modulo p^k,
// and Euclid's algorithm finds the short fractions that agree with them.
//
// Those are accepted only if they solve every equation. So it is safe to try
// early, which pays when symmetry keeps the answer short.

// lift solves a system with any number of seeds.
func (p *peeling) lift(b []big.Int) fraction.Vector {
	l := p.newLifting(b)
	bBits, detBits := 0, p.detBits(p.ctx)
	for i := range b {
		halt.Check(p.ctx)
		bBits = max(bBits, b[i].BitLen())
	}
	// By Cramer's rule and the bound on cofactors, these steps are sure to be enough.
	const digitBits = weights.WordBits - 1.001
	bBits += bits.Len(uint(len(b)))
	enough := int((2*float64(detBits)+float64(bBits+margin))/digitBits) + 1

	s, work := p.newSubstitution(), l.workOfAStep()
	for steps := int(float64(bBits+margin)/digitBits) + 1; ; steps = nextTry(steps, enough) {
		p.room.CheckFor(len(b), steps*weights.WordBits/2)

		// Where the bound on the answer does not fit, only so much work is spent in the hope of a short one.
		if int64(steps)*work > budget.CycleHope.Bytes() {
			p.room.CheckFor(len(b), detBits)
		}
		for len(l.digits) < steps {
			l.step()
		}
		seeds, ok := l.reconstruct(bBits)
		if !ok {
			continue
		}
		s.from(b, seeds)
		if s.solved() {
			return s.Vector
		}
	}
}

// nextTry returns after how many steps to try again, which is a quarter more. More
// would overshoot, and less would waste more tries.
func nextTry(steps, enough int) int {
	more := 1 + steps/4
	if steps < enough && enough < steps+2*more {
		return enough
	}
	return steps + more
}

// Once b has been divided away, a residual stays below the sum of its row's coefficients.
// A row is short if that has at most this many bits, and so fits an int between -p and p.
const shortBits = weights.WordBits - 3

// A lifting is the state of Dixon's method. Its residuals are the b of the next step.
type lifting struct {
	*peeling
	f      *factors
	digit  []big.Word   // the latest of each unknown
	digits [][]big.Word // of the seeds, the lowest first

	// Most rows are short, and their residuals need no more than words.
	isShort   []bool
	short     []int
	long      []*big.Int // nil where short holds the residual
	firstLimb []big.Word // of each of Off

	// Working space for a long row.
	right weights.Nat
	rem   big.Int
}

func (p *peeling) newLifting(b []big.Int) *lifting {
	n := len(b)
	l := &lifting{
		peeling: p, digit: make([]big.Word, n), firstLimb: make([]big.Word, 0, len(p.Off)),
		isShort: make([]bool, n), short: make([]int, n), long: make([]*big.Int, n),
	}
	fill := new(sparse.Elimination).Fill(p.ctx, &p.Links)
	l.f = p.factor(p.ctx, fill, firstPrime())
	for modulus := firstPrime(); l.f == nil; {
		modulus = modulus.below()
		l.f = p.factor(p.ctx, fill, modulus)
	}
	var sum, view big.Int
	for i := range int32(n) {
		halt.Check(p.ctx)
		sum.Set(p.Diagonal[i].View(&view))
		_, off := p.row(i)
		for _, w := range off {
			sum.Add(&sum, w.View(&view))
			l.firstLimb = append(l.firstLimb, w[0])
		}
		l.isShort[i] = sum.BitLen() <= shortBits
		l.carry(i, new(big.Int).Set(&b[i]))
	}
	return l
}

// workOfAStep estimates the time of [lifting.step], in products of limbs.
func (l *lifting) workOfAStep() int64 {
	const forEachRow, forEachLongRow, forEachLimbDivided = 20, 100, 5
	work := int64(len(l.f.lower) + len(l.f.upper))
	for i := range l.Links.Len() {
		halt.Check(l.ctx)
		work += forEachRow + int64(len(l.Diagonal[i]))*int64(1+len(l.Links.At(i)))
		if !l.isShort[i] {
			work += forEachLongRow + forEachLimbDivided*int64(len(l.Diagonal[i]))
		}
	}
	return work
}

// carry makes r the residual of row i. It may hold on to r.
func (l *lifting) carry(i int32, r *big.Int) {
	l.long[i] = r
	if l.isShort[i] && r.BitLen() <= shortBits {
		l.short[i], l.long[i] = int(r.Int64()), nil
	}
}

// step finds one more digit of each unknown.
func (l *lifting) step() {
	halt.Check(l.ctx)
	p := l.f.p
	for i, r := range l.long {
		if r == nil {
			l.digit[i] = p.residue(l.short[i])
		} else {
			l.digit[i] = p.residue(r.Sign() * int(weights.Nat(r.Bits()).ModWord(big.Word(p))))
		}
	}
	l.f.solve(l.digit)
	l.digits = append(l.digits, pmf.Select(l.digit, l.seeds))

	reciprocal := big.Word(weights.InverseWord(uint(p))) // times p, it wraps around to 1
	for i := range l.Links.Len() {
		if l.long[i] != nil {
			l.stepLong(i)
			continue
		}
		// The division by p is exact and its result fits a word, so the lowest limbs decide it.
		r := big.Word(l.short[i]) - l.Diagonal[i][0]*l.digit[i]
		off := l.firstLimb[l.Links.Start(i):]
		for k, j := range l.Links.At(i) {
			r += off[k] * l.digit[j]
		}
		l.short[i] = int(r * reciprocal)
	}
}

// stepLong moves a long residual on by one digit.
func (l *lifting) stepLong(i int32) {
	halt.Check(l.ctx)
	cols, off := l.row(i)
	width := 0
	for _, w := range off {
		width = max(width, len(w))
	}
	l.right = append(l.right[:0], make(weights.Nat, width+2)...)
	for k, j := range cols {
		l.right.AddMulWord(off[k], l.digit[j])
	}
	var x, y big.Int
	r := l.long[i]
	r.Add(r, l.right.View(&x))
	r.Sub(r, l.rem.Mul(l.Diagonal[i].View(&x), weights.Nat(l.digit[i:i+1]).View(&y)))
	r.QuoRem(r, x.SetBits([]big.Word{big.Word(l.f.p)}), &l.rem)
	l.carry(i, r)
}
