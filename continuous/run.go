package continuous

import (
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/odds/odds/continuous/internal/mcmc"
	"github.com/odds/odds/continuous/internal/mcmc/diagnose"
	"github.com/odds/odds/continuous/internal/vector"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
)

// A Run holds the draws that [Metropolis] or [MetropolisN] kept. Parameters are
// numbered from 0, and its methods panic for a number that is out of range.
type Run struct {
	result *mcmc.Result
	names  []string           // empty, or one for each parameter
	sorted []func() []float64 // each parameter's draws, sorted when first asked for
}

func newRun(result *mcmc.Result, names []string) *Run {
	return &Run{result, names, vector.Map(result.Draws, func(chains [][]float64) func() []float64 {
		return sync.OnceValue(func() []float64 { return slices.Sorted(slices.Values(slices.Concat(chains...))) })
	})}
}

// Draws returns a parameter's draws, one chain after another. Those of
// different parameters at the same index make up one joint draw.
func (r *Run) Draws(param int) []float64 {
	r.checkParam("continuous.Run.Draws", param)
	return slices.Concat(r.result.Draws[param]...)
}

// Chains returns a parameter's draws, in one slice for each chain.
func (r *Run) Chains(param int) [][]float64 {
	r.checkParam("continuous.Run.Chains", param)
	return vector.Map(r.result.Draws[param], slices.Clone[[]float64])
}

// All yields the joint draws, one chain after another. Each is a new slice.
func (r *Run) All() iter.Seq[[]float64] {
	r.check("continuous.Run.All")
	draws := r.result.Draws
	return func(yield func([]float64) bool) {
		for c, chain := range draws[0] {
			for i := range chain {
				joint := vector.Map(draws, func(chains [][]float64) float64 { return chains[c][i] })
				if !yield(joint) {
					return
				}
			}
		}
	}
}

// Summary returns a parameter's estimates and diagnostics.
func (r *Run) Summary(param int) Summary {
	r.checkParam("continuous.Run.Summary", param)
	return Summary(r.result.Reports[param].Summary)
}

// Quantile returns the value with a share p of a parameter's draws below it. It
// interpolates between the nearest two, as R and NumPy do. It panics unless p is
// in [0, 1].
func (r *Run) Quantile(param int, p float64) float64 {
	const op fault.Op = "continuous.Run.Quantile"
	r.checkParam(op, param)
	op.Check(pmf.CheckFloatChance("p", p))
	return diagnose.Quantile(r.sorted[param](), p)
}

// LogArea estimates the logarithm of the area under the target, as it was given
// and within its bounds, by bridge sampling. For a normalised prior times a
// likelihood, that is the log evidence.
func (r *Run) LogArea() (estimate, stdErr float64) {
	r.check("continuous.Run.LogArea")
	return r.result.LogArea, r.result.LogAreaError
}

// Table returns a row for each parameter: its mean, SD, 5%, 50% and 95%
// quantiles, R-hat, and the lesser of its bulk and tail ESS.
func (r *Run) Table() string {
	r.check("continuous.Run.Table")
	rows := [][]string{{"parameter", "mean", "SD", "5%", "50%", "95%", "R-hat", "ESS"}}
	for param := range r.result.Draws {
		s := r.Summary(param)
		low, median, high := r.Quantile(param, 0.05), r.Quantile(param, 0.5), r.Quantile(param, 0.95)
		row := []string{text.Label(r.name(param))}
		for _, x := range []float64{s.Mean, s.SD, low, median, high} {
			row = append(row, toPrecision(x, min(s.SD, median-low, high-median)))
		}
		rows = append(rows, append(row, fmt.Sprintf("%.3f", s.RHat), fmt.Sprintf("%.0f", r.result.Reports[param].UsualESS())))
	}
	right := slices.Repeat([]bool{true}, len(rows[0]))
	right[0] = false
	return text.Table{Right: right, Rows: slices.Values(rows)}.String()
}

// toPrecision writes x down to the third significant digit of spread, so that a
// narrow posterior far from 0 keeps the digits in which it varies.
func toPrecision(x, spread float64) string {
	const digits, mostDecimals, mostDigits, longest = 3, 8, 17, 1e12
	magnitude := func(x float64) float64 { return math.Floor(math.Log10(math.Abs(x))) }
	decimals := digits - 1 - magnitude(spread)
	switch {
	case spread == 0:
		return fmt.Sprint(x)
	case decimals <= mostDecimals && max(math.Abs(x), spread) < longest:
		return strconv.FormatFloat(x, 'f', int(max(decimals, 0)), 64)
	}
	return strconv.FormatFloat(x, 'e', int(min(max(magnitude(x)+decimals, digits-1), mostDigits-1)), 64)
}

// WriteCSV writes a header and then a row for each draw: its chain and its place
// in that chain, both from 0, and the parameters to their last digit. A name that
// a spreadsheet would run as a formula gets an apostrophe first. No heading
// repeats: beside a parameter named chain or draw, that column's is chain_ or draw_.
func (r *Run) WriteCSV(w io.Writer) (err error) {
	defer halt.Return("continuous.Run.WriteCSV", &err)
	r.check(fault.Inner)
	halt.Need("the writer", w != nil)
	rows := func(yield func([]string) bool) {
		row := r.headings()
		if !yield(row) {
			return
		}
		written, length := 0, len(r.result.Draws[0][0])
		for joint := range r.All() {
			row = append(row[:0], strconv.Itoa(written/length), strconv.Itoa(written%length))
			for _, x := range joint {
				row = append(row, strconv.FormatFloat(x, 'g', -1, 64))
			}
			if !yield(row) {
				return
			}
			written++
		}
	}
	halt.On(text.Table{Rows: rows}.WriteCSV(w))
	return nil
}

// headings returns the first row of a CSV file. The parameters have first claim to
// a heading, and one that is taken gets underscores until it is not.
func (r *Run) headings() []string {
	var cells []string
	claim := func(cell string) {
		for slices.Contains(cells, cell) {
			cell += "_"
		}
		cells = append(cells, cell)
	}
	params := len(r.result.Draws)
	for param := range params {
		claim(text.CSVCell(r.name(param)))
	}
	claim("chain")
	claim("draw")
	return slices.Concat(cells[params:], cells[:params])
}

func (r *Run) name(param int) string {
	if len(r.names) == 0 {
		return fmt.Sprint("x", param)
	}
	return r.names[param]
}

func (r *Run) isZero() bool { return r == nil || r.result == nil }

func (r *Run) check(op fault.Op) { constructed(op, r.isZero()) }

func (r *Run) checkParam(op fault.Op, param int) {
	r.check(op)
	if params := len(r.result.Draws); param < 0 || param >= params {
		panic(op.New(fault.ErrInvalid, "param is %d, want 0 to %d", param, params-1))
	}
}
