package network

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/network/internal/graph"
)

// dotText escapes what Graphviz reads specially in a quoted label.
var dotText = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`)

// WriteDOT writes nodes and all their ancestors as a graph for Graphviz, with an
// arrow from each parent to its child. Names appear as text, whatever they hold.
func WriteDOT(w io.Writer, nodes ...Node) (err error) {
	defer halt.Return("network.WriteDOT", &err)
	halt.Need("w", w != nil)
	dot, vs := []byte("digraph {\n"), graph.Ancestry(context.Background(), graph.Open(nodes)).Visible()
	for i, v := range vs {
		dot = fmt.Appendf(dot, "\tn%d [label=\"%s\"]\n", i, dotText.Replace(text.Label(v.Name)))
		for _, parent := range v.Parents {
			dot = fmt.Appendf(dot, "\tn%d -> n%d\n", vs.Index(parent), i)
		}
	}
	halt.Must(w.Write(append(dot, "}\n"...)))
	return nil
}
