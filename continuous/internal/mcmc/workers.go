package mcmc

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// each calls job for 0 to n-1 on up to that many workers, and returns the first
// error. If a job panics or calls runtime.Goexit, so does each, in the caller's
// goroutine, once the other jobs have stopped.
func each(ctx context.Context, n, workers int, job func(ctx context.Context, i int) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(n) && ctx.Err() == nil; i = next.Add(1) - 1 {
			err := job(ctx, int(i))
			if err != nil {
				cancel(err)
			}
		}
	}
	if workers <= 1 {
		work()
		return context.Cause(ctx)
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
			work()
			returned = true
		})
	}
	wg.Wait()
	if len(exits) == 0 {
		return context.Cause(ctx)
	}
	if cause := <-exits; cause != nil {
		panic(cause)
	}
	runtime.Goexit()
	return nil
}

// await runs work, and returns when it or the context has ended: a fit, or a sort of
// millions of draws, takes longer than a caller should have to wait. work calls no
// callback itself, but each call of tick shows progress, in the caller's goroutine.
func (s *sampler) await(ctx context.Context, work func(tick func())) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel() // so that work does not wait on a caller whose callback has panicked
	ticks := make(chan struct{})
	go func() {
		defer close(ticks)
		work(func() {
			select {
			case ticks <- struct{}{}:
			case <-ctx.Done():
			}
		})
	}()
	for working := true; working && ctx.Err() == nil; {
		select {
		case _, working = <-ticks:
			if working {
				s.progress.tick()
			}
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
