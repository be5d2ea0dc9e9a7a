//go:build full

package main

import "os"

func Example() {
	os.Args = []string{"outage", "-dot=false"}
	main()
	// Output:
	// The shop is down.
	//   rack power  17.3% down
	//   router      26.0% down
	//   web 1       33.8% down
	//   web 2       33.8% down
	//   database    43.3% down
	// So is mail, which the shop does not use.
	//   rack power  95.4% down
	//   router       1.7% down
	//   web 1       96.3% down
	//   web 2       96.3% down
	//   database     2.9% down
}

func Example_dot() {
	os.Args = []string{"outage", "-dot"}
	main()
	// Output:
	// digraph {
	// 	n0 [label="rack power"]
	// 	n1 [label="router"]
	// 	n2 [label="web 1"]
	// 	n0 -> n2
	// 	n3 [label="web 2"]
	// 	n0 -> n3
	// 	n4 [label="database"]
	// 	n5 [label="mail"]
	// 	n0 -> n5
	// 	n6 [label="shop"]
	// 	n1 -> n6
	// 	n4 -> n6
	// 	n2 -> n6
	// 	n3 -> n6
	// }
}
