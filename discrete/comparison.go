package discrete

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/odds/odds/internal/fault"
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

func newComparison[T comparable](l Layout, ds []Discrete[T]) (*comparison, error) {
	err := l.check(len(ds))
	if err != nil {
		return nil, err
	}
	c := &comparison{Layout: l, style: styles[l.Format]}
	for i, d := range ds {
		s := side{Body: pmf.BodyOf(d), name: l.name(i, len(ds))}
		err := s.CheckPossible(text.Brief(cmp.Or(s.name, "the distribution")))
		if err != nil {
			return nil, err
		}
		c.sides = append(c.sides, s)
	}
	index := pmf.Index[T]{Expected: c.sides[0].Len()}
	slots := make([][]int32, len(ds))
	for i, d := range ds {
		slots[i] = index.AppendSlots(nil, pmf.Outcomes(d))
	}
	c.setOutcomes(reflect.ValueOf(index.Outcomes), slots)
	return c, c.arrange()
}

// arrange chooses the rows and their order.
func (c *comparison) arrange() error {
	c.shown, c.areNumbers = tableOrder(c.outcomes)
	if c.AtLeast || c.AtMost {
		if !c.areNumbers {
			first := c.outcome(0)
			return fault.New(ErrInvalid, "AtLeast and AtMost need outcomes that are numbers of one type, and the first is %s, a %T",
				text.Brief(first), first)
		}
		for i := range c.sides {
			c.sides[i].accumulate(c.shown)
		}
	}
	if c.MinChance > 0 {
		c.setRareAside()
	}
	if first := &c.sides[0]; c.LikeliestFirst {
		slices.SortStableFunc(c.shown, func(a, b int) int { return first.weight(b).Cmp(first.weight(a)) })
	}
	return nil
}

func (c *comparison) outcome(row int) any { return c.outcomes.Index(row).Interface() }

// setOutcomes takes the outcomes of all the sides, and the rows among them of those of each.
func (c *comparison) setOutcomes(outcomes reflect.Value, slots [][]int32) {
	c.outcomes = outcomes
	for i := range c.sides {
		c.sides[i].place = make([]int32, c.outcomes.Len())
		for place, slot := range slots[i] {
			c.sides[i].place[slot] = int32(place + 1)
		}
	}
}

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

// atLeast returns the weight of that outcome and all greater ones, in buf if it has room.
func (s *side) atLeast(buf weights.Nat, row int) weights.Nat {
	buf = append(buf[:0], s.Total()...)
	buf.Sub(s.sums.At(int(s.rank[row])))
	return buf
}

// atMost returns the weight of that outcome and all lesser ones.
func (s *side) atMost(row int) weights.Nat {
	return s.sums.At(int(s.rank[row] + min(s.place[row], 1)))
}
