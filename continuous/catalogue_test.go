package continuous_test

import (
	"fmt"
	"math"

	"github.com/odds/odds/continuous"
)

// A known is a density whose CDF has a closed form.
type known struct {
	name    string
	density continuous.Density
	lo, hi  float64
	cdf     func(float64) float64
	moments []float64 // the mean and the variance, as far as they are checked
	hints   []float64
}

func ofDistribution(name string, d continuous.Distribution) known {
	return known{name, d, -inf, inf, d.CDF, []float64{d.Mean(), d.Variance()}, nil}
}

func ofMixture(name string, m mixture, hints ...float64) known {
	return known{name, m, -inf, inf, m.CDF, nil, hints}
}

func (k known) asPDF() known {
	k.name, k.density = k.name+" as a PDF", plain(k.density)
	return k
}

func (k known) hinted(hints ...float64) known {
	k.hints = hints
	return k
}

func (k known) onTheLine() known {
	k.name, k.lo, k.hi = k.name+" on the whole line", -inf, inf
	return k
}

func (k known) withoutMoments() known {
	k.moments = nil
	return k
}

// moved is k for the variable origin + side·x, where side is 1 or -1.
func (k known) moved(origin, side float64) known {
	return known{
		fmt.Sprint(k.name, " from ", origin, " toward ", side), logPDF(func(x float64) float64 { return k.density.LogProb(side * (x - origin)) }),
		min(origin+side*k.lo, origin+side*k.hi), max(origin+side*k.lo, origin+side*k.hi),
		func(x float64) float64 { return 0.5 + side*(k.cdf(side*(x-origin))-0.5) },
		[]float64{origin + side*k.moments[0], k.moments[1]}, nil,
	}
}

func gamma(shape float64) known {
	logGamma, _ := math.Lgamma(shape)
	return known{
		fmt.Sprint("gamma ", shape), logPDF(func(x float64) float64 { return (shape-1)*math.Log(x) - x }), 0, inf,
		func(x float64) (p float64) {
			for k, term := shape+1, math.Exp(shape*math.Log(x)-x-logGamma)/shape; term > 1e-18*p; k++ {
				p, term = p+term, term*x/k
			}
			return p
		},
		[]float64{shape, shape}, nil,
	}
}

// kumaraswamy is shaped like a beta density, with a pole where a or b is below 1.
func kumaraswamy(a, b float64) known {
	rest := func(x float64) float64 { return -math.Expm1(a * math.Log(x)) }
	return known{
		fmt.Sprint("Kumaraswamy ", a, b), pdf(func(x float64) float64 { return math.Pow(x, a-1) * math.Pow(rest(x), b-1) }), 0, 1,
		func(x float64) float64 { return 1 - math.Pow(rest(x), b) },
		[]float64{b * math.Gamma(1+1/a) * math.Gamma(b) / math.Gamma(1+1/a+b)}, nil,
	}
}

func beta(a, b float64) logPDF {
	return func(x float64) float64 { return (a-1)*math.Log(x) + (b-1)*math.Log1p(-x) }
}

// betaPole is a beta density with a whole a, for which the CDF is a finite sum.
func betaPole(a, b float64) known {
	return known{
		fmt.Sprint("beta ", a, b), beta(a, b), 0, 1,
		func(x float64) float64 {
			above, term := 0.0, math.Pow(1-x, b)
			for k := 0.0; k < a; k++ {
				above, term = above+term, term*x*(b+k)/(k+1)
			}
			return 1 - above
		},
		[]float64{a / (a + b), a * b / (a + b) / (a + b) / (a + b + 1)}, nil,
	}
}

func logUniform(lo, hi float64) known {
	return known{
		fmt.Sprint("log-uniform ", lo, hi), cut(logPDF(func(x float64) float64 { return -math.Log(x) }), lo, hi), lo, hi,
		func(x float64) float64 { return (math.Log(x) - math.Log(lo)) / (math.Log(hi) - math.Log(lo)) },
		[]float64{(hi - lo) / (math.Log(hi) - math.Log(lo))}, nil,
	}
}

func pareto(shape, mean, variance float64) known {
	return known{
		fmt.Sprint("Pareto ", shape), logPDF(func(x float64) float64 { return -(shape + 1) * math.Log(x) }), 1, inf,
		func(x float64) float64 { return 1 - math.Pow(x, -shape) }, []float64{mean, variance}, nil,
	}
}

