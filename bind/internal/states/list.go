// Package states holds millions of values, such as a user's states, compactly, and knows how
// much memory they take.
package states

import "github.com/odds/odds/internal/pmf"

// A List is a slice in pages, so that growing never copies much. The zero List is empty.
type List[T any] struct {
	pages  [][]T
	length int32
	bytes  int64
	sizer  pmf.Sizer[T]
}

// pageLength keeps a page of large values to megabytes, and the list of pages in the cache.
const pageLength = 1 << 10

// Len returns the number of values.
func (l *List[T]) Len() int32 { return l.length }

// At returns value i.
func (l *List[T]) At(i int32) T { return *l.at(i) }

func (l *List[T]) at(i int32) *T { return &l.pages[uint32(i)/pageLength][uint32(i)%pageLength] }

// Bytes returns the memory that the values take, as [pmf.Sizer] counts it.
func (l *List[T]) Bytes() int64 { return l.bytes }

// Append adds v.
func (l *List[T]) Append(v T) {
	if l.length%pageLength == 0 { // the first page starts with no room, so that a short list is small
		l.pages = append(l.pages, make([]T, 0, min(l.length, pageLength)))
	}
	last := &l.pages[len(l.pages)-1]
	*last = append(*last, v)
	l.bytes += l.sizer.Bytes(l.at(l.length))
	l.length++
}
