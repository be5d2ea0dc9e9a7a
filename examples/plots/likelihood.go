package main

import (
	"fmt"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/odds/odds/continuous"
)

func likelihoodFigure() (figure, error) {
	tally, err := continuous.NewTally([]float64{2, 3, 4, 5, 6}, []float64{4, 11, 18, 9, 3})
	if err != nil {
		return nil, err
	}
	score := func(mean float64) float64 { return tally.LogLikelihood(continuous.NewNormal(mean, 1.2)) }
	means := continuous.Linspace(3, 5, 21)
	grid, err := continuous.GridPosterior(means, nil, score)
	if err != nil {
		return nil, err
	}
	var surface plotter.XYs
	for _, mean := range means {
		surface = append(surface, plotter.XY{X: mean, Y: score(mean)})
	}
	line, dots, err := plotter.NewLinePoints(surface)
	if err != nil {
		return nil, err
	}
	line.Color, line.Width = blue, 2
	dots.Color, dots.Shape = blue, draw.CircleGlyph{}
	top := plotter.XY{X: grid.Mode(), Y: score(grid.Mode())}
	peak, err := plotter.NewScatter(plotter.XYs{top})
	if err != nil {
		return nil, err
	}
	peak.GlyphStyle = draw.GlyphStyle{Color: orange, Radius: 5, Shape: draw.CircleGlyph{}}
	label, err := plotter.NewLabels(plotter.XYLabels{XYs: plotter.XYs{top}, Labels: []string{fmt.Sprintf("peak: %.2f at %.1f", top.Y, top.X)}})
	if err != nil {
		return nil, err
	}
	label.Offset.Y, label.TextStyle[0].XAlign = -22, draw.XCenter
	label.TextStyle[0].Font.Variant = "Sans"

	p := newPlot("45 tallied values under a normal with σ = 1.2", "mean", "log likelihood")
	p.Add(line, dots, peak, label)
	p.Y.Min, p.Y.Max = -85, -65
	return figure{p}, nil
}
