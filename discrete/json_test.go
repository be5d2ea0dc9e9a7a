package discrete_test

import (
	"encoding/json"
	"encoding/xml"
	"math"
	"math/big"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

func roundTrips[T comparable](t proptest.T, d discrete.Discrete[T]) {
	t.Helper()
	data, err := json.Marshal(d)
	proptest.Equal(t, err, nil)
	var back discrete.Discrete[T]
	proptest.Equal(t, json.Unmarshal(data, &back), nil)
	proptest.Equal(t, back, d)
	proptest.Equal(t, back.ShowWeights(), d.ShowWeights())
}

func TestJSONRoundTrips(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		roundTrips(t, oracle.Observed(rapid.Int64()).Draw(t, "ints"))
		roundTrips(t, oracle.Observed(rapid.Byte()).Draw(t, "bytes"))
		roundTrips(t, oracle.Observed(rapid.String()).Draw(t, "strings"))
		roundTrips(t, oracle.Observed(rapid.Float64()).Draw(t, "floats"))
	})
	roundTrips(t, discrete.Discrete[int]{})
	roundTrips(t, discrete.Impossible[int]())
	roundTrips(t, discrete.Uniform[any](nil, "a", 1.5, true))
}

func TestBigNumbersAreStoredAsStrings(t *testing.T) {
	want := stored(`"-3/2","4"`, `"1","1"`, "1")
	proptest.Equal(t, string(proptest.Must(json.Marshal(discrete.Uniform(big.NewRat(-3, 2), big.NewRat(4, 1))))), want)
	var d discrete.Discrete[*big.Rat]
	proptest.Equal(t, json.Unmarshal([]byte(want), &d), nil)
	proptest.Equal(t, d.Support(), []*big.Rat{big.NewRat(-3, 2), big.NewRat(4, 1)})
}

func TestStoredFileOpens(t *testing.T) {
	type weather = discrete.Pair[string, int64]
	var d discrete.Discrete[weather]
	proptest.Load(t, "discrete_v1.json", &d)
	want := proptest.Must(discrete.FromBigInts(
		[]weather{{First: "rain", Second: 1<<53 + 1}, {First: "雪\n", Second: -1}},
		[]*big.Int{proptest.Pow2(128), big.NewInt(3)}))
	proptest.Equal(t, d.ShowWeights(), want.ShowWeights())
	proptest.Equal(t, d.Evidence(), big.NewRat(5, 7))

	var stored json.RawMessage
	proptest.Load(t, "discrete_v1.json", &stored)
	written, err := json.MarshalIndent(d, "", "  ")
	proptest.Equal(t, err, nil)
	proptest.Equal(t, string(written), string(stored))
}

func TestOutcomesThatWouldNotComeBackAreRefused(t *testing.T) {
	type hidden struct{ n int }
	for _, d := range []json.Marshaler{
		discrete.Certain(hidden{1}),
		discrete.Certain[any](1),
		discrete.Certain[any]([1]int{1}),
		discrete.Certain(new(int)),
		discrete.Certain("\xff"),
		discrete.Certain(math.Inf(1)),
	} {
		_, err := json.Marshal(d)
		proptest.Fails(t, err, discrete.ErrInvalid, "discrete.MarshalJSON", "index 0")
	}
}

func stored(outcomes, weights, evidence string) string {
	return `{"version":1,"outcomes":[` + outcomes + `],"weights":[` + weights + `],"evidence":"` + evidence + `"}`
}

