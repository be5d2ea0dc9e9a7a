package steps

import (
	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/weights"
)

// A trend watches a model that grows too slowly to fill the memory in days, such as
// a random walk of a billion steps. It looks each time that the work done has grown
// eightfold, and carries the growth since the last look on in a straight line.
type trend struct {
	work  float64 // in limbs passed over
	looks int

	bytes float64 // at the last look
	left  int     // steps, likewise
}

// check notes a step that gave ws, with that many left to take.
func (t *trend) check(ws weights.Vec, left int) {
	const (
		limbsPerState = 32      // what else a state costs
		firstLook     = 1 << 28 // so the second, which may refuse, comes after some seconds
		margin        = 64      // growth may level off
	)
	t.work += float64(len(ws.Words())) + limbsPerState*float64(ws.Len())
	if t.work < firstLook*float64(uint64(1)<<(3*t.looks)) {
		return
	}
	bytes := float64(len(ws.Words())) * weights.WordBits / 8
	if t.looks > 0 && bytes >= 2*t.bytes {
		final := bytes + (bytes-t.bytes)/float64(t.left-left)*float64(left)
		if final > margin*float64(budget.ResultBytes()) {
			budget.Refuse("the weights of %d states keep growing, and at this rate would take %s after the %d steps that are left",
				ws.Len(), budget.Size(final), left)
		}
	}
	t.looks, t.bytes, t.left = t.looks+1, bytes, left
}
