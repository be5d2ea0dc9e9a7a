//go:build full

package main

func Example() {
	main()
	// Output:
	// After one positive test:
	// ill    11/566   1.94%  ▋
	// well  555/566  98.06%  ██████████████████████████████
	// evidence 2547/50000
	//
	// After two:
	// ill   363/1288  28.18%  ███████████▊
	// well  925/1288  71.82%  ██████████████████████████████
	// evidence 4347/1250000
}
