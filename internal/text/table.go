package text

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"io"
	"iter"
	"strings"
)

// A Table is rows of cells, to be written in one of three formats. Cells are
// written as they come, so users' text goes through the format's own function
// first: [Quote], [MarkdownCell] or [CSVCell].
//
// The Write methods stop at the writer's first error, and return it.
type Table struct {
	Right []bool             // for each column, whether its cells share their right edge
	Rows  iter.Seq[[]string] // the header first, if any; it may reuse its slice
	Notes []string           // lines under the rows; CSV has no place for them
}

// maxPadded keeps one huge label from widening every line.
const maxPadded = 48

// String returns what [Table.WriteText] writes, with no final newline.
func (t Table) String() string {
	var b bytes.Buffer
	_ = t.WriteText(&b) // a Buffer cannot fail
	return strings.TrimSuffix(b.String(), "\n")
}

// WriteText aligns the columns for a terminal. It holds all the cells, since the
// last row may widen the first.
func (t Table) WriteText(w io.Writer) error {
	const gap = 2
	type extent struct{ bytes, columns int32 }
	var all strings.Builder // one string is far less work to collect than one for each cell
	var cells []extent
	widths := make([]int, len(t.Right))
	for row := range t.Rows {
		for i, cell := range row {
			width := Width(cell)
			if width <= maxPadded {
				widths[i] = max(widths[i], width)
			}
			all.Grow(len(cell)) // doubles, where WriteString would add a quarter
			all.WriteString(cell)
			cells = append(cells, extent{int32(len(cell)), int32(width)})
		}
	}
	out, rest := bufio.NewWriter(w), all.String()
	for ; len(cells) > 0; cells = cells[len(widths):] {
		spaces := 0 // held back until a cell follows, so that no line ends in them
		for i, cell := range cells[:len(widths)] {
			before, after := 0, max(0, widths[i]-int(cell.columns))
			if t.Right[i] {
				before, after = after, before
			}
			spaces += before
			if cell.bytes > 0 {
				out.WriteString(strings.Repeat(" ", spaces))
				out.WriteString(rest[:cell.bytes])
				spaces, rest = 0, rest[cell.bytes:]
			}
			spaces += after + gap
		}
		writeLine(out)
	}
	for _, note := range t.Notes {
		writeLine(out, note)
	}
	return out.Flush()
}

// WriteMarkdown writes a table in GitHub's dialect, a row at a time.
func (t Table) WriteMarkdown(w io.Writer) error {
	out, isHeader := bufio.NewWriter(w), true
	for row := range t.Rows {
		for _, cell := range row {
			out.WriteString("| ")
			out.WriteString(cell)
			out.WriteByte(' ')
		}
		err := writeLine(out, "|")
		if err != nil {
			return err
		}
		if isHeader {
			writeLine(out, t.markdownRule())
			isHeader = false
		}
	}
	for _, note := range t.Notes {
		writeLine(out, "\n", note) // without a blank line, the note would be one more row
	}
	return out.Flush()
}

func (t Table) markdownRule() string {
	rule := "|"
	for _, right := range t.Right {
		if right {
			rule += "--:|"
		} else {
			rule += "---|"
		}
	}
	return rule
}

// WriteCSV writes a row at a time.
func (t Table) WriteCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	for row := range t.Rows {
		err := out.Write(row)
		if err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// writeLine writes pieces and a newline. A bufio.Writer repeats its first error, so it is enough to look at the last.
func writeLine(w *bufio.Writer, pieces ...string) error {
	for _, piece := range pieces {
		w.WriteString(piece)
	}
	return w.WriteByte('\n')
}
