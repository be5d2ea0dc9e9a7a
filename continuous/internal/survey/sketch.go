package survey

import (
	"math"
	"sort"

	"github.com/odds/odds/continuous/internal/numeric"
)

// logUnfelt is the logarithm of a share too small to change a sum of float64s.
const logUnfelt = -40

// A Sketch is a histogram of a density, with a cell between each two points of
// a survey. Where the ladders are dense it is good to about two digits.
type Sketch struct {
	LogArea float64
	Median  float64
	Spread  float64 // half the distance between the quartiles

	logSpread    float64
	edges, below []float64 // below[i] is the area below edges[i], up to a factor
}

// sketch draws the histogram, in which points of NaN or +Inf count as
// zero. Its LogArea is -Inf if there is no mass.
func sketch(points []Point) Sketch {
	k := Sketch{edges: make([]float64, len(points)), below: make([]float64, len(points))}
	// Scaled by about the largest mass of a cell, nothing overflows or underflows.
	top, _ := heaviest(points)
	var exps numeric.Exps
	total := 0.0
	for i, p := range points {
		// The mass of the cells beside p is its weight times their width in units of 2^e.
		before, after := p.X-points[max(i-1, 0)].X, points[min(i+1, len(points)-1)].X-p.X
		e := max(octaveOf(before/2+after/2), firstOctave)
		k.edges[i], k.below[i] = p.X, total
		if log := p.Log + float64(e)*math.Ln2 - top; log > logUnfelt && numeric.IsLog(log) {
			half, perUnit := exps.Next(log)/2, math.Float64frombits(uint64(max(lastOctave-e, 1))<<52)
			k.below[i] += half * (before * perUnit)
			total = k.below[i] + half*(after*perUnit)
		}
	}
	if total == 0 {
		return Sketch{LogArea: numeric.LogZero}
	}
	k.LogArea, k.Median = top+math.Log(total), k.Quantile(0.5)
	k.Spread = max(k.Quantile(0.75)/2-k.Quantile(0.25)/2, ulp(k.Median))
	k.logSpread = math.Log(k.Spread)
	return k
}

// heaviest returns about the largest log mass of a cell beside a point, and the
// octave of that cell's width. The octave is 0 if there is no mass.
func heaviest(points []Point) (logMass float64, octave int) {
	logMass = numeric.LogZero
	for i := 1; i < len(points); i++ {
		e := max(octaveOf(points[i].X-points[i-1].X), firstOctave)
		log := points[i].Log
		if before := points[i-1]; !points[i].defined() || before.Log > log && before.defined() {
			log = before.Log
		}
		if mass := log + float64(e)*math.Ln2; mass > logMass && numeric.IsLog(mass) {
			logMass, octave = mass, e
		}
	}
	return logMass, octave
}

func (k *Sketch) total() float64 { return k.below[len(k.below)-1] }

// Quantile returns the place with a share p in (0, 1) of the histogram below it.
func (k *Sketch) Quantile(p float64) float64 {
	p *= k.total()
	i := sort.SearchFloat64s(k.below, p)
	return k.edges[i-1] + (k.edges[i]-k.edges[i-1])*((p-k.below[i-1])/(k.below[i]-k.below[i-1]))
}

// LogProb returns the logarithm of the normalised histogram at x.
func (k *Sketch) LogProb(x float64) float64 {
	i := sort.SearchFloat64s(k.edges, x)
	if i == 0 || i == len(k.edges) {
		return numeric.LogZero
	}
	return math.Log((k.below[i]-k.below[i-1])/k.total()) - numeric.Log(k.edges[i]-k.edges[i-1])
}

// dead reports whether the density at p would hold a negligible share of the mass,
// even if it stayed as high for as far as p is from the bulk.
func (k *Sketch) dead(p Point) bool {
	return !exceeds(k.Spread+k.distance(p.X), k.LogArea+logNegligible-p.Log)
}

// live reports whether there is mass to speak of at p.
func (k *Sketch) live(p Point) bool { return p.Positive() && !k.dead(p) }

// felt reports whether a tail that starts at p could change a moment of that order by
// as much as one rounding.
func (k *Sketch) felt(p Point, order float64) bool {
	return exceeds(k.distance(p.X), (k.LogArea+order*k.logSpread+logUnfelt-p.Log)/(order+1))
}

// exceeds reports whether x > exp(log). The octave of x settles most calls.
func exceeds(x, log float64) bool {
	return float64(max(octaveOf(x), firstOctave)+1)*math.Ln2 > log && numeric.Log(x) > log
}

// inTail reports whether all but a negligible share of the mass is on one side of x.
func (k *Sketch) inTail(x float64) bool {
	return x <= k.Quantile(negligible) || x >= k.Quantile(1-negligible)
}

// distance returns how far x is from the bulk.
func (k *Sketch) distance(x float64) float64 { return min(math.Abs(x-k.Median), math.MaxFloat64) }

// ulp returns the distance from x to the next float64 that a survey would try.
func ulp(x float64) float64 { return max(math.Abs(x-math.Nextafter(x, 0)), numeric.LeastNormal) }
