package mcmc

import "slices"

// A trail is where a chain was after every so many steps, which is what the mixture
// is fitted to. Within a sweep a chain sees far more of the target than its draws show.
//
// A fit holds only a little beyond the deepest place that it has seen of a funnel.
// So a trail also keeps its farthest places along each parameter that is a funnel's
// depth (see package proposal), however brief the visit. They add to the fitted tails,
// and so each round goes deeper than the last.
type trail struct {
	spacing, steps int
	places         [][]float64
	ends           []end
}

// An end holds the places that are farthest to one side in one parameter.
type end struct {
	param  int
	side   float64
	places [][]float64 // the farthest first
}

func newTrail(spacing int, depths []int) trail {
	t := trail{spacing: spacing}
	for _, param := range depths {
		t.ends = append(t.ends, end{param: param, side: -1}, end{param: param, side: 1})
	}
	return t
}

func (t *trail) note(y []float64) {
	t.steps = (t.steps + 1) % t.spacing
	if t.steps == 0 {
		t.places = append(t.places, slices.Clone(y))
	}
	for i := range t.ends {
		t.ends[i].note(y)
	}
}

func (e *end) note(y []float64) {
	kept := max(8, len(y)) // the errors of a fit add up over the parameters
	rank := len(e.places)
	for rank > 0 && e.side*y[e.param] > e.side*e.places[rank-1][e.param] {
		rank--
	}
	if rank < kept && (rank == 0 || y[e.param] != e.places[rank-1][e.param]) {
		e.places = slices.Insert(e.places[:min(len(e.places), kept-1)], rank, slices.Clone(y))
	}
}
