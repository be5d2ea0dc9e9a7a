// Package continuous samples densities that are known only up to a constant,
// and scores data against them. Here is the chance that a coin favours heads,
// after it has shown 7 in 10 flips:
//
//	flips := func(p float64) float64 { return 7*math.Log(p) + 3*math.Log(1-p) }
//	bias, err := continuous.FromDensity(continuous.LogPDF(flips), 0, 1)
//	if err != nil {
//		return err
//	}
//	1 - bias.CDF(0.5) // 0.8867
//	bias.Sample(nil)  // a draw of p
//
// # Index
//
//   - Densities: [Density], [PDF], [LogPDF]; with more known, [Normalized],
//     [Envelope], [Distribution].
//   - Named distributions: [NewUniform], [NewNormal], [NewExponential],
//     [NewCauchy].
//   - The inverse transform: [FromDensity], [FromQuantile].
//   - Rejection: [NewRejection], [NewRejectionBound].
//   - Metropolis that tunes and checks itself: [Metropolis], [MetropolisN],
//     [Config], [Run].
//   - Metropolis-Hastings by hand: [NewChain], [Proposal], [Summarize].
//   - Weighted likelihoods: [Weight], [WeightLater], [WeightEach], [Product],
//     [NewTally].
//   - Bayes: [Posterior], [GridPosterior], [Linspace], [LogSumExp], [Softplus].
//   - Errors: [ErrNoMass], [ErrImproper], [ErrBound], [ErrNotConverged].
//
// # Conventions
//
// This is the one package of the library that rounds. It works in log space, so
// a constant factor on a density, even exp(-5000), changes no draw beyond
// rounding. Its interfaces have gonum's method names, so the values of
// gonum.org/v1/gonum/stat/distuv fit them as they are.
//
// Randomness comes from the [math/rand/v2.Source] passed to each call, and nil
// means the global one. No draw is NaN or infinite, whatever the source gives. A
// seed gives the same draws only on one platform, as platforms round differently.
//
// Calls that take data or search return an error. Calls that make up a model,
// such as [NewNormal], panic with an error instead, so that they nest. LogProb
// and CDF of NaN are NaN, for the sampler to judge.
//
// # Formulas that break down
//
// A search goes out to where no model was meant to be evaluated. So a density that
// is NaN, negative or noise, or that panics, is taken as zero in a tail where it
// has already died away. Amid the mass, a NaN is an error that gives the place, and
// a panic passes through. A formula of one variable that overflows to zero with
// mass still to come is [ErrImproper], and one of several is [ErrNotConverged].
package continuous
