package pmf

import (
	"fmt"
	"hash/maphash"
	"math/big"
	"reflect"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/text"
)

// CheckOutcome is ErrInvalid if v could not be found again as a map key.
func CheckOutcome[T comparable](v T) error {
	if firstUnfit([]T{v}) == 0 {
		return unfit(v, -1)
	}
	return nil
}

// CheckOutcomes is [CheckOutcome] for each of vs.
//
//go:noinline
func CheckOutcomes[T comparable](vs []T) error {
	if i := firstUnfit(vs); i < len(vs) {
		return unfit(vs[i], i)
	}
	return nil
}

// firstUnfit returns len(vs) if all are fit. Comparing a value that cannot be
// hashed panics, and nothing else in here can.
func firstUnfit[T comparable](vs []T) (i int) {
	defer ignorePanic()
	for ; i < len(vs); i++ {
		if v := &vs[i]; *v != vs[i] {
			break
		}
	}
	return i
}

func ignorePanic() { _ = recover() }

// unfit reports on v, which is at index in a list unless that is -1.
func unfit(v any, index int) error {
	where := ""
	if index >= 0 {
		where = fmt.Sprintf(" at index %d", index)
	}
	return fault.New(fault.ErrInvalid, "outcome %s%s is not equal to itself or cannot be hashed", text.Brief(v), where)
}

// Outcomes are told apart by ==, except that a *big.Rat or a *big.Int is a number to
// whoever writes it, and not an address.

// IsNumber reports whether outcomes of type T are compared by what they point to.
func IsNumber[T comparable]() bool {
	_, isRat := any((*T)(nil)).(**big.Rat)
	_, isInt := any((*T)(nil)).(**big.Int)
	return isRat || isInt
}

// IsNumberType is [IsNumber] for a type that is known only at run time.
func IsNumberType(t reflect.Type) bool {
	return t == reflect.TypeFor[*big.Rat]() || t == reflect.TypeFor[*big.Int]()
}

// Same reports whether a and b are one outcome.
//
//go:noinline
func Same[T comparable](a, b T) bool { return a == b || IsNumber[T]() && sameNumber(a, b) }

// Hash returns the same for outcomes that are the [Same].
func Hash[T comparable](v T) uint32 {
	if IsNumber[T]() {
		return hashNumber(v)
	}
	return uint32(maphash.Comparable(seed, v))
}

var seed = maphash.MakeSeed()

// termsOf returns a *big.Rat or a *big.Int as a fraction in lowest terms, and nil as 0/0.
func termsOf(number any) (num, den *big.Int) {
	if r, ok := number.(*big.Rat); ok && r != nil {
		return r.Num(), r.Denom()
	}
	if n, ok := number.(*big.Int); ok && n != nil {
		return n, one.Num()
	}
	return new(big.Int), new(big.Int)
}

func sameNumber(a, b any) bool {
	aNum, aDen := termsOf(a)
	bNum, bDen := termsOf(b)
	return aNum.Cmp(bNum) == 0 && aDen.Cmp(bDen) == 0
}

func hashNumber(number any) uint32 {
	num, den := termsOf(number)
	return hashLimbs(hashLimbs(uint32(num.Sign()), num.Bits()), den.Bits())
}

func hashLimbs(hash uint32, limbs []big.Word) uint32 {
	for _, limb := range limbs {
		hash = uint32(maphash.Comparable(seed, [2]uint64{uint64(hash), uint64(limb)}))
	}
	return hash
}
