package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/odds/odds/internal/text"
)

// maxListed is the most names that a message lists.
const maxListed = 40

// List returns items as a phrase for a message. If there are too many, it
// shows those most like misspelt, which the user may have meant.
func List[T any](items []T, misspelt string) string {
	labels := make([]string, len(items))
	for i, item := range items {
		labels[i] = text.Brief(item)
	}
	if len(labels) <= maxListed {
		return strings.Join(labels, ", ")
	}
	slices.SortStableFunc(labels, func(a, b string) int { return cmp.Compare(likeness(b, misspelt), likeness(a, misspelt)) })
	return fmt.Sprintf("%s and %d more", strings.Join(labels[:maxListed], ", "), len(labels)-maxListed)
}

// likeness returns how many bytes a and b share at their starts and ends, in any case.
func likeness(a, b string) int {
	a, b = strings.ToLower(a), strings.ToLower(b)
	n, start, end := min(len(a), len(b)), 0, 0
	for start < n && a[start] == b[start] {
		start++
	}
	for start+end < n && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return start + end
}
