//go:build full

package main

func Example() {
	main()
	// Output:
	// day 1, umbrella true   {rain: 9/11, dry: 2/11} with evidence 11/20
	// day 2, umbrella true   {rain: 621/703, dry: 82/703} with evidence 703/2000
	// day 3, umbrella false  {rain: 4593/24089, dry: 19496/24089} with evidence 24089/200000
	// day 4, umbrella true   {rain: 815751/1116253, dry: 300502/1116253} with evidence 1116253/20000000
	// day 5, umbrella true   {rain: 59505867/68607401, dry: 9101534/68607401} with evidence 68607401/2000000000
	//
	// looking back  chance of rain  in the likeliest week
	// day 1         0.867           rain
	// day 2         0.820           rain
	// day 3         0.307           dry
	// day 4         0.820           rain
	// day 5         0.867           rain
}
