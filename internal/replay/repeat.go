package replay

import (
	"slices"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// A witness is a path and what came of it. A model that keeps something between
// runs, such as a total declared outside it, gives itself away when an early
// path is run again after all the others.
type witness[T any] struct {
	trail    []draw
	finished bool
	result   T
	chance   weights.Term
}

// isWitness reports whether the path that has just finished is to be run again at the end.
// The first two are, and then three that each change the result. A result such as a
// bool often comes out the same by luck, but its two values cannot both be likely to.
func (s *Search[T]) isWitness() bool {
	n := len(s.witnesses)
	return n < 2 || n < 5 && !s.same(s.witnesses[n-1].result, s.Result)
}

// repeat runs w again, and halts with ErrInvalid unless it comes out as before.
func (s *Search[T]) repeat(w witness[T]) {
	s.trail = w.trail
	switch finished := s.run(); {
	case len(s.trail) > len(w.trail):
		halt.On(differsWhenRunAgain("it went on after %d draws, where the same outcomes had ended it", len(w.trail)))
	case finished != w.finished || finished && !sameChance(s.chance(), w.chance):
		halt.On(differsWhenRunAgain("the same outcomes had another chance; %s", hiddenInputAdvice))
	case finished && !s.same(w.result, s.Result):
		halt.On(otherResult(w.result, s.Result))
	}
}

const hiddenInputAdvice = "declare its variables inside it, and look for other randomness, such as a global source or the order of a map"

// sameChance compares values, since like scores may multiply to unlike terms.
func sameChance(a, b weights.Term) bool {
	return slices.Equal(a.Share, b.Share) && slices.Equal(a.Over, b.Over) ||
		slices.Equal(weights.Mul(a.Share, b.Over), weights.Mul(a.Over, b.Share))
}

func otherResult(before, now any) error {
	if differByPointers(before, now) {
		return fault.New(fault.ErrInvalid, "when run again, the same outcomes gave another pointer in %s, and == tells those apart; "+
			"make what it points to outside the model, or return values", text.Brief(now))
	}
	return differsWhenRunAgain("the same outcomes gave %s, and before that %s; %s", text.Brief(now), text.Brief(before), hiddenInputAdvice)
}
