// Bench times odds beside its peers, checks that the answers agree, and prints
// the figures of docs/performance.md, each with its target. Run it from the root
// of the repository:
//
//	go run -C bench . [-only regexp] [-python path] [-networks folder]
//
// The rows with a Python peer need python-flint, gmpy2, scipy, pyagrum or emcee.
package main

import (
	"flag"
	"fmt"
	"log"
	"regexp"
	"slices"
)

var (
	only   = flag.String("only", "", "run only the rows whose name matches this `regexp`")
	python = flag.String("python", "python3", "a Python `program` that has the peers")
)

// A row is one workload. Its run times odds first, and then each peer.
type row struct {
	name string
	run  func(*race)
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	wanted, err := regexp.Compile(*only)
	if err != nil {
		log.Fatalf("-only: %v", err)
	}
	fmt.Println("| Workload | odds | Peer | Its time | Times as fast | Target | Met |")
	fmt.Println("|---|--:|---|--:|--:|--:|---|")
	for _, row := range slices.Concat(smallRows, compileRows, bindRows, everydayRows, outputRows, loopRows, gameRows, networkRows,
		sumRows, poolRows, aliasRows, continuousRows, metropolisRows, growthRows) {
		if wanted.MatchString(row.name) {
			row.run(&race{name: row.name})
		}
	}
}
