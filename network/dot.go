package network

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/text"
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
	vs, _, err := cover(context.Background(), nodes, nil)
	if err != nil {
		return op.Wrap(err)
	}
	dot := []byte("digraph {\n")
	vs = vs.Visible()
	for i, v := range vs {
		dot = fmt.Appendf(dot, "\tn%d [label=\"%s\"]\n", i, dotText.Replace(text.Label(v.Name)))
		for _, parent := range v.Parents {
			dot = fmt.Appendf(dot, "\tn%d -> n%d\n", vs.Index(parent), i)
		}
	}
	_, err = w.Write(append(dot, "}\n"...))
	return op.Wrap(err)
}
