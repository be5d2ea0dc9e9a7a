// Package discrete holds exact probability distributions over finitely many
// outcomes.
//
//	d6 := discrete.Between(1, 6)
//	total := discrete.SumN(3, d6)
//	total.Prob(10)              // 1/8
//	discrete.AtLeast(total, 15) // 5/54, a *big.Rat; discrete.Float makes it 0.0926
//
// A [Discrete] is a list of outcomes with integer weights of any size. Nothing
// is rounded, and nothing overflows. Package bind composes them into models.
//
// Outcomes are told apart by ==, so the floats -0 and +0 are one outcome, and two
// pointers to equal values are two. But where the type of the outcomes is itself
// *big.Rat or *big.Int, equal numbers are one outcome. Those pointers stay yours: do
// not change what they point to. For the mean of fractions, use [Expect].
//
// # Index
//
//   - For models: [Certain], [Impossible], [Uniform], [Weighted], [Between],
//     [Bernoulli], [BernoulliRat], [BernoulliFloat], [Binomial],
//     [Hypergeometric].
//   - From data: [FromCounts], [FromMap], [FromBigInts], [FromRats],
//     [FromFloats], [FromSamples].
//   - Contents: [Discrete.Len], [Discrete.Support], [Discrete.Weights],
//     [Discrete.Weight], [Discrete.Total], [Discrete.Evidence], [Discrete.Equal],
//     [Discrete.IsZero].
//   - Probabilities: [Discrete.Prob], [Discrete.ProbOf], [Discrete.All],
//     [Discrete.ProbFloat], [Discrete.LogProb], [AtMost], [AtLeast].
//   - Statistics: [Mean], [Variance], [Expect], [Quantile], [Interval],
//     [Discrete.Modes], [Discrete.Entropy], [TotalVariation], [KL].
//   - Conditioning: [Discrete.Observe], [Discrete.Given], [Discrete.Normalize].
//   - Composing, on Go 1.27: the methods Bind, Map and SelectMany.
//   - Independent draws: [Sum], [SumN], [Sub], [Shift], [Max], [Min].
//   - As floats: [Float], [Summarize] and its [Summary], [Points] and its [XYs].
//   - As text: [Discrete.String], [Discrete.Table], [Discrete.ShowWeights];
//     [WriteTable], with a [Layout] and a [Format].
//   - Storage: [Discrete.MarshalJSON], [Discrete.UnmarshalJSON],
//     [Discrete.MarshalText], [Discrete.UnmarshalText].
//
// # Errors
//
// Functions that take data return an error. Functions that make up a model
// return only the value, so that they nest, and panic with an error when
// misused. Either error names the function and wraps [ErrInvalid], [ErrEmpty],
// [ErrOverflow] or [ErrTooLarge].
package discrete
