package discrete

import (
	"fmt"
	"io"
	"strconv"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// A Format is a way to write a table.
type Format int

const (
	// Text is aligned columns of percentages. A lone distribution also gets bars.
	Text Format = iota

	// Markdown is a table of percentages, in GitHub's dialect.
	Markdown

	// CSV holds each probability as the shortest decimal of its nearest float64.
	CSV
)

// A Layout says what [WriteTable] writes. The zero Layout is a good one.
type Layout struct {
	Format Format

	// Names head the columns. It is nil, or has one for each distribution.
	Names []string

	// AtLeast and AtMost add a cumulative column to each distribution. The
	// outcomes must be numbers.
	AtLeast, AtMost bool

	// LikeliestFirst orders the rows by the first distribution.
	LikeliestFirst bool

	// Outcomes that are less likely than MinChance in every distribution are
	// summed in one last row. It is taken as it prints, so 0.1 is 1/10.
	MinChance float64
}

// WriteTable writes ds side by side: a header, and then a row for each outcome
// that any of them has. Numbers ascend, and other outcomes keep their order.
// Under the rows, Text and Markdown give each evidence that is not 1.
//
// Outcomes and names stay text. Markdown's markup is escaped, and in CSV a label
// that a spreadsheet would run as a formula gets an apostrophe first.
//
// A bad Layout, or no distribution, is [ErrInvalid], and an impossible one is
// [ErrEmpty]. Nothing is written then. An error of w is wrapped.
func WriteTable[T comparable](w io.Writer, l Layout, ds ...Discrete[T]) (err error) {
	defer halt.Return("discrete.WriteTable", &err)
	halt.Need("the writer", w != nil)
	c := newComparison(l, ds)
	halt.On(c.style.write(c.table(), w))
	return nil
}

// check halts with ErrInvalid unless l suits n distributions.
func (l Layout) check(n int) {
	switch {
	case n == 0:
		halt.Invalid("there is no distribution to write")
	case l.Format < Text || l.Format > CSV:
		halt.Invalid("Format is %d, want Text, Markdown or CSV", l.Format)
	case l.Names != nil && len(l.Names) != n:
		halt.Invalid("%d Names but %d distributions", len(l.Names), n)
	}
	halt.On(pmf.CheckFloatChance("MinChance", l.MinChance))
}

// name returns the name of distribution i of n. A lone one needs none.
func (l Layout) name(i, n int) string {
	switch {
	case l.Names != nil:
		return l.Names[i]
	case n > 1:
		return fmt.Sprint("distribution ", i+1)
	}
	return ""
}

// A style is all that differs between formats.
type style struct {
	label  func(string) string
	chance func(num, den weights.Nat) string
	write  func(text.Table, io.Writer) error
}

var styles = [...]style{
	Text:     {text.Quote, text.Percent, text.Table.WriteText},
	Markdown: {text.MarkdownCell, text.Percent, text.Table.WriteMarkdown},
	CSV:      {text.CSVCell, shortestDecimal, text.Table.WriteCSV},
}

func shortestDecimal(num, den weights.Nat) string {
	return strconv.FormatFloat(weights.Nearest(num, den), 'g', -1, 64)
}
