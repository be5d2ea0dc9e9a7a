package replay

import (
	"math/big"

	"github.com/odds/odds/internal/weights"
)

// A product multiplies in a machine word, and sets that aside when it is full.
// Most paths never fill one.
type product struct {
	word big.Word
	rest []*big.Int
	room weights.Nat // for values
}

// batch is how many small things are allocated at once.
const batch = 32

func (p *product) reset() { p.word, p.rest = 1, p.rest[:0] }

// times multiplies p by x, which is trimmed and positive. It does not keep x.
func (p *product) times(x weights.Nat) {
	if len(x) == 1 {
		p.timesWord(x[0])
	} else {
		p.rest = append(p.rest, x.Int())
	}
}

func (p *product) timesWord(x big.Word) {
	word, fits := weights.MulWord(p.word, x)
	if !fits {
		p.rest, word = append(p.rest, weights.Nat{p.word}.Int()), x
	}
	p.word = word
}

func (p *product) value() weights.Nat {
	if len(p.rest) == 0 {
		if len(p.room) == 0 {
			p.room = make(weights.Nat, batch)
		}
		value := p.room[:1:1]
		value[0], p.room = p.word, p.room[1:]
		return value
	}
	return weights.Mul(weights.Product(p.rest).Bits(), weights.Nat{p.word})
}
