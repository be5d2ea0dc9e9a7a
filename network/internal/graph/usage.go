package graph

import (
	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/weights"
)

// A Usage is what one law takes, or is about to. It is in floats so that it cannot wrap around.
type Usage struct {
	Entries               float64
	Values, Tables, Limbs float64 // bytes of the user's values, bytes of all else but weights, and limbs of weights
}

// AddEntries counts n more entries of a table that is given that many variables.
func (u *Usage) AddEntries(n float64, given int) {
	const entryBytes, valueBytes = 12, 4
	u.Entries += n
	u.Tables += n * float64(entryBytes+valueBytes*given)
}

// Check halts with ErrTooLarge if u is past its shares of the budget.
func (u Usage) Check() {
	const alwaysFits = 1 << 16 // bytes; this spares small laws a look at the budget
	const mostBytes = 1 << 33  // so that an int32 counts the limbs of a table
	weightBytes := u.Limbs * weights.WordBits / 8
	switch bytes := u.Values + u.Tables + weightBytes; {
	case bytes <= alwaysFits:
	case u.Entries > float64(budget.LawEntries.Count()):
		budget.Refuse("its tables would have more than %d entries", budget.LawEntries.Count())
	case bytes > float64(min(budget.LawBytes.Bytes(), mostBytes)):
		budget.Refuse("its values would take %s, its tables %s and their weights %s, and there is room for %s",
			budget.Size(u.Values), budget.Size(u.Tables), budget.Size(weightBytes), budget.Size(budget.LawBytes.Bytes()))
	}
}
