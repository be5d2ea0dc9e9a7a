//go:build full

package main

import (
	"fmt"
	"os"
)

func Example() {
	os.Args = []string{"beliefs"}
	main()
	// Output:
	// outcome  battery
	// charged   28.99%  ██████████████████████▌
	// weak      38.59%  ██████████████████████████████
	// flat      32.43%  █████████████████████████▎
	//
	// outcome    tank
	// filled   78.38%  ██████████████████████████████
	// empty    21.62%  ████████▎
	//
	// outcome  lights
	// bright   35.84%  ██████████████████████████████
	// dim      29.21%  ████████████████████████▌
	// off      34.95%  █████████████████████████████▎
	//
	// outcome   starts
	// no       100.00%  ██████████████████████████████
	//
	// the chance of the facts is 0.09252
}

func Example_file() {
	os.Args = []string{"beliefs", "car.bif", "starts=no", "lights = bright"}
	main()
	// Output:
	// outcome  battery
	// charged   78.47%  ██████████████████████████████
	// weak      21.53%  ████████▎
	//
	// outcome    tank
	// filled   46.49%  ██████████████████████████▏
	// empty    53.51%  ██████████████████████████████
	//
	// outcome   lights
	// bright   100.00%  ██████████████████████████████
	//
	// outcome   starts
	// no       100.00%  ██████████████████████████████
	//
	// the chance of the facts is 0.03316
}

func Example_mistakes() {
	fmt.Println(run([]string{"start=no"}))
	fmt.Println(run([]string{"starts=never"}))
	fmt.Println(run([]string{"starts=no", "lights"}))
	fmt.Println(run([]string{"starts=yes", "tank=empty"}))
	// Output:
	// bif.Network.Var: invalid argument: there is no variable start; there are battery, tank, lights, starts
	// network.Infer: network.Var.Is: invalid argument: starts has no value never; it has yes, no
	// "lights" is not of the form name=value
	// network.Infer: no possible outcome: the facts cannot all hold: their chance is 0
}
