package notation

// call reads a function and its arguments.
func (p *parser) call() node {
	switch at := p.next; {
	case p.accept("min"):
		return p.extreme(keepLowest)
	case p.accept("max"):
		return p.extreme(keepHighest)
	case p.accept("abs"):
		return absolute{p.argument()}
	case p.accept("floor"):
		return p.rounded(at, roundDown)
	case p.accept("ceil"):
		return p.rounded(at, roundUp)
	case p.accept("round"):
		return p.rounded(at, roundNearest)
	}
	p.expected(`a number, dice such as 3d6, or "("`)
	return constant(1)
}

func (p *parser) argument() node {
	p.require("(", `"("`)
	return p.enclosed(")")
}

func (p *parser) extreme(end keeping) node {
	p.require("(", `"("`)
	members := p.list(")")
	if len(members) == 1 {
		invalid(p.end-1, "expected two or more totals; for the highest or lowest die, write as in 2d20kh or 2d20kl")
	}
	return &group{members, selection{keeps: end, keep: 1}}
}
