//go:build full

package main

func Example() {
	main()
	// Output:
	// DoubleDose:27
	// NormalDose:54
	// HalfDose:19
}
