package main

func Example() {
	main()
	// Output:
	// mean votes: 246.19
	// a tie at 269: 0.007775
	// at least 270: 0.3156
	// at least 350: 0.007323
	// at least 450: 2.342e-08
	// at least 538: 1.246e-21
}
