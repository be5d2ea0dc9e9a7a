package notation

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/odds/odds/internal/halt"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
)

// shapes are rolls that grow with N, one or more for each way of computing.
var shapes = strings.Fields(`
	Nd6 Nd2 Nd100 Nd1000 dN 2dN 20dN dNrr1 dNro1 2dNro1 Nd6rr3 Nd6ro1 Nd100ro<=50 Nd10cs>=8 Nd999cs>=8
	d6!:N d2!:N d1!:N d1000!:N d6ro1!:N Nd6!:3 Nd20!:20 2d6!:N 3d6!!:Nkh2 2d6!!:Nkh1 Nd6kh3 Nd1000kh1 Nd6dl1
	Nd20dl1 100dNkh10 3dNkh2 NdNkh2 NdNkh1 NdNkh5 NdNdl1 NdNdl1dh1 Nd6*Nd2 2dNkh1 Nd6ro1dl1 Nd6!!:3kh5 20d6!!:Nkh10
	Nd6dl1dh1 Nd20dl10dh10 5dNdl1dh1 3dNdl1dh1 Nd10dl1cs>=8 Nd10dl1dh1cs>=8 dN*dN Nd6*Nd6 Nd6*2 Nd6*d6 dN*1000
	Nd6+Nd8 Nd6+d20 Nd6+1 Nd6-Nd6 dN+dN dN+dN+dN+dN Nd6+Nd8+Nd10+Nd12+Nd4 dN*dN+dN*dN dN*1000003+dN*999983
	dN*1000+dN*1001 Nd6*100000+Nd6 dN*dN*dN Nd6+d1000
	dN//2 dN//dN Nd6//2 Nd6//d6 abs(dN-9) abs(Nd6-99) dN>=9 (Nd6)>=99 Nd6>Nd8 dN>dN dNmin9 Nd6min3 20dNmax999
	Nd10cs>=8df=1 Nd10dl1cs>=8df=1 Nd10!:9cs>=8 d10!:Ncs>=8 d10!>=5:Ncs>=8df=1 d6!>=5:N d100!>=2:N dN!>=9:3 dN!1:9 d6!>=1:N
	d{0,1..N} 2d{0,0..N} Nd{1,1000} Nd{0,1,1000} Nd{0,7,1000,99991} Nd{0,7,1000,99991}dl1 Nd{0,7,1000,99991}dl1dh1
	3d{1..N,9999999} 9d{1..N,9999999} d{1,50,999,99991}!>=50:N
	(dN)d6 (dN)d2 (dN)d100 d(dN) 3d(dN) (dN)d(dN) (dN)d6kh3 (dN)d10cs>=8 (Nd6)d6 (d2*N)d6 d(d2*N) d(dN)!:3 d(dN+1)ro1 (dN)d6dl1dh1
	max(dN,dN) max(Nd6,Nd8,Nd4) {dN,dN}cs>=9 {dN,dN+1,dN+2}kh2 {dN,dN*2,dN*3,dN*5}kh3 {Nd6,Nd8,Nd4}kh2 {Nd6,Nd8,Nd4}dl1dh1
	{dN,dN+1,dN+2}dl1dh1 {dN,dN+1,dN+2,dN+3,dN+4,dN+5}dl1dh1 {dN*dN,dN*999,dN}kl2 {dN,dN,dN,dN,dN,dN,dN,dN,dN}kh5`)

// tryRead is [read], with the error that it halts on.
func tryRead(roll string) (root node, d *doubt, err error) {
	err = halt.Catch(func() { root, d = read(roll) })
	return root, d, err
}

func withN(shape string, n int) (node, bool) {
	root, _, _ := tryRead(strings.ReplaceAll(shape, "N", strconv.Itoa(n)))
	return root, root != nil
}

// dearest returns about the largest roll of a shape that is accepted, and takes no more than work.
func dearest(shape string, work float64) (root node) {
	for n := 2; n < 1e9; n += n/10 + 1 {
		next, ok := withN(shape, n)
		if ok && next.estimate().work <= work {
			root = next
		}
	}
	return root
}

// smallSteps is more than the smallest steps allocate in any roll of these tests.
const smallSteps = 1 << 18

