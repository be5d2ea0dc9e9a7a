package invert

import "math"

// degree is that of the polynomial on each panel.
const degree = 16

// A series holds the coefficients of Chebyshev polynomials on [-1, 1].
type series [degree + 1]float64

// A polynomial holds the coefficients of the powers of t, with room for an integral.
type polynomial [degree + 2]float64

// samples holds one number for each node.
type samples [degree + 1]float64

var (
	// nodes are the extrema of the last Chebyshev polynomial, ascending. They
	// include both ends, so a jump can't hide beside one.
	nodes samples
	// transform[k]·values is the k-th coefficient of the polynomial through values.
	transform [degree + 1]samples
	// quadrature·values is that polynomial's mean (Clenshaw and Curtis).
	quadrature samples
	// chebyshev[k] is the k-th Chebyshev polynomial.
	chebyshev = [degree + 1]polynomial{{1}, {0, 1}}
)

func init() {
	for k := 2; k <= degree; k++ {
		for j := range k {
			chebyshev[k][j] -= chebyshev[k-2][j]
			chebyshev[k][j+1] += 2 * chebyshev[k-1][j]
		}
	}
	halfAtEnds := func(i int) float64 {
		if i == 0 || i == degree {
			return 0.5
		}
		return 1
	}
	for j := range nodes {
		angle := math.Pi * float64(degree-j) / degree
		nodes[j] = math.Cos(angle)
		for k := range transform {
			transform[k][j] = 2.0 / degree * halfAtEnds(j) * halfAtEnds(k) * math.Cos(float64(k)*angle)
			if k%2 == 0 {
				quadrature[j] += transform[k][j] / float64(1-k*k)
			}
		}
	}
}

func (v *samples) dot(w *samples) (sum float64) {
	for j := range v {
		sum += v[j] * w[j]
	}
	return sum
}

// interpolate returns the polynomial that takes the values at the nodes.
func interpolate(values *samples) (c series) {
	for k := range transform {
		c[k] = transform[k].dot(values)
	}
	return c
}

// resample returns, at the nodes, the polynomial that takes the values at the
// distinct places ts. It uses the barycentric formula.
func resample(ts, values *samples) (out samples) {
	var weights samples
	for j, t := range ts {
		weights[j] = 1
		for k, other := range ts {
			if k != j {
				weights[j] *= t - other
			}
		}
	}
	for i, node := range nodes {
		if node == ts[i] {
			out[i] = values[i]
			continue
		}
		var sum, norm float64
		for j, t := range ts {
			w := 1 / (weights[j] * (node - t))
			sum, norm = sum+w*values[j], norm+w
		}
		out[i] = sum / norm
	}
	return out
}

// powers multiplies c out, as powers are quicker to evaluate. That is as accurate
// when the last coefficients are small, and a panel is split until they are.
func (c *series) powers() (p polynomial) {
	for k, coefficient := range c {
		for j := k % 2; j <= k; j += 2 {
			p[j] += coefficient * chebyshev[k][j]
		}
	}
	return p
}

// at evaluates p in groups of four terms, which the processor does side by side.
func (p *polynomial) at(t float64) float64 {
	t2 := t * t
	t4 := t2 * t2
	four := func(k int) float64 { return p[k] + t*p[k+1] + t2*(p[k+2]+t*p[k+3]) }
	return four(0) + t4*four(4) + t4*t4*(four(8)+t4*(four(12)+t4*(p[16]+t*p[17])))
}

// integral returns an antiderivative of p, whose last coefficient is 0.
func (p *polynomial) integral() (out polynomial) {
	for k := 1; k < len(p); k++ {
		out[k] = p[k-1] / float64(k)
	}
	return out
}

// relativeError estimates from the last coefficients how far the mean of c is from
// that of the function it interpolates.
func (c *series) relativeError() float64 {
	return (math.Abs(c[degree]) + math.Abs(c[degree-1]) + math.Abs(c[degree-2]) + math.Abs(c[degree-3])) / 4
}
