package replay

import (
	"errors"
	"io"
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/testkit/gen"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/weights"
)

// A node is a model as a tree: a draw, and what follows each outcome. A nil node ends the run.
type node struct {
	weights  []*big.Int // nil for a fair pick
	score    *big.Rat
	children []*node
}

func trees(depth int) *rapid.Generator[*node] {
	return rapid.Custom(func(t *rapid.T) *node {
		n := rapid.IntRange(0, min(3, 3*depth)).Draw(t, "outcomes")
		if n == 0 {
			return nil
		}
		tree := &node{score: big.NewRat(rapid.Int64Range(0, 6).Draw(t, "score"), 6), children: rapid.SliceOfN(trees(depth-1), n, n).Draw(t, "children")}
		if rapid.Bool().Draw(t, "weighted") {
			tree.weights = rapid.SliceOfN(gen.Weight(), n, n).Draw(t, "weights")
		}
		return tree
	})
}

func (n *node) run(r *Cursor) (path string) {
	for n != nil {
		var taken int
		if n.weights == nil {
			taken = Pick(r, n, len(n.children))
		} else {
			taken = Draw(r, pmf.Collect(fault.Inner, weights.Consecutive(0, len(n.children)), weights.FromInts(n.weights)))
		}
		r.Score(n.score)
		n, path = n.children[taken], path+string(rune('a'+taken))
	}
	return path
}

type leaf struct {
	Path   string
	Chance *big.Rat
}

// leaves lists the paths of at most limit draws by recursion.
func (n *node) leaves(from leaf, limit int) (all []leaf) {
	if n == nil {
		return []leaf{from}
	}
	for i := 0; i < len(n.children) && n.score.Sign() > 0 && limit > 0; i++ {
		chance := big.NewRat(1, int64(len(n.children)))
		if n.weights != nil {
			chance.SetFrac(n.weights[i], weights.FromInts(n.weights).Sum().Int())
		}
		chance.Mul(chance, from.Chance).Mul(chance, n.score)
		all = append(all, n.children[i].leaves(leaf{from.Path + string(rune('a'+i)), chance}, limit-1)...)
	}
	return all
}

func TestSearchAgreesWithRecursion(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		tree, limit := trees(4).Draw(t, "tree"), rapid.IntRange(0, 8).Draw(t, "limit")
		s := NewSearch(PathLimits, func(r *Cursor) string { r.Limit(limit); r.Limit(limit + 1); return tree.run(r) }, Alike)
		defer s.Close()
		s.Repeats = rapid.IntRange(0, 2).Draw(t, "repeats")
		var got []leaf
		for s.Next() {
			got = append(got, leaf{s.Result, weights.Ratio(s.Chance.Share, s.Chance.Over)})
		}
		proptest.Equal(t, got, tree.leaves(leaf{"", big.NewRat(1, 1)}, limit))
	})
}

func TestSearchAtItsLimitOfPaths(t *testing.T) {
	search := func(paths int) error {
		return halt.Catch(func() {
			Distribution(NewSearch(Limits{Paths: paths}, func(r *Cursor) int { return Pick(r, 0, 3) + Pick(r, 0, 4) }, Alike))
		})
	}
	proptest.Equal(t, search(12), nil)
	proptest.Fails(t, search(11), fault.ErrTooLarge, "more than 11 paths")
}

func TestADrawThatDiffersOnlyByPointersSaysSo(t *testing.T) {
	runs := 0
	for phrase, second := range map[string]func() int{"pointers that the model makes anew": func() int { return 2 }, "another distribution": func() int { return runs }} {
		search := NewSearch(PathLimits, func(r *Cursor) int {
			runs++
			return *Draw(r, pmf.Collect(fault.Inner, []*int{new(1), new(second())}, pmf.Ones(2)))
		}, Alike)
		proptest.Fails(t, halt.Catch(func() { Distribution(search) }), fault.ErrInvalid, phrase)
	}
}

func TestAlike(t *testing.T) {
	type odd struct {
		f    func()
		x    float64
		next *odd
	}
	type reply struct {
		n    int
		err  error
		more *odd
	}
	ring := func() *odd { o := &odd{f: func() {}, x: math.NaN()}; o.next = o; return o }
	for _, c := range []struct {
		a, b reply
		want bool
	}{
		{reply{1, io.EOF, nil}, reply{1, io.EOF, nil}, true},
		{reply{1, io.EOF, nil}, reply{2, io.EOF, nil}, false},
		{reply{1, io.EOF, nil}, reply{1, nil, nil}, false},
		{reply{1, io.EOF, nil}, reply{1, io.ErrClosedPipe, nil}, false},
		{reply{1, errors.New("x"), ring()}, reply{1, errors.New("x"), ring()}, true},
		{reply{1, nil, ring()}, reply{1, nil, nil}, false},
	} {
		proptest.Equal(t, Alike(c.a, c.b), c.want)
	}
}
