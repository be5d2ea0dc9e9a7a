package main

import (
	"context"
	"fmt"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/internal/testkit/models"
)

// rivalsFigure shows the first player's plan in the game of examples/rivals.
func rivalsFigure() (figure, error) {
	const goal = 50
	rules := models.PigForTwo(goal)
	game := rules.Game()
	game.Opponent = models.PigTurn.IsSecond
	plan, err := bind.Maximize(context.Background(), rules.Start, game)
	if err != nil {
		return nil, err
	}
	var f figure
	for _, theirs := range []int16{0, 10, 20} {
		p, err := holdPlot(fmt.Sprintf("Pig to %d, the rival has %d", goal, theirs), goal, func(banked, atStake int) (hold, ok bool) {
			action, _, ok := plan.At(models.PigTurn{Banked: [2]int16{int16(banked), theirs}, AtStake: int16(atStake)})
			return action == "hold", ok
		})
		if err != nil {
			return nil, err
		}
		f = append(f, p)
	}
	return f, nil
}