var badJSON = map[string]string{
	stored(`1,2`, `"1"`, "1"):                           "2 outcomes but 1 weights",
	stored(`1,1`, `"1","2"`, "1"):                       "index 1 repeats index 0",
	stored(`1,null`, `"1","2"`, "1"):                    "null at index 1 would be read as 0",
	stored(`1.5`, `"1"`, "1"):                           "1.5 at index 0 cannot be read",
	stored(`1`, `"-1"`, "1"):                            "weight -1 at index 0",
	stored(`1`, `"1e9"`, "1"):                           "weight 1e9",
	stored(`1`, `null`, "1"):                            "weight null",
	stored(`1`, `1`, "1"):                               "weights",
	stored(`1`, `"1"`, "3/2"):                           "evidence is 3/2",
	stored(`1`, `"1"`, "0/0"):                           "evidence is 0/0",
	stored(`1`, `"1"`, "1e-999999"):                     "evidence is 1e-999999",
	stored(`1`, `"1"`, "0"):                             "evidence is 0",
	stored(`1`, `"1"`, "1") + "1":                       "after top-level value",
	stored(`1,01`, `"1","2"`, "1"):                      "invalid character",
	stored(`+2`, `"1"`, "1"):                            "invalid character",
	stored(`1/2`, `"1"`, "1"):                           "invalid character",
	stored(`1,`, `"1","2"`, "1"):                        "invalid character",
	stored(`1`, `"1" "2"`, "1"):                         "invalid character",
	stored(`1`, `""`, "1"):                              `weight ""`,
	stored(`0,-0`, `"1","0"`, "1"):                      "index 1 repeats index 0",
	stored(`1`, `"1"`, `1","evidence":"1/2`):            "key evidence is repeated",
	stored(`1`, `"1"`, `1","Weight\u017f":["2"],"x":"`): "key Weightſ is repeated",
	`{"version":,"version":1,"outcomes":[1],"weights":["1"],"evidence":"1"}`: "invalid character",
	`{"version":1,"outcomes":[1],"weights":["1"],"evidence":1}`:              "as a string",
	`{"version":1,"outcomes":null,"weights":[],"evidence":"0"}`:              "arrays",
	`{"version":1,"outcomes":[],"weights":null,"evidence":"0"}`:              "arrays",
	`{"version":0,"outcomes":[],"weights":[],"evidence":"0"}`:                "version is 0, want",
	`{"novel":true,"version":3}`:                                             "version is 3",
	`{"version":2,"novel":true}`:                                             "version is 2",
	`{"version":1,"novel":true}`:                                             "novel",
	`{"version":1,"outcomes":[1],"weights":["1"]}`:                           `"evidence"`,
	`{}`: `"version"`,
	`[]`: "not a JSON object: []",
	``:   "unexpected end",
}

func TestBadJSONChangesNothing(t *testing.T) {
	for data, says := range badJSON {
		d := d6
		proptest.Fails(t, d.UnmarshalJSON([]byte(data)), discrete.ErrInvalid, "discrete.UnmarshalJSON", says)
		proptest.Equal(t, d, d6)
	}
	proptest.Fails(t, (*discrete.Discrete[int])(nil).UnmarshalJSON([]byte("null")), discrete.ErrInvalid, "nil")
	var d discrete.Discrete[any]
	proptest.Fails(t, d.UnmarshalJSON([]byte(stored(`[1]`, `"1"`, "1"))), discrete.ErrInvalid, "hashed")
	proptest.Fails(t, d.UnmarshalJSON([]byte(stored(`1`, `"0"`, "1"))), discrete.ErrEmpty)
}

func TestOutcomesAreNotBentToFit(t *testing.T) {
	var d discrete.Discrete[discrete.Pair[[2]int, int]]
	for _, outcome := range []string{
		`{"First":[1,2],"Second":null}`, `{"first":[1,null],"Second":3}`, `{"First":[1,2,3],"Second":3}`, `{"First":[1],"Second":3}`,
	} {
		proptest.Fails(t, d.UnmarshalJSON([]byte(stored(outcome, `"1"`, "1"))), discrete.ErrInvalid, "index 0 would be read as")
	}
	roundTrips(t, discrete.Certain(discrete.Pair[[2]string, *int]{First: [2]string{"null", "["}}))
}

func TestJSONByHandIsMadeCanonical(t *testing.T) {
	var d discrete.Discrete[int]
	proptest.Equal(t, json.Unmarshal([]byte(stored(`2, 4, 5, 6`, `"010", "1\u0030", "000", "10"`, "3/6")), &d), nil)
	proptest.Equal(t, d, d6.Observe(even))
}

func FuzzUnmarshalJSON(f *testing.F) {
	f.Add([]byte(stored(`1,2`, `"4","18446744073709551616"`, "2/4")))
	f.Add([]byte(stored(`{"first":["\u00e9","]"],"Second":1.0}, {}`, `"1", "0"`, "1")))
	for data := range badJSON {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		readsSoundly[int](t, data)
		readsSoundly[any](t, data)
		readsSoundly[float32](t, data)
		readsSoundly[*int](t, data)
		readsSoundly[discrete.Pair[[2]string, any]](t, data)
	})
}

