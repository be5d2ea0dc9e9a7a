package ntt

import (
	"math/big"
	"math/bits"
	"sync"
)

// A basis rebuilds a number x < 2^(k·primeBits - 1) from its residues modulo
// the first k primes.
//
// Let M be their product, and let the scaled residue s[i] be x/(M/p[i]) modulo p[i].
// Then x = Σ s[i]·M/p[i] - q·M for an integer q, and Σ s[i]/p[i] = q + x/M.
// As x/M is hardly more than 1/2, a rough value of that sum gives q.
type basis struct {
	primes  []uint64
	scales  []uint64                  // 1/(M/p[i]) modulo p[i]
	columns [][maxPrimes + 1]big.Word // column j has limb j of each M/p[i], and then of -M
}

// primesFor returns how many primes a number of that many bits needs.
func primesFor(bits int) int { return bits/primeBits + 1 }

// bases has the basis of k primes at index k.
var bases = func() (bases [maxPrimes + 1]func() *basis) {
	for k := range bases {
		bases[k] = sync.OnceValue(func() *basis { return newBasis(fields()[:k]) })
	}
	return bases
}()

func newBasis(fs []field) *basis {
	b, m := new(basis), big.NewInt(1)
	for _, f := range fs {
		b.primes = append(b.primes, f.p)
		m.Mul(m, new(big.Int).SetUint64(f.p))
	}
	b.columns = make([][maxPrimes + 1]big.Word, len(m.Bits()))
	setRow := func(i int, x *big.Int) {
		for j, limb := range x.Bits() {
			b.columns[j][i] = limb
		}
	}
	for i, f := range fs {
		p := new(big.Int).SetUint64(f.p)
		others := new(big.Int).Quo(m, p)
		b.scales = append(b.scales, new(big.Int).ModInverse(others, p).Uint64())
		setRow(i, others)
	}
	wrap := new(big.Int).Lsh(big.NewInt(1), uint(len(b.columns)*wordBits))
	setRow(len(fs), wrap.Sub(wrap, m))
	return b
}

// rebuild adds to z the number whose scaled residues, each below 4p, are at that point.
// The sum must fit both z and the limbs of M.
func (b *basis) rebuild(z []big.Word, residues [][]uint64, point int) {
	const fractionBits = 30
	var s [maxPrimes + 1]uint64
	k, sum := len(b.primes), uint64(1)<<fractionBits/4 // clear of the rounding on both sides
	for i, p := range b.primes {
		s[i] = below(below(residues[i][point], 2*p), p)
		sum += s[i] >> (primeBits - fractionBits)
	}
	s[k] = sum >> fractionBits

	var hi, lo uint64
	for j, limb := range z[:min(len(z), len(b.columns))] {
		var carry uint64
		lo, carry = bits.Add64(lo, uint64(limb), 0)
		hi += carry
		for i, c := 0, &b.columns[j]; i <= k && i < len(s); i += 4 { // both are 0 past k
			hi, lo = addProduct(hi, lo, uint64(c[i&12]), s[i&12])
			hi, lo = addProduct(hi, lo, uint64(c[i&12+1]), s[i&12+1])
			hi, lo = addProduct(hi, lo, uint64(c[i&12+2]), s[i&12+2])
			hi, lo = addProduct(hi, lo, uint64(c[i&12+3]), s[i&12+3])
		}
		z[j] = big.Word(lo)
		hi, lo = hi>>(wordBits-1)>>1, hi<<(64-wordBits)|lo>>(wordBits-1)>>1
	}
}
