package fraction

import (
	"github.com/odds/odds/bind/internal/halt"
	"github.com/odds/odds/bind/internal/share"
	"github.com/odds/odds/internal/budget"
)

// Room is how many bytes of exact numbers one stage of a solve may hold.
type Room int64

// NewRoom reads the memory budget.
func NewRoom() Room { return Room(share.LoopNumbers.Bytes()) }

// Check halts with ErrTooLarge unless that many bytes fit.
func (r Room) Check(bytes int64) {
	if bytes > int64(r) {
		halt.On(budget.Refusal("the exact numbers of the states would take more than %s", budget.Size(int64(r))))
	}
}

// CheckFor is [Room.Check] for n numbers of that many bits.
func (r Room) CheckFor(n, bits int) { r.Check(bytesOf(n, bits)) }

// Fits reports whether [Room.CheckFor] would pass.
func (r Room) Fits(n, bits int) bool { return bytesOf(n, bits) <= int64(r) }

func bytesOf(n, bits int) int64 { return int64(n) * int64(bits) / 8 }
