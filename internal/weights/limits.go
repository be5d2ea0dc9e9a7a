package weights

import (
	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/fault"
)

const (
	// MaxOutcomes is the most outcomes that a result may have.
	MaxOutcomes = 1 << 26

	// MaxBytes bounds outcomes × the size of their total: 4 GiB, or 256 MiB
	// where addresses have 32 bits.
	MaxBytes = 1 << (24 + WordBits/8)
)

// CheckSize is ErrTooLarge if a result with that many outcomes and a total of
// that many bits is past the budget. Estimates are floats so that they cannot
// wrap around.
func CheckSize(outcomes, totalBits float64) error {
	const wordBytes, alwaysFits = 8, 1 << 16 // bytes; this spares small results a look at the budget
	size := outcomes * totalBits / 8
	switch {
	case size+wordBytes*outcomes <= alwaysFits:
		return nil
	case outcomes > float64(budget.Outcomes.Count()):
		return budget.Refusal("%.0f outcomes, and there is room for %d", outcomes, budget.Outcomes.Count())
	case size > float64(budget.ResultBytes()):
		return budget.Refusal("%.0f weights of %.0f bits would take %s, and there is room for %s",
			outcomes, totalBits, budget.Size(size), budget.Size(budget.ResultBytes()))
	}
	return nil
}

// A result whose outcomes must be counted takes its time and memory before it
// can be refused, so it has lower limits.
const (
	// MaxCounted is the most outcomes that such a result may have.
	MaxCounted = 1 << 23

	// Past manyOutcomes it may take maxCountedBytes. A model whose states keep
	// doubling then stops within 2 GiB, with its last step and its garbage.
	manyOutcomes    = 1 << 19
	maxCountedBytes = min(320<<20, MaxBytes)
)

// CheckCounted is [CheckSize] for a result that has that many outcomes so far,
// each of that many bits, and may yet get more.
func CheckCounted(outcomes, bits float64) error {
	const advice = "keep less in each outcome, so that more of them merge"
	if outcomes > MaxCounted {
		return fault.New(fault.ErrTooLarge, "more than %d distinct outcomes; %s", MaxCounted, advice)
	}
	if outcomes > manyOutcomes && outcomes*bits/8 > maxCountedBytes {
		return fault.New(fault.ErrTooLarge, "%.0f distinct outcomes so far, of %.0f bytes each, and the limit is %d MiB; %s",
			outcomes, bits/8, maxCountedBytes>>20, advice)
	}
	return CheckSize(outcomes, bits)
}

// MostDoubledBytes is the largest that a slice grows to by doubling. Smaller steps
// copy more, but keep a result near the limit on counted bytes from taking thrice that.
const MostDoubledBytes = 128 << 20
