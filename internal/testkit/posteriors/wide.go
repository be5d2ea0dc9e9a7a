package posteriors

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// A Model is a target of any number of parameters, whose moments are known.
type Model struct {
	Log                 func([]float64) float64
	Start, Lower, Upper []float64
	Means, SDs          []float64
}

// CheckMoments returns an error unless the mean and SD of a parameter's draws are
// within five standard errors of the truth, for that effective sample size.
func (m Model) CheckMoments(param int, mean, sd, ess float64) error {
	margin := 5 * m.SDs[param] / math.Sqrt(ess)
	if !(math.Abs(mean-m.Means[param]) <= margin && math.Abs(sd-m.SDs[param]) <= margin) {
		return fmt.Errorf("parameter %d has mean %.4g and SD %.4g, want %.4g and %.4g", param, mean, sd, m.Means[param], m.SDs[param])
	}
	return nil
}

// Hierarchy is a centred hierarchical normal model. Its parameters are an effect
// for each group, their common mean mu, and the logarithm of their spread tau:
//
//	mu ~ N(0, 5), log tau ~ N(0, 1), effect ~ N(mu, tau), score ~ N(effect, 1)
//
// The scores are drawn with a tau of spread. The less that is, the deeper the funnel.
func Hierarchy(params int, spread float64) Model {
	rng, groups := rand.New(rand.NewPCG(1, 2)), params-2
	scores := make([]float64, groups)
	for j := range scores {
		scores[j] = 3 + math.Hypot(spread, 1)*rng.NormFloat64()
	}
	m := Model{Start: make([]float64, params), Log: func(x []float64) float64 {
		mu, logTau := x[groups], x[groups+1]
		var between, within float64
		for j, score := range scores {
			between += (x[j] - mu) * (x[j] - mu)
			within += (x[j] - score) * (x[j] - score)
		}
		return -(mu*mu/25+logTau*logTau+between*math.Exp(-2*logTau)+within)/2 - float64(groups)*logTau
	}}
	// Given tau, the posterior is normal.
	m.Means, m.SDs = integrate(-8, 4, func(logTau float64) (logWeight float64, means, variances []float64) {
		variance := math.Exp(2*logTau) + 1 // of a score, given mu
		muVariance, mu := 1/(1.0/25+float64(groups)/variance), 0.0
		for _, score := range scores {
			mu += score * muVariance / variance
		}
		logWeight = normal(logTau, 0, 1) + normal(mu, 0, 5) + math.Log(muVariance)/2
		for _, score := range scores {
			logWeight += normal(score, mu, math.Sqrt(variance))
			means = append(means, score+(mu-score)/variance)
			variances = append(variances, 1-1/variance+muVariance/variance/variance)
		}
		return logWeight, append(means, mu, logTau), append(variances, muVariance, 0)
	})
	return m
}

// Regression is a linear regression with flat priors, and four rows of data for
// each parameter. The parameters are the coefficients, and the logarithm of the
// noise. The data enter as their QR decomposition would give them: the sum of
// squares is leastSquares + |R(coefficients - best)|², for a dense triangular R.
func Regression(params int) Model {
	rng, columns, rows := rand.New(rand.NewPCG(3, 4)), params-1, float64(4*params)
	leastSquares := rows - float64(columns)
	r, best := make([][]float64, columns), make([]float64, columns)
	for i := range r {
		best[i], r[i] = rng.NormFloat64(), make([]float64, columns)
		r[i][i] = math.Sqrt(rows - float64(i))
		for j := i + 1; j < columns; j++ {
			r[i][j] = rng.NormFloat64() + r[i][i]/float64(i+2) // the predictors are correlated
		}
	}
	m := Model{Start: make([]float64, params), Log: func(x []float64) float64 {
		squares := leastSquares
		for i, row := range r {
			sum := 0.0
			for j := i; j < len(row); j++ {
				sum += row[j] * (x[j] - best[j])
			}
			squares += sum * sum
		}
		return -squares*math.Exp(-2*x[columns])/2 - rows*x[columns]
	}}
	unitVariances := inverseRowSquares(r)
	m.Means, m.SDs = integrate(-2, 2, func(logNoise float64) (logWeight float64, means, variances []float64) {
		for _, v := range unitVariances {
			variances = append(variances, v*math.Exp(2*logNoise))
		}
		return -leastSquares * (math.Exp(-2*logNoise)/2 + logNoise), append(slices.Clone(best), logNoise), append(variances, 0)
	})
	return m
}

// inverseRowSquares returns the sum of squares of each row of the inverse of the
// upper triangular r, by back substitution.
func inverseRowSquares(r [][]float64) []float64 {
	sums := make([]float64, len(r))
	for k := range r {
		column := make([]float64, len(r))
		column[k] = 1
		for i := k; i >= 0; i-- {
			for j := i + 1; j <= k; j++ {
				column[i] -= r[i][j] * column[j]
			}
			column[i] /= r[i][i]
			sums[i] += column[i] * column[i]
		}
	}
	return sums
}

// Angles are independent angles in [0, 2π], each with a von Mises peak at 0. The
// bounds cut every peak in two, so there are 2^params modes.
func Angles(params int) Model {
	const concentration = 10
	means, sds := integrate(0, 2*math.Pi, func(x float64) (logWeight float64, means, variances []float64) {
		return concentration * math.Cos(x), []float64{x}, []float64{0}
	})
	return Model{
		Log: func(x []float64) (log float64) {
			for _, angle := range x {
				log += concentration * math.Cos(angle)
			}
			return log
		},
		Start: slices.Repeat([]float64{1}, params),
		Lower: make([]float64, params), Upper: slices.Repeat([]float64{2 * math.Pi}, params),
		Means: slices.Repeat(means, params), SDs: slices.Repeat(sds, params),
	}
}

// integrate returns the moments of a mixture over one variable in [lo, hi], by
// the midpoint rule. given returns the weight and the moments at one value of it.
func integrate(lo, hi float64, given func(float64) (logWeight float64, means, variances []float64)) (means, sds []float64) {
	const cells = 1000
	_, first, _ := given(lo)
	logTotal := math.Inf(-1)
	means, sds = make([]float64, len(first)), make([]float64, len(first))
	for cell := range cells {
		logWeight, m, v := given(lo + (hi-lo)*(float64(cell)+0.5)/cells)
		logTotal = logAdd(logTotal, logWeight)
		share := math.Exp(logWeight - logTotal)
		for i := range means {
			means[i] += share * (m[i] - means[i])
			sds[i] += share * (v[i] + m[i]*m[i] - sds[i]) // the mean square, for now
		}
	}
	for i, mean := range means {
		sds[i] = math.Sqrt(sds[i] - mean*mean)
	}
	return means, sds
}
