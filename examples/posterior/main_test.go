//go:build full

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
	// If the noise is unknown:
	// parameter   mean     SD      5%    50%    95%  R-hat    ESS
	// bias       0.145  0.195  -0.163  0.147  0.449  1.000  19626
	// noise      0.359  0.186   0.173  0.309  0.708  1.000  19227
	// and the log evidence is -3.0
}
