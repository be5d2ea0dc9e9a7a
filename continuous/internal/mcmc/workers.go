package mcmc

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/odds/odds/internal/halt"
)

// each calls job for 0 to n-1 on up to that many workers. If a job halts, panics or calls
// runtime.Goexit, so does each, in the caller's goroutine, once the other jobs have stopped.
// A halt gives way to the other two, which are the user's.
func each(ctx context.Context, n, workers int, job func(ctx context.Context, i int)) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			halt.Check(ctx)
			job(ctx, int(i))
		}
	}
	if workers <= 1 {
		work()
		return
	}

	var wg sync.WaitGroup
	exits := make(chan any, min(workers, n)) // a panic's value, or nil for Goexit
	for range cap(exits) {
		wg.Go(func() {
			returned := false
			defer func() {
				if !returned {
					exits <- recover()
					cancel(nil)
				}
			}()
			if err := halt.Catch(work); err != nil {
				cancel(err)
			}
			returned = true
		})
	}
	if wg.Wait(); len(exits) == 0 {
		halt.On(context.Cause(ctx))
		return
	}
	if cause := <-exits; cause != nil {
		panic(cause)
	}
	runtime.Goexit()
}

// await runs work, and halts without waiting for it if the context ends: a fit, or a sort of
// millions of draws, takes longer than a caller should have to wait. work calls no callback
// itself. It calls pause before long work on the i-th parameter, or with 0 at other times.
// That halts it too if the context has ended, and now and then shows progress in the caller's goroutine.
func (s *sampler) await(ctx context.Context, work func(pause func(i int))) {
	const every = 8
	ctx, cancel := context.WithCancel(ctx)
	defer cancel() // so that work does not wait on a caller whose callback has panicked
	ticks := make(chan struct{})
	pause := func(i int) {
		if halt.Check(ctx); i%every == every-1 {
			select {
			case ticks <- struct{}{}:
			case <-ctx.Done():
			}
		}
	}
	go func() {
		defer close(ticks)
		_ = halt.Catch(func() { work(pause) }) // the caller sees the context's error for itself
	}()
	for working := true; working; halt.Check(ctx) {
		select {
		case _, working = <-ticks:
			if working {
				s.progress.tick()
			}
		case <-ctx.Done():
		}
	}
}
