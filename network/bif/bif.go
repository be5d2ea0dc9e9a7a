// Package bif reads and writes Bayesian networks in the Bayesian Interchange Format.
//
//	variable rain { type discrete [ 2 ] { yes, no }; }
//	variable grass { type discrete [ 2 ] { wet, dry }; }
//	probability ( rain ) { table 0.2, 0.8; }
//	probability ( grass | rain ) { (yes) 0.9, 0.1; (no) 0.3, 0.7; }
//
// # Index
//
//   - [Read] returns a [Network].
//   - [Network.Var] and [Network.Nodes] return its variables, for package network.
//   - [Write] saves any variables of package network.
package bif

import (
	"io"
	"slices"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/network"
	"github.com/odds/odds/network/bif/internal/parse"
	"github.com/odds/odds/network/internal/graph"
)

// A Network is the variables of a file. It is immutable.
type Network struct {
	nodes []network.Node
	names pmf.Index[string] // of nodes
}

// maxFileBytes is 20 times the largest of the standard networks.
const maxFileBytes = 128 << 20

// Read reads a network from UTF-8 text. Each call makes new variables, so a
// question about one Network cannot take facts about another, even from the same file.
//
// Decimals are read exactly, and each row is divided by its own sum, since
// rounding makes many miss 1. Rows are matched to the parents' states by label.
// In a "table" with parents, the child runs slowest and the last parent
// fastest. A row with * for some labels, and after that the "default" row, fills
// those that are not given. Properties, and text between blocks, are skipped.
// Names such as (0, 40] and still young need no quotes in a list with commas.
//
// The error gives the line. It is [discrete.ErrInvalid] for a sum that is off by
// more than 0.01, a negative entry, an unknown name, a cycle, a row that is
// missing, short, long or repeated, and a table that only a property completes.
// It is [discrete.ErrTooLarge] if the file asks for tables far larger than itself.
func Read(r io.Reader) (n *Network, err error) {
	defer halt.Return("bif.Read", &err)
	halt.Need("r", r != nil)
	source := halt.Must(io.ReadAll(io.LimitReader(r, maxFileBytes+1)))
	if len(source) > maxFileBytes {
		halt.With(fault.ErrTooLarge, "the file has more than %d MiB", maxFileBytes>>20)
	}
	vars := halt.Must(parse.Network(string(source)))
	n = &Network{make([]network.Node, len(vars)), pmf.Index[string]{Expected: len(vars)}}
	for _, inner := range vars {
		node := network.Node(network.Var[string](inner))
		n.nodes[n.names.Slot(inner.Variable().Name)], inner.Variable().Public = node, node
	}
	return n, nil
}

// Var returns the variable called name, whose values are its declared states.
// An unknown name is [discrete.ErrInvalid], and the message lists the known ones.
func (n *Network) Var(name string) (v network.Var[string], err error) {
	defer halt.Return("bif.Network.Var", &err)
	halt.Need("the Network", n != nil)
	i := n.names.Find(name)
	if i < 0 {
		halt.Invalid("there is no variable %s; there are %s", text.Brief(name), graph.List(n.names.Outcomes, name))
	}
	return n.nodes[i].(network.Var[string]), nil
}

// Nodes returns the variables, in the order in which the file declares them.
// Each is a network.Var[string].
func (n *Network) Nodes() []network.Node {
	fault.Op("bif.Network.Nodes").Need("the Network", n != nil)
	return slices.Clone(n.nodes)
}
