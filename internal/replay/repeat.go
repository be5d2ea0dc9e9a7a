package replay

import (
	"reflect"
	"slices"

	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// A witness is a path and what came of it. A model that keeps something between
// runs, such as a total declared outside it, gives itself away when an early
// path is run again after all the others.
type witness[T any] struct {
	trail  []draw
	result T
	chance weights.Term
}

// isWitness picks the paths with a result that are run again, counting from 1.
// One would not do: a result such as a bool often comes out the same by luck.
func isWitness(visited int) bool { return visited <= 3 || visited == 5 || visited == 8 }

func newWitness[T any](trail []draw, result T, chance weights.Term) witness[T] {
	return witness[T]{slices.Clone(trail), result, chance}
}

// repeat runs each witness again, and is ErrInvalid unless it comes out as before.
func repeat[T any](s *search, witnesses []witness[T], model func(*Run) T, same func(a, b T) bool) error {
	var result T
	call := func(r *Run) { result = model(r) }
	for _, w := range witnesses {
		s.trail = w.trail
		finished := s.run(call)
		switch {
		case s.err != nil:
			return s.err
		case len(s.trail) > len(w.trail):
			return differsWhenRunAgain("it went on after %d draws, where the same outcomes had ended it", len(w.trail))
		case !finished || !w.hasChance(s.ways.value(), s.outOf.value()):
			return differsWhenRunAgain("the same outcomes had another chance; declare its variables inside it")
		case !same(w.result, result):
			return differsWhenRunAgain("the same outcomes gave %s, and before that %s; declare its variables inside it",
				text.Brief(result), text.Brief(w.result))
		}
	}
	return nil
}

// hasChance compares values, since like scores may multiply to unlike terms.
func (w witness[T]) hasChance(ways, outOf weights.Nat) bool {
	return slices.Equal(ways, w.chance.Share) && slices.Equal(outOf, w.chance.Over) ||
		slices.Equal(weights.Mul(ways, w.chance.Over), weights.Mul(outOf, w.chance.Share))
}

// Alike compares the results of two runs. It passes any that holds a pointer,
// since a model may allocate anew in each run.
func Alike[T comparable](a, b T) bool {
	return pmf.CheckOutcome(b) == nil && (a == b || holdsPointer(reflect.ValueOf(a)))
}

func holdsPointer(v reflect.Value) (holds bool) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Chan, reflect.UnsafePointer:
		return !v.IsNil()
	case reflect.Interface:
		return holdsPointer(v.Elem())
	case reflect.Array:
		for i := range v.Len() {
			holds = holds || holdsPointer(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			holds = holds || holdsPointer(v.Field(i))
		}
	}
	return holds
}
