package continuous_test

import (
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/odds/odds/continuous"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
)

func TestRunHandsOutCopies(t *testing.T) {
	run, _ := continuous.Metropolis(t.Context(), stuck(0), standard, 0, continuous.Config{Chains: 1, Draws: 100})
	want := run.Draws(0)
	clear(run.Draws(0))
	clear(run.Chains(0)[0])
	proptest.Equal(t, run.Chains(0), [][]float64{want})
	proptest.Equal(t, run.Summary(0), proptest.Must(continuous.Summarize(run.Chains(0))))
	proptest.Panics(t, func() { run.Draws(1) }, discrete.ErrInvalid, "continuous.Run.Draws", "param is 1")
}

// shortRun has 2 chains of 101 draws of normals with those scales, and means of
// shift times as much.
func shortRun(t *testing.T, names []string, shift float64, scales ...float64) *continuous.Run {
	config := continuous.Config{Chains: 2, Warmup: 400, Draws: 101, Names: names}
	run, _ := continuous.MetropolisN(t.Context(), seeded(1), ridge(0, shift, scales...), make([]float64, len(scales)), config)
	clear(names)
	return run
}

func TestRunQuantile(t *testing.T) {
	run := shortRun(t, nil, 0, 1, 1)
	sorted := slices.Sorted(slices.Values(run.Draws(1)))
	near(t, []float64{run.Quantile(1, 0), run.Quantile(1, 1)}, []float64{sorted[0], sorted[201]}, 0)
	near(t, run.Quantile(1, 0.25), 0.75*sorted[50]+0.25*sorted[51], 1e-15)
	proptest.Equal(t, slices.IsSorted(run.Draws(1)), false)
	proptest.Panics(t, func() { run.Quantile(0, nan) }, discrete.ErrInvalid, "continuous.Run.Quantile", "p is NaN")
	proptest.Panics(t, func() { run.Quantile(-1, 0) }, discrete.ErrInvalid, "param is -1")
}

func TestRunAllAndCSVHoldEveryDraw(t *testing.T) {
	run := shortRun(t, []string{"=cmd()", `a,"b"`}, 0, 1, 1e-9)
	var file strings.Builder
	proptest.Equal(t, run.WriteCSV(&file), nil)
	rows := proptest.Must(csv.NewReader(strings.NewReader(file.String())).ReadAll())
	proptest.Equal(t, rows[0], []string{"chain", "draw", "'=cmd()", `a,"b"`})
	all, first, second := slices.Collect(run.All()), run.Draws(0), run.Draws(1)
	proptest.Equal(t, []int{len(all), len(rows)}, []int{202, 203})
	for i, joint := range all {
		var numbers []float64
		for _, cell := range rows[i+1] {
			numbers = append(numbers, proptest.Must(strconv.ParseFloat(cell, 64)))
		}
		proptest.Equal(t, joint, []float64{first[i], second[i]})
		proptest.Equal(t, numbers, []float64{float64(i / 101), float64(i % 101), first[i], second[i]})
	}
	reader, closed := io.Pipe()
	reader.Close()
	proptest.Fails(t, run.WriteCSV(closed), io.ErrClosedPipe, "continuous.Run.WriteCSV")
	proptest.Fails(t, run.WriteCSV(nil), discrete.ErrInvalid, "writer is nil")
}

func TestNoHeadingOfACSVRepeats(t *testing.T) {
	for names, want := range map[string]string{
		"win,draw":     "chain,draw_,win,draw",
		"chain,chain_": "chain__,draw,chain,chain_",
		"=a,'=a":       "chain,draw,'=a,'=a_",
	} {
		var file strings.Builder
		proptest.Equal(t, shortRun(t, strings.Split(names, ","), 0, 1, 1).WriteCSV(&file), nil)
		header, _, _ := strings.Cut(file.String(), "\n")
		proptest.Equal(t, header, want)
	}
}

func TestRunTableKeepsTheDigitsThatVary(t *testing.T) {
	scales := []float64{1, 1e-20, 1e20}
	run := shortRun(t, []string{"a\x1b[2J", "b", "c"}, 1e6, scales...)
	lines := strings.Split(run.Table(), "\n")
	proptest.Equal(t, strings.Fields(lines[0]), []string{"parameter", "mean", "SD", "5%", "50%", "95%", "R-hat", "ESS"})
	proptest.Equal(t, strings.Fields(lines[1])[0], `"a\x1b[2J"`)
	for i, scale := range scales {
		s, cells := run.Summary(i), strings.Fields(lines[i+1])
		for column, want := range []float64{s.Mean, s.SD, run.Quantile(i, 0.05), run.Quantile(i, 0.5), run.Quantile(i, 0.95)} {
			near(t, proptest.Must(strconv.ParseFloat(cells[column+1], 64)), want, scale/100)
		}
		near(t, proptest.Must(strconv.ParseFloat(cells[7], 64)), min(s.BulkESS, s.TailESS), 0.5)
	}
}

func TestSoftplus(t *testing.T) {
	for x, want := range map[float64]float64{0: math.Ln2, 1: math.Log(1 + math.E), -700: math.Exp(-700), 1000: 1000, inf: inf, -inf: 0, nan: nan} {
		alike(t, continuous.Softplus(x), want, 1e-15)
	}
}
