package network

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/infer"
)

// ask checks a question, and returns the variables that it covers and the insides of its
// facts. It covers nodes, the facts' variables, and all their ancestors.
func ask(ctx context.Context, nodes []Node, facts []Fact) (graph.Set, []infer.Fact) {
	halt.Need("ctx", ctx != nil)
	known, about := make([]infer.Fact, len(facts)), make([]*graph.Variable, len(facts), len(facts)+len(nodes))
	for i, f := range facts {
		if halt.On(f.err); f.fact.About == nil {
			halt.Invalid("the fact at index %d is the zero Fact", i)
		}
		known[i], about[i] = f.fact, f.fact.About
	}
	asked := graph.Open(nodes)
	vs := graph.Ancestry(ctx, append(about, asked...))
	if len(facts) > 0 && len(asked) > 0 {
		checkCopies(ctx, vs.Visible(), asked)
	}
	return vs, known
}

// adviseEstimate adds that advice where it would help. It is only for the questions that an estimate answers too.
func adviseEstimate(err *error) {
	if errors.As(*err, new(infer.TooLong)) {
		*err = fmt.Errorf("%w; the exact weights are long, and Estimate answers in floats", *err)
	}
}

// checkCopies refuses facts that seem to be about another copy of the network, as
// [Fact] describes. They would be independent of the question, and so be ignored.
// A part of vs that has none of asked is there only for its facts.
func checkCopies(ctx context.Context, vs graph.Set, asked []*graph.Variable) {
	partOf, isAsked := vs.Parts(ctx), make([]bool, len(vs))
	for _, v := range asked {
		isAsked[partOf[vs.Index(v)]] = true
	}
	if !slices.ContainsFunc(partOf, func(part int) bool { return !isAsked[part] }) {
		return
	}
	type label struct {
		part int
		name string
	}
	uses := make(map[label]int, len(vs))
	for i, v := range vs {
		halt.Check(ctx)
		uses[label{partOf[i], v.Name}]++
	}
	wasAsked := map[string]bool{} // for each name that is alone in some part, whether that part is asked about
	for i, v := range vs {
		halt.Check(ctx)
		if uses[label{partOf[i], v.Name}] != 1 {
			continue
		}
		if other, ok := wasAsked[v.Name]; ok && other != isAsked[partOf[i]] {
			halt.Invalid("some facts are joined to nothing that is asked about, and each side has its own %s, "+
				"so they seem to be about another copy of the network; make the facts and the question from the same variables; "+
				"if the two are meant to differ, rename one, or add it to nodes in a call that takes them", text.Brief(v.Name))
		}
		wasAsked[v.Name] = isAsked[partOf[i]]
	}
}
