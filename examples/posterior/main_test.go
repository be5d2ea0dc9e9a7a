package main

func Example() {
	main()
	// Output:
	// If the noise is 0.5 g:
	//   a bias of -1 g has probability 0.00003
	//   a bias of  0 g has probability 0.99629
	//   a bias of  1 g has probability 0.00368
	//   and the log evidence is -2.5981
	//
	// If the noise is unknown: 25% 50% 75% 100%
	//   bias  is 0.14 ± 0.19 g; R-hat 1.00, worth 12 thousand independent draws
	//   noise is 0.36 ± 0.18 g; R-hat 1.00, worth 7 thousand independent draws
}
