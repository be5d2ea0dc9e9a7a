package main

func Example() {
	main()
	// Output:
	// swap with any: discretetest.Fits: the draws do not fit: AQK came 11337 times in 60000, want about 10000
	// swap with earlier: <nil>
}
