//go:build full

package main

func Example() {
	main()
	// Output:
	// going first, you win with chance 0.5462
	// nothing banked, against 0: hold at 21
	// nothing banked, against 10: hold at 20
	// nothing banked, against 20: hold at 24
	// nothing banked, against 30: never hold
}
