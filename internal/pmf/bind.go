package pmf

import (
	"fmt"
	"math/big"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// These are the ways to [Mix] one branch for each outcome of a prior. Their D is a
// Discrete, which this package cannot name.

// Bind draws a from prior and then draws from likelihood(a). link may be nil.
func Bind[A, B comparable, D ~Dist[B]](op fault.Op, prior Dist[A], likelihood func(A) D, link *Link) Dist[B] {
	m, as := Mixture{Op: op, Link: link, isCanonical: true}, Outcomes(prior)
	m.over(prior.body)
	return Mix(&m, func(i int) []B {
		branch := Dist[B](likelihood(as[i]))
		if !m.setTerm(branch.body, i) {
			branch.body.CheckBranch(op, as[i])
		}
		return Outcomes(branch)
	})
}

// SelectMany is [Bind] to project(a, b), for b drawn from the branch for a.
func SelectMany[A, B, C comparable, D ~Dist[B]](op fault.Op, prior Dist[A], likelihood func(A) D, project func(A, B) C) Dist[C] {
	return projected(&Mixture{Op: op}, prior, func(_ int, a A) Dist[B] { return Dist[B](likelihood(a)) }, project)
}

// Map2 returns the distribution of f(x, y) for independent draws from a and b.
func Map2[A, B, C comparable](op fault.Op, a Dist[A], b Dist[B], f func(A, B) C) Dist[C] {
	var products [mostPairs]big.Word
	total, areFew := a.body.fewProducts(b.body, &products)
	if !areFew {
		m := Mixture{Op: op, pairs: float64(a.body.len) * float64(b.body.len)}
		return projected(&m, a, func(int, A) Dist[B] { return b }, f)
	}

	// With one total for all, a few pairs need no LCM. They are mapped as one list.
	images := make([]C, a.body.len*b.body.len)
	for i, x := range a.outcomes {
		row := images[i*b.body.len:][:len(b.outcomes)]
		for j, y := range b.outcomes {
			row[j] = f(x, y)
		}
	}
	if i := firstUnfit(images); i < len(images) {
		op.Check(inBranch(unfit(images[i], i%b.body.len), a.outcomes[i/b.body.len]))
	}
	var x numbering
	if len(images) > Few {
		x.spare = make([]entry, 2*mostPairs)
	}
	slots := make([]int32, mostPairs)[:len(images)]
	outcomes := trimmed(number(&x, images[:0], images, slots))
	var sums [mostPairs]big.Word
	for i, slot := range slots {
		sums[slot] += products[i]
	}
	return New(outcomes, reduceWords(sums[:len(outcomes)], total, a.body.evidence.Times(b.body.evidence)))
}

// Joint is [SelectMany] for a pair that never gives the same twice. So the size of the
// result is known before any of it is built.
func Joint[A, B, C comparable, D ~Dist[B]](op fault.Op, prior Dist[A], likelihood func(A) D, pair func(A, B) C) Dist[C] {
	m, branches, widest := Mixture{Op: op}, make([]Dist[B], prior.body.len), 0
	m.size.outcomeBytes = BytesEach([]C(nil))
	for i, a := range Outcomes(prior) {
		if branches[i] = Dist[B](likelihood(a)); !branches[i].body.IsUsable() {
			branches[i].body.CheckBranch(op, a)
		}
		m.slots.distinct += branches[i].body.len
		widest = max(widest, branches[i].body.Total().BitLen())
		op.Check(m.checkSize(m.slots.distinct, float64(prior.body.Total().BitLen()+widest)))
	}
	return projected(&m, prior, func(i int, _ A) Dist[B] { return branches[i] }, pair)
}

func projected[A, B, C comparable](m *Mixture, prior Dist[A], branchFor func(int, A) Dist[B], project func(A, B) C) Dist[C] {
	var images []C
	as := Outcomes(prior)
	m.over(prior.body)
	return Mix(m, func(i int) []C {
		a := as[i]
		branch := branchFor(i, a)
		if !m.setTerm(branch.body, i) {
			branch.body.CheckBranch(m.Op, a)
		}
		bs := Outcomes(branch)
		if len(bs) > len(images) {
			images = makeImages[C](m.Op, max(len(bs), 2*len(images)))
		}
		outcomes := images[:len(bs)]
		for j, b := range bs {
			outcomes[j] = project(a, b)
		}
		if j := firstUnfit(outcomes); j < len(outcomes) {
			m.Op.Check(inBranch(unfit(outcomes[j], j), a))
		}
		return outcomes
	})
}

// Score multiplies the weight of each outcome of prior by a chance, which may be 0.
func Score[T comparable](prior Dist[T], chance func(T) (ways, outOf weights.Nat)) Dist[T] {
	var m Mixture
	outcomes := Outcomes(prior)
	m.over(prior.body)
	m.slots.distinct, m.Term.Weights = len(outcomes), Ones(1)
	return Mix(&m, func(i int) []T {
		ways, outOf := chance(outcomes[i])
		if len(ways) == 0 {
			return nil
		}
		m.Term.Share, m.Term.Over = m.prior.At(i).Trim().Times(ways), outOf
		return outcomes[i : i+1]
	})
}

// MixAll mixes n distributions, each with a mass of its share times its evidence. The
// masses add up to no more than bound.
func MixAll[T comparable](bound weights.Nat, n int, branch func(i int) (d Dist[T], share weights.Nat)) Dist[T] {
	m := Mixture{Bound: bound, Branches: n}
	return Mix(&m, func(i int) []T {
		d, share := branch(i)
		m.Term = d.body.Term(share)
		return Outcomes(d)
	})
}

// over readies m for a branch for each outcome of prior.
func (m *Mixture) over(prior *Body) {
	m.prior, m.Bound, m.evidence, m.Branches = prior.Weights(), prior.Total(), prior.evidence, prior.len
}

// setTerm takes branch as that for outcome i of the prior, if it is usable.
func (m *Mixture) setTerm(branch *Body, i int) (ok bool) {
	if !branch.IsUsable() {
		return false
	}
	t := &m.Term
	if t.Share = m.prior.At(i); len(t.Share) > 1 {
		t.Share = t.Share.Trim()
	}
	if branch.lazy == nil && branch.evidence.IsOne() {
		t.Over, t.Weights = branch.total, branch.weights
	} else {
		*t = branch.Term(t.Share)
	}
	return true
}

// IsUsable reports whether [Body.Check] passes.
func (b *Body) IsUsable() bool { return b != nil && (b.lazy == nil || b.lazy.tooLarge == nil) }

// CheckBranch panics under op unless b, the branch for outcome a, passes [Body.Check].
//
//go:noinline
func (b *Body) CheckBranch(op fault.Op, a any) { op.Check(b.Check("the branch for " + text.Brief(a))) }

func inBranch(err error, a any) error {
	return fmt.Errorf("%w, in the branch for %s", err, text.Brief(a))
}