func logNormal(mu, sigma float64) known {
	log := continuous.NewNormal(mu, sigma)
	mean := math.Exp(mu + sigma*sigma/2)
	return known{
		fmt.Sprint("log-normal ", mu, sigma), logPDF(func(x float64) float64 { return log.LogProb(math.Log(x)) - math.Log(x) }), 0, inf,
		func(x float64) float64 { return log.CDF(math.Log(x)) }, []float64{mean, mean * mean * math.Expm1(sigma*sigma)}, nil,
	}
}

func laplace(center, scale float64) known {
	return known{
		fmt.Sprint("Laplace ", center, scale), logPDF(func(x float64) float64 { return -math.Abs(x-center) / scale }), -inf, inf,
		func(x float64) float64 { return 0.5 + math.Copysign(math.Expm1(-math.Abs(x-center)/scale), x-center)/2 },
		[]float64{center, 2 * scale * scale}, nil,
	}
}

func student(freedom float64) logPDF {
	return func(x float64) float64 { return -(freedom + 1) / 2 * math.Log1p(x*x/freedom) }
}

// staircase has the height 1 + k%7 on [k, k+1).
func staircase(steps int) known {
	area := func(x float64) float64 {
		k := float64(int(x) % 7)
		return 28*math.Floor(x/7) + k*(k+1)/2 + (k+1)*(x-math.Floor(x))
	}
	return known{
		fmt.Sprint("staircase of ", steps), pdf(func(x float64) float64 { return float64(1 + int(x)%7) }), 0, float64(steps),
		func(x float64) float64 { return area(x) / area(float64(steps)) }, nil, nil,
	}
}

