package ntt

import (
	"math/big"
	"math/bits"
)

const wordBits = bits.UintSize

// Cells are natural numbers side by side, each Width little-endian limbs long.
// They are the inside of a weights.Vec, whose package multiplies with this one.
type Cells struct {
	Limbs []big.Word
	Width int
}

func (c Cells) len() int { return len(c.Limbs) / c.Width }

func (c Cells) at(i int) []big.Word { return c.Limbs[i*c.Width:][:c.Width] }

func trimmed(x []big.Word) []big.Word {
	var z big.Int
	return z.SetBits(x).Bits()
}

// Product returns x·y, for trimmed x and y that are not 0.
func Product(x, y []big.Word) []big.Word {
	constant := func(x []big.Word) (Poly, Shape) {
		return Poly{[]uint64{0}, Cells{x, len(x)}}, Shape{Terms: 1, Bits: len(x) * wordBits}
	}
	a, shapeA := constant(x)
	b, shapeB := constant(y)
	product := make([]big.Word, len(x)+len(y))
	NewScheme(shapeA, shapeB).Multiply(Cells{product, len(product)}, a, b)
	return product
}
