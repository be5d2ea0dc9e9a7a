//go:build full

package main

func Example() {
	main()
	// Output:
	// chance to win: 244/495 ≈ 0.4929
	// rolls in a game: 557/165 ≈ 3.38
}
