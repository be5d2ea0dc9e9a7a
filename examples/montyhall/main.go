// Lesson 3. A car is behind one of three doors. You pick door 1. The host opens
// another, and there is no car behind it. Should you switch?
//
// It depends on the host, and that is the new idea. Given means "try again
// until": it describes a choice, and tells you nothing. Observe means "and we saw
// that": it describes luck, and counts against the cases in which that luck was
// less likely. Do lets both models be ordinary Go.
package main

import (
	"fmt"
	"log"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
)

var (
	doors      = discrete.Uniform(1, 2, 3)
	otherDoors = discrete.Uniform(2, 3)
)

// A host who knows where the car is, and chooses a door without it.
func knowing(car int) discrete.Discrete[int] {
	return otherDoors.Given(func(door int) bool { return door != car })
}

// A host who opens either door, and happens to miss the car.
func lucky(car int) discrete.Discrete[int] {
	return otherDoors.Observe(func(door int) bool { return door != car })
}

func winner(host func(car int) discrete.Discrete[int]) discrete.Discrete[string] {
	d, err := bind.Do(func(p *bind.Path) string {
		car := bind.Draw(p, doors)
		opened := bind.Draw(p, host(car))
		p.Observe(opened == 3)
		if car == 1 {
			return "stay"
		}
		return "switch"
	})
	if err != nil {
		log.Fatal(err)
	}
	return d
}

func main() {
	fmt.Println("Door 3 is opened. What wins the car?")
	fmt.Println("A host who knows:", winner(knowing))
	fmt.Println("A host in luck:  ", winner(lucky))
}
