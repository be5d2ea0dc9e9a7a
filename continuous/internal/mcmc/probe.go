package mcmc

import (
	"context"
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/mcmc/hunt"
	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/survey"
	"github.com/odds/odds/continuous/internal/vector"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
)

// A probe calls the target for one goroutine, in the coordinates of a space.
type probe struct {
	ctx      context.Context
	target   *Target
	space    space
	progress *progress
	calls    int       // since the last report
	lent     []float64 // the target's argument, which it is free to change
}

func (s *sampler) newProbe(ctx context.Context) *probe {
	return &probe{ctx: ctx, target: &s.Target, space: s.space, progress: &s.progress, lent: make([]float64, len(s.Lower))}
}

// log returns the log density of y. That is NaN where the target panics, as the
// sampler goes to places that no model was written for: see excuse.
//
// A pole on a bound may have mass beyond the last float. There the density is
// taken to go on as the same power of the distance, which is a line in y.
func (p *probe) log(y []float64) float64 {
	if p.calls++; p.calls == reportCalls {
		p.calls = 0
		p.progress.tick()
	}
	excess := p.space.excess(y)
	if !(excess > 0) {
		return p.try(y)
	}
	const baseline = 4 * math.Ln2 // over which the power is measured
	edge := p.try(p.space.clamp(slices.Clone(y), 0))
	within := p.try(p.space.clamp(slices.Clone(y), baseline/excess))
	if !numeric.Finite(edge) || !numeric.Finite(within) {
		return edge
	}
	return edge + (edge-within)*(excess/baseline)
}

// try returns call(y), or NaN if that panics every time. A panic that does not
// repeat has nothing to do with the place, and passes through.
func (p *probe) try(y []float64) float64 {
	value, cause := p.catch(y)
	if cause != nil {
		_, again := p.catch(y)
		if again == nil && p.ctx.Err() == nil { // once that has ended, no second call is made
			panic(cause)
		}
	}
	return value
}

func (p *probe) catch(y []float64) (value float64, cause any) {
	defer func() { cause = recover() }()
	value = math.NaN() // the result after a panic
	return p.call(y), nil
}

// call gives the target only finite numbers within its bounds, and nothing once the context ends.
func (p *probe) call(y []float64) float64 {
	copy(p.lent, y)
	logJacobian := p.space.values(p.lent)
	if p.ctx.Err() != nil || !p.target.allows(p.lent) {
		return numeric.LogZero
	}
	return p.target.Log(p.lent) + logJacobian
}

// logOrZero is [probe.log] with NaN and +Inf taken as zero density. The search uses it,
// and leaves it to the chains to find out whether the formula breaks down amid the mass.
func (p *probe) logOrZero(y []float64) float64 {
	if value := p.log(y); numeric.IsLog(value) {
		return value
	}
	return numeric.LogZero
}

// logFrom is [probe.log] for a proposal y from the place from, whose log density is about
// height. A NaN or +Inf becomes zero density if it can hide no mass, and else halts.
func (p *probe) logFrom(from []float64, height float64, y []float64) float64 {
	value := p.log(y)
	if numeric.IsLog(value) {
		return value
	}
	if harmless := value > 0 && p.isPole(from, y) || p.excuse(from, height, y); !harmless {
		y = p.space.clamp(slices.Clone(y), 0)
		p.call(y) // if the NaN stood for a panic, that passes through now
		_, _, _, odd := p.oddEdge(exit{from, y})
		halt.On(survey.Refusal(p.target.place(p.space.restored(y)), value, odd))
	}
	return numeric.LogZero
}

// isTrap reports whether y is in rounding noise, which a chain would never leave. It
// looks only if the surprise is large: how much more the height rose than expected.
func (p *probe) isTrap(y []float64, height, surprise float64) bool {
	const suspicious = 4
	return surprise > suspicious && hunt.IsNoise(p.log, y, height)
}

// isPole reports whether the density, which is infinite at a place, is finite one
// float nearer to from. One point holds no mass.
func (p *probe) isPole(from, place []float64) bool {
	beside := make([]float64, len(place))
	for i := range beside {
		beside[i] = math.Nextafter(place[i], from[i])
	}
	return numeric.Finite(p.log(beside))
}

// excuse reports whether a NaN or +Inf at a place may be taken as zero density. It
// may if the density dies away on the way there, as a likelihood does before its scale
// turns negative. Many proposals come here, so it stops at the first sign of that.
func (p *probe) excuse(from []float64, height float64, place []float64) bool {
	const dead, bisections = 15, 100 // a fall in the log density
	good, bad, middle := slices.Clone(from), slices.Clone(place), make([]float64, len(from))
	share := 0.5 // of the way to bad; it shrinks fast, as a proposal may be very far out
	for range bisections {
		for i := range middle {
			middle[i] = good[i]*(1-share) + bad[i]*share
		}
		switch log := p.log(middle); {
		case log < height-dead:
			return true
		case numeric.IsLog(log):
			good, middle, share = middle, good, 0.5
		default:
			bad, middle, share = middle, bad, share/2
		}
	}
	// A low power such as x^0.1 needs more digits than float64 has to fall that
	// far, but unlike a density that is cut off, it is still falling at the edge.
	const back, falling = 1.0 / 4096, 0.1
	copy(middle, good)
	vector.AddTo(vector.Scale(middle, 1-back), back, from)
	return p.log(middle) > p.log(good)+falling
}

// farthest is how far from 0 a chain may go.
const farthest = 1e300

// checkRunaway refuses a chain that has gone to the end of float64. On a flat
// stretch without end, chains would bounce between those ends and then agree.
func (p *probe) checkRunaway(y []float64) {
	const farBeyondFloats = 1e9
	for _, b := range p.space {
		if b.excess(y[b.param]) > farBeyondFloats {
			halt.With(fault.ErrImproper, "%s ran into a pole at its bound; it may need a proper prior", p.target.Name(b.param))
		}
	}
	for i, x := range p.space.restored(y) {
		if math.Abs(x) > farthest {
			ranOff(p.target.Name(i), x)
		}
	}
}
