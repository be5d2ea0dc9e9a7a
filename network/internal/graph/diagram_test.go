package graph

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/weights"
)

func variables(n, size int) (vs []*Variable) {
	for range n {
		vs = append(vs, New("v", pmf.Index[int]{Outcomes: make([]int, size)}, nil, Certain(0)).Variable())
	}
	return vs
}

// diagramOf returns that of the tree in which step gives the variable to read
// after each path, or else nil and the result.
func diagramOf(step func(path []Reading) (*Variable, int32)) *Diagram {
	d := new(Diagram)
	var walk func(path []Reading)
	walk = func(path []Reading) {
		v, result := step(path)
		if v == nil {
			d.Add(path, Row{[]int32{result}, weights.Ones(1), weights.One})
			return
		}
		for value := range v.Size {
			walk(append(path, Reading{v, value}))
		}
	}
	walk(nil)
	return d
}

// resultOf follows a chain of certain tables.
func resultOf(law *Law, values map[*Variable]int32) int32 {
	var given []int32
	for _, v := range law.Given {
		if v.IsHidden() {
			values[v] = resultOf(v.Law, values)
		}
		given = append(given, values[v])
	}
	return law.Row(given).Values[0]
}

func tablesOf(law *Law) []*Law {
	if len(law.Given) > 0 && law.Given[0].IsHidden() {
		return append(tablesOf(law.Given[0].Law), law)
	}
	return []*Law{law}
}

func TestAChainGivesWhatItsTreeDoes(t *testing.T) {
	vs := variables(4, 2)
	proptest.Check(t, func(t *rapid.T) {
		var paths [][]Reading
		results := rapid.SampledFrom([]int{2, 100}).Draw(t, "results")
		d := diagramOf(func(path []Reading) (*Variable, int32) {
			unread := slices.DeleteFunc(slices.Clone(vs), func(v *Variable) bool {
				return slices.ContainsFunc(path, func(r Reading) bool { return r.Variable == v })
			})
			next := rapid.SampledFrom(append(unread, nil)).Draw(t, "next")
			if next == nil {
				paths = append(paths, slices.Clone(path))
			}
			return next, int32(len(paths) % results)
		})
		for _, law := range []*Law{d.Law("sorted"), d.chain("as read", d.pending[0])} {
			for i, path := range paths {
				values := map[*Variable]int32{}
				for _, r := range path {
					values[r.Variable] = int32(r.Value)
				}
				proptest.Equal(t, resultOf(law, values), int32((i+1)%results))
			}
			for _, table := range tablesOf(law) {
				proptest.Equal(t, len(slices.Compact(slices.SortedFunc(slices.Values(table.Given), ByAge))), len(table.Given))
			}
		}
	})
}

func readsAndEntries(d *Diagram) (reads, entries int) {
	for _, table := range tablesOf(d.Law("law")) {
		reads += len(slices.DeleteFunc(slices.Clone(table.Given), (*Variable).IsHidden))
		entries += table.Len()
	}
	return reads, entries
}

func TestASwitchIsReadBeforeItsInputs(t *testing.T) {
	for _, n := range []int{8, 30} { // reordering finishes, and gives up
		inputs, choice := variables(n, 2), variables(1, n)[0]
		reads, entries := readsAndEntries(diagramOf(func(path []Reading) (*Variable, int32) {
			switch len(path) {
			case 0:
				return choice, 0
			case 1:
				return inputs[path[0].Value], 0
			}
			return nil, int32(path[1].Value)
		}))
		if reads != n+1 || entries > 3*n*n {
			t.Errorf("a switch among %d takes %d reads and %d entries", n, reads, entries)
		}
	}
}

func TestBranchesThatSkipAheadWaitForTheOthers(t *testing.T) {
	vs := variables(12, 2)
	reads, _ := readsAndEntries(diagramOf(func(path []Reading) (*Variable, int32) {
		next := 0
		for _, r := range path {
			next += 2 - r.Value
		}
		if next >= len(vs) {
			return nil, int32(next)
		}
		return vs[next], 0
	}))
	proptest.Equal(t, reads, len(vs))
}
