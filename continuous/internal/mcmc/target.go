package mcmc

import (
	"fmt"
	"strings"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/text"
)

// A Target is a log density, and what the user said about its parameters.
type Target struct {
	Log          func([]float64) float64
	Starts       [][]float64 // where Log is finite; see Inside
	Lower, Upper []float64   // one for each parameter
	Edges        bool        // every drop to -Inf is meant
	Names        []string    // nil, or one for each parameter
}

// allows reports whether x is finite and within the bounds.
func (t *Target) allows(x []float64) bool {
	for i, v := range x {
		if !numeric.Finite(v) || v < t.Lower[i] || v > t.Upper[i] {
			return false
		}
	}
	return true
}

// Name returns what a message calls a parameter.
func (t *Target) Name(param int) string {
	if t.Names == nil {
		return fmt.Sprint("parameter ", param)
	}
	return fmt.Sprintf("parameter %d (%s)", param, text.Brief(t.Names[param]))
}

// place returns what a message calls a point.
func (t *Target) place(x []float64) string {
	if t.Names == nil {
		return fmt.Sprint(x)
	}
	values := make([]string, len(x))
	for i, name := range t.Names {
		values[i] = fmt.Sprint(text.Brief(name), "=", x[i])
	}
	return "[" + strings.Join(values, " ") + "]"
}
