package sampling

import (
	"iter"
	"math/rand/v2"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/random"
)

// A Sampler makes independent draws with the randomness of src.
type Sampler[T any] interface{ Sample(src rand.Source) T }

// A Func is a function that serves as a [Sampler].
type Func[T any] func(src rand.Source) T

// Sample calls f, with the global source in place of nil.
func (f Func[T]) Sample(src rand.Source) T {
	fault.Op("sampling.Func.Sample").Need("the function", f != nil)
	return f(random.OrGlobal(src))
}

// Draws returns an iterator over n draws from s. Each pass over it makes new ones.
func Draws[T any](src rand.Source, s Sampler[T], n int) iter.Seq[T] {
	const op fault.Op = "sampling.Draws"
	op.Need("the sampler", s != nil)
	op.Check(fault.Count("n", n))
	src = random.OrGlobal(src)
	return func(yield func(T) bool) {
		for i := 0; i < n && yield(s.Sample(src)); i++ {
		}
	}
}

// Map returns a sampler of f(a), for a drawn from s.
//
// A draw takes stack for each Map or [Bind] that it goes through, and Go's limit
// allows a million of them. For a longer chain, write a loop in a [Func].
func Map[A, B any](s Sampler[A], f func(A) B) Sampler[B] {
	const op fault.Op = "sampling.Map"
	op.Need("the sampler", s != nil)
	op.Need("f", f != nil)
	return Func[B](func(src rand.Source) B { return f(s.Sample(src)) })
}

// Bind returns a sampler that draws a from s, and then draws from f(a).
func Bind[A, B any, S Sampler[B]](s Sampler[A], f func(A) S) Sampler[B] {
	const op fault.Op = "sampling.Bind"
	op.Need("the sampler", s != nil)
	op.Need("f", f != nil)
	return Func[B](func(src rand.Source) B {
		next := f(s.Sample(src))
		op.Need("the sampler that f returned", Sampler[B](next) != nil)
		return next.Sample(src)
	})
}
