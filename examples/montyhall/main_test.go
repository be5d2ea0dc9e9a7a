//go:build full

package main

func Example() {
	main()
	// Output:
	// Door 3 is opened. What wins the car?
	// A host who knows: {stay: 1/3, switch: 2/3} with evidence 1/2
	// A host in luck:   {stay: 1/2, switch: 1/2} with evidence 1/3
}
