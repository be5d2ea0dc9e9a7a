// Package notation reads dice notation, estimates what it would cost, and computes it.
//
// A roll goes through three stages, each with files of its own:
//
//   - scanner, parse* and modifier* turn the text into a tree of nodes (tree.go). A spelling
//     that systems read in different ways is a doubt (doubt.go), and is refused with a
//     spelling for each reading.
//   - estimate* bound the time and memory of the tree, so that a roll can be refused at once.
//   - evaluate computes its distribution.
package notation

import (
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
)

const (
	maxLength  = 1000
	maxNesting = 32
)

// Evaluate returns the distribution that a roll stands for, in ascending order.
// It gives up by [halt.On], as does everything in this package.
func Evaluate(roll string) pmf.Dist[int] {
	root, doubt := read(roll)
	if doubt != nil {
		doubt.refuse(roll)
	}
	return root.evaluate()
}

// read returns a tree that is affordable, or else the first doubt about what the roll means.
func read(roll string) (node, *doubt) {
	if len(roll) > maxLength {
		halt.With(fault.ErrTooLarge, "the notation is %d bytes long, and the limit is %d", len(roll), maxLength)
	}
	p := parser{scanner: newScanner(roll)}
	root := p.whole()
	if p.firstDoubt != nil {
		return nil, p.firstDoubt
	}
	if !root.estimate().affordable() {
		halt.With(fault.ErrTooLarge,
			"the roll would take more than a few seconds or %d MiB; Go code can go further, with dice.Roll and the like", maxBytes>>20)
	}
	return root, nil
}
