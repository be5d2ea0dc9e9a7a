//go:build full

package main

func Example() {
	main()
	// Output:
	// four of a kind        1/4165    0.02%
	// full house            6/4165    0.14%  ▏
	// three of a kind      88/4165    2.11%  █▎
	// two pair            198/4165    4.75%  ██▉
	// pair                 352/833   42.26%  █████████████████████████▎
	// straight flush       1/64974  0.0015%
	// straight              5/1274    0.39%  ▎
	// flush            1277/649740    0.20%  ▏
	// high card          1277/2548   50.12%  ██████████████████████████████
}
