package pmf

import (
	"math/big"
	"sync/atomic"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// A Body is the weights of a distribution, with their total and its evidence. It is
// immutable. The weights are positive, have GCD 1, and are no wider than they need
// be. There are none just when the evidence is 0, and then the Body is [Empty].
// (One that passes between the steps of a call may be unreduced. None such reaches a user.)
//
// A nil Body is no distribution: ask [Body.Check] before all but Len.
type Body struct {
	len      int
	weights  weights.Vec
	total    weights.Nat
	evidence Evidence
	lazy     *lazy // if not nil, it stands in for the weights, and for the total if that is nil
	cache    atomic.Pointer[cache]
}

// Empty is the Body of every impossible distribution.
var Empty = &Body{evidence: EvidenceOf(new(big.Rat))}

// NewBody returns the Body with evidence 1 of weights that meet its rules. It keeps them.
func NewBody(ws weights.Vec) *Body { return BodyWith(ws, ws.Sum(), Evidence{}) }

// BodyWith is [NewBody] for weights whose total and evidence are known.
func BodyWith(ws weights.Vec, total weights.Nat, evidence Evidence) *Body {
	if ws.Len() == 0 {
		return Empty
	}
	return &Body{len: ws.Len(), weights: ws, total: total, evidence: evidence}
}

// WithEvidence returns b with another evidence, unless it is empty.
//
//go:noinline
func (b *Body) WithEvidence(evidence Evidence) *Body {
	switch {
	case evidence.IsZero():
		return Empty
	case evidence == b.evidence || b == Empty:
		return b
	}
	return &Body{len: b.len, weights: b.weights, total: b.total, evidence: evidence, lazy: b.lazy}
}

// ForOtherOutcomes returns a Body that equals b, for another list of outcomes. One
// of [Few] weights serves any number of lists, since it caches nothing about them.
func (b *Body) ForOtherOutcomes() *Body {
	if b.len <= Few && b.lazy == nil {
		return b
	}
	return BodyWith(b.Weights(), b.Total(), b.evidence)
}

// CheckPresent is ErrInvalid if b, which the message calls what, is nil.
//
//go:noinline
func (b *Body) CheckPresent(what string) error {
	if b == nil {
		return fault.New(fault.ErrInvalid, "%s is the zero Discrete, which is no distribution", what)
	}
	return nil
}

// Check is [Body.CheckPresent], and ErrTooLarge if b has too many weights to list.
func (b *Body) Check(what string) error {
	if b != nil && b.lazy != nil {
		return b.lazy.checkTable(what)
	}
	return b.CheckPresent(what)
}

// CheckNotEmpty is [Body.CheckPresent], and ErrEmpty if b has no outcomes.
func (b *Body) CheckNotEmpty(what string) error {
	if b == Empty {
		return fault.New(fault.ErrEmpty, "%s is impossible: its evidence is 0", what)
	}
	return b.CheckPresent(what)
}

// CheckPossible is both [Body.Check] and [Body.CheckNotEmpty].
func (b *Body) CheckPossible(what string) error {
	if b == Empty {
		return b.CheckNotEmpty(what)
	}
	return b.Check(what)
}

// IsPlain reports whether [Body.CheckPlain] passes.
func (b *Body) IsPlain() bool { return b.IsUsable() && b.evidence.IsOne() }

// CheckPlain is [Body.Check], and ErrInvalid with that advice unless b has evidence 1.
func (b *Body) CheckPlain(what, advice string) error {
	if b.IsUsable() && !b.evidence.IsOne() {
		return fault.New(fault.ErrInvalid, "%s has evidence %s, want 1; %s", what, text.Brief(b.evidence.Rat().RatString()), advice)
	}
	return b.Check(what)
}

// Len returns the number of outcomes.
func (b *Body) Len() int {
	if b == nil {
		return 0
	}
	return b.len
}

// Weights returns the weights in the order of the outcomes.
func (b *Body) Weights() weights.Vec {
	if b.lazy != nil {
		b = b.lazy.table()
	}
	return b.weights
}

// Weight returns the weight of outcome i, trimmed.
func (b *Body) Weight(i int) weights.Nat { return b.Weights().At(i).Trim() }

// WeightInt returns a copy of that.
func (b *Body) WeightInt(i int) *big.Int { return b.Weights().At(i).Int() }

// Total returns the sum of the weights, trimmed.
func (b *Body) Total() weights.Nat {
	if b.total == nil && b.lazy != nil {
		b = b.lazy.table()
	}
	return b.total
}

// Evidence returns the evidence.
func (b *Body) Evidence() Evidence { return b.evidence }

// Term returns b as a term of mass share × b's evidence.
func (b *Body) Term(share weights.Nat) weights.Term {
	share, over := b.evidence.Of(share, b.Total())
	return weights.Term{Share: share, Over: over, Weights: b.Weights()}
}

// Chance returns the probability of outcome i times the evidence, not in lowest terms.
func (b *Body) Chance(i int) (ways, outOf weights.Nat) {
	return b.evidence.Of(b.Weight(i), b.Total())
}

// WordChance is [Body.Chance] in words. outOf is 0 if they are too short for it.
func (b *Body) WordChance(i int) (ways, outOf big.Word) {
	if len(b.total) == 1 && b.lazy == nil && b.evidence.IsOne() {
		return b.weights.Words()[i], b.total[0]
	}
	if ways, outOf := b.Chance(i); len(outOf) == 1 {
		return ways[0], outOf[0]
	}
	return 0, 0
}
