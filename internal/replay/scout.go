package replay

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/odds/odds/internal/halt"
)

// A scout makes runs off the trail, to learn early that a search would pass its
// limits. Counting to the limit can take minutes, and for a loop with no bound hours, so
// the scout decides whether such a model gets any answer, if only a refusal.
type scout struct {
	*search

	wait         int // paths until the next estimate
	followedLoop bool
	random       *rand.Rand
	suspicion    float64 // log2 of the product that weigh describes, never below 0
}

// look is called after each path.
func (s *scout) look() {
	s.wait--
	if !s.followedLoop && len(s.trail) > loopDepth {
		s.followLoop()
	}
	if s.wait <= 0 {
		s.weigh()
	}
}

// detour runs the model along start, and from there as choose says. It returns the whole path.
func (s *scout) detour(start []draw, choose func(outcomes int) int) (path []draw) {
	trail := s.trail
	s.trail, s.choose = slices.Clone(start), choose
	s.run()
	path, s.trail, s.choose = s.trail, trail, nil
	return path
}

// A loop such as "roll again on a 20" grows by one draw in every 19 paths, so it
// would take a billion draws to show that it has no bound. When a trail first
// passes loopDepth, one detour keeps repeating its choices instead.
const (
	loopDepth  = 500
	loopPeriod = 420 // a multiple of every length of loop up to 7 draws
)

func (s *scout) followLoop() {
	s.followedLoop = true
	s.detour(s.trail[:loopDepth*9/10], func(outcomes int) int {
		return min(s.trail[len(s.trail)-loopPeriod].taken, outcomes-1)
	})
}

const (
	pathsPerDetour = 8 // so estimates add an eighth to a search, at the most
	walksPerStage  = 64
	longestStage   = 8 // draws

	// A model within the limit reaches this suspicion in fewer than one search
	// in 2^60, even after the 2^15 estimates of the longest.
	proofBits = 76
)

// weigh estimates how many paths lie below some draw of the trail, if the trail
// branches enough after it to pass the limit.
//
// If the model is within the limit, (1 + estimate/limit)/2 has a mean of at most
// 1. By Ville's inequality, such factors multiply to 2^b with chance at most 2^-b.
func (s *scout) weigh() {
	s.wait = pathsPerDetour * walksPerStage
	limit, last := float64(s.limits.Paths), len(s.trail)
	for below := 1.0; below <= limit; below *= float64(s.trail[last].outcomes) {
		if last == 0 {
			return
		}
		last--
	}
	if s.random == nil {
		s.random = rand.New(rand.NewPCG(0, 0))
	}
	paths := s.estimate(s.trail[:s.random.IntN(last+1)], math.Ldexp(limit, proofBits+1))
	s.suspicion = max(0, s.suspicion+math.Log2((1+paths/limit)/2))
	if s.suspicion > proofBits {
		halt.On(s.limits.passed())
	}
}

// estimate returns a number whose mean is at most the number of paths that begin
// with start. It stops at enough.
//
// The numbers of outcomes on a random walk multiply to the number of paths, on
// average (Knuth, 1975). Where most walks end early, that misses the deep part
// of the tree, so it goes in stages: one walk that lasts a stage stands for all that do.
func (s *scout) estimate(start []draw, enough float64) float64 {
	stage := 1 + s.random.IntN(longestStage)
	ended, going := 0.0, 1.0
	for going > 0 && going < enough {
		from, to, lasted := len(start), len(start)+stage, 0.0
		for range walksPerStage {
			path := s.detour(start[:from], s.random.IntN)
			if len(path) > to {
				start, lasted = path[:to], lasted+1
			} else {
				ended += going * branching(path[from:]) / walksPerStage
			}
		}
		going *= lasted / walksPerStage * branching(start[from:])
		s.wait += pathsPerDetour * walksPerStage
	}
	return ended + going
}

func branching(draws []draw) float64 {
	product := 1.0
	for _, d := range draws {
		product *= float64(d.outcomes)
	}
	return product
}
