package continuous

import "github.com/odds/odds/internal/fault"

// Errors, whether returned or panicked with, wrap one of these, or else
// discrete.ErrInvalid for a bad argument or a NaN density, or
// discrete.ErrTooLarge. Test for them with [errors.Is].
var (
	// ErrNoMass is a density that is zero wherever it was tried, or whose mass
	// is lost to underflow.
	ErrNoMass = fault.ErrNoMass

	// ErrImproper is a density whose area is infinite, or lies in part beyond
	// where float64 or the formula overflows.
	ErrImproper = fault.ErrImproper

	// ErrBound is an envelope that does not cover its target, or that is so far
	// above it that next to nothing is accepted.
	ErrBound = fault.ErrBound

	// ErrNotConverged is a run whose chains fail their checks or end where its
	// formula overflows, or a density whose CDF can't be had to 1e-9.
	ErrNotConverged = fault.ErrNotConverged
)
