package pmf

import (
	"fmt"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/text"
)

// CheckOutcome is ErrInvalid if v could not be found again as a map key.
func CheckOutcome[T comparable](v T) error {
	if firstUnfit([]T{v}) == 0 {
		return fault.New(fault.ErrInvalid, "outcome %s %s", text.Brief(v), unfit)
	}
	return nil
}

// CheckOutcomes is [CheckOutcome] for each of vs.
func CheckOutcomes[T comparable](vs []T) error {
	if i := firstUnfit(vs); i < len(vs) {
		return fault.New(fault.ErrInvalid, "outcome %s at index %d %s", text.Brief(vs[i]), i, unfit)
	}
	return nil
}

const unfit = "is not equal to itself or cannot be hashed"

// firstUnfit returns len(vs) if all are fit. Comparing a value that cannot be
// hashed panics, and nothing else in here can.
func firstUnfit[T comparable](vs []T) (i int) {
	defer func() { _ = recover() }()
	for ; i < len(vs); i++ {
		if same := vs[i]; same != vs[i] {
			break
		}
	}
	return i
}

// CheckBranch is [CheckOutcomes] for those of the branch for a.
func CheckBranch[A, B comparable](a A, outcomes []B) error {
	if err := CheckOutcomes(outcomes); err != nil {
		return fmt.Errorf("%w, in the branch for %s", err, text.Brief(a))
	}
	return nil
}
