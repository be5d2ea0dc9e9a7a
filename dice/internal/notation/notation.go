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
	"github.com/odds/odds/internal/pmf"
)

const (
	maxLength  = 1000
	maxNesting = 32
)

// Evaluate returns the distribution that a roll stands for, in ascending order.
func Evaluate(roll string) (pmf.Dist[int], error) {
	root, doubt, err := read(roll)
	if doubt != nil {
		err = doubt.refusal(roll)
	}
	if err != nil {
		return pmf.Dist[int]{}, err
	}
	return root.evaluate()
}

// read returns one of three things: a tree that is affordable, the first doubt
// about what the roll means, or an error.
func read(roll string) (node, *doubt, error) {
	if len(roll) > maxLength {
		return nil, nil, fault.New(fault.ErrTooLarge, "the notation is %d bytes long, and the limit is %d", len(roll), maxLength)
	}
	p := parser{scanner: newScanner(roll)}
	root := p.whole()
	switch {
	case p.err != nil:
		return nil, nil, p.err
	case p.firstDoubt != nil:
		return nil, p.firstDoubt, nil
	case !root.estimate().affordable():
		return nil, nil, fault.New(fault.ErrTooLarge,
			"the roll would take more than a few seconds or %d MiB; Go code can go further, with dice.Roll and the like", maxBytes>>20)
	}
	return root, nil, nil
}
