package main

import (
	"context"
	"fmt"
	"image/color"
	"math/big"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
)

// These are the rules of the lesson in examples/pig.
const pigGoal, pigTurns = 50, 5

type pigScore struct{ turnsLeft, banked, atStake int }

func (s pigScore) won() bool { return s.banked+s.atStake >= pigGoal }

// In pig, an action is whether to hold.
var pig = bind.Game[pigScore, bool]{
	Actions: func(s pigScore) []bool {
		if s.won() || s.turnsLeft == 0 {
			return nil
		}
		return []bool{false, true}
	},
	Step: func(s pigScore, hold bool) discrete.Discrete[pigScore] {
		if hold {
			return discrete.Certain(pigScore{s.turnsLeft - 1, s.banked + s.atStake, 0})
		}
		next := []pigScore{{s.turnsLeft - 1, s.banked, 0}}
		for face := 2; face <= 6; face++ {
			next = append(next, pigScore{s.turnsLeft, s.banked, s.atStake + face})
		}
		return discrete.Uniform(next...)
	},
	Reward: func(_ pigScore, _ bool, to pigScore) *big.Rat {
		if to.won() {
			return big.NewRat(1, 1)
		}
		return nil
	},
}

// pigFigure marks each score with what the best plan does there.
func pigFigure() (figure, error) {
	plan, err := bind.Maximize(context.Background(), discrete.Certain(pigScore{turnsLeft: pigTurns}), pig)
	if err != nil {
		return nil, err
	}
	var f figure
	for left := pigTurns - 1; left > 1; left-- {
		p, err := holdPlot(fmt.Sprintf("Pig to %d, %d turns left", pigGoal, left), pigGoal, func(banked, atStake int) (hold, ok bool) {
			hold, _, ok = plan.At(pigScore{left, banked, atStake})
			return hold, ok
		})
		if err != nil {
			return nil, err
		}
		f = append(f, p)
	}
	return f, nil
}

// holdPlot marks each score below goal with whether a plan holds there, if it has a choice.
func holdPlot(title string, goal int, holds func(banked, atStake int) (hold, ok bool)) (*plot.Plot, error) {
	scores := map[bool]plotter.XYs{}
	for banked := range goal {
		for atStake := range goal {
			if hold, ok := holds(banked, atStake); ok {
				scores[hold] = append(scores[hold], plotter.XY{X: float64(banked), Y: float64(atStake)})
			}
		}
	}
	p := newPlot(title, "points banked", "points at stake")
	for _, action := range []struct {
		name  string
		hold  bool
		color color.Color
	}{{"hold", true, orange}, {"roll", false, blue}} {
		marks, err := plotter.NewScatter(scores[action.hold])
		if err != nil {
			return nil, err
		}
		marks.Shape, marks.Color, marks.Radius = draw.BoxGlyph{}, action.color, 35*vg.Millimeter/vg.Length(goal)
		p.Add(marks)
		p.Legend.Add(action.name, marks)
	}
	var tens plot.ConstantTicks
	for points := 0; points <= goal; points += 10 {
		tens = append(tens, plot.Tick{Value: float64(points), Label: fmt.Sprint(points)})
	}
	p.X.Max, p.Y.Max, p.X.Tick.Marker, p.Y.Tick.Marker = float64(goal), float64(goal), tens, tens
	return p, nil
}
