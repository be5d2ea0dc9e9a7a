// Package policy finds the best plan for a game whose states are numbers, by policy
// iteration: find the values of a plan, let each state switch to an action that is
// better by those values, and repeat until none is.
//
// Each action is a row of a [markov.Graph]: whole weights over a total, with a gain,
// which is its mean reward times that total. The row that the plan takes in a state
// is the state's pick. A row is open if it may be picked, and tight if it is worth
// exactly as much as the pick.
//
// A state that can idle, going on for ever and earning nothing, gets one more
// choice: to rest, for 0. A plan stops if every run reaches an end or a rest, and
// some best plan then does. Policy iteration that begins with a plan that stops, and
// switches only to strictly better rows, keeps to such plans, unless there is a cycle
// that gains without bound. So rewards may have either sign, and cycles need no other care.
//
// Strongly connected components are solved from the last to the first. In each,
// policy iteration in floats proposes a plan (guess.go), and exact rounds follow until
// nothing improves (iterate.go). The picks are then made afresh from the tight rows
// (ties.go), so the result owes nothing to the floats.
//
// opponent.go adds a second player, and average.go the long-run mean of a step.
package policy

import (
	"context"
	"math/big"
	"slices"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/markov"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// A Game gives each state some rows of a graph to choose from, one for each action.
// A state with none is an end.
type Game struct {
	*markov.Graph
	Gains    *markov.Gains
	Discount *big.Rat // the chance that play goes on after a step, which the weights include; nil for 1
	Average  bool     // the value is the mean gain of a step in the long run
	Opposed  []bool   // the states in which an opponent seeks the least; nil for one player

	choices sparse.Rows // only Ends: where the rows of each state stop
}

// EndState gives the next state the rows that were added since the last.
func (g *Game) EndState() { g.choices.Ends = sparse.Append(g.choices.Ends, g.Graph.Len()) }

func (g *Game) states() int32 { return g.choices.Len() }

// rows returns the rows of s, from first up to end.
func (g *Game) rows(s int32) (first, end int32) { return g.choices.Start(s), g.choices.Ends[s] }

func (g *Game) isEnd(s int32) bool { return g.choices.Start(s) == g.choices.Ends[s] }

// staysPut reports whether a row of s leads only to s.
func (g *Game) staysPut(s, row int32) bool {
	targets := g.Edges.At(row)
	return len(targets) == 1 && targets[0] == s
}

// needNotEnd reports whether play that never ends has a value like any other.
func (g *Game) needNotEnd() bool { return g.Discount != nil || g.Average }

// A Verdict says whether a game has a value, and whether best play ends.
type Verdict int

// All but Solved come with a state that shows why, the witness. After the last
// three, a [Solution] has no rows and no values.
const (
	Solved       Verdict = iota
	MayNotEnd            // best play may reach the witness, and then returns to it for ever
	GainsForEver         // the witness is on a cycle that gains without bound
	CannotStop           // the witness is a start from which no plan is sure to end or idle
	PaysForEver          // the witness has a row with a gain that two players could take for ever
)

// A Solution is a best plan.
type Solution struct {
	Verdict Verdict
	Witness int32
	Rows    []int32           // the row to take in each state; markov.None at an end
	Values  []*fraction.Value // of each state; nil if it cannot stop
	Mean    *big.Rat          // from the start
}

// rest is the choice to stop for 0.
const rest = markov.None

// A solver is the work on one game.
type solver struct {
	*Game
	*valuation // of the picks
	ctx        context.Context
	calc       *fraction.Calculator
	reach      *reach  // nil for a game with no cycle, unless it is an Average
	pick       []int32 // the row that the plan so far takes in each state, or rest
	open       []bool  // the rows that may be picked
	tight      []bool  // the rows that are as good as the pick

	floats           floatRows
	mayRest, canStop []bool     // of each state: it can idle; some plan stops from there
	stalemate        *stalemate // nil unless two players could go on for ever

	// These keep their memory from one use to the next.
	sums         [2]fraction.Value
	estimates    []estimate
	edges, inner sparse.Rows
	elimination  sparse.Elimination
}

// Maximize solves g, in which every state can be reached. Play starts in state i
// with weight start[i]. It halts with ctx's error, or with ErrTooLarge.
func (g *Game) Maximize(ctx context.Context, start weights.Vec) *Solution {
	n, rows := int(g.states()), int(g.Graph.Len())
	y := &solver{
		Game: g, ctx: ctx, calc: fraction.NewCalculator(ctx),
		pick: slices.Repeat([]int32{rest}, n), open: slices.Repeat([]bool{true}, rows), tight: make([]bool, rows),
		mayRest: make([]bool, n), canStop: slices.Repeat([]bool{true}, n),
	}
	components, cyclic := y.split()
	if cyclic || g.Average {
		y.reach = newReach(ctx, g)
	}
	if verdict, witness := y.solve(components); verdict != Solved {
		return &Solution{Verdict: verdict, Witness: witness}
	}
	if s := slices.Index(y.canStop[:start.Len()], false); s >= 0 {
		return &Solution{Verdict: CannotStop, Witness: int32(s)}
	}

	for s, canStop := range y.canStop {
		if !canStop {
			y.values[s] = nil // openLosses made it up
		}
	}
	solution := &Solution{Rows: y.pick, Values: y.values, Mean: y.mean(start)}
	if y.reach != nil {
		solution.Witness = y.breakTies(int32(start.Len()))
		if solution.Witness != markov.None {
			solution.Verdict = MayNotEnd
		}
	}
	return solution
}

// solve finds the values and the tight rows, or else says why the game has no value.
func (y *solver) solve(components *sparse.Components) (verdict Verdict, witness int32) {
	switch {
	case y.reach == nil:
	case y.needNotEnd():
		y.pickFirst(y.reach.statesWhere(y.isEnd), y.open)
	case y.Opposed != nil:
		verdict, witness = y.beginOpposed()
	default:
		verdict, witness = y.begin()
	}
	if verdict != Solved {
		return verdict, witness
	}
	y.valuation = y.newValuation(y.Gains, nil)
	if y.Average {
		y.solveAverage(components.All())
		return Solved, markov.None
	}
	y.round(0)
	for c := range components.Backward(y.ctx) {
		if s := y.solveComponent(c); s != markov.None {
			return GainsForEver, s
		}
	}
	return Solved, markov.None
}

// split finds the strongly connected components of the graph of all rows, and
// whether it has any cycle, be it only a step from a state to itself.
func (y *solver) split() (components *sparse.Components, cyclic bool) {
	successors := sparse.Rows{Ends: make([]int32, y.states()), Items: y.Edges.Items}
	for s := range y.states() {
		halt.Check(y.ctx)
		successors.Ends[s] = y.Edges.Start(y.choices.Ends[s])
		cyclic = cyclic || slices.Contains(successors.At(s), s)
	}
	components = successors.Split(y.ctx)
	return components, cyclic || components.Len() < y.states()
}

// mean returns the value of a game that starts in state i with weight start[i].
func (y *solver) mean(start weights.Vec) *big.Rat {
	var sum fraction.Value
	for s := range start.Len() {
		halt.Check(y.ctx)
		y.calc.AddTimes(&sum, start.At(s), &y.values[s].Num, y.values[s].Den)
	}
	sum.Divide(start.Sum())
	return sum.Rat(y.ctx)
}
