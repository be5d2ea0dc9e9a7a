package main

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/odds/odds/continuous"
	"github.com/odds/odds/sampling"
)

func samplersFigure() (figure, error) {
	const n = 20_000
	src := rand.NewPCG(1, 2)
	density := continuous.PDF(func(x float64) float64 { return math.Pow(x, 0.5) * math.Pow(1-x, 1.5) })
	inverse, err := continuous.FromDensity(density, 0, 1)
	if err != nil {
		return nil, err
	}
	kept := make([]float64, n)
	rejection, err := continuous.NewRejection(density, continuous.NewUniform(0, 1))
	if err == nil {
		err = rejection.Fill(src, kept)
	}
	if err != nil {
		return nil, err
	}
	run, err := continuous.Metropolis(context.Background(), src, density, 0.5, continuous.Config{Chains: 4, Draws: n / 4})
	if err != nil {
		return nil, err
	}

	curve := plotter.NewFunction(func(x float64) float64 { return math.Exp(inverse.LogProb(x)) })
	curve.Color, curve.Width, curve.Samples = orange, 2, 400
	f := figure{newPlot("Inversion", "x", "density"), newPlot("Rejection", "x", ""), newPlot("Metropolis", "x", "")}
	for i, draws := range []plotter.Values{slices.Collect(sampling.Draws(src, inverse, n)), kept, run.Draws(0)} {
		histogram, err := plotter.NewHist(draws, 30)
		if err != nil {
			return nil, err
		}
		histogram.Normalize(1)
		histogram.FillColor, histogram.Color = blue, blue
		f[i].Add(histogram, curve)
		f[i].X.Min, f[i].X.Max, f[i].Y.Max = 0, 1, 2
		if i == len(f)-1 {
			f[i].Legend.Add("draws", histogram)
			f[i].Legend.Add("true", curve)
		}
	}
	return f, nil
}
