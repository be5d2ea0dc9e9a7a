package models

import "github.com/odds/odds/discrete"

// A Bundle is a state of NAND multiplexing. Ones counts the outputs that are 1.
type Bundle struct{ Ones, stage, gates, phase, xs, ys, x, y uint8 }

// Nand runs 2k+1 stages of n faulty gates, one gate at a time.
func Nand(n, k uint8) Chain[Bundle] {
	step := func(b Bundle) discrete.Discrete[Bundle] {
		b.phase++
		high := b
		switch b.phase {
		case 1:
			if b.gates == n && b.stage == 2*k {
				b.phase, b.xs, b.ys = 4, 0, 0
			} else if b.gates == n {
				b = Bundle{stage: b.stage + 1, phase: 1, xs: b.Ones, ys: b.Ones}
			}
			return discrete.Certain(b)
		case 2:
			if high.x = 1; b.stage == 0 {
				return either(9, 10, high, b)
			} else if high.xs--; b.xs > 0 {
				return discrete.Certain(high)
			}
			return discrete.Certain(b)
		case 3:
			if high.y = 1; b.stage == 0 {
				return either(9, 10, high, b)
			}
			high.ys--
			return either(int(b.ys), int(n-b.gates), high, b)
		}
		and := b.x & b.y
		b.phase, b.gates, b.x, b.y = 0, b.gates+1, 0, 0
		faulty := b
		b.Ones, faulty.Ones = b.Ones+1-and, b.Ones+and
		return either(98, 100, b, faulty)
	}
	return Chain[Bundle]{discrete.Certain(Bundle{}), step, func(b Bundle) bool { return b.phase == 4 }}
}
