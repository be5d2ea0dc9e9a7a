package graph

// An Arena builds one short slice after another in a few long ones, which saves an
// allocation for each. The zero Arena is ready for use.
type Arena[T any] struct {
	open []T // the slice in the making, with the spare room after it
	room int // how much of that the last allocation had
}

// Add appends item to the slice in the making.
func (a *Arena[T]) Add(item T) {
	const first, most = 16, 4096
	if len(a.open) == cap(a.open) {
		a.room = min(max(first, 2*a.room), most)
		a.open = append(make([]T, 0, 2*len(a.open)+a.room), a.open...)
	}
	a.open = append(a.open, item)
}

// Cut returns the items added since the last Cut.
func (a *Arena[T]) Cut() []T {
	n := len(a.open)
	items := a.open[:n:n]
	a.open = a.open[n:]
	return items
}
