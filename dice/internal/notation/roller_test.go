package notation

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

type measure = oracle.Measure[int]

// A rolled is some notation, and what comes of rolling its dice in every way.
type rolled struct {
	text string
	measure
}

// A hand is the dice on the table, ascending.
type hand struct {
	n     int
	faces [9]int
}

func handOf(faces ...int) (h hand) {
	h.n = copy(h.faces[:], slices.Sorted(slices.Values(faces)))
	return h
}

func (h hand) list() []int { return h.faces[:h.n] }

func join(a, b hand) hand { return handOf(slices.Concat(a.list(), b.list())...) }

func alone(face int) hand { return handOf(face) }

func total(faces []int) (sum int) {
	for _, face := range faces {
		sum += face
	}
	return sum
}

func fair(faces ...int) measure {
	m := measure{}
	for _, face := range faces {
		m.Add(face, big.NewRat(1, int64(len(faces))))
	}
	return m
}

func upTo(sides int) measure { return fair([]int{1, 2, 3, 4, 5}[:sides]...) }

var relations = map[string]func(a, b int) bool{
	"<=": func(a, b int) bool { return a <= b }, ">=": func(a, b int) bool { return a >= b },
	"==": func(a, b int) bool { return a == b }, "≠": func(a, b int) bool { return a != b },
	"<": func(a, b int) bool { return a < b }, ">": func(a, b int) bool { return a > b },
}

// A roller draws notation.
type roller struct{ *rapid.T }

func (r roller) between(lo, hi int) int       { return rapid.IntRange(lo, hi).Draw(r.T, "n") }
func (r roller) oneOf(texts ...string) string { return rapid.SampledFrom(texts).Draw(r.T, "text") }
func (r roller) sometimes() bool              { return r.between(0, 2) == 2 }

// faces draws a comparison with one of the given relations.
func (r roller) faces(symbols ...string) (string, func(int) bool) {
	symbol, target := r.oneOf(symbols...), r.between(0, 4)
	return fmt.Sprint(symbol, target), func(face int) bool { return relations[symbol](face, target) }
}

// selection draws a keep or drops for n dice, if it may, and then perhaps a count.
func (r roller) selection(n int, mayDrop bool) (text string, result func(hand) int) {
	a := r.between(0, n)
	b := r.between(0, n-a)
	kept := func(faces []int) []int { return faces }
	symbols := []string{"<=", ">=", "<", ">"}
	switch kind := r.oneOf("", "kh", "kl", "dl"); {
	case kind == "" || !mayDrop:
		symbols = append(symbols, "==", "≠")
	case kind == "kh":
		text, kept = fmt.Sprint("kh", a), func(faces []int) []int { return faces[max(0, len(faces)-a):] }
	case kind == "kl":
		text, kept = fmt.Sprint("kl", a), func(faces []int) []int { return faces[:min(len(faces), a)] }
	default:
		text, kept = fmt.Sprint("dl", a, "dh", b), func(faces []int) []int {
			faces = faces[min(len(faces), a):]
			return faces[:max(0, len(faces)-b)]
		}
	}
	if !r.sometimes() {
		return text, func(h hand) int { return total(kept(h.list())) }
	}
	pass, passes := r.faces(symbols...)
	miss, misses := "", func(int) bool { return false }
	if pass[0] == '>' && r.sometimes() {
		miss, misses = r.faces("<=", "<")
		miss = "df" + miss
	}
	return text + "cs" + pass + miss, func(h hand) (count int) {
		for _, face := range kept(h.list()) {
			if misses(face) {
				count--
			} else if passes(face) {
				count++
			}
		}
		return count
	}
}

// modified draws the modifiers of one die.
func (r roller) modified() (text string, addsDice bool, roll func(die measure) oracle.Measure[hand]) {
	reroll, explode := r.oneOf("", "", "ro", "rr"), r.oneOf("", "", "!", "!!", "min", "max")
	rerolled, isRerolled := r.faces("==", "<=", ">=", "≠")
	on, explodes := r.faces("==", "<=", ">=")
	onHighest, depth, bound := r.sometimes(), r.between(0, 2), r.between(0, 4)
	if reroll != "" {
		text = reroll + rerolled
	}
	switch {
	case explode == "min" || explode == "max":
		text += fmt.Sprint(explode, bound)
	case explode != "" && onHighest:
		text += fmt.Sprint(explode, ":", depth)
	case explode != "":
		text += fmt.Sprint(explode, strings.TrimPrefix(on, "=="), ":", depth)
	}
	return text, explode == "!", func(die measure) oracle.Measure[hand] {
		highest := slices.Max(slices.Collect(maps.Keys(die)))
		one := die
		switch reroll {
		case "ro":
			one = oracle.Bind(die, func(face int) measure {
				if isRerolled(face) {
					return die
				}
				return oracle.Certain(face)
			})
		case "rr":
			if one = die.Observe(func(face int) bool { return !isRerolled(face) }); len(one) == 0 {
				r.Skip("no face stands")
			}
			one = one.Normalize()
		}
		hands := oracle.Map(one, alone)
		switch explode {
		case "":
			return hands
		case "min":
			return oracle.Map(one, func(face int) hand { return alone(max(face, bound)) })
		case "max":
			return oracle.Map(one, func(face int) hand { return alone(min(face, bound)) })
		}
		for range depth {
			hands = oracle.Bind(one, func(face int) oracle.Measure[hand] {
				if onHighest && face == highest || !onHighest && explodes(face) {
					return oracle.Map(hands, func(rest hand) hand { return join(rest, alone(face)) })
				}
				return oracle.Certain(alone(face))
			})
		}
		if explode == "!!" {
			return oracle.Map(hands, func(h hand) hand { return alone(total(h.list())) })
		}
		return hands
	}
}