func readsSoundly[T comparable](t *testing.T, data []byte) {
	var d discrete.Discrete[T]
	err := d.UnmarshalJSON(data)
	if err != nil {
		proptest.Equal(t, d, discrete.Discrete[T]{})
		return
	}
	roundTrips(t, d)

	// What is accepted is what encoding/json reads on its own.
	var plain struct {
		Outcomes []T
		Weights  []string
	}
	proptest.Equal(t, json.Unmarshal(data, &plain), nil)
	if len(plain.Outcomes)+d.Len() > 0 {
		ws := make([]*big.Int, len(plain.Weights))
		for i, digits := range plain.Weights {
			ws[i], _ = new(big.Int).SetString(digits, 10)
		}
		proptest.Equal(t, d.Normalize(), proptest.Must(discrete.FromBigInts(plain.Outcomes, ws)))
	}
}

func TestWeightsOfEveryLengthAreRead(t *testing.T) {
	for digits := 1; digits < 45; digits++ {
		var d discrete.Discrete[int]
		nines := strings.Repeat("9", digits)
		proptest.Equal(t, d.UnmarshalJSON([]byte(stored(`1,2`, `"1","`+nines+`"`, "1"))), nil)
		proptest.Equal(t, d.Weight(2).String(), nines)
	}
}

// lopsided returns a document of n outcomes with the weight 1, and one more with the given weight.
func lopsided(n int, outcome func(int) string, weight string) []byte {
	outcomes := make([]string, n+1)
	for i := range outcomes {
		outcomes[i] = outcome(i)
	}
	return []byte(stored(strings.Join(outcomes, ","), strings.Repeat(`"1",`, n)+`"`+weight+`"`, "1"))
}

func TestADocumentThatWouldSwellIsRefusedCheaply(t *testing.T) {
	for d, data := range map[json.Unmarshaler][]byte{
		new(discrete.Discrete[int]):                       lopsided(50_000, strconv.Itoa, strings.Repeat("9", 200_000)),
		new(discrete.Discrete[struct{ A [1 << 16]byte }]): lopsided(5000, func(int) string { return "{}" }, "1"),
	} {
		bytes := proptest.Allocated(func() {
			proptest.Fails(t, d.UnmarshalJSON(data), discrete.ErrTooLarge, "discrete.UnmarshalJSON", "to open it anyway", "FromBigInts")
		})
		if bytes > 50*uint64(len(data)) {
			t.Errorf("refusing %d bytes took %d", len(data), bytes)
		}
	}
}

func TestSwellingThatIsSmallOrOnlySeemingIsAllowed(t *testing.T) {
	var d discrete.Discrete[int]
	for _, data := range [][]byte{
		lopsided(2000, strconv.Itoa, strings.Repeat("9", 10_000)),
		lopsided(5000, strconv.Itoa, strings.Repeat("0", 200_000)+"1"),
	} {
		proptest.Equal(t, d.UnmarshalJSON(data), nil)
	}
}

func TestXMLKeepsADistribution(t *testing.T) {
	type item struct {
		Loot  discrete.Discrete[string]
		Sides discrete.Discrete[int] `xml:",attr"`
		None  discrete.Discrete[int]
	}
	var back item
	want := item{Loot: discrete.Uniform("<a>&\"", " \r\n", "\x00\x7f\ufffd\ufffe\uffff"), Sides: d6.Observe(even)}
	proptest.Equal(t, xml.Unmarshal(proptest.Must(xml.Marshal(want)), &back), nil)
	proptest.Equal(t, back, want)

	_, err := xml.Marshal(discrete.Certain(math.Inf(1)))
	proptest.Fails(t, err, discrete.ErrInvalid, "discrete.MarshalText")
	proptest.Fails(t, xml.Unmarshal([]byte("<item><Loot/></item>"), &back), discrete.ErrInvalid, "discrete.UnmarshalText")
}

func TestOtherTypesAreStoredByGosRules(t *testing.T) {
	type defined discrete.Discrete[int]
	type embedding struct {
		discrete.Discrete[int]
		Name string
	}
	//lint:ignore SA9005 the docs warn of just this
	proptest.Equal(t, string(proptest.Must(json.Marshal(defined(d6)))), "{}")
	proptest.Equal(t, proptest.Must(json.Marshal(embedding{d6, "die"})), proptest.Must(json.Marshal(d6)))
}
