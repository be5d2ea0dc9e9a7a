package weights

import (
	"math/big"
	"strings"
)

// WordDigits is how many decimal digits always fit a word.
const WordDigits = WordBits * 3 / 10

// plainDigits is the most digits that are read as fast in a row as by halves.
// Set by BenchmarkParseDecimal.
const plainDigits = 1 << 12

// ParseDecimal returns the number that digits spell, or nil unless there are
// some and they are all 0 to 9.
func ParseDecimal(digits string) *big.Int {
	if digits == "" || strings.ContainsFunc(digits, func(r rune) bool { return r < '0' || r > '9' }) {
		return nil
	}
	var tens []*big.Int // tens[k] is 10^(plainDigits·2^k)
	for n := plainDigits; n < len(digits); n *= 2 {
		if len(tens) == 0 {
			tens = append(tens, Pow(Nat{10}, n))
		} else {
			tens = append(tens, MulInts(new(big.Int), tens[len(tens)-1], tens[len(tens)-1]))
		}
	}
	return parseHalves(digits, tens)
}

func parseHalves(digits string, tens []*big.Int) *big.Int {
	if len(tens) == 0 {
		n, _ := new(big.Int).SetString(digits, 10)
		return n
	}
	k := len(tens) - 1
	cut := len(digits) - plainDigits<<k
	if cut <= 0 {
		return parseHalves(digits, tens[:k])
	}
	high := parseHalves(digits[:cut], tens[:k])
	return high.Add(MulInts(high, high, tens[k]), parseHalves(digits[cut:], tens[:k]))
}
