package bif_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/network"
	"github.com/odds/odds/network/bif"
)

func ExampleRead() {
	lawn, err := bif.Read(strings.NewReader(`
		variable rain { type discrete [ 2 ] { yes, no }; }
		variable grass { type discrete [ 2 ] { wet, dry }; }
		probability ( rain ) { table 0.2, 0.8; }
		probability ( grass | rain ) { (yes) 0.9, 0.1; (no) 0.3, 0.7; }`))
	if err != nil {
		log.Fatal(err)
	}
	grass, err := lawn.Var("grass")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(network.Explain(context.Background(), lawn.Nodes(), grass.Is("wet")))
	// Output: {rain: no, grass: wet} 4/7 <nil>
}

func ExampleWrite() {
	rain := network.New("rain", discrete.Bernoulli(1, 3))
	grass := network.Bind("the grass", rain, func(rain bool) discrete.Discrete[string] {
		if rain {
			return discrete.Certain("wet")
		}
		return discrete.Weighted([]string{"wet", "dry"}, 1, 4)
	})
	err := bif.Write(os.Stdout, grass)
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// network unknown {
	// }
	// variable rain {
	//   type discrete [ 2 ] { true, false };
	// }
	// variable "the grass" {
	//   type discrete [ 2 ] { wet, dry };
	// }
	// probability ( rain ) {
	//   table 0.3333333333333333, 0.6666666666666666;
	// }
	// probability ( "the grass" | rain ) {
	//   (true) 1, 0;
	//   (false) 0.2, 0.8;
	// }
}
