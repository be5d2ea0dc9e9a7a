package notation

import (
	"math"

	"github.com/odds/odds/internal/weights"
)

// estimate is the size of what the die is worth to s, if its total of weights
// before any modifier has so many bits.
func (d *die) estimate(s *selection, bits float64) size {
	listed, faces := d.listed()
	one := size{interval: listed, outcomes: min(faces, listed.span()), bits: bits}
	one.work = 2 * one.written()
	if len(d.faces) > 1 {
		one = one.merged(faces, perHash)
		one.earlier += 32 * faces // the list, its weights and their slots
	}
	if len(d.rerolls) > 0 {
		one.work += one.outcomes * (2*perHash + 20*float64(len(d.rerolls)))
	}
	if d.once {
		one.bits *= 2
	}
	if d.clamp != allInts {
		one = one.mapped(d.shown)
	}
	one.interval, one.outcomes = d.shown, min(one.outcomes, d.shown.span())

	switch on := d.explodesOn(); {
	case d.explosion.extra == 0:
	case d.explosion.addsDice() && s.counts():
		return d.explosion.estimate(s.estimateWorth(one), false)
	default:
		one = d.explosion.estimate(one, on.relation == equal)
	}
	return s.estimateWorth(one)
}

func (e explosion) estimate(one size, onOneFace bool) size {
	rolls := float64(e.extra) + 1
	s := size{interval: e.totals(one.interval), outcomes: rolls * one.outcomes, bits: rolls * one.bits}
	if onOneFace {
		s.work = s.outcomes*3*perHash + 4*s.written()
	} else {
		// Each roll is a sum with all the totals so far, and is then scaled and merged.
		s.outcomes = min(s.span(), weights.Multisets(rolls, one.outcomes+1))
		s = s.mixed(rolls, s)
		s.work += rolls * convolved(s.ready(), one.ready()).work
	}
	s.work += rolls * (perStep + s.reduced())
	return s.after(one)
}

func (s *selection) estimateWorth(one size) size {
	switch {
	case !s.counts():
		return one
	case s.miss == comparison{}:
		return one.mapped(interval{0, 1})
	}
	return one.mapped(interval{-1, 1})
}

func (r *roll) estimate() size {
	_, faces := r.listed()
	die := r.die.estimate(&r.selection, math.Log2(faces))
	lowest, highest := r.dropped(r.count)
	n, keep := float64(r.count), float64(r.kept(r.count))
	s := size{interval: die.sums(only(r.kept(r.count))), bits: n * die.bits}
	// The ends may have been clipped, and the sums on the way to them are not.
	span := keep*(die.span()-1) + 1
	s.outcomes = min(span, weights.Multisets(keep, die.outcomes))
	if keep == 0 || n == 1 {
		return s.after(die)
	}
	s.work = s.written()

	fair := r.isFair() && !r.counts()
	perPower := float64(perLimb) // for each limb of a power of the die
	switch {
	case s.outcomes < span:
		perPower += die.outcomes * (4*die.limbs() + perHash/s.limbs())
	case !fair:
		perPower += min(4*die.outcomes*die.limbs(), 2*perTransform)
	}
	faces, limbs := die.outcomes, s.limbs()
	switch skipped := float64(min(lowest, highest)); {
	case keep == n && fair:
	case keep == n:
		s.work += s.outcomes * limbs * perPower
	case skipped == 0:
		// For each face, a power for each die kept but the last.
		keptLimbs := keep*die.bits/64 + 1
		terms := faces * ((keep-1)*s.outcomes/4 + 1)
		s.work += terms*(80+keptLimbs*(perPower+4*limbs)) + faces*keep*(2000+40*limbs*die.limbs())
		s.work += faces*math.Pow(limbs, 1.6)*10 + s.outcomes*perHash + s.reduced()
	default:
		// For each face and number placed, every move, and every sum through those that go on.
		placed, sumsPerDie := skipped+keep, max(faces, s.outcomes/keep)
		s.work += faces * (placed*(10_000+n*(1000+limbs*limbs)) + keep*(keep-1)*(keep+4)/12*sumsPerDie*(60+limbs*limbs/2))
		s.work += s.outcomes*perHash + s.reduced()
	}
	return s.after(die)
}

// lcmBits bounds the bits of the least common multiple of 1 to n, for each unit of n.
const lcmBits = 1.5

func (v *varied) estimate() size {
	counts, sizes, r := v.count.estimate(), v.sidesOrOne().estimate(), v.largest
	// Each roll's total of weights divides a power of the number of faces that stand.
	_, faces := r.listed()
	die := r.die.estimate(&r.selection, min(sizes.outcomes*math.Log2(faces), lcmBits*faces))
	largest, rolls := r.estimate(), counts.outcomes*sizes.outcomes

	s := size{interval: die.sums(interval{r.kept(counts.lo), r.kept(counts.hi)})}
	s.outcomes, s.bits = min(s.span(), rolls*largest.outcomes), counts.bits+sizes.bits+float64(r.count)*die.bits
	s = s.mixed(rolls, largest)
	s.work += (rolls-1)*largest.work + rolls*(perStep+s.reduced())
	return s.after(counts, sizes, largest)
}

// stagedWeights is how many weights a mixture may hold before it merges them.
const stagedWeights = 1 << 16

// mixed returns s as a mixture of so many branches, none larger than the one given.
func (s size) mixed(branches float64, largest size) size {
	weights := branches * largest.outcomes
	s = s.merged(weights, s.limbs()*largest.limbs()/2)
	s.earlier += min(weights, stagedWeights+2*s.outcomes) / largest.outcomes * largest.bytes()
	return s
}
