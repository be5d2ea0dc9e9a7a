package discretetest_test

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/discrete/discretetest"
	"github.com/odds/odds/internal/testkit/proptest"
)

func ExampleProve() {
	// The second of two different picks, found by trying again.
	second := func(p *bind.Path) int {
		p.Limit(10)
		a := p.IntN(4)
		b := a
		for b == a {
			b = p.IntN(4)
		}
		return b
	}
	fmt.Println(discretetest.Prove(discrete.Between(0, 3), second))
	fmt.Println(discretetest.Prove(discrete.Between(0, 2), func(p *bind.Path) int { return p.IntN(4) % 3 }))
	// Output:
	// <nil>
	// discretetest.Prove: the draws do not fit: 0 has 1/2, want 1/3; 1 has 1/4, want 1/3; 2 has 1/4, want 1/3
}

func TestProveSeesWhatAModelHides(t *testing.T) {
	other, runs := rand.New(rand.NewPCG(1, 2)), 0
	rarely := func() bool { return other.IntN(1000) == 0 }
	for name, model := range map[string]func(*bind.Path) int{
		"a rare bias": func(p *bind.Path) int {
			if n := p.IntN(4); !rarely() {
				return n
			}
			return 0
		},
		"a rare rejection": func(p *bind.Path) int { n := p.IntN(4); p.Observe(!rarely()); return n },
		"a rare escape from a rejection": func(p *bind.Path) int {
			n := p.IntN(5)
			p.Observe(n < 4 || rarely())
			return n % 4
		},
		"a rare score": func(p *bind.Path) int {
			if rarely() {
				p.Score(big.NewRat(1, 2))
			}
			return p.IntN(4)
		},
		"a round robin":      func(p *bind.Path) int { p.IntN(4); return runs % 4 },
		"a slow round robin": func(p *bind.Path) int { return (p.IntN(4) + runs/15_000) % 4 },
		"a map": func(p *bind.Path) (key int) {
			skip := p.IntN(4)
			for key = range map[int]bool{0: true, 1: true, 2: true, 3: true} {
				if skip--; skip < 0 {
					break
				}
			}
			return key
		},
		"all rejected but at random": func(p *bind.Path) int { p.Observe(rarely()); return 0 },
	} {
		t.Run(name, func(t *testing.T) {
			runs = 0
			err := discretetest.Prove(discrete.Between(0, 3), func(p *bind.Path) int { runs++; return model(p) })
			proptest.Fails(t, err, discrete.ErrInvalid, "discretetest.Prove", "only on its draws")
		})
	}
}

func TestProveComparesPointersAndWhatIsBesideThem(t *testing.T) {
	type reply struct {
		n   int
		err error
	}
	runs, twins := 0, []*int{new(int), new(int)}
	err := discretetest.Prove(discrete.Certain(reply{0, io.EOF}), func(*bind.Path) reply { runs++; return reply{runs / 100, io.EOF} })
	proptest.Fails(t, err, discrete.ErrInvalid, "only on its draws")
	err = discretetest.Prove(discrete.Uniform(twins...), func(p *bind.Path) *int { runs++; return twins[(p.IntN(2)+runs/99)%2] })
	proptest.Fails(t, err, discrete.ErrInvalid, "another pointer")
	err = discretetest.Prove(discrete.Certain(io.EOF), func(*bind.Path) error { return errors.New("EOF") })
	proptest.Fails(t, err, discrete.ErrInvalid, "another pointer")
	halves := discrete.Uniform(big.NewRat(0, 1), big.NewRat(1, 2))
	proptest.Equal(t, discretetest.Prove(halves, func(p *bind.Path) *big.Rat { return big.NewRat(int64(p.IntN(2)), 2) }), nil)
}

func TestProveRunsEveryPathAgain(t *testing.T) {
	for _, paths := range []int{1, 7, 30_000} {
		runs := make([]int, paths)
		proptest.Equal(t, discretetest.Prove(discrete.Certain(0), func(p *bind.Path) int {
			n := p.IntN(paths)
			runs[n]++
			p.Observe(n == 0)
			return n
		}), nil)
		for n, count := range runs {
			if count < 3 || (count-1)*paths < 20_000 {
				t.Fatalf("path %d of %d was run %d times", n, paths, count)
			}
		}
	}
}

func TestProveSaysWhenTheLimitCouldExplainAGap(t *testing.T) {
	// Whoever first flips heads wins, so the runs that are cut favour a player.
	winner := func(p *bind.Path) (player int) {
		p.Limit(9)
		for p.IntN(2) == 0 {
			player = 1 - player
		}
		return player
	}
	proptest.Fails(t, discretetest.Prove(discrete.Weighted([]int{0, 1}, 2, 1), winner), discretetest.ErrMisfit, "cut could explain")
	err := discretetest.Prove(discrete.Between(0, 1), func(p *bind.Path) int {
		p.Observe(p.IntN(2) == 0) // what this removes is not the limit's doing
		return winner(p)
	})
	proptest.Fails(t, err, discretetest.ErrMisfit, "0 has 2/3, want 1/2")
	proptest.Equal(t, strings.Contains(err.Error(), "explain"), false)
}

func TestBadProofs(t *testing.T) {
	one := func(*bind.Path) int { return 1 }
	proptest.Fails(t, discretetest.Prove(discrete.Discrete[int]{}, one), discrete.ErrInvalid, "want")
	proptest.Fails(t, discretetest.Prove(discrete.Impossible[int](), one), discrete.ErrEmpty, "want")
	proptest.Fails(t, discretetest.Prove(discrete.Certain(1), nil), discrete.ErrInvalid, "model is nil")
	proptest.Fails(t, discretetest.Prove(discrete.Certain(1), func(p *bind.Path) int { p.Limit(0); return p.IntN(2) }), discrete.ErrEmpty, "Limit")
	proptest.Fails(t, discretetest.Prove(discrete.Certain[any](1), func(*bind.Path) any { return []int{} }), discrete.ErrInvalid, "cannot be hashed")
}
