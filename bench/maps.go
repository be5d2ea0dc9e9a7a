package main

import (
	"math"
	"math/big"

	"github.com/odds/odds/discrete"
)

// The peers of Bind are what a Go programmer would write in its place.

type (
	ratMap[T comparable]   map[T]*big.Rat
	floatMap[T comparable] map[T]float64
)

func bindRats[A, B comparable](prior ratMap[A], likelihood func(A) ratMap[B]) ratMap[B] {
	out, term := ratMap[B]{}, new(big.Rat)
	for a, p := range prior {
		for b, q := range likelihood(a) {
			if sum, ok := out[b]; ok {
				sum.Add(sum, term.Mul(p, q))
			} else {
				out[b] = new(big.Rat).Mul(p, q)
			}
		}
	}
	return out
}

func bindFloats[A, B comparable](prior floatMap[A], likelihood func(A) floatMap[B]) floatMap[B] {
	out := floatMap[B]{}
	for a, p := range prior {
		for b, q := range likelihood(a) {
			out[b] += p * q
		}
	}
	return out
}

func mapFloats[A, B comparable](d floatMap[A], f func(A) B) floatMap[B] {
	out := floatMap[B]{}
	for a, p := range d {
		out[f(a)] += p
	}
	return out
}

func map2Floats[A, B, C comparable](a floatMap[A], b floatMap[B], f func(A, B) C) floatMap[C] {
	out := floatMap[C]{}
	for x, p := range a {
		for y, q := range b {
			out[f(x, y)] += p * q
		}
	}
	return out
}

func observeFloats[T comparable](d floatMap[T], event func(T) bool) floatMap[T] {
	out := floatMap[T]{}
	for v, p := range d {
		if event(v) {
			out[v] = p
		}
	}
	return out
}

func toFloats[T comparable](d discrete.Discrete[T]) floatMap[T] {
	m := floatMap[T]{}
	for v, p := range d.All() {
		m[v], _ = p.Float64()
	}
	return m
}

func (m ratMap[T]) matches(d discrete.Discrete[T]) bool {
	for v, p := range m {
		if d.Prob(v).Cmp(p) != 0 {
			return false
		}
	}
	return len(m) == d.Len()
}

// matches takes what m lacks of 1 as observed away.
func (m floatMap[T]) matches(d discrete.Discrete[T]) bool {
	evidence := discrete.Float(d.Evidence())
	for v, p := range m {
		if !(math.Abs(evidence*d.ProbFloat(v)/p-1) < 1e-9) {
			return false
		}
	}
	return len(m) == d.Len()
}
