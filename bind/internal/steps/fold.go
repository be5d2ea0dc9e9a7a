package steps

import "github.com/odds/odds/internal/pmf"

// Fold takes n steps from start, each a Bind. step is told which it is.
func Fold[S comparable, D ~pmf.Dist[S]](start pmf.Dist[S], n int, step func(s S, i int) D) (pmf.Dist[S], error) {
	m, now := newMass(pmf.BodyOf(start)), start
	var link pmf.Link
	for i := 0; i < n && pmf.BodyOf(now) != pmf.Empty; i++ {
		link.Left = n - 1 - i
		next, err := pmf.Bind(now, func(s S) D { return step(s, i) }, &link)
		if err != nil {
			return next, err
		}
		prior, err := m.take(pmf.BodyOf(next), &link)
		if err != nil {
			return next, err
		}
		now = pmf.New(pmf.Outcomes(next), prior)
	}
	return pmf.New(pmf.Outcomes(now), m.result()), nil
}

// take moves on to the weights of a link in a chain of mixtures, and returns the prior of the next.
func (m *mass) take(b *pmf.Body, link *pmf.Link) (prior *pmf.Body, err error) {
	if m.ws = b.Weights(); b == pmf.Empty {
		return b, nil
	}
	m.scaleBy(link.Scale)
	if err = m.finishStep(link.Left); !m.stepped {
		b = pmf.BodyWith(m.ws, m.before, pmf.Evidence{})
	}
	return b, err
}
