package graph

import "slices"

// Walk searches depth first from root, with a stack of its own, since a path may be
// as long as a user's model. It calls enter whenever it comes to a place. If that says
// to go on, it walks from each of next in turn, and then calls leave.
func Walk[P any](root P, enter func(P) (next []P, goOn bool), leave func(P)) {
	const usualDepth = 32 // that much takes no allocation
	type visit struct {
		place   P
		entered bool
	}
	for stack := append(make([]visit, 0, usualDepth), visit{place: root}); len(stack) > 0; {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if top.entered {
			leave(top.place)
		} else if next, goOn := enter(top.place); goOn {
			stack = append(stack, visit{top.place, true})
			for _, place := range slices.Backward(next) {
				stack = append(stack, visit{place: place})
			}
		}
	}
}
