// Package vector is arithmetic on slices of float64. Where a function takes two,
// the second is at least as long as the first.
package vector

// Dot returns the sum of a[i]·b[i].
func Dot(a, b []float64) float64 {
	// Four sums, so that no addition waits for the one before.
	var s0, s1, s2, s3 float64
	for b = b[:len(a)]; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		s0 += a[0] * b[0]
		s1 += a[1] * b[1]
		s2 += a[2] * b[2]
		s3 += a[3] * b[3]
	}
	for i, x := range a {
		s0 += x * b[i]
	}
	return s0 + s1 + s2 + s3
}

// AddTo adds factor·b to a, and returns a.
func AddTo(a []float64, factor float64, b []float64) []float64 {
	b = b[:len(a)]
	for i := range a {
		a[i] += factor * b[i]
	}
	return a
}

// Scale multiplies a by factor, and returns it.
func Scale(a []float64, factor float64) []float64 {
	for i := range a {
		a[i] *= factor
	}
	return a
}

// Matrix returns rows of zeros.
func Matrix(rows, columns int) [][]float64 {
	m := make([][]float64, rows)
	for i := range m {
		m[i] = make([]float64, columns)
	}
	return m
}

// Map returns f of each element.
func Map[T, U any](a []T, f func(T) U) []U {
	out := make([]U, len(a))
	for i, x := range a {
		out[i] = f(x)
	}
	return out
}

// Column returns the element j of each row, as a new slice.
func Column(rows [][]float64, j int) []float64 {
	return Map(rows, func(row []float64) float64 { return row[j] })
}

// EveryNth returns the first of xs, and every n-th after it.
func EveryNth[T any](xs []T, n int) (some []T) {
	for i := 0; i < len(xs); i += n {
		some = append(some, xs[i])
	}
	return some
}
