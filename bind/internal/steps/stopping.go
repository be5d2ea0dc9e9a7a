package steps

import (
	"math/big"
	"slices"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// The first two states of a loop that stops. Runs that a step observes away go to one
// of them, and not into the evidence, whose fraction would cost a long GCD at each reduction.
const (
	ended int32 = iota // stands for every state that is done
	gone               // holds the runs that were rejected and, for Duration, those that ended earlier
	firstOwn
)

// stopping is the states of a loop that stops: ended, gone, and then those of the user's
// own that are not done.
type stopping struct {
	own      states
	done     func(own int32) bool
	numbers  []int32 // of each own state
	going    []int32 // the own states that are not done, in the order of their numbers
	afterEnd int32   // ended if runs pile up there, or gone if it holds only the latest
}

// newStopping returns the states of a loop, and its start with evidence 1.
func newStopping[S comparable, D ~pmf.Dist[S]](start pmf.Dist[S], step func(S) D, done func(S) bool, afterEnd int32) (*stopping, pmf.Dist[int32]) {
	own, numbers := numberStart(start, step)
	s := &stopping{own: own, done: func(i int32) bool { return done(own.index.Outcomes[i]) }, afterEnd: afterEnd}
	return s, pmf.Collect(fault.Inner, s.redirect(pmf.Outcomes(numbers)), pmf.BodyOf(numbers).Weights())
}

func (s *stopping) len() int { return int(firstOwn) + len(s.going) }

func (s *stopping) bytes() int64 { return s.own.bytes() + 4*int64(len(s.numbers)+len(s.going)) }

func (s *stopping) hasReturned() bool { return s.own.hasReturned() }

func (s *stopping) step(from int32) (targets []int32, chances *pmf.Body) {
	if from < firstOwn {
		return []int32{max(from, s.afterEnd)}, pmf.NewBody(pmf.Ones(1))
	}
	targets, chances = s.own.step(s.going[from-firstOwn])
	if targets = s.redirect(targets); !chances.Evidence().IsOne() {
		return append(targets, gone), withRest(chances)
	}
	return targets, chances
}

// redirect writes the numbers of own states over them.
func (s *stopping) redirect(own []int32) []int32 {
	for state := int32(len(s.numbers)); int(state) < s.own.len(); state++ {
		if s.done(state) {
			s.numbers = append(s.numbers, ended)
		} else {
			s.numbers, s.going = append(s.numbers, int32(s.len())), append(s.going, state)
		}
	}
	for i, state := range own {
		own[i] = s.numbers[state]
	}
	return own
}

// withRest returns b's chances times its evidence, and then what those lack of 1. They need not be reduced.
func withRest(b *pmf.Body) *pmf.Body {
	if b == pmf.Empty {
		return pmf.NewBody(pmf.Ones(1))
	}
	term, n := b.Term(weights.One), b.Len()
	ws := weights.Make(n+1, len(term.Over))
	ws.At(n).Set(term.Over)
	for i := range n {
		ws.At(i).AddMul(term.Weights.At(i), term.Share, new(big.Int))
		ws.At(n).Sub(ws.At(i))
	}
	return pmf.BodyWith(ws, term.Over, pmf.Evidence{})
}

func (s *stopping) keep(live []int32) {
	var going []int32
	s.numbers = s.numbers[:0]
	for i, state := range live {
		if state >= firstOwn {
			live[i], going = firstOwn+int32(len(going)), append(going, s.going[state-firstOwn])
			s.numbers = append(s.numbers, live[i])
		}
	}
	s.own.keep(going)
	s.going = going
}

// weightOf returns the weight that a walk has in a state.
func (w *walk) weightOf(state int32) weights.Nat {
	if i := slices.Index(w.now, state); i >= 0 {
		return w.ws.At(i).Trim()
	}
	return nil
}

// isDecided reports whether no run that is still going can ever end or be rejected, so
// that more steps would tell nothing. It looks only when the steps taken have doubled.
func (w *walk) isDecided() bool {
	if w.taken&(w.taken-1) != 0 {
		return false
	}
	seen, queue := make([]bool, len(w.rows)), slices.Clone(w.now)
	for i := 0; i < len(queue); i++ {
		if s := queue[i]; s >= firstOwn && !seen[s] {
			if !w.rows[s].isFilled() || slices.Min(w.targetsOf(s)) < firstOwn {
				return false
			}
			seen[s], queue = true, append(queue, w.targetsOf(s)...)
		}
	}
	return true
}
