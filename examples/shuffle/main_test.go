//go:build full

package main

func Example() {
	main()
	// Output:
	// Proved:
	// swap with any:     discretetest.Prove: the draws do not fit: AKQ has 4/27, want 1/6; AQK has 5/27, want 1/6; KAQ has 5/27, want 1/6; 3 more differ
	// swap with earlier: it is fair
	//
	// Sampled, with the 19995 deals that such a bias needs:
	// swap with any:     discretetest.Fits: the draws do not fit: AKQ came 2921 times in 19995, want about 3332.5
	// swap with earlier: the draws fit
}
