package mcmc

import (
	"context"
	"io"
	"testing"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/testkit/proptest"
)

func TestAUsersPanicOutranksAnEarlierHalt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	begun := make(chan struct{})
	got := proptest.Recovered(func() {
		each(ctx, 2, 2, func(ctx context.Context, i int) {
			if i == 0 {
				<-begun
				halt.Invalid("the first")
			}
			close(begun)
			<-ctx.Done()
			panic(io.EOF)
		})
	})
	proptest.Equal(t, got == io.EOF, true)
}
