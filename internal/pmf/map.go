package pmf

import (
	"github.com/odds/odds/internal/weights"
)

// Map returns the distribution of f(a) for a drawn from d.
func Map[A, B comparable](d Dist[A], f func(A) B) (Dist[B], error) {
	var mapped Dist[B]
	var err error
	if d.Len() <= Few {
		mapped, err = Collect(appendImages(make([]B, 0, Few), d, f), d.Weights())
	} else {
		mapped, err = relabel(d, appendImages(make([]B, 0, d.Len()), d, f))
	}
	if err != nil {
		return mapped, err
	}
	return mapped.WithEvidence(d.Evidence()), nil
}

func appendImages[A, B comparable](images []B, d Dist[A], f func(A) B) []B {
	for _, a := range d.Outcomes() {
		images = append(images, f(a))
	}
	return images
}

// relabel is [Collect] with d's weights, which it shares if no images merge. It consumes images.
func relabel[A, B comparable](d Dist[A], images []B) (Dist[B], error) {
	if err := CheckOutcomes(images); err != nil {
		return Dist[B]{}, err
	}
	outcomes, slots := number(images[:0], images, d.Weights())
	if len(outcomes) == d.Len() {
		return withTotal(outcomes, d.Weights(), d.Total()), nil
	}
	return merge(outcomes, slots, d.Weights())
}

// Map2 returns the distribution of f(x, y) for independent draws from a and b.
func Map2[A, B, C comparable](a Dist[A], b Dist[B], f func(A, B) C) (Dist[C], error) {
	sum := NewMixture[C](a.Total(), a.Len())
	sum.sizeKnown = float64(a.Len())*float64(b.Len()) <= weights.MaxCounted
	images := make([]C, b.Len())
	for i, x := range a.Outcomes() {
		for j, y := range b.Outcomes() {
			images[j] = f(x, y)
		}
		err := CheckBranch(x, images)
		if err == nil {
			err = sum.Add(images, b.Term(a.Weight(i)))
		}
		if err != nil {
			return Dist[C]{}, err
		}
	}
	return sum.Result(a.Evidence())
}