func catalogue() []known {
	normal, uniform, cauchy := continuous.NewNormal, continuous.NewUniform, continuous.NewCauchy
	student2 := known{"Student 2", student(2), -inf, inf, func(x float64) float64 { return 0.5 + x/2/math.Sqrt(2+x*x) }, []float64{0, inf}, nil}
	student3 := known{"Student 3", student(3), -inf, inf, func(x float64) float64 {
		return 0.5 + (math.Atan(x/math.Sqrt(3))+x*math.Sqrt(3)/(3+x*x))/math.Pi
	}, []float64{0, 3}, nil}
	var comb mixture
	for i := range 10 {
		comb = append(comb, component{0.1, normal(1000+float64(i), 0.01)})
	}
	return []known{
		{"beta kernel", kernel, 0, 1, kernelCDF, []float64{0.375, 0.046875}, nil},
		{"beta kernel, NaN outside", kernel, -inf, inf, kernelCDF, []float64{0.375, 0.046875}, nil},
		gamma(0.05), gamma(0.5), gamma(0.5).asPDF(), gamma(1.5), gamma(7.3), gamma(100).asPDF(), gamma(5000),
		kumaraswamy(0.5, 0.5), kumaraswamy(0.1, 0.2), kumaraswamy(3, 0.3), kumaraswamy(1.01, 0.99), kumaraswamy(50, 2),
		pareto(0.05, inf, inf), pareto(1, inf, inf), pareto(1.01, 101, inf), pareto(2, 2, inf), pareto(2, 2, inf).asPDF(),
		pareto(2.02, 2.02/1.02, 2.02/1.02/1.02/0.02).asPDF(), pareto(3, 1.5, 0.75),
		logNormal(0, 1), logNormal(0, 1).asPDF(), logNormal(0, 5), logNormal(200, 0.01), logNormal(-200, 1),
		laplace(0, 1), laplace(math.Pi, 2).asPDF(), laplace(1e9, 1), student2, student2.asPDF(), student3, student3.asPDF(),
		logNormal(0, 30).withoutMoments(), logNormal(-40, 80).withoutMoments(), logNormal(0, 15),
		logUniform(1e-100, 1e100), logUniform(1e-290, 1e10).onTheLine(), logUniform(math.Exp(-230), math.Exp(230)).onTheLine(),
		betaPole(10, 0.001), betaPole(1000, 0.01), betaPole(5000, 0.3).onTheLine(), betaPole(10, 0.001).hinted(1 - 1e-15),
		gamma(0.01).moved(1, 1), gamma(0.1).moved(1e6, -1), gamma(0.5).onTheLine(), gamma(0.002).moved(-3.7, -1).onTheLine(),
		gamma(0.05).moved(0.1, 1).onTheLine().hinted(math.Nextafter(0.1, 1)),
		ofDistribution("uniform at a decimal", uniform(1234, 1234.001)), ofDistribution("normal at a decimal", normal(-1e6, 1e-3)).asPDF(),
		staircase(3), staircase(1000),
		ofDistribution("normal", standard), ofDistribution("normal", standard).asPDF(),
		ofDistribution("far normal", normal(-123456.789, 1e-3)), ofDistribution("timestamp", normal(1.7e9, 1)),
		ofDistribution("far normal", normal(1000, 0.01)).asPDF().hinted(1000.1),
		ofDistribution("tiny normal", normal(3e-150, 1e-152)), ofDistribution("huge normal", normal(-3e150, 1e149)),
		ofDistribution("tiniest normal", normal(0, 1e-290)), ofDistribution("hugest normal", normal(0, 1e300)),
		ofDistribution("Cauchy", cauchy(0, 1)).asPDF(), ofDistribution("far Cauchy", cauchy(1e4, 1e-3)),
		ofDistribution("tiny Cauchy", cauchy(0, 1e-200)), ofDistribution("huge Cauchy", cauchy(1e200, 1e200)),
		ofDistribution("exponential", continuous.NewExponential(1e-7)), ofDistribution("uniform", uniform(0.1, 0.7)),
		ofDistribution("narrow uniform", uniform(1e9, 1e9+1)).hinted(1e9, 1e9+1),
		ofMixture("two modes", twoModes), ofMixture("two modes", twoModes).asPDF(), ofMixture("comb", comb),
		ofMixture("modes that show only from beside another", mixture{{0.4, normal(1000, 1e-4)}, {0.3, normal(1003, 1e-4)}, {0.3, normal(1003.01, 1e-4)}}),
		ofMixture("spike and slab", mixture{{0.5, normal(0, 1e-8)}, {0.5, normal(0, 10)}}),
		ofMixture("spike on a slope", mixture{{0.01, normal(1.3, 0.003)}, {0.99, standard}}),
		ofMixture("hinted spike", mixture{{0.5, normal(1.3, 1e-9)}, {0.5, standard}}, 1.3),
		ofMixture("faint mode", mixture{{1e-7, normal(-5e5, 1)}, {1 - 1e-7, standard}}),
		ofMixture("islands", mixture{{0.2, uniform(-7, -6.5)}, {0.3, uniform(0.3, 0.4)}, {0.5, uniform(90, 100)}}),
		{"flat, wide", flat, -1e308, 1e308, func(x float64) float64 { return 0.5 + x/2/1e308 }, nil, nil},
		{"flat, narrow", flat, 1e9, 1e9 + 1e-4, func(x float64) float64 { return (x - 1e9) / (float64(1e9+1e-4) - 1e9) }, nil, nil},
		{"flat, four floats wide", flat, 1, 1 + 0x1p-50, func(x float64) float64 { return (x - 1) * 0x1p50 }, nil, nil},
		{"overflow inside a finite range", pdf(func(x float64) float64 { return 1 / (1 + x*x) }), 0, 1e300, func(x float64) float64 { return math.Atan(x) * 2 / math.Pi },
			[]float64{600 * math.Ln10 / math.Pi}, nil},
		{"normal, wide range", standard, -1e300, math.MaxFloat64, standard.CDF, []float64{0, 1}, nil},
		{"normal cut far out", plain(standard), 30, inf, func(x float64) float64 { return 1 - standard.CDF(-x)/standard.CDF(-30) }, nil, nil},
		{"NaN in the tail", pdf(func(x float64) float64 { return x * x * math.Exp(-x) }), 0, inf, gamma(3).cdf, []float64{3, 3}, nil},
		{"NaN below 0", gamma(3).density, -inf, inf, gamma(3).cdf, []float64{3, 3}, nil},
		{"floor for a log of zero", logPDF(func(x float64) float64 { return max(-x*x/2, -1e300) }), -inf, inf, standard.CDF, []float64{0, 1}, nil},
		{"logistic", pdf(func(x float64) float64 { return math.Exp(-x) / math.Pow(1+math.Exp(-x), 2) }), -inf, inf,
			func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }, []float64{0, math.Pi * math.Pi / 3}, nil},
		{"Gumbel", logPDF(func(x float64) float64 { return -x - math.Exp(-x) }), -inf, inf,
			func(x float64) float64 { return math.Exp(-math.Exp(-x)) }, []float64{0.5772156649015329, math.Pi * math.Pi / 6}, nil},
		{"Lévy", pdf(func(x float64) float64 { return math.Pow(x, -1.5) * math.Exp(-1/x) }), 0, inf,
			func(x float64) float64 { return math.Erfc(1 / math.Sqrt(x)) }, []float64{inf, inf}, nil},
		{"semicircle", pdf(func(x float64) float64 { return math.Sqrt(1 - x*x) }), -inf, inf,
			func(x float64) float64 { return 0.5 + (x*math.Sqrt(1-x*x)+math.Asin(x))/math.Pi }, []float64{0, 0.25}, nil},
		{"arcsine", pdf(func(x float64) float64 { return 1 / math.Sqrt(1-x*x) }), -1, 1,
			func(x float64) float64 { return 0.5 + math.Asin(x)/math.Pi }, []float64{0, 0.5}, nil},
		{"guarded poles", logPDF(func(x float64) float64 {
			if x /= 3; x <= 0 || x >= 1 {
				return -inf
			}
			return -math.Log(x*(1-x)) / 2
		}), -inf, inf, func(x float64) float64 { return math.Atan2(math.Sqrt(x), math.Sqrt(3-x)) * 2 / math.Pi }, []float64{1.5, 1.125}, nil},
		{"Cauchy, cut far out", student(1), 0, 1e100, func(x float64) float64 { return math.Atan(x) * 2 / math.Pi },
			[]float64{200 * math.Ln10 / math.Pi}, nil},
		{"logarithmic pole", pdf(func(x float64) float64 { return -math.Log(x) }), 0, 1,
			func(x float64) float64 { return x - x*math.Log(x) }, []float64{0.25}, nil},
		{"inner pole", pdf(func(x float64) float64 { return 1 / math.Sqrt(math.Abs(x-0.3)) }), -0.7, 1.3,
			func(x float64) float64 { return 0.5 + math.Copysign(math.Sqrt(math.Abs(x-0.3)), x-0.3)/2 }, []float64{0.3, 0.2}, nil},
		{"softened pole", pdf(func(x float64) float64 { return 1 / (x + 1e-30) }), 0, 1,
			func(x float64) float64 { return math.Log1p(x*1e30) / math.Log(1e30) }, nil, nil},
		{"waves", pdf(func(x float64) float64 { return 1 + math.Cos(x) }), 0, 200 * math.Pi,
			func(x float64) float64 { return (x + math.Sin(x)) / 200 / math.Pi }, []float64{100 * math.Pi}, nil},
		{"double root", pdf(func(x float64) float64 { return (x - 1) * (x - 1) }), 0, 2,
			func(x float64) float64 { return 0.5 + math.Pow(x-1, 3)/2 }, []float64{1, 0.6}, nil},
		{"scale that overflows", logPDF(func(x float64) float64 { return continuous.NewNormal(0, math.Exp(x)).LogProb(1) }), -inf, inf,
			func(x float64) float64 { return 2 * standard.CDF(-math.Exp(-x)) }, nil, nil},
		{"a million observations", logPDF(func(x float64) float64 { return -1e6 * (1.4189 + (x-2.5)*(x-2.5)/2) }), -inf, inf,
			normal(2.5, 1e-3).CDF, []float64{2.5, 1e-6}, nil},
		{"ten million observations", logPDF(func(x float64) float64 { return -1e7 * (7.25 - 5*x + x*x) / 2 }), -inf, inf,
			normal(2.5, math.Sqrt(1e-7)).CDF, []float64{2.5, 1e-7}, nil},
	}
}

// stretched is d for the variable origin + scale·x.
func stretched(d logPDF, origin, scale float64) logPDF {
	return func(x float64) float64 { return d((x - origin) / scale) }
}
