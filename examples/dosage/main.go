// Lesson 1. A clinic doses patients by their height and by how ill they are.
// In what proportion should it stock each dose?
//
// The new idea is SelectMany: draw, draw again depending on the first, and
// combine the two.
//
// No fraction is ever needed. The three severity tables reduce to 9:11, 7:3 and
// 1, with totals 20, 10 and 1. To weigh them against each other, SelectMany
// scales them to one total: their LCM, 20, where their product is 200. The doses
// come to 54:108:38, and dividing by the GCD leaves the answer. Those two steps
// keep the weights as small as they can be, however long the model.
package main

import (
	"fmt"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
)

type (
	Height   string
	Severity string
	Dose     string
)

const (
	Tall, Medium, Short              Height   = "Tall", "Medium", "Short"
	Severe, Moderate, Mild           Severity = "Severe", "Moderate", "Mild"
	DoubleDose, NormalDose, HalfDose Dose     = "DoubleDose", "NormalDose", "HalfDose"
)

func severity(h Height) discrete.Discrete[Severity] {
	levels := []Severity{Severe, Moderate, Mild}
	switch h {
	case Tall:
		return discrete.Weighted(levels, 45, 55, 0)
	case Medium:
		return discrete.Weighted(levels, 0, 70, 30)
	default:
		return discrete.Weighted(levels, 0, 0, 1)
	}
}

func dose(h Height, s Severity) Dose {
	switch {
	case h == Tall && s == Severe:
		return DoubleDose
	case h == Short, h == Medium && s == Mild:
		return HalfDose
	default:
		return NormalDose
	}
}

func main() {
	heights := discrete.Weighted([]Height{Tall, Medium, Short}, 60, 30, 10)
	doses := bind.SelectMany(heights, severity, dose)
	fmt.Println(doses.ShowWeights())
}
