// Package discretetest helps to test code that computes or draws from
// distributions.
//
//	func TestDie(t *testing.T) {
//		rolls := sampling.Draws(rand.NewPCG(1, 2), sampling.Func[int](myDie), 100_000)
//		if err := discretetest.Fits(discrete.Between(1, 6), rolls); err != nil {
//			t.Fatal(err)
//		}
//	}
//
// Code that takes its randomness through an interface needs no draws: [Prove]
// runs it on every path, and finds its exact distribution.
//
// # Index
//
//   - Proving that code has a distribution: [Prove].
//   - Checking draws against an exact distribution: [Fits], with as many as
//     [DrawsNeeded] says.
//   - Showing where two distributions differ, with [cmp.Diff]: [Transform].
//   - Generating distributions for properties, with [pgregory.net/rapid]: [Of].
package discretetest
