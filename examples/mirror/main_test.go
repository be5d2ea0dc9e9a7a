//go:build full

package main

// With λ and μ the rates of failure and replacement, the mean time is (3λ+μ)/(2λ²).
// The exponential of the rate matrix, by SciPy, puts a loss within a year at 0.0001674767269.
func Example() {
	main()
	// Output:
	// mean hours to a loss: 52158333
	// availability: 0.99999862
	// a loss within a year, in steps of 12 h: 0.0001674767462
	// a loss within a year, in steps of  4 h: 0.0001674767333
	// a loss within a year, in steps of  1 h: 0.0001674767285
}
