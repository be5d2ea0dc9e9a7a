package weights

import (
	"github.com/odds/odds/internal/budget"
)

// alwaysFits is a size in bytes that spares small results a look at the budget.
const alwaysFits = 1 << 20

// CheckSize is ErrTooLarge if a result with that many outcomes and a total of
// that many bits is past the budget. Estimates are floats so that they cannot
// wrap around.
func CheckSize(outcomes, totalBits float64) error {
	size := outcomes * totalBits / 8
	switch {
	case size+outcomes*WordBits/8 <= alwaysFits:
		return nil
	case outcomes > float64(budget.Outcomes.Count()):
		return budget.Refusal("%.0f outcomes, and there is room for %d", outcomes, budget.Outcomes.Count())
	case size > float64(budget.ResultBytes()):
		return budget.Refusal("%.0f weights of %.0f bits would take %s, and there is room for %s",
			outcomes, totalBits, budget.Size(size), budget.Size(budget.ResultBytes()))
	}
	return nil
}

// CheckKnown is [CheckSize] for outcomes of that many bytes each, which count too if GOMEMLIMIT is set.
func CheckKnown(outcomes, outcomeBytes, totalBits float64) error {
	if budget.IsSet() && outcomes*(outcomeBytes+totalBits/8) > float64(budget.ResultBytes()) {
		return filled("", outcomes, outcomeBytes, totalBits, budget.ResultBytes())
	}
	return CheckSize(outcomes, totalBits)
}

// CheckGrowing is ErrTooLarge if a result that has that many outcomes so far, and may
// yet get more, is past its share. Each outcome takes that many bytes, and a weight
// as wide as a total of that many bits.
func CheckGrowing(outcomes, outcomeBytes, totalBits float64) error {
	if outcomes*bytesEach(outcomeBytes, totalBits) <= alwaysFits || outcomes <= float64(MostGrowing(outcomeBytes, totalBits)) {
		return nil
	}
	return filled(" so far", outcomes, outcomeBytes, totalBits, budget.Growing.Bytes())
}

// MostGrowing returns the most outcomes that pass [CheckGrowing].
func MostGrowing(outcomeBytes, totalBits float64) int {
	return int(min(float64(budget.Growing.Bytes())/bytesEach(outcomeBytes, totalBits), float64(budget.Outcomes.Count())))
}

func bytesEach(outcomeBytes, totalBits float64) float64 {
	const hashBytes = 5 // a third of an outcome's part of a hash table, of which there is only one
	return outcomeBytes + max(WordBits, totalBits)/8 + hashBytes
}

// filled says whether outcomes or weights have filled the memory.
func filled(when string, outcomes, outcomeBytes, totalBits float64, room int64) error {
	if totalBits > max(WordBits, 8*outcomeBytes) {
		return budget.Refusal("the weights of %.0f distinct outcomes%s have %.0f bits each, and there is room for %s",
			outcomes, when, totalBits, budget.Size(room))
	}
	return budget.Refusal("there are %.0f distinct outcomes%s, of %.0f bytes each, and room for %s; keep less in each, so that more of them merge",
		outcomes, when, outcomeBytes, budget.Size(room))
}

// A Growth is a result that is being built, perhaps as one step of many.
type Growth struct {
	Outcomes, OutcomeBytes, TotalBits float64

	// IsBounded means that its outcomes are few, or no more than it was given.
	IsBounded bool

	StepsLeft  int
	BitsBefore float64 // of all the weights of the step before
}

// Check is [CheckGrowing] and [CheckSize]. But where GOMEMLIMIT is not set, it spares the first
// for a result that is plainly no runaway: its outcomes are bounded, and its weights stay
// within the limit even if each step that is left adds as much as this one.
func (g Growth) Check() error {
	bits := g.Outcomes * g.TotalBits
	bits += float64(g.StepsLeft) * max(0, bits-g.BitsBefore)
	err := CheckGrowing(g.Outcomes, g.OutcomeBytes, g.TotalBits)
	if err != nil && (!g.IsBounded || budget.IsSet() || bits/8 > float64(budget.ResultBytes())) {
		return err
	}
	return CheckSize(g.Outcomes, g.TotalBits)
}
