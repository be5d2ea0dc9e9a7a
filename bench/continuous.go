package main

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"
	"gonum.org/v1/gonum/stat/sampleuv"

	"github.com/odds/odds/continuous"
)

var continuousRows = []row{
	{"FromDensity of x^0.5 (1-x)^1.5: set-up", raceInverseSetUp},
	{"FromDensity of x^0.5 (1-x)^1.5: a draw", raceInverseDraw},
	{"Metropolis step, normal target and proposal", raceMetropolisStep},
	{"Rejection draw, x^0.5 (1-x)^1.5 under a uniform", raceRejectionDraw},
}

const (
	kernelBelowHalf = 0.7122065907891938
	batchOfDraws    = 100_000
)

var betaKernel = continuous.PDF(func(x float64) float64 { return math.Pow(x, 0.5) * math.Pow(1-x, 1.5) })

func invertKernel(r *race) *continuous.Inverse {
	v, err := continuous.FromDensity(betaKernel, 0, 1)
	r.check(err == nil, "%v", err)
	return v
}

// checkShareBelow allows seven standard errors of a chain's correlated draws.
func checkShareBelow(r *race, draws []float64, limit, want float64) {
	share := 0.0
	for _, x := range draws {
		if x < limit {
			share += 1 / float64(len(draws))
		}
	}
	r.check(math.Abs(share-want) < 0.025, "%.4f of the draws are below %v, want %.4f", share, limit, want)
}

func raceInverseSetUp(r *race) {
	var v *continuous.Inverse
	r.ours(1, func() { v = invertKernel(r) })
	r.check(math.Abs(v.CDF(0.5)-kernelBelowHalf) < 1e-9, "CDF(0.5) is %v", v.CDF(0.5))
	if median, ok := againstPython[float64](r, "SciPy", 2, "scipy_inverse.py", 0); ok {
		r.check(math.Abs(v.CDF(median)-0.5) < 1e-9, "SciPy's median is %v, and ours %v", median, v.Quantile(0.5))
	}
}

func raceInverseDraw(r *race) {
	v, src, draws := invertKernel(r), rand.NewPCG(1, 2), make([]float64, batchOfDraws)
	r.ours(len(draws), func() {
		for i := range draws {
			draws[i] = v.Sample(src)
		}
	})
	checkShareBelow(r, draws, 0.5, kernelBelowHalf)
	if median, ok := againstPython[float64](r, "SciPy", 1, "scipy_inverse.py", len(draws)); ok {
		checkShareBelow(r, draws, median, 0.5)
	}
}

// gonumWalk is a normal random walk as a sampleuv.MHProposal.
type gonumWalk struct {
	*rand.Rand
	step float64
}

func (w gonumWalk) ConditionalRand(from float64) float64 { return from + w.step*w.NormFloat64() }

// ConditionalLogProb may be any constant, as the walk is symmetric.
func (gonumWalk) ConditionalLogProb(_, _ float64) float64 { return 0 }

func raceMetropolisStep(r *race) {
	target := continuous.LogPDF(func(x float64) float64 { return -x * x / 2 })
	src, draws := rand.NewPCG(1, 2), make([]float64, batchOfDraws)
	walk := gonumWalk{rand.New(src), 2.4}

	chain, err := continuous.NewChain(target, 0, func(_ rand.Source, from float64) (float64, float64) {
		return walk.ConditionalRand(from), 0
	})
	r.check(err == nil, "%v", err)
	r.ours(len(draws), func() {
		for i := 0; i < len(draws) && err == nil; i++ {
			draws[i], err = chain.Step(src)
		}
	})
	r.check(err == nil, "%v", err)
	checkShareBelow(r, draws, 1, distuv.UnitNormal.CDF(1))

	peer := sampleuv.MetropolisHastings{Target: target, Proposal: walk, Src: src}
	r.against("gonum sampleuv", 1, func() { peer.Sample(draws) })
	checkShareBelow(r, draws, 1, distuv.UnitNormal.CDF(1))
}

func raceRejectionDraw(r *race) {
	src, draws := rand.NewPCG(1, 2), make([]float64, batchOfDraws)
	// gonum takes no bound below 1, so the kernel is scaled to a height of 2.
	logScale := math.Ln2 - betaKernel.LogProb(0.25)
	target := continuous.LogPDF(func(x float64) float64 { return logScale + 0.5*math.Log(x) + 1.5*math.Log(1-x) })

	sampler, err := continuous.NewRejectionBound(target, continuous.NewUniform(0, 1), math.Ln2)
	r.check(err == nil, "%v", err)
	r.ours(len(draws), func() { err = sampler.Fill(src, draws) })
	r.check(err == nil, "%v", err)
	checkShareBelow(r, draws, 0.5, kernelBelowHalf)

	peer := sampleuv.Rejection{C: 2 + 1e-9, Target: target, Proposal: distuv.Uniform{Max: 1, Src: src}, Src: src}
	r.against("gonum sampleuv", 1, func() { peer.Sample(draws) })
	r.check(peer.Err() == nil, "%v", peer.Err())
	checkShareBelow(r, draws, 0.5, kernelBelowHalf)
}
