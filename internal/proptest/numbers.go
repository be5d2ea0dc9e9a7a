package proptest

import (
	"math/big"
	"runtime"

	"pgregory.net/rapid"
)

// Weight generates positive integers: small ones, ones on both sides of each
// word boundary, and long ones.
func Weight() *rapid.Generator[*big.Int] {
	small := rapid.Map(rapid.Int64Range(1, 12), big.NewInt)
	nearBoundary := rapid.Custom(func(t *rapid.T) *big.Int {
		w := Pow2(rapid.SampledFrom([]uint{15, 16, 30, 31, 32, 62, 63, 64, 127, 128}).Draw(t, "bits"))
		return w.Add(w, big.NewInt(rapid.Int64Range(-3, 3).Draw(t, "offset")))
	})
	long := rapid.Map(rapid.SliceOfN(rapid.Byte(), 1, 40), func(b []byte) *big.Int {
		w := new(big.Int).SetBytes(b)
		return w.Add(w, big.NewInt(1))
	})
	return rapid.OneOf(small, nearBoundary, long)
}

// Pow2 returns 2^n.
func Pow2(n uint) *big.Int { return new(big.Int).Lsh(big.NewInt(1), n) }

// Allocated returns how many bytes f allocates.
func Allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