// staysWithinEstimate evaluates root. Time is not measured: it is checked
// through the bytes allocated, each of which takes some work.
func staysWithinEstimate(t proptest.T, roll string, root node) (d pmf.Dist[int]) {
	t.Helper()
	var err error
	s, allocated := root.estimate(), proptest.Allocated(func() { err = halt.Catch(func() { d = root.evaluate() }) })
	if float64(allocated) > s.work+smallSteps {
		t.Fatalf("%s: estimated %+v, and allocated %d bytes", roll, s, allocated)
	}
	if errors.Is(err, fault.ErrOverflow) {
		return d
	}
	proptest.Equal(t, err, nil)
	if got := ends(d); s.lo > got.lo || s.hi < got.hi || s.outcomes < float64(pmf.BodyOf(d).Len()) || s.bits+1e-6 < pmf.BodyOf(d).Total().Log2() {
		t.Fatalf("%s: estimated %+v for %d outcomes in %v, with %.1f bits", roll, s, pmf.BodyOf(d).Len(), got, pmf.BodyOf(d).Total().Log2())
	}
	return d
}

// quickWork is the most work that a test spends on one roll.
const quickWork = 1e7

func TestEachShapeStaysWithinItsEstimate(t *testing.T) {
	tier.Medium(t)
	for _, shape := range shapes {
		root := dearest(shape, quickWork)
		if root == nil {
			root, _ = withN(shape, 21)
		}
		staysWithinEstimate(t, shape, root)
	}
}

// anyRoll nests shapes in one another, with numbers out to the ends of int.
func anyRoll(t *rapid.T, depth int) string {
	if depth == 0 {
		n := rapid.IntRange(2, 30).Draw(t, "N")
		return strings.ReplaceAll(rapid.SampledFrom(shapes).Draw(t, "shape"), "N", strconv.Itoa(n))
	}
	form := rapid.SampledFrom(strings.Fields(`A A+B A-B A*B A+F-F (A+F)-F (A-F)+F+B*1009 A*F A*F+B -A*F-B A//F (A+F)//2-F//2 abs(A-F)
		A>=B A+F>B+F max(A+F,B) min(A*F,B) {A,B,F}kh2 {A+F,B+F,F}dl1dh1-F (A>9)d6 d(abs(A)+1) (abs(A))d2
		d{F,-F,0}+A 3d{0,1,F}kh2 2d{-F,1}!:2 d6minF-F+A`)).Draw(t, "form")
	far := rapid.SampledFrom([]int{1009, 1000003, math.MaxInt / 7, math.MaxInt/2 + 1, math.MaxInt - 999, math.MaxInt}).Draw(t, "F")
	return strings.NewReplacer("A", "("+anyRoll(t, depth-1)+")", "B", "("+anyRoll(t, depth-1)+")", "F", strconv.Itoa(far)).Replace(form)
}

func TestWhatIsAcceptedStaysWithinItsEstimate(t *testing.T) {
	for depth := 1; depth <= 2; depth++ {
		proptest.Check(t, func(t *rapid.T) {
			roll := anyRoll(t, depth)
			root, _, _ := tryRead(roll)
			if root == nil || root.estimate().work > 2*quickWork {
				t.Skip("refused, or slow")
			}
			staysWithinEstimate(t, roll, root)
		})
	}
}

func TestARolledCountPaysForEachCount(t *testing.T) {
	each := 0.0
	for n := 11; n <= 30; n++ {
		root, _ := withN("Nd20dl5dh5", n)
		each += root.estimate().work
	}
	if all, _ := withN("(d20+N)d20dl5dh5", 10); all.estimate().work < each {
		t.Errorf("estimated %g, and %g for the rolls that it mixes", all.estimate().work, each)
	}
}

func TestAWidthPastIntDoesNotWrap(t *testing.T) {
	half := size{interval: interval{-1, math.MaxInt}, outcomes: 1000}
	proptest.Equal(t, convolved(half, half).outcomes, 1e6)
}

// BenchmarkDearest times about the largest roll of each shape that is accepted.
func BenchmarkDearest(b *testing.B) {
	for _, shape := range shapes {
		b.Run(shape, func(b *testing.B) {
			root := dearest(shape, maxWork)
			for b.Loop() {
				root.evaluate()
			}
			b.ReportMetric(root.estimate().work, "work/op")
		})
	}
}
