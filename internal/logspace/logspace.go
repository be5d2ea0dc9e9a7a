// Package logspace does arithmetic on numbers held as their logarithms.
package logspace

import "math"

// Zero is the logarithm of 0.
var Zero = math.Inf(-1)

// Log is math.Log, made right for subnormal numbers too: on amd64, math.Log
// takes them all for about 2^-1023.
func Log(x float64) float64 {
	if 0 < x && x < 0x1p-1022 {
		return math.Log(x*0x1p54) - 54*math.Ln2
	}
	return math.Log(x)
}

// Sum returns the logarithm of the sum of exp(x) over xs.
func Sum(xs ...float64) float64 {
	top := Max(xs)
	if !Finite(top) {
		return top
	}
	// The largest term is left to Log1p, so that tiny ones still count.
	rest, ties := 0.0, -1.0
	for _, x := range xs {
		if x == top {
			ties++
		} else {
			rest += math.Exp(x - top)
		}
	}
	return top + math.Log1p(ties+rest)
}

// Max returns the largest of xs, or Zero if there are none.
func Max(xs []float64) float64 {
	top := Zero
	for _, x := range xs {
		top = max(top, x)
	}
	return top
}

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float64) bool { return x-x == 0 }

// Valid reports whether x is the logarithm of a real number: not NaN or +Inf.
func Valid(x float64) bool { return x <= math.MaxFloat64 }
