// Lesson 2. One person in a thousand is ill. A test finds 99% of the ill, and
// wrongly flags 5% of the well. You test positive. Are you ill?
//
// The new idea is Bayes' rule. Observe weighs each hypothesis by how well it
// predicts what was seen. The weight that survives is the evidence: the chance,
// beforehand, of seeing just that.
package main

import (
	"fmt"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
)

const (
	ill, well          = "ill", "well"
	positive, negative = "positive", "negative"
)

func test(health string) discrete.Discrete[string] {
	results := []string{positive, negative}
	if health == ill {
		return discrete.Weighted(results, 99, 1)
	}
	return discrete.Weighted(results, 5, 95)
}

func main() {
	patient := discrete.Weighted([]string{ill, well}, 1, 999)

	fmt.Println("After one positive test:")
	fmt.Println(bind.Observe(patient, test, positive).Table())

	fmt.Println("\nAfter two:")
	fmt.Println(bind.Observe(patient, test, positive, positive).Table())
}
