package network

import (
	"cmp"
	"context"
	"slices"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/infer"
)

// cover checks a question. It returns the variables that the question covers, which are
// nodes, those of the facts and all their ancestors, and the insides of the facts.
func cover(ctx context.Context, nodes []Node, facts []Fact) (graph.Set, []infer.Fact, error) {
	if ctx == nil {
		return nil, nil, fault.Nil("ctx")
	}
	known, about := make([]infer.Fact, len(facts)), make([]*graph.Variable, len(facts))
	for i, f := range facts {
		if f.fact.About == nil {
			return nil, nil, cmp.Or(f.err, fault.New(fault.ErrInvalid, "the fact at index %d is the zero Fact", i))
		}
		known[i], about[i] = f.fact, f.fact.About
	}
	asked, err := graph.Open(nodes)
	if err != nil {
		return nil, nil, err
	}
	vs := graph.Ancestry(ctx, append(about, asked...))
	if len(facts) > 0 && len(asked) > 0 && ctx.Err() == nil {
		err = checkCopies(vs, asked)
	}
	return vs, known, cmp.Or(ctx.Err(), err)
}

// checkCopies refuses facts that seem to be about another copy of the network, as
// [Fact] describes. They would be independent of the question, and so be ignored.
// A part of vs that has none of asked is there only for its facts.
func checkCopies(vs graph.Set, asked []*graph.Variable) error {
	partOf, isAsked := vs.Parts(), make([]bool, len(vs))
	for _, v := range asked {
		isAsked[partOf[vs.Index(v)]] = true
	}
	if !slices.ContainsFunc(partOf, func(part int) bool { return !isAsked[part] }) {
		return nil
	}
	type label struct {
		part int
		name string
	}
	uses := make(map[label]int, len(vs))
	for i, v := range vs {
		if !v.IsHidden() {
			uses[label{partOf[i], v.Name}]++
		}
	}
	wasAsked := map[string]bool{} // for each name that is alone in some part, whether that part is asked about
	for i, v := range vs {
		if uses[label{partOf[i], v.Name}] != 1 {
			continue
		}
		if other, ok := wasAsked[v.Name]; ok && other != isAsked[partOf[i]] {
			return fault.New(fault.ErrInvalid, "some facts are joined to nothing that is asked about, and each side has its own %s, "+
				"so they seem to be about another copy of the network; make the facts and the question from the same variables, "+
				"or if these two are meant to differ, rename one or add both to nodes", text.Brief(v.Name))
		}
		wasAsked[v.Name] = isAsked[partOf[i]]
	}
	return nil
}
