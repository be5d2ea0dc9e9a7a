package network

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/infer"
)

// dotText escapes what Graphviz reads specially in a quoted label.
var dotText = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`)

// WriteDOT writes nodes and all their ancestors as a graph for Graphviz, with an
// arrow from each parent to its child. Names appear as text, whatever they hold.
func WriteDOT(w io.Writer, nodes ...Node) error {
	const op fault.Op = "network.WriteDOT"
	if w == nil {
		return op.Wrap(fault.Nil("w"))
	}
	dot := []byte("digraph {\n")
	err := ask(context.Background(), nodes, nil, func(all graph.Set, _ []infer.Fact) {
		vs := all.Visible()
		for i, v := range vs {
			dot = fmt.Appendf(dot, "\tn%d [label=\"%s\"]\n", i, dotText.Replace(text.Label(v.Name)))
			for _, parent := range v.Parents {
				dot = fmt.Appendf(dot, "\tn%d -> n%d\n", vs.Index(parent), i)
			}
		}
	})
	if err == nil {
		_, err = w.Write(append(dot, "}\n"...))
	}
	return op.Wrap(err)
}
