// Package random holds the default source, and turns random words into uniform
// variates and decisions. Each takes at most one word, so no source can make it loop.
package random

import "math/rand/v2"

// OrGlobal returns src, or the global source if src is nil.
func OrGlobal(src rand.Source) rand.Source {
	if src == nil {
		return global{}
	}
	return src
}

type global struct{}

func (global) Uint64() uint64 { return rand.Uint64() }

// A Rewound source gives again some words that were already read, and then goes on.
type Rewound struct {
	Words []uint64
	Then  rand.Source
}

// Uint64 returns the next word.
func (r *Rewound) Uint64() (word uint64) {
	if len(r.Words) == 0 {
		return r.Then.Uint64()
	}
	word, r.Words = r.Words[0], r.Words[1:]
	return word
}
