package main

import "github.com/odds/odds/discrete"

// The peer of Do runs a model once for each path too, but in floats and with no checks.

type floatList struct {
	outcomes []int
	chances  []float64
}

func toFloatList(d discrete.Discrete[int]) *floatList {
	list := &floatList{outcomes: d.Support()}
	for _, v := range list.outcomes {
		list.chances = append(list.chances, d.ProbFloat(v))
	}
	return list
}

type floatPath struct {
	trail  []struct{ taken, outcomes int }
	drawn  int
	chance float64
}

// draw stays a call, as that of any library would.
//
//go:noinline
func (p *floatPath) draw(from *floatList) int {
	if p.drawn == len(p.trail) {
		p.trail = append(p.trail, struct{ taken, outcomes int }{0, len(from.outcomes)})
	}
	taken := p.trail[p.drawn].taken
	p.drawn, p.chance = p.drawn+1, p.chance*from.chances[taken]
	return from.outcomes[taken]
}

func replayFloats(model func(*floatPath) int) floatMap[int] {
	results, p := floatMap[int]{}, new(floatPath)
	for {
		p.drawn, p.chance = 0, 1
		result := model(p)
		results[result] += p.chance
		last := len(p.trail) - 1
		for last >= 0 && p.trail[last].taken == p.trail[last].outcomes-1 {
			last--
		}
		if last < 0 {
			return results
		}
		p.trail = p.trail[:last+1]
		p.trail[last].taken++
	}
}
