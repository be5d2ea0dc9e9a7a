//go:build full

package main

func Example() {
	main()
	// Output:
	// chance to win: 0.5460
	// nothing banked, turns left 5: hold at 21
	// nothing banked, turns left 4: hold at 25
	// nothing banked, turns left 3: hold at 31
	// nothing banked, turns left 2: never hold
	// nothing banked, turns left 1: never hold
}
