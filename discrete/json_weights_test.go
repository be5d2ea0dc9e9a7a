package discrete

import (
	"testing"

	"github.com/odds/odds/internal/testkit/proptest"
)

func TestSwellingIsRefusedOnlyPastBothLimits(t *testing.T) {
	const mebibyte = 1 << 20
	outcomes := func(n int) storedWeights { return storedWeights{digits: make([]string, n)} }
	proptest.Equal(t, outcomes(256).checkSize(mebibyte, 1), nil)
	proptest.Fails(t, outcomes(257).checkSize(mebibyte, 1), ErrTooLarge, "257 MiB")
	proptest.Equal(t, outcomes(300).checkSize(mebibyte, 3*mebibyte), nil)
	proptest.Fails(t, outcomes(301).checkSize(mebibyte, 3*mebibyte), ErrTooLarge, "301 MiB")
	proptest.Fails(t, storedWeights{positive: 5000, bits: 8 * mebibyte}.checkSize(0, 100*mebibyte), ErrTooLarge, "GOMEMLIMIT")
}
