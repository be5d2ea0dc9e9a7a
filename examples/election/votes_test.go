//go:build full

package main

import (
	"testing"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
)

func TestVotesMatchTheReference(t *testing.T) {
	total := ourVotes()
	proptest.Matches(t, discrete.AtLeast(total, 270), "electoral_votes", "p_win")
	proptest.Matches(t, total.Prob(269), "electoral_votes", "p_tie")
	proptest.Matches(t, discrete.Mean(total), "electoral_votes", "mean")
}
