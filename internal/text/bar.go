package text

import (
	"math"
	"strings"

	"github.com/odds/odds/internal/weights"
)

const barEighths = 30 * 8

// Bar returns a bar for weight, to an eighth of a column. That of heaviest fills 30.
func Bar(weight, heaviest weights.Nat) string {
	partial := [...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	eighths := int(math.Round(weights.FloatRatio(weight, heaviest) * barEighths))
	return strings.Repeat("█", eighths/8) + partial[eighths%8]
}
