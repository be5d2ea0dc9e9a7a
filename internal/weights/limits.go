package weights

import "github.com/odds/odds/internal/fault"

const (
	// MaxOutcomes is the most outcomes that a result may have.
	MaxOutcomes = 1 << 26

	// MaxBytes bounds outcomes × the size of their total: 4 GiB, or 256 MiB
	// where addresses have 32 bits.
	MaxBytes = 1 << (24 + WordBits/8)
)

// CheckSize is ErrTooLarge if a result with that many outcomes and a total of
// that many bits is past the limits. Estimates are floats so that they cannot
// wrap around.
func CheckSize(outcomes, totalBits float64) error {
	if outcomes > MaxOutcomes {
		return fault.New(fault.ErrTooLarge, "%.0f outcomes, and the limit is %d", outcomes, MaxOutcomes)
	}
	if size := outcomes * totalBits / 8; size > MaxBytes {
		return fault.New(fault.ErrTooLarge, "%.0f weights of %.0f bits would take %.3g GiB, and the limit is %g GiB",
			outcomes, totalBits, size/(1<<30), float64(MaxBytes)/(1<<30))
	}
	return nil
}
