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
// # Index
//
//   - Checking draws against an exact distribution: [Fits].
//   - Generating distributions for properties, with [pgregory.net/rapid]: [Of].
package discretetest
