package infer

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/random"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/factor"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/plan"
	"github.com/odds/odds/sampling"
)

// Forward draws each of vs whose value is -1 from its law, after its parents, and returns values.
func Forward(src rand.Source, vs graph.Set, values []int32) []int32 {
	for i, v := range vs {
		if values[i] < 0 {
			row := vs.Row(v, values)
			values[i] = pick(src, row.Values, row.Weights)
		}
	}
	return values
}

// pick returns one of numbers, in exact proportion to ws.
func pick(src rand.Source, numbers []int32, ws weights.Vec) int32 {
	return sampling.Pick(src, pmf.New(numbers, pmf.NewBody(ws)))
}

// A Sampler draws worlds given some facts. It is immutable.
//
// An entry of a product is a sum of terms, and a term's share of it is the chance of
// that term given the entry. So choosing terms from the roots down draws all that the
// facts depend on. The other variables then follow their laws.
type Sampler struct {
	*evaluation
	vs      graph.Set
	choices []choices // for each product
}

// choices are the terms of one product, ready to draw from.
type choices struct {
	factor.Groups           // the terms of each entry
	upTo          []float64 // in that order, the rounded chance of each term or an earlier one of its entry
}

// NewSampler returns a sampler of vs, which has the facts' variables and all ancestors.
func NewSampler(ctx context.Context, vs graph.Set, facts []Fact) *Sampler {
	e := sumUp(ctx, nil, facts, plan.Draws, nil)
	s := &Sampler{e, vs, make([]choices, len(e.Tables))}
	for n := range e.products() {
		c, terms, x, y := &s.choices[n], e.terms[n], e.values[e.Tables[n].X], e.values[e.Tables[n].Y]
		c.Sort(terms.Z, e.values[n].Len())
		c.upTo = make([]float64, 0, len(terms.Z))
		for entry := range e.values[n].Len() {
			halt.Check(ctx)
			whole, sum := factor.FloatOf(e.values[n].At(entry)), 0.0
			for _, t := range c.Members(int32(entry)) {
				sum += factor.FloatOf(x.At(int(terms.X[t]))).Times(factor.FloatOf(y.At(int(terms.Y[t])))).Over(whole).Float64()
				c.upTo = append(c.upTo, sum)
			}
		}
	}
	e.ctx, e.keys, e.space = context.Background(), nil, factor.Space{}
	return s
}

// Draw returns a value for each of its variables.
func (s *Sampler) Draw(src rand.Source) []int32 {
	return Forward(src, s.vs, s.trace(s.vs, func(n int, entry int32) int32 { return s.choose(src, n, entry) }))
}

// choose draws a term of an entry of product n.
//
// The words of src are the digits of a uniform U in [0, 1), and the term is the first at
// which the running sum of the chances passes U. Floats find it, unless U is within
// their rounding of such a sum. Exact weights then settle it, for the same U.
func (s *Sampler) choose(src rand.Source, n int, entry int32) int32 {
	c := &s.choices[n]
	members, upTo := c.Members(entry), c.upTo[c.Starts[entry]:c.Starts[entry+1]]
	if len(members) == 1 {
		return members[0]
	}
	first := src.Uint64()
	u, doubt := float64(first)*0x1p-64, float64(len(members)+8)*0x1p-50 // a rounding for each sum, and a few for the terms and u
	if i, _ := slices.BinarySearch(upTo, u-doubt); i < len(upTo) && upTo[i] > u+doubt {
		return members[i]
	}
	terms := factor.Terms{X: make([]int32, len(members)), Y: make([]int32, len(members)), Z: graph.UpTo(len(members))}
	for i, t := range members {
		terms.X[i], terms.Y[i] = s.terms[n].X[t], s.terms[n].Y[t]
	}
	ws := factor.Sum(s.ctx, len(members), terms, s.values[s.Tables[n].X], s.values[s.Tables[n].Y])
	return pick(&random.Rewound{Words: []uint64{first}, Then: src}, members, ws.Reduce())
}
