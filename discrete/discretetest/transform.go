package discretetest

import (
	"fmt"
	"hash/crc32"
	"math/big"
	"reflect"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// Transform returns an option that makes [cmp.Diff] name the outcomes whose
// chances differ, and the evidence. It applies to a Discrete of any type, at any
// depth, and finds a difference exactly when [discrete.Discrete.Equal] does.
//
// A chance that is too long to read shows as four digits and a checksum. Within a
// slice or an array, the widest differences share one line.
//
// It also compares each big.Rat and big.Int by value, and shows it as a fraction or in digits.
func Transform() cmp.Option {
	return cmp.Options{
		cmp.FilterPath(isDiscrete, cmp.FilterValues(differ, cmp.Options{
			cmp.FilterPath(func(path cmp.Path) bool { return !isInList(path) }, cmp.Transformer("Discrete", unfold)),
			cmp.FilterPath(isInList, cmp.Transformer("Discrete", condense)),
		})),
		// These act below the pointer, so they do not clash with a caller's own option for it.
		cmp.Transformer("Rat", func(r big.Rat) number { return number{r.RatString()} }),
		cmp.Transformer("Int", func(n big.Int) number { return number{n.String()} }),
	}
}

// A number is a big.Rat or a big.Int, in a form that == compares by value.
type number struct{ digits string }

func (n number) Equal(m number) bool { return n == m }
func (n number) String() string      { return n.digits }

// keyOf returns an outcome as a map key that is equal to another just if the outcomes are.
func keyOf(outcome reflect.Value) any {
	if pmf.IsNumberType(outcome.Type()) {
		return number{strings.TrimSuffix(fmt.Sprint(outcome), "/1")}
	}
	return outcome.Interface()
}

// isDiscrete goes by name, since a struct that embeds a Discrete has all its methods.
func isDiscrete(path cmp.Path) bool {
	t := path.Last().Type()
	return t != nil && t.PkgPath() == reflect.TypeFor[discrete.Discrete[int]]().PkgPath() && strings.HasPrefix(t.Name(), "Discrete[")
}

func differ(d, e any) bool {
	return !reflect.ValueOf(d).MethodByName("Equal").Call([]reflect.Value{reflect.ValueOf(e)})[0].Bool()
}

// unfolded is a Discrete as cmp can show it. Its keys are the outcomes themselves,
// because two of them may print alike.
type unfolded struct {
	Chances  map[any]chance
	Evidence chance
}

func unfold(d any) unfolded {
	u, _ := unfoldInOrder(d)
	return u
}

func unfoldInOrder(d any) (u unfolded, outcomes []any) {
	value := reflect.ValueOf(d)
	if value.IsZero() {
		return unfolded{}, nil
	}
	numbers := d.(interface {
		Total() *big.Int
		Evidence() *big.Rat
	})
	total, evidence := numbers.Total(), numbers.Evidence()
	chances := map[any]chance{}
	for outcome, weight := range value.MethodByName("Weights").Call(nil)[0].Seq2() {
		key := keyOf(outcome)
		chances[key] = chance{weight.Interface().(*big.Int).Bits(), total.Bits()}
		outcomes = append(outcomes, key)
	}
	return unfolded{chances, chance{evidence.Num().Bits(), evidence.Denom().Bits()}}, outcomes
}

// A chance is a fraction that is reduced only if it is shown. The zero chance is
// the evidence of the zero Discrete.
type chance struct{ num, den weights.Nat }

func (c chance) Equal(o chance) bool {
	if c.den == nil || o.den == nil {
		return c.den == nil && o.den == nil
	}
	return weights.Mul(c.num, o.den).Cmp(weights.Mul(o.num, c.den)) == 0
}

func (c chance) float() float64 {
	if c.den == nil {
		return 0
	}
	return weights.FloatRatio(c.num, c.den)
}

func (c chance) String() string {
	const readableBits = 128 // two such numbers fill a line
	if c.den == nil {
		return "no distribution"
	}
	r := weights.Ratio(c.num, c.den)
	if r.Denom().BitLen() <= readableBits {
		return r.RatString()
	}
	checksum := crc32.ChecksumIEEE(append(r.Num().Bytes(), r.Denom().Bytes()...))
	return fmt.Sprintf("%s #%08x", text.Fraction(c.num, c.den), checksum)
}
