package ntt

import "math/bits"

// multiplyLeaves sets x to x·y·scale/2^64 in each leaf, from the given one on.
// Modulo x^m - r, term i is the sum of x[j]·y[i-j], where y[-j] is r·y[m-j].
func (t *transform) multiplyLeaves(x, y []uint64, node int) {
	p, m := t.p, t.leaf
	var xs [maxLeaf]uint64
	var ys [2 * maxLeaf]uint64 // y[j] is at m+j
	for at := 0; at < len(x); at, node = at+m, node+1 {
		r := t.twiddles[node/2]
		if node%2 == 1 {
			r = r.negated(p)
		}
		for j, v := range y[at : at+m] {
			v = t.scale.times(v, p)
			xs[j], ys[j], ys[m+j] = x[at+j], r.times(v, p), v
		}
		for i := range m {
			near := (*[minLeaf]uint64)(ys[m+i+1-minLeaf:]) // every leaf has these terms, which so need no loop
			hi, lo := bits.Mul64(xs[0], near[3])
			hi, lo = addProduct(hi, lo, xs[1], near[2])
			hi, lo = addProduct(hi, lo, xs[2], near[1])
			hi, lo = addProduct(hi, lo, xs[3], near[0])
			for j := minLeaf; j < m; j++ {
				hi, lo = addProduct(hi, lo, xs[j], ys[m+i-j])
			}
			x[at+i] = below(below(montgomery(hi, lo, p, t.inverse), 8*p), 4*p)
		}
	}
}
