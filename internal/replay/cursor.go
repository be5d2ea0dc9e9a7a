package replay

import (
	"cmp"
	"math"
	"math/big"

	"github.com/odds/odds/internal/fault"
)

// A Cursor is the place on the trail of one run. The model is given it, to draw with.
type Cursor struct {
	search *search
	drawn  int
	limit  int // on drawn
	state  state
	wasCut bool // whether it passed its limit
}

type state uint8

const (
	idle state = iota // also that of a Cursor which no search made
	going
	stopping // rejected or failed; a recover in the model does not change that
	returned
)

// unwinding is the panic that stops a run. It names the run, because models nest.
type unwinding struct{ run *Cursor }

func (unwinding) Error() string { return "bind.Do is leaving this path" }

// misplaced is the panic of a Cursor that is used where it does not belong. Any
// search that it unwinds into ends with it.
type misplaced struct{ error }

func (m misplaced) Unwrap() error { return m.error }

func (r *Cursor) call(model func(*Cursor)) {
	defer func() {
		if r.state == returned {
			return
		}
		r.state = idle
		recovered := recover()
		switch value := recovered.(type) {
		case nil:
		case misplaced:
			r.search.err = cmp.Or(r.search.err, value.error)
		default:
			if value != (unwinding{r}) {
				panic(value)
			}
		}
	}()
	r.state = going
	model(r)
	if r.state == going {
		r.state = returned
	}
}

// IsPlainlyGoing is a quick test that only a Cursor which passes [Cursor.Check] can pass.
func (r *Cursor) IsPlainlyGoing() bool {
	return r != nil && r.state == going && r.search.verified == searches.Load()
}

// Check panics unless the model may call op on r, which may be nil.
func (r *Cursor) Check(op fault.Op) {
	switch {
	case r.IsPlainlyGoing():
		return
	case r == nil || r.search == nil:
	case r.state == stopping:
		r.Reject()
	case r.state == going && r.search.isInnermost():
		return
	}
	err := op.New(fault.ErrInvalid, "the Path is used outside its own run of the model")
	if r != nil && r.search != nil && r.search.current != nil {
		r.search.current.Fail(err)
	}
	panic(misplaced{err})
}

// Reject leaves the model, and gives the path no weight.
func (r *Cursor) Reject() {
	r.state = stopping
	panic(unwinding{r})
}

// Fail leaves the model, and ends the search with err.
func (r *Cursor) Fail(err error) {
	r.search.err = cmp.Or(r.search.err, err)
	r.Reject()
}

const noLimit = math.MaxInt

// Limit rejects the run once it has made more draws than that in all.
func (r *Cursor) Limit(draws int) {
	if r.limit = min(r.limit, draws); r.drawn > r.limit {
		r.cut()
	}
}

func (r *Cursor) cut() {
	r.wasCut, r.search.wasCut = true, true
	r.Reject()
}

// Score multiplies the chance of the path by chance, which is in [0, 1].
func (r *Cursor) Score(chance *big.Rat) {
	if chance.Sign() == 0 {
		r.Reject()
	}
	r.search.ways.Times(chance.Num().Bits())
	r.search.outOf.Times(chance.Denom().Bits())
}
