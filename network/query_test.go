package network_test

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/discrete/discretetest"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/network"
	"github.com/odds/odds/sampling"
)

type coin = discrete.Discrete[bool]

// percent returns a law for which true has one chance if its parent is true, and another if not.
func percent(ifTrue, ifFalse int) func(bool) coin {
	return func(parent bool) coin {
		if parent {
			return discrete.Bernoulli(ifTrue, 100)
		}
		return discrete.Bernoulli(ifFalse, 100)
	}
}

func query[T comparable](v network.Var[T], facts ...network.Fact) discrete.Discrete[T] {
	return proptest.Must(network.Query(ctx, v, facts...))
}

func pow(num, den, n int64) *big.Rat {
	exponent := big.NewInt(n)
	return new(big.Rat).SetFrac(new(big.Int).Exp(big.NewInt(num), exponent, nil), new(big.Int).Exp(big.NewInt(den), exponent, nil))
}

func TestTheLikeliestWorldIsNotTheSeparateModes(t *testing.T) {
	a := network.New("a", discrete.Bernoulli(6, 10))
	b := network.Bind("b", a, percent(50, 0))
	world, chance, err := network.Explain(ctx, nodesOf(b))
	proptest.Equal(t, err, nil)
	proptest.Equal(t, query(a).Prob(true), big.NewRat(3, 5))
	proptest.Equal(t, world.String(), "{a: false, b: false}")
	proptest.Equal(t, chance, big.NewRat(2, 5))
}

func TestExplainSettlesWhatFloatsCannot(t *testing.T) {
	n := new(big.Int).Lsh(big.NewInt(1), 100)
	underHalf := discrete.BernoulliRat(new(big.Rat).SetFrac(n, new(big.Int).Add(new(big.Int).Lsh(n, 1), big.NewInt(1))))
	for k := 1; k <= 40; k++ {
		// But for the nudge, both worlds weigh 77k, by logarithms that round differently.
		a := network.New("a", discrete.Weighted([]bool{false, true}, 77, k))
		first, second := a.Score(discrete.Weighted([]bool{false, true}, 1, 7).Prob), a.Score(discrete.Weighted([]bool{false, true}, k, 11).Prob)
		for _, favourite := range []bool{false, true} {
			nudge := a.Score(func(x bool) *big.Rat { return underHalf.Prob(x != favourite) })
			world, _, err := network.Explain(ctx, nil, first, second, nudge)
			proptest.Equal(t, err, nil)
			proptest.Equal(t, a.In(world), favourite)
		}
	}
}

func TestTiesDoNotDependOnTheOrderOfTheNodes(t *testing.T) {
	a := network.New("a", discrete.Bernoulli(1, 2))
	b := network.New("b", discrete.Bernoulli(1, 2))
	differ := network.Compute("differ", func(w *network.World) bool { return a.In(w) != b.In(w) })
	first, _, _ := network.Explain(ctx, nodesOf(a, b), differ.Is(true))
	second, _, _ := network.Explain(ctx, nodesOf(b, a), differ.Is(true))
	proptest.Equal(t, first.String(), second.String())
}

func TestAnInterventionWithEvidenceDownstream(t *testing.T) {
	cloudy := network.New("cloudy", discrete.Bernoulli(1, 2))
	sprinkler := network.Bind("sprinkler", cloudy, percent(10, 50))
	rain := network.Bind("rain", cloudy, percent(80, 20))
	wet := network.Define("wet", func(w *network.World) coin {
		if sprinkler.In(w) {
			return percent(100, 50)(rain.In(w))
		}
		return percent(90, 0)(rain.In(w))
	})
	forced := query(cloudy, sprinkler.Force(true), wet.Is(true))
	proptest.Equal(t, forced.Prob(true), big.NewRat(3, 5)) // 0.9 against 0.6
	proptest.Equal(t, forced.Evidence(), big.NewRat(3, 4))
	proptest.Equal(t, query(cloudy, sprinkler.Is(true), wet.Is(true)).Prob(true), big.NewRat(3, 13))

	beliefs := proptest.Must(network.Infer(ctx, nil, sprinkler.Force(true)))
	proptest.Equal(t, cloudy.Belief(beliefs), discrete.Bernoulli(1, 2))
}

