package pmf

// Fold takes n steps from start, each a Bind. step is told which it is.
func Fold[S comparable, D ~Dist[S]](start Dist[S], n int, step func(s S, i int) D) (Dist[S], error) {
	m, now := newMass(BodyOf(start)), start
	var link Link
	for i := 0; i < n && BodyOf(now) != Empty; i++ {
		link.Left = n - 1 - i
		next, err := Bind(now, func(s S) D { return step(s, i) }, &link)
		if err != nil {
			return next, err
		}
		prior, err := m.take(BodyOf(next), &link)
		if err != nil {
			return next, err
		}
		now = New(Outcomes(next), prior)
	}
	return New(Outcomes(now), m.result()), nil
}

// take moves on to the weights of a link in a chain of mixtures, and returns the prior of the next.
func (m *mass) take(b *Body, link *Link) (prior *Body, err error) {
	if m.ws = b.Weights(); b == Empty {
		return b, nil
	}
	m.scaleBy(link.Scale)
	if err = m.finishStep(link.Left); !m.stepped {
		b = BodyWith(m.ws, m.before, Evidence{})
	}
	return b, err
}
