package main

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
)

func diceFigure() (figure, error) {
	const width = 5 * vg.Millimeter
	p := newPlot("Two ways to roll an ability score", "total", "chance (%)")
	p.Legend.Left = true
	totals := discrete.Between(3, 18).Support()
	for i, roll := range []struct {
		name  string
		total discrete.Discrete[int]
		color color.Color
	}{
		{"3d6", discrete.SumN(3, dice.D(6)), blue},
		{"4d6, keep the highest 3", dice.Highest(dice.Roll(4, dice.D(6)), 3), orange},
	} {
		var percents plotter.Values
		for _, total := range totals {
			percents = append(percents, 100*roll.total.ProbFloat(total))
		}
		bars, err := plotter.NewBarChart(percents, width)
		if err != nil {
			return nil, err
		}
		bars.Color, bars.LineStyle.Width, bars.Offset = roll.color, 0, width*(vg.Length(i)-0.5)
		p.Add(bars)
		p.Legend.Add(roll.name, bars)
	}
	var labels []string
	for _, total := range totals {
		labels = append(labels, fmt.Sprint(total))
	}
	p.NominalX(labels...)
	p.Y.Max = 15
	return figure{p}, nil
}