func TestUncertainReportsMultiply(t *testing.T) {
	ill := network.New("ill", discrete.Bernoulli(1, 5))
	report := ill.Score(func(ill bool) *big.Rat { return percent(80, 10)(ill).Prob(true) })
	proptest.Equal(t, query(ill, report).Prob(true), big.NewRat(2, 3))
	proptest.Equal(t, query(ill, report, report).Prob(true), big.NewRat(16, 17))
	proptest.Equal(t, query(ill, report, report).Evidence(), big.NewRat(17, 125))
}

func TestImpossibleFacts(t *testing.T) {
	a := network.New("a", discrete.Bernoulli(1, 2))
	b := network.New("b", discrete.Bernoulli(1, 2))
	same := network.Compute("same", func(w *network.World) bool { return a.In(w) == b.In(w) })
	differ := network.Compute("differ", func(w *network.World) bool { return a.In(w) != b.In(w) })
	other := network.New("other", discrete.Bernoulli(1, 2))
	for name, facts := range map[string][]network.Fact{
		"two values":      {a.Is(true), a.Is(false)},
		"two forces":      {a.Force(true), a.Force(false)},
		"no value":        {a.Meets(func(bool) bool { return false })},
		"only as a whole": {same.Is(true), differ.Is(true)},
	} {
		t.Run(name, func(t *testing.T) {
			for _, err := range askAll(ctx, other, facts...) {
				proptest.Fails(t, err, discrete.ErrEmpty)
			}
		})
	}
}

// askAll returns the errors of every call that takes facts.
func askAll[T comparable](ctx context.Context, v network.Var[T], facts ...network.Fact) (errs []error) {
	for _, ask := range questions(v, facts...) {
		errs = append(errs, ask(ctx))
	}
	return errs
}

