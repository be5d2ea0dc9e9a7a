package discretetest

import (
	"errors"
	"iter"
	"math"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// ErrMisfit means that draws, or a model, do not have the distribution that they should.
var ErrMisfit = errors.New("the draws do not fit")

// falseAlarm is the most chance that right draws may have of failing each of the three
// checks: checkEach, checkRunningSum and checkSpread.
const falseAlarm = 3e-10

// These are the thresholds of the three checks, in that order, for n draws among k outcomes.
func surpriseAllowed(k int) float64      { return math.Log(2 * float64(k) / falseAlarm) }
func leanAllowed(n float64) float64      { return math.Sqrt(n * math.Log(2/falseAlarm) / 2) }
func logRatioAllowed(rivals int) float64 { return math.Log(float64(rivals) / falseAlarm) }

// rivalsFor returns how many rival hypotheses checkSpread tries. Rival i is a Dirichlet
// distribution whose concentration, here called its tightness, is 2^i.
func rivalsFor(n float64, k int) int { return int(math.Ceil(math.Log2(n*float64(k)))) + 1 }

// Fits returns nil if draws could be independent draws from want, and otherwise
// an error that wraps [ErrMisfit] and says what is off. No draws at all are
// [discrete.ErrEmpty], since they could not fail.
//
// Right draws fail less than once in 10^9 runs. That bound is proved for any
// number of draws and any weights: nothing here is a large-sample approximation.
// So a dozen draws pass nearly anything, and more find smaller faults: n draws of
// a coin show a bias of about 4/√n. [DrawsNeeded] says how many find any other.
// Fits looks only at how often each outcome came, and not at the order.
func Fits[T comparable](want discrete.Discrete[T], draws iter.Seq[T]) (err error) {
	defer halt.Return("discretetest.Fits", &err)
	halt.On(pmf.BodyOf(want).CheckPossible("want"))
	halt.Need("draws", draws != nil)
	s := sample[T]{outcomes: pmf.Outcomes(want), want: pmf.BodyOf(want), counts: make([]float64, want.Len())}
	for v := range draws {
		if err = halt.Catch(func() { s.count(want, v) }); err != nil {
			break // a halt here would unwind the user's iterator
		}
	}
	halt.On(err)
	if s.n == 0 {
		halt.With(discrete.ErrEmpty, "there are no draws")
	}
	s.check()
	return nil
}

type sample[T comparable] struct {
	outcomes []T
	want     *pmf.Body
	counts   []float64
	n        float64
}

func (s *sample[T]) count(want discrete.Discrete[T], v T) {
	halt.On(pmf.CheckOutcome(v))
	i := pmf.Ask(fault.Inner, want, v)
	if i < 0 {
		halt.With(ErrMisfit, "the draw at index %.0f is %s, which has probability 0", s.n, text.Brief(v))
	}
	s.counts[i]++
	s.n++
}

// check halts with ErrMisfit if s fails any of the three checks.
func (s sample[T]) check() {
	s.checkEach()
	s.checkRunningSum()
	s.checkSpread()
}

func (s sample[T]) prob(i int) float64 { return weights.FloatRatio(s.want.Weight(i), s.want.Total()) }

// checkEach finds one outcome that is off. By Chernoff's bound, a count as far
// out as c has a chance of at most exp(-n·KL(c/n ‖ p)) on each side.
func (s sample[T]) checkEach() {
	worst, surprise := 0, 0.0
	for i, count := range s.counts {
		if kl := newCoin(s.want.Weight(i), s.want.Total()).surprise(count, s.n); kl > surprise {
			worst, surprise = i, kl
		}
	}
	if surprise > surpriseAllowed(len(s.counts)) {
		halt.With(ErrMisfit, "%s came %.0f times in %.0f, want about %.6g", text.Brief(s.outcomes[worst]), s.counts[worst], s.n, s.n*s.prob(worst))
	}
}

// checkRunningSum finds a lean towards early or late outcomes, such as modulo
// bias, by the Dvoretzky-Kiefer-Wolfowitz inequality.
func (s sample[T]) checkRunningSum() {
	allowed := leanAllowed(s.n)
	var got, want float64
	for i, count := range s.counts {
		got, want = got+count, want+s.n*s.prob(i)
		if math.Abs(got-want) > allowed {
			halt.With(ErrMisfit, "the outcomes as far as %s came %.0f times in %.0f, want about %.6g",
				text.Brief(s.outcomes[i]), got, s.n, want)
		}
	}
}

// checkSpread finds many outcomes that are each a little off. It sets want
// against rivals whose probabilities are Dirichlet about want's, more and more
// tightly. By Markov's inequality, a rival explains right draws r times better
// than want with a chance of at most 1/r.
func (s sample[T]) checkSpread() {
	rivals := rivalsFor(s.n, len(s.counts))
	for rival := range rivals {
		tightness := math.Ldexp(1, rival)
		logRatio := -logRise(tightness, s.n)
		for i, count := range s.counts {
			if count > 1 {
				logRatio += logRise(tightness*s.prob(i), count)
			}
		}
		if logRatio > logRatioAllowed(rivals) {
			halt.With(ErrMisfit, "the counts of %.0f draws stray further than chance would take them", s.n)
		}
	}
}

// logRise returns the logarithm of a(a+1)…(a+n-1)/a^n. For large a the two
// log-gammas would cancel, so it takes the difference of their Stirling series.
func logRise(a, n float64) float64 {
	if a > 1000 {
		return (a+n-0.5)*math.Log1p(n/a) - n + (1/(a+n)-1/a)/12
	}
	top, _ := math.Lgamma(a + n)
	bottom, _ := math.Lgamma(a)
	return top - bottom - n*math.Log(a)
}
