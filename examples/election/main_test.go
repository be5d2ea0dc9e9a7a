//go:build full

package main

func Example() {
	main()
	// Output:
	// votes: mean 246.19, SD 45.46, min 0, 5% 170, median 247, 95% 319, max 538
	// a tie at 269: 0.007775
	// at least 270: 0.3156
	// at least 350: 0.007323
	// at least 450: 2.342e-08
	// at least 538: 1.246e-21
}
