package discrete

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// A comparison is distributions side by side. It makes its cells a row at a
// time, so that a table can stream. Rows are given as indices into outcomes.
type comparison struct {
	Layout
	style       style
	outcomes    reflect.Value // of all the sides, in order of first appearance
	areNumbers  bool
	sides       []side
	shown, rare []int // the outcomes with rows of their own, in order, and the rest
}

// A side is one distribution of a comparison.
type side struct {
	*pmf.Body
	name  string
	place []int32 // of each outcome in the Body, plus 1; 0 if it is not there

	// Only cumulative columns need these.
	sums weights.Vec // of the least 0, 1, 2, … outcomes of the Body
	rank []int32     // of each outcome: how many in the Body are less
}

func newComparison[T comparable](l Layout, ds []Discrete[T]) *comparison {
	l.check(len(ds))
	c := &comparison{Layout: l, style: styles[l.Format]}
	index, rows := pmf.Index[T]{Expected: ds[0].Len()}, make([][]int32, len(ds))
	for i, d := range ds {
		s := side{Body: pmf.BodyOf(d), name: l.name(i, len(ds))}
		halt.On(s.CheckPossible(text.Brief(cmp.Or(s.name, theDistribution))))
		c.sides, rows[i] = append(c.sides, s), index.AppendSlots(nil, pmf.Outcomes(d))
	}
	c.outcomes = reflect.ValueOf(index.Outcomes)
	c.arrange(rows)
	return c
}

// arrange chooses the rows to show and their order, given the row of each outcome of each side.
func (c *comparison) arrange(rows [][]int32) {
	c.shown, c.areNumbers = tableOrder(c.outcomes)
	isCumulative := c.AtLeast || c.AtMost
	if first := c.outcome(0); isCumulative && !c.areNumbers {
		halt.Invalid("AtLeast and AtMost need outcomes that are numbers of one type, and the first is %s, a %T", text.Brief(first), first)
	}
	for i := range c.sides {
		s := &c.sides[i]
		s.place = make([]int32, len(c.shown))
		for place, row := range rows[i] {
			s.place[row] = int32(place + 1)
		}
		if isCumulative {
			s.accumulate(c.shown)
		}
	}
	if c.MinChance > 0 {
		c.setRareAside()
	}
	if first := &c.sides[0]; c.LikeliestFirst {
		slices.SortStableFunc(c.shown, func(a, b int) int { return first.weight(b).Cmp(first.weight(a)) })
	}
}

func (c *comparison) outcome(row int) any { return c.outcomes.Index(row).Interface() }

func (c *comparison) setRareAside() {
	isCommon, least := make([]bool, c.outcomes.Len()), weights.AsPrinted(c.MinChance)
	for _, s := range c.sides {
		enough := weights.CeilTimes(s.Total(), least)
		for row := range isCommon {
			isCommon[row] = isCommon[row] || s.weight(row).Cmp(enough) >= 0
		}
	}
	c.rare = slices.DeleteFunc(slices.Clone(c.shown), func(row int) bool { return isCommon[row] })
	c.shown = slices.DeleteFunc(c.shown, func(row int) bool { return !isCommon[row] })
}

func (s *side) weight(row int) weights.Nat {
	if s.place[row] == 0 {
		return nil
	}
	return s.Weight(int(s.place[row] - 1))
}

func (s *side) accumulate(ascending []int) {
	s.sums, s.rank = weights.Make(s.Len()+1, len(s.Total())), make([]int32, len(ascending))
	rank := 0
	for _, row := range ascending {
		s.rank[row] = int32(rank)
		if s.place[row] != 0 {
			rank++
			s.sums.At(rank).Set(s.sums.At(rank - 1))
			s.sums.At(rank).Add(s.weight(row))
		}
	}
}

// atLeast returns the weight of that outcome and all greater ones.
func (s *side) atLeast(row int) weights.Nat { return s.Total().Minus(s.sums.At(int(s.rank[row]))) }

// atMost returns the weight of that outcome and all lesser ones.
func (s *side) atMost(row int) weights.Nat {
	return s.sums.At(int(s.rank[row] + min(s.place[row], 1)))
}
