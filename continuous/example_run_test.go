package continuous_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/odds/odds/continuous"
)

// twoDrugs samples the cure rates of two drugs, which cured 6 and 9 of 12, from
// flat priors.
func twoDrugs() *continuous.Run {
	logTarget := func(rate []float64) float64 {
		return 6*math.Log(rate[0]) + 6*math.Log1p(-rate[0]) + 9*math.Log(rate[1]) + 3*math.Log1p(-rate[1])
	}
	config := continuous.Config{Names: []string{"old", "new"}, Lower: []float64{0, 0}, Upper: []float64{1, 1}}
	run, err := continuous.MetropolisN(context.Background(), rand.NewPCG(1, 2), logTarget, []float64{0.5, 0.5}, config)
	if err != nil {
		log.Fatal(err)
	}
	return run
}

func ExampleRun_Table() {
	fmt.Println(twoDrugs().Table())
	// Output:
	// parameter   mean     SD     5%    50%    95%  R-hat    ESS
	// old        0.500  0.129  0.287  0.500  0.713  1.000  18593
	// new        0.713  0.117  0.504  0.722  0.888  1.000  18677
}

func ExampleRun_Quantile() {
	run := twoDrugs()
	fmt.Printf("the new drug cures %.1f to %.1f\n", run.Quantile(1, 0.05), run.Quantile(1, 0.95))
	// Output: the new drug cures 0.5 to 0.9
}

func ExampleRun_All() {
	var better, draws float64
	for rate := range twoDrugs().All() {
		draws++
		if rate[1] > rate[0] {
			better++
		}
	}
	fmt.Printf("the new drug is better with probability %.1f\n", better/draws)
	// Output: the new drug is better with probability 0.9
}

func ExampleRun_LogArea() {
	estimate, stdErr := twoDrugs().LogArea()
	fmt.Printf("%.1f ± %.3f\n", estimate, stdErr)
	// Output: -17.4 ± 0.002
}

func ExampleRun_WriteCSV() {
	var file strings.Builder
	err := twoDrugs().WriteCSV(&file)
	if err != nil {
		log.Fatal(err)
	}
	header, rows, _ := strings.Cut(file.String(), "\n")
	fmt.Println(header, "and", strings.Count(rows, "\n"), "rows")
	// Output: chain,draw,old,new and 20000 rows
}

func ExampleSoftplus() {
	fmt.Println(continuous.Softplus(1000), math.Log(1+math.Exp(1000)))
	// Output: 1000 +Inf
}

func ExampleRun_Chains() {
	run, err := continuous.Metropolis(context.Background(), rand.NewPCG(1, 2), continuous.NewNormal(0, 1), 0, continuous.Config{Draws: 2000})
	if err != nil {
		log.Fatal(err)
	}
	chains := run.Chains(0)
	fmt.Println(len(chains), "chains of", len(chains[0]))
	// Output: 4 chains of 2000
}
