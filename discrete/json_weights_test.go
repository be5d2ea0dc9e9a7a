package discrete

import (
	"testing"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/testkit/proptest"
)

func TestSwellingIsRefusedOnlyPastBothLimits(t *testing.T) {
	const mebibyte = 1 << 20
	outcomes := func(n int) storedWeights { return storedWeights{digits: make([]string, n)} }
	check := func(s storedWeights, outcomeBytes uintptr, documentBytes int) error {
		return halt.Catch(func() { s.checkSize(outcomeBytes, documentBytes) })
	}
	proptest.Equal(t, check(outcomes(256), mebibyte, 1), nil)
	proptest.Fails(t, check(outcomes(257), mebibyte, 1), ErrTooLarge, "257 MiB")
	proptest.Equal(t, check(outcomes(300), mebibyte, 3*mebibyte), nil)
	proptest.Fails(t, check(outcomes(301), mebibyte, 3*mebibyte), ErrTooLarge, "301 MiB")
	proptest.Fails(t, check(storedWeights{positive: 5000, bits: 8 * mebibyte}, 0, 100*mebibyte), ErrTooLarge, "GOMEMLIMIT")
}
