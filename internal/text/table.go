package text

import (
	"math"
	"strings"
)

// A Column is a list of cells that share one edge.
type Column struct {
	Cells []string
	Right bool
}

// maxPadded keeps one huge label from widening every line.
const maxPadded = 48

// Table lays columns of equal length side by side, with no final newline.
func Table(columns ...Column) string {
	widths := make([]int, len(columns))
	for i, column := range columns {
		for _, cell := range column.Cells {
			if width := Width(cell); width <= maxPadded {
				widths[i] = max(widths[i], width)
			}
		}
	}
	lines, cells := make([]string, len(columns[0].Cells)), make([]string, len(columns))
	for row := range lines {
		for i, column := range columns {
			cell := column.Cells[row]
			padding := strings.Repeat(" ", max(0, widths[i]-Width(cell)))
			if cells[i] = cell + padding; column.Right {
				cells[i] = padding + cell
			}
		}
		lines[row] = strings.TrimRight(strings.Join(cells, "  "), " ")
	}
	return strings.Join(lines, "\n")
}

// Bar returns a bar that fills share of the given columns, in eighths of one.
func Bar(share float64, columns int) string {
	partial := [...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	eighths := int(math.Round(share * float64(8*columns)))
	return strings.Repeat("█", eighths/8) + partial[eighths%8]
}