func questions[T comparable](v network.Var[T], facts ...network.Fact) []func(context.Context) error {
	return []func(context.Context) error{
		func(ctx context.Context) error { return errorOf(network.Query(ctx, v, facts...)) },
		func(ctx context.Context) error { return errorOf(network.Infer(ctx, nodesOf(v), facts...)) },
		func(ctx context.Context) error { return errorOf(network.Estimate(ctx, nodesOf(v), facts...)) },
		func(ctx context.Context) error { return errorOf(network.NewSampler(ctx, nodesOf(v), facts...)) },
		func(ctx context.Context) error {
			_, _, err := network.Explain(ctx, nodesOf(v), facts...)
			return err
		},
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestEvidenceFarBelowAnyFloat(t *testing.T) {
	const children = 1100
	cause := network.New("cause", discrete.Bernoulli(1, 2))
	var facts []network.Fact
	for range children {
		facts = append(facts, network.Bind("child", cause, percent(50, 25)).Is(true))
	}
	ifTrue, ifFalse := pow(1, 2, children+1), pow(1, 2, 2*children+1)
	evidence := new(big.Rat).Add(ifTrue, ifFalse)
	belief := query(cause, facts...)
	proptest.Equal(t, belief.Evidence(), evidence)
	proptest.Equal(t, belief.Prob(false), ifFalse.Quo(ifFalse, evidence))
	proptest.Equal(t, cause.Belief(proptest.Must(network.Infer(ctx, nil, facts...))), belief)
}

func TestSmoothingALongChain(t *testing.T) {
	const days, middle = 300, 120
	move, show := percent(70, 30), percent(90, 20)
	seen := func(day int) bool { return day%3 != 0 }
	weather := []network.Var[bool]{network.New("start", discrete.Bernoulli(1, 2))}
	type pair = discrete.Pair[bool, bool] // the middle day, and today
	want := discrete.Uniform(pair{}, pair{Second: true})
	var facts []network.Fact
	for day := 1; day <= days; day++ {
		weather = append(weather, network.Bind("rain", weather[day-1], move))
		facts = append(facts, network.Bind("umbrella", weather[day], show).Is(seen(day)))
		want = bind.Bind(want, func(p pair) discrete.Discrete[pair] {
			return bind.Map(bind.Observe(move(p.Second), show, seen(day)), func(today bool) pair {
				return pair{First: p.First || day == middle && today, Second: today}
			})
		})
	}
	beliefs := proptest.Must(network.Infer(ctx, nil, facts...))
	proptest.Equal(t, weather[middle].Belief(beliefs), bind.Map(want, func(p pair) bool { return p.First }))
	proptest.Equal(t, weather[days].Belief(beliefs), bind.Map(want, func(p pair) bool { return p.Second }))
}

func gridLaw(cell int, above, left bool) coin {
	return percent(11+cell%7, 83)(above != left)
}

// grid returns n × n cells, each with the one above and the one to its left as parents.
func grid(n int) []network.Var[bool] {
	var cells []network.Var[bool]
	for i := range n * n {
		cells = append(cells, network.Define(fmt.Sprintf("cell %d,%d", i/n, i%n), func(w *network.World) coin {
			return gridLaw(i, i >= n && cells[i-n].In(w), i%n > 0 && cells[i-1].In(w))
		}))
	}
	return cells
}

// A grid of this size is worth a search for its plan, and a second core.
func TestAGrid(t *testing.T) {
	const n = 9
	cells := grid(n)
	order := make([]int, n*n)
	for i := range order {
		order[i] = i
	}
	lastRow := bind.Fold(discrete.Certain([n]bool{}), order, func(row [n]bool, i int) discrete.Discrete[[n]bool] {
		return bind.Map(gridLaw(i, row[i%n], i%n > 0 && row[i%n-1]), func(cell bool) [n]bool {
			next := row
			next[i%n] = cell
			return next
		})
	})
	want := bind.Map(lastRow.Observe(func(row [n]bool) bool { return row[n-1] }), func(row [n]bool) bool { return row[n/2] })
	corner, middle := cells[n*n-1].Is(true), cells[n*n-n+n/2]
	for _, cores := range []int{1, 3} {
		before := runtime.GOMAXPROCS(cores)
		beliefs := proptest.Must(network.Infer(ctx, nil, corner))
		proptest.Equal(t, query(middle, corner), want)
		proptest.Equal(t, middle.Belief(beliefs), want)
		proptest.Equal(t, cells[0].Belief(beliefs), query(cells[0], corner))
		runtime.GOMAXPROCS(before)
	}
}

// Together the children tie all the causes to each other, so one pass would be too large.
func TestInferWithManyUnseenChildren(t *testing.T) {
	var causes, children []network.Var[bool]
	for i := range 36 {
		cause := network.New("cause", discrete.Bernoulli(1, 2+i))
		for _, other := range causes {
			children = append(children, network.Define("child", func(w *network.World) coin { return gridLaw(i, cause.In(w), other.In(w)) }))
		}
		causes = append(causes, cause)
	}
	facts := []network.Fact{children[7].Is(true), children[8].Force(false)}
	beliefs := proptest.Must(network.Infer(ctx, nodesOf(children...), facts...))
	for _, v := range slices.Concat(causes, children[:20], children[600:]) {
		proptest.Equal(t, v.Belief(beliefs), query(v, facts...))
	}
}

func TestQuestionsMayRunAtOnce(t *testing.T) {
	cells := grid(4)
	corner := cells[15].Is(true)
	want, got := query(cells[0], corner), make([]coin, 4)
	var wg sync.WaitGroup
	for i := range got {
		wg.Go(func() {
			askAll(ctx, cells[i], corner)
			network.Sample(nil, cells[15])
			got[i] = query(cells[0], corner)
		})
	}
	wg.Wait()
	proptest.Equal(t, got, slices.Repeat([]coin{want}, len(got)))
}

func TestQuestionsNoticeTheirContextAtEveryStage(t *testing.T) {
	cells := grid(3)
	tail := network.Bind("tail", cells[0], percent(30, 60))
	for question, ask := range questions(tail, cells[8].Is(true)) {
		for checks, finished := 0, false; !finished; checks++ {
			countdown := &proptest.Countdown{Context: ctx, Checks: checks}
			err := ask(countdown)
			if finished = countdown.Checks >= 0; !finished {
				proptest.Fails(t, err, context.Canceled, "network.")
			} else if err != nil || checks < len(cells) {
				t.Fatalf("question %d ended with %v after %d checks", question, err, checks)
			}
		}
	}
}

func TestTheContextIsNoticedBetweenUnlikeTotals(t *testing.T) {
	const totals = 200
	die := network.New("die", discrete.Between(1, totals))
	hit := network.Bind("hit", die, func(n int) discrete.Discrete[bool] { return discrete.Bernoulli(1, n) })

	// Each total is taken into the common denominator, and then divides it.
	_, err := network.Query(&proptest.Countdown{Context: ctx, Checks: 2 * totals}, hit)
	proptest.Fails(t, err, context.Canceled, "network.Query")
}

// Their weights are reduced when they are first read, in batches that these reads share.
func TestBeliefsMayBeReadAtOnce(t *testing.T) {
	days, facts := weather(150)
	for range 70 { // days to come, and reports of the last that no one has seen
		days = append(days, network.Bind("rain", days[len(days)-1], percent(71, 30)))
		days = append(days, network.Bind("report", days[150], percent(90, len(days)%100)))
	}
	beliefs, got := proptest.Must(network.Infer(ctx, nodesOf(days...), facts...)), make([]coin, len(days))
	var wg sync.WaitGroup
	for i, day := range days {
		wg.Go(func() { got[i] = day.Belief(beliefs) })
	}
	wg.Wait()
	for i := 0; i < len(days); i += 17 {
		proptest.Equal(t, got[i], query(days[i], facts...))
	}
}

// With no fact below them, these come straight from their parents: short at first, and then long.
func TestADeepTreeWithNoFacts(t *testing.T) {
	vs := []network.Var[int]{network.New("root", discrete.Weighted([]int{0, 1, 2}, 1, 2, 4))}
	for i := range 120 {
		vs = append(vs, network.Bind("branch", vs[i-i%2], func(x int) discrete.Discrete[int] {
			return discrete.Weighted([]int{x, (x + 1) % 3}, 1+i, 89+x)
		}))
	}
	for _, facts := range [][]network.Fact{nil, {vs[2].Is(1)}, {vs[2].Force(1)}} {
		beliefs := proptest.Must(network.Infer(ctx, nodesOf(vs...), facts...))
		for i := 0; i < len(vs); i += 3 {
			proptest.Equal(t, vs[i].Belief(beliefs), query(vs[i], facts...))
		}
	}
}

func TestParents(t *testing.T) {
	a, b := network.New("a", discrete.Bernoulli(1, 2)), network.New("b", discrete.Between(1, 3))
	parts := coins(30, discrete.Bernoulli(1, 2))
	slices.Reverse(parts)
	for _, c := range []struct {
		node network.Node
		want []network.Node
	}{
		{a, nil},
		{network.Bind("ignores a", a, percent(50, 50)), nodesOf(a)},
		{network.Compute("reads b first", func(w *network.World) bool { return b.In(w) == 3 && a.In(w) && b.In(w) > 0 }), []network.Node{b, a}},
		{network.Compute("gate", func(w *network.World) bool {
			return slices.ContainsFunc(parts, func(part network.Var[bool]) bool { return part.In(w) })
		}), nodesOf(parts...)},
		{network.Fold("twice", 0, slices.Concat(parts, parts), count), nodesOf(parts...)},
	} {
		if got := c.node.Parents(); !slices.Equal(got, c.want) {
			t.Errorf("%s has %d parents, or others than the %d that it should", c.node.Name(), len(got), len(c.want))
		}
	}
}

func TestNumbersAreValues(t *testing.T) {
	type rat = *big.Rat
	coin := network.New("coin", discrete.Uniform(1, 2, 4))
	half := network.Compute("half", func(w *network.World) rat { return big.NewRat(int64(min(coin.In(w), 2)), 2) })
	sum := network.Fold("sum", new(big.Rat), []network.Var[rat]{half, half}, func(s, x rat) rat { return new(big.Rat).Add(s, x) })
	proptest.Equal(t, half.Values(), []rat{big.NewRat(1, 2), big.NewRat(1, 1)})
	proptest.Equal(t, len(sum.Values()), 3)
	proptest.Equal(t, query(coin, half.Is(big.NewRat(2, 2))).Prob(4), big.NewRat(1, 2))
	proptest.Equal(t, query(sum, half.Force(big.NewRat(1, 2))).Prob(big.NewRat(1, 1)), big.NewRat(1, 1))
	checkChance(t, sum.Chance(proptest.Must(network.Estimate(ctx, nodesOf(sum))), big.NewRat(2, 1)), big.NewRat(2, 3))
}

func TestSamplesFit(t *testing.T) {
	die := network.New("die", discrete.Weighted([]int{1, 2, 3}, 1, 2, 4))
	other := network.Bind("other", die, func(n int) discrete.Discrete[int] { return discrete.Between(0, n) })
	digits := network.Fold("digits", 0, []network.Var[int]{die, other}, func(s, x int) int { return 10*s + x })
	src := rand.NewPCG(3, 4)
	draws := make([]int, 5000)
	for i := range draws {
		draws[i] = digits.In(network.Sample(src, digits))
	}
	proptest.Equal(t, discretetest.Fits(query(digits), slices.Values(draws)), nil)
}

func TestASamplerMeetsFactsFarTooRareToWaitFor(t *testing.T) {
	cause := network.New("cause", discrete.Weighted([]int{1, 2, 3}, 1, 2, 4))
	effect := network.Bind("effect", cause, func(n int) discrete.Discrete[int] { return discrete.Between(0, n) })
	pair := network.Compute("pair", func(w *network.World) [2]int { return [2]int{cause.In(w), effect.In(w)} })
	rare := cause.Score(func(n int) *big.Rat { return new(big.Rat).Mul(big.NewRat(int64(4-n), 1), pow(1, 10, 2000)) })
	sampler := proptest.Must(network.NewSampler(ctx, nodesOf(pair), rare))
	proptest.Equal(t, discretetest.Fits(query(pair, rare), sampling.Draws(rand.NewPCG(3, 4), sampling.Map(sampler, pair.In), 5000)), nil)
}

// digits is a source that gives its words, and then the last for ever.
type digits []uint64

func (d *digits) Uint64() uint64 {
	word := (*d)[0]
	*d = (*d)[min(1, len(*d)-1):]
	return word
}

// The two sources agree with 1/3 in 128 bits, and so are the same to any float.
func TestASamplerIsExactWhereFloatsCannotTell(t *testing.T) {
	const third = math.MaxUint64 / 3
	v := network.New("v", discrete.Uniform(1, 2))
	sampler := proptest.Must(network.NewSampler(ctx, nil, v.Score(func(n int) *big.Rat { return big.NewRat(int64(n), 2) })))
	proptest.Equal(t, v.In(sampler.Sample(&digits{third, third, 0})), 1)
	proptest.Equal(t, v.In(sampler.Sample(&digits{third, third, math.MaxUint64})), 2)
}
