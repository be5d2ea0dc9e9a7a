package continuous

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/mcmc"
	"github.com/odds/odds/continuous/internal/mcmc/diagnose"
	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/text"
)

// A Config describes a run. A field left at zero gets its default, and the zero
// Config is a good one.
type Config struct {
	// Names label the parameters in errors, [Run.Table] and [Run.WriteCSV].
	Names []string
	// Lower and Upper are each nil, or a bound for each parameter, with ±Inf for
	// none. The target is never called outside them, and needs no Jacobian.
	Lower, Upper []float64
	// Edges says that every drop of the target to -Inf is meant. Without it, a drop
	// with mass still to come is refused if overflow or underflow would explain it.
	// Simplexes, orders, discs and other edges that people write need no setting.
	Edges bool
	// Starts are further starting points, such as one in each mode. A start
	// that is on a bound is moved just inside it.
	Starts [][]float64

	// Chains is 4 by default, or one for each start if there are more.
	Chains int
	// Warmup counts the sweeps of each chain that are spent on tuning, and the
	// search for modes is long in proportion. It is 2,000 by default, or 100 a
	// parameter if that is more. A sweep makes as many proposals as warm-up finds
	// that the target needs between one draw and the next.
	Warmup int
	// Draws counts the sweeps of each chain that are kept. By default it is 5,000,
	// and draws that fail their checks or leave a tail in doubt are made again, up
	// to three times, with twice the proposals. A run that plainly cannot pass is then
	// cut short. If Draws is set, the run is made as asked, once.
	Draws int
	// Workers is how many chains may run at once. Above 1, the target must be
	// safe for concurrent use. The draws don't depend on it.
	Workers int
	// Progress, if set, is told how many sweeps are done, after every 100 of a
	// chain and at its end. During long sweeps, the search and the fits it is called
	// as well, and done runs a little ahead so that it still moves. The total grows if
	// the draws are made again. Calls never overlap.
	Progress func(done, total int)
}

// settings checks the size of the run, and fills in its defaults.
func (c Config) settings(params int) mcmc.Settings {
	const (
		maxParams, maxSweeps = 1024, 1<<31 - 1
		retries              = 3
		matrices             = 64 // of params² numbers, that the search and the fits hold
	)
	starts := 1 + len(c.Starts)
	p := mcmc.Settings{
		Chains:  cmp.Or(c.Chains, max(4, starts)),
		Warmup:  cmp.Or(c.Warmup, max(2000, 100*params)),
		Draws:   cmp.Or(c.Draws, 5000),
		Workers: c.Workers, Progress: c.Progress,
	}
	if c.Draws == 0 {
		p.Retries = retries
	}
	halt.On(cmp.Or(fault.Count("Chains", c.Chains), fault.Count("Warmup", c.Warmup), fault.Count("Draws", c.Draws), fault.Count("Workers", c.Workers)))
	held := float64(p.Chains) * float64(max(p.Draws, min(p.Warmup/4, mcmc.MostRecorded)))
	numbers := float64(params) * max(held, matrices*float64(params))
	sweeps := float64(p.Chains) * (float64(p.Warmup) + float64(1+p.Retries)*float64(p.Draws))
	size := fmt.Sprintf("%d chains of %d+%d sweeps over %d parameters", p.Chains, p.Warmup, p.Draws, params)
	switch {
	case params == 0:
		halt.Invalid("start has no parameters")
	case p.Draws < diagnose.MinDraws:
		halt.Invalid("Draws is %d, want %d or more", p.Draws, diagnose.MinDraws)
	case p.Chains < starts:
		halt.Invalid("Chains is %d, too few for %d starts", p.Chains, starts)
	case params > maxParams || sweeps > maxSweeps:
		halt.With(fault.ErrTooLarge, "%s; the limits are 2^31 sweeps and 1,024 parameters", size)
	case numbers > float64(budget.Outcomes.Count()):
		budget.Refuse("%s would hold %.0f numbers, and there is room for %d", size, numbers, budget.Outcomes.Count())
	}
	return p
}

// target checks what c says of the parameters, and the starts.
func (c Config) target(ctx context.Context, log func([]float64) float64, start []float64) mcmc.Target {
	params := len(start)
	t := mcmc.Target{Log: log, Edges: c.Edges, Names: oneEach("Names", c.Names, params)}
	t.Lower, t.Upper = bounds("Lower", c.Lower, -1, params), bounds("Upper", c.Upper, 1, params)
	for i, name := range t.Names {
		if first := slices.Index(t.Names, name); first < i {
			halt.Invalid("parameters %d and %d are both named %s", first, i, text.Brief(name))
		}
	}
	for i, lo := range t.Lower {
		if !(lo < t.Upper[i]) {
			halt.Invalid("%s has Lower %v and Upper %v, want Lower below Upper", t.Name(i), lo, t.Upper[i])
		}
	}
	for _, given := range slices.Concat([][]float64{start}, c.Starts) {
		halt.Check(ctx)
		t.Starts = append(t.Starts, startInside(&t, given))
	}
	return t
}

// bounds is [oneEach], with infinities of that sign in place of nil.
func bounds(field string, given []float64, sign, params int) []float64 {
	if len(given) == 0 {
		return slices.Repeat([]float64{math.Inf(sign)}, params)
	}
	return oneEach(field, given, params)
}

// oneEach returns a copy of a field that has a value for each parameter, or nil if it has none.
func oneEach[T any](field string, given []T, params int) []T {
	if len(given) != 0 && len(given) != params {
		halt.Invalid("%s has length %d, want one for each of the %d parameters", field, len(given), params)
	}
	return append([]T(nil), given...)
}

// startInside checks a start, and returns a copy that is on no bound.
func startInside(t *mcmc.Target, start []float64) []float64 {
	if len(start) != len(t.Lower) {
		halt.Invalid("the start %v has %d parameters, want %d", start, len(start), len(t.Lower))
	}
	inside := make([]float64, len(start))
	for i, x := range start {
		lo, hi := t.Lower[i], t.Upper[i]
		moved, ok := mcmc.Inside(x, lo, hi)
		switch {
		case !numeric.Finite(x):
			halt.Invalid("the start %v is not finite", start)
		case x < lo || x > hi:
			halt.Invalid("%s starts at %v, outside its bounds [%v, %v]", t.Name(i), x, lo, hi)
		case !ok:
			halt.Invalid("%s has the bounds [%v, %v], too close for float64", t.Name(i), lo, hi)
		}
		inside[i] = moved
	}
	checkStart(inside, t.Log(slices.Clone(inside)))
	return inside
}
