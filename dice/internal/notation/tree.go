package notation

import "github.com/odds/odds/internal/pmf"

// A node is part of a roll. Nothing is evaluated before the estimate of the whole
// has been found affordable. Each distribution ascends.
type node interface {
	estimate() size
	evaluate() pmf.Dist[int]
}

// bounds returns an interval that holds every value of n.
func bounds(n node) interval { return n.estimate().interval }

type (
	constant int
	sum      struct{ plus, minus []node }
	absolute struct{ of node }

	// An operation is a product or a quotient.
	operation struct {
		operator
		left, right node
	}

	// A test is 1 if a total meets the comparison, and else 0.
	test struct {
		total node
		comparison
	}

	// A roll is some dice that are alike, as in 4d6kh3.
	roll struct {
		count int
		die
		selection
	}

	// A varied is a roll whose count or sides are rolled first.
	varied struct {
		count, sides node  // sides is nil if the faces are fixed
		largest      *roll // with the most of both
	}

	// A group is several totals, which are kept and counted as dice are.
	group struct {
		members []node
		selection
	}
)

// A selection says which of some dice are kept, and what each of those is worth.
type selection struct {
	keeps           keeping
	keep            int
	lowest, highest int // dice dropped, if there is no keep

	// If pass is set, a die is worth -1 if it meets miss, 1 if it meets pass, and else 0.
	pass, miss comparison
}

type keeping int

const (
	noKeep keeping = iota
	keepHighest
	keepLowest
)

// dropped returns how many of n dice go from each end.
func (s *selection) dropped(n int) (lowest, highest int) {
	switch s.keeps {
	case keepHighest:
		return max(0, n-s.keep), 0
	case keepLowest:
		return 0, max(0, n-s.keep)
	}
	lowest = min(n, s.lowest)
	return lowest, min(n-lowest, s.highest)
}

func (s *selection) kept(n int) int {
	lowest, highest := s.dropped(n)
	return n - lowest - highest
}

func (s *selection) drops() bool  { return s.keeps != noKeep || s.lowest > 0 || s.highest > 0 }
func (s *selection) counts() bool { return s.pass != comparison{} }

func (s *selection) score(face int) int {
	switch {
	case s.miss.holds(face):
		return -1
	case s.pass.holds(face):
		return 1
	}
	return 0
}

// trend reports whether the score ever rises, and ever falls, as the face goes up.
func (s *selection) trend(faces interval) (rises, falls bool) {
	for _, c := range [...]comparison{s.pass, s.miss} {
		for _, face := range c.around() {
			if faces.lo <= face && face < faces.hi {
				step := s.score(face+1) - s.score(face)
				rises, falls = rises || step > 0, falls || step < 0
			}
		}
	}
	return rises, falls
}
