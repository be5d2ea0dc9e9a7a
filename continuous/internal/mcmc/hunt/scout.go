package hunt

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/vector"
)

// scout picks a place to climb from, with the axes of a known one. It is false
// if it found none that is worth a climb: where the known peaks explain the height, a
// climb would only lead back to them.
//
// A narrow mode has a small basin, which few climbs would start in. So half the
// time it tries many places, at one call each, and takes the one that the known
// peaks explain least.
func (h *hunter) scout() (best Peak, ok bool) {
	const (
		screened  = 200
		explained = 0.99
	)
	homes := h.peaks
	if len(homes) == 0 {
		homes = h.starts
	}
	home := homes[h.rng.IntN(len(homes))]
	place, tries := h.scatter(home, homes), 1
	switch h.rng.IntN(4) {
	case 0:
		place = func() []float64 { return h.mirror(home.Center) }
	case 1, 2:
		tries = screened
	}
	least := math.Inf(1)
	for range tries {
		p := Peak{Center: place(), Axes: home.Axes}
		p.Height = h.log(p.Center)
		if tries == 1 {
			p, ok = h.retreat(p, home)
			return p, ok && math.Abs(h.explains(homes, p)-1) > 1-explained
		}
		if share := h.explains(homes, p); share < least {
			best, least = p, share
		}
	}
	return best, least < explained
}

// explains returns how far p is below the highest of peaks, as a share of how far
// below their normal approximations put it. Less than 1 hints at another mode near p.
func (h *hunter) explains(peaks []Peak, p Peak) float64 {
	top, expected := numeric.LogZero, numeric.LogZero
	for _, q := range peaks {
		distance := q.Distance(p.Center)
		top, expected = max(top, q.Height), max(expected, q.Height-distance*distance/2)
	}
	return (top - p.Height + 1) / (top - expected + 1)
}

// scatter returns a source of places around the peak home, or around 0. They are all at
// one scale, which is chosen at random.
func (h *hunter) scatter(home Peak, homes []Peak) func() []float64 {
	const nearest, farthest = 2, 500 // deviations along each axis
	params := len(home.Center)
	normals := func(scale float64) []float64 {
		z := make([]float64, params)
		for i := range z {
			z[i] = scale * h.rng.NormFloat64()
		}
		return z
	}
	between := func(lo, hi float64) float64 { return lo * math.Pow(hi/lo, h.rng.Float64()) }
	rms := func(x []float64) float64 { return math.Sqrt(vector.Dot(x, x) / float64(params)) }
	scale := between(nearest, farthest)
	switch other := homes[h.rng.IntN(len(homes))]; h.rng.IntN(3) {
	case 0: // around 0, with values of the size that are known to occur
		scale = max(rms(other.Center), 1) * between(0.5, 2)
		return func() []float64 { return normals(scale) }
	case 1: // as far apart as the known modes are
		if apart := home.Distance(other.Center); apart > 0 {
			scale = apart / math.Sqrt(float64(params)) * between(0.5, 1.5)
		}
	}
	return func() []float64 { return home.from(home.Center, normals(scale), make([]float64, params)) }
}

// mirror returns x with two parameters swapped, or with one sign or all changed. A
// model whose labels or signs are arbitrary has another mode near there.
func (h *hunter) mirror(x []float64) []float64 {
	x = slices.Clone(x)
	i, j := h.rng.IntN(len(x)), h.rng.IntN(len(x))
	switch h.rng.IntN(8) {
	case 0:
		x[i] = -x[i]
	case 1:
		vector.Scale(x, -1)
	default:
		x[i], x[j] = x[j], x[i]
	}
	return x
}

// retreat brings p toward home until it is within the support.
func (h *hunter) retreat(p, home Peak) (Peak, bool) {
	const steps, kept = 12, 0.6
	for i := 0; i < steps && p.Height == numeric.LogZero; i++ {
		vector.AddTo(vector.Scale(p.Center, kept), 1-kept, home.Center)
		p.Height = h.log(p.Center)
	}
	return p, p.Height > numeric.LogZero
}