func (r roller) dice() rolled {
	most := r.between(0, 3)
	count := rolled{fmt.Sprint(most), oracle.Certain(most)}
	if most > 0 && r.sometimes() {
		count = rolled{fmt.Sprintf("(d%d-1)", most+1), oracle.Map(upTo(most+1), func(n int) int { return n - 1 })}
	}
	sides := r.oneOf("2", "4", "F", "{-2,1,1,3..4}", "(d3+1)")
	dice := map[string][]measure{
		"2": {upTo(2)}, "4": {upTo(4)}, "F": {fair(-1, 0, 1)}, "{-2,1,1,3..4}": {fair(-2, 1, 1, 3, 4)},
		"(d3+1)": {upTo(2), upTo(3), upTo(4)},
	}[sides]
	modifiers, addsDice, roll := r.modified()
	selection, result := r.selection(most, !addsDice)
	return rolled{count.text + "d" + sides + modifiers + selection, oracle.Bind(upTo(len(dice)), func(which int) measure {
		one := roll(dice[which-1])
		return oracle.Bind(count.measure, func(n int) measure {
			hands := oracle.Certain(hand{})
			for range n {
				hands = oracle.Map2(hands, one, join)
			}
			return oracle.Map(hands, result)
		})
	})}
}

func (r roller) group(depth int) rolled {
	var texts []string
	hands := oracle.Certain(hand{})
	for range r.between(2, 3) {
		member := r.expression(depth - 1)
		texts, hands = append(texts, member.text), oracle.Map2(hands, oracle.Map(member.measure, alone), join)
	}
	selection, result := r.selection(len(texts), true)
	return rolled{"{" + strings.Join(texts, ",") + "}" + selection, oracle.Map(hands, result)}
}

func over(a, b int) float64 { return float64(a) / float64(b) }

var formulas = map[string]func(a, b int) int{
	"%s+%s":                    func(a, b int) int { return a + b },
	"%s-%s":                    func(a, b int) int { return a - b },
	"2-%s*-%s":                 func(a, b int) int { return 2 - a*-b },
	"min(%s,%s)":               func(a, b int) int { return min(a, b) },
	"max(%s,%s)":               func(a, b int) int { return max(a, b) },
	"%s//(abs(%s)+1)":          func(a, b int) int { return int(math.Floor(over(a, max(b, -b)+1))) },
	"ceil(%s/(-1-abs(%s)))":    func(a, b int) int { return int(math.Ceil(over(a, -1-max(b, -b)))) },
	"round(abs(%s)/(abs%s+2))": func(a, b int) int { return int(math.Round(over(max(a, -a), max(b, -b)+2))) },
	"floor(%s/4*3-(1+%s/2)/3)": func(a, b int) int { return int(math.Floor(over(9*a-4-2*b, 12))) },
}

func (r roller) expression(depth int) rolled {
	kind := "dice"
	if depth > 0 {
		kind = r.oneOf("dice", "number", "group", "formula", "test")
	}
	switch kind {
	case "dice":
		return r.dice()
	case "number":
		n := r.between(-3, 6)
		return rolled{fmt.Sprint(n), oracle.Certain(n)}
	case "group":
		return r.group(1)
	}
	a, b := r.expression(depth-1), r.expression(depth-1)
	if kind == "test" {
		symbol := r.oneOf(slices.Sorted(maps.Keys(relations))...)
		return rolled{"(" + a.text + ")" + symbol + "(" + b.text + ")", oracle.Map2(a.measure, b.measure, func(x, y int) int {
			return map[bool]int{true: 1}[relations[symbol](x, y)]
		})}
	}
	format := r.oneOf(slices.Sorted(maps.Keys(formulas))...)
	return rolled{fmt.Sprintf(format, "("+a.text+")", "("+b.text+")"), oracle.Map2(a.measure, b.measure, formulas[format])}
}

func TestAgreesWithRollingEveryWay(t *testing.T) {
	for depth := range 3 {
		proptest.Check(t, func(t *rapid.T) {
			want := roller{t}.expression(depth)
			root, doubt, err := tryRead(want.text)
			if doubt != nil || err != nil {
				t.Fatalf("%s: %v, %v", want.text, doubt, err)
			}
			t.Log(want.text)
			got := staysWithinEstimate(t, want.text, root)
			proptest.Equal(t, slices.IsSorted(pmf.Outcomes(got)), true)
			oracle.Agrees(t, discrete.Discrete[int](got), want.measure)
		})
	}
}
