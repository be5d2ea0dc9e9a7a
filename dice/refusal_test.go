package dice_test

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
)

var mistakes = map[string]string{
	"":                   `position 1: expected a number, dice such as 3d6, or "(", found the end`,
	"3d":                 `position 3: expected the number of sides`,
	"d0":                 `position 2: expected 1 or more sides`,
	"d(d4-1)":            `position 2: expected 1 or more sides, found 0`,
	"(d4-2)d6":           `never negative`,
	"d{6..1}":            `position 3: expected the lower face first`,
	"d{1 2}":             `position 5: expected ",", ".." or "}"`,
	"4d6kh5":             `position 6: expected at most 4 dice`,
	"4d6kh(-1)":          `found -1`,
	"4d6kh(d2)":          `position 6: expected a number with no dice`,
	"{d6,d8}kh3":         `expected at most 2 dice`,
	"4d6dl3dh2":          `position 9: expected at most 1 dice`,
	"4d6dh3dl2":          `position 9: expected at most 1 dice`,
	"4d6kh3dl1":          `position 7: expected at most one keep`,
	"4d6dh1kh2":          `position 7: expected at most one keep`,
	"d6!:":               `position 5: expected the most extra rolls, as in d6!:3`,
	"d6!:1!:1":           `at most one explosion`,
	"d6!p":               `penetrating`,
	"d6!:2min2":          `found both`,
	"d6min4max3":         `not above the maximum`,
	"d6min2min3":         `at most one minimum`,
	"dFro":               `position 5: expected the faces to reroll`,
	"d6rr<=6":            `expected some face to stand`,
	"d2rr1rr2":           `expected some face to stand`,
	"d(d4)rr1":           `expected some face to stand`,
	"d6rr1ro2":           `found both`,
	"4d6kh3cs=3":         `only the high or only the low faces`,
	"9d6kh8=3":           `only the high or only the low faces`,
	"4d6cs":              `expected the faces to count`,
	"4d6cs1cs2":          `at most one count`,
	"4d6df=1":            `expected "cs" before "df"`,
	"4d6>=3f<=3":         `but 3 does`,
	"d6>":                `position 4: expected a number`,
	"1 0":                `position 3: expected an operator or the end, found "0"`,
	"2×(d6":              `position 6: expected an operator or ")", found the end`,
	"d6)":                `found ")"`,
	"d6//(d3-2)":         `position 5: expected a divisor`,
	"d6/0":               `position 4: expected a divisor`,
	"max(2d20)":          `as in 2d20kh`,
	"floor d6":           `position 7: expected "("`,
	"1.5d6":              `found "."`,
	"d6+":                `position 4: expected a number`,
	"d6\x1b[2J":          `found "\x1b"`,
	"d6\x01 3":           `found "\x01"`,
	"d6\xff":             `position 3`,
	"6#4d6kh3":           `does not repeat`,
	"2+[highest of 2]+3": `position 3: expected a number`,
	"floor(1+d6/32768/32768/32768/32768/32768)": `how "/" rounds`,
	"4d6r1+": `position 7: expected a number`,
}

func TestBadNotation(t *testing.T) {
	for roll, says := range mistakes {
		d, err := dice.Parse(roll)
		proptest.Fails(t, err, discrete.ErrInvalid, "dice.Parse", says)
		proptest.Equal(t, d, discrete.Discrete[int]{})
	}
}

// doubts gives the offers for a roll, in order. Each is its spelling, a word of
// what the message says that it does, and the same reading spelled another way.
var doubts = map[string][][3]string{
	"2d6>=6":          {{"2d6cs>=6", "count", "2d{0,0,0,0,0,1}"}, {"(2d6)>=6", "total", "d6+d6+0>=6"}},
	"2D6 [x] ≥ 6":     {{"2D6cs>=6 [x]", "count", "2d6cs6"}, {"(2D6 [x]) ≥ 6", "total", "5<2d6"}},
	"6d6=6":           {{"6d6cs=6", "count", "6d6cs>5"}, {"(6d6)=6", "total", "6d6kh=1"}},
	"3d6>=1":          {{"3d6cs>=1", "count", "3"}, {"(3d6)>=1", "total", "1"}},
	"2+9d10>=8":       {{"2+9d10cs>=8", "count", "2+(9d10>=8)"}, {"(2+9d10)>=8", "total", "1"}},
	"d6xo>=4>=4":      {{"d6xo>=4cs>=4", "count", "d{0,0,1,2}"}, {"(d6xo>=4)>=4", "total", "d2-1"}},
	"10d10>7":         {{"10d10>=7", "with that", "10d10cs>6"}, {"10d10>=8", "without", "10d10cs>7"}},
	"2d6>6":           {{"2d6cs>=6", "with that", "2d6cs6"}, {"(2d6)>6", "total", "2d6>=7"}},
	"3d6<6":           {{"3d6cs<=5", "without", "3d6cs<6"}, {"(3d6)<6", "total", "3d6+0<6"}},
	"{d20+5}>15":      {{"{d20+5}>=15", "with that", "d20>=10"}, {"{d20+5}>=16", "without", "d20>10"}},
	"{d8,d6}>=10":     {{"{d8,d6}cs>=10", "count", "0"}, {"({d8,d6})>=10", "total", "d8+d6>=10"}},
	"-d6>=3":          {{"-(d6>=3)", "these dice", "d{0,-1,-1}"}, {"(-d6)>=3", "total", "0"}},
	"(d2=1)+d2>=2":    {{"(d2=1)+(d2>=2)", "these dice", "2d2-2"}, {"((d2=1)+d2)>=2", "total", "d4>1"}},
	"d20>=15-5":       {{"d20>=(15-5)", "target", "d20>=10"}, {"(d20>=15)-5", "result", "d20cs>=15-5"}},
	"10d10>=8+2":      {{"10d10>=(8+2)", "target", "10d10cs10"}, {"(10d10>=8)+2", "result", "10d10cs>=8+2"}},
	"d20>=10+d4":      {{"d20>=(10+d4)", "target", "d20-d4>=10"}, {"(d20>=10)+d4", "result", "d20cs>=10+d4"}},
	"1<d6<4":          {{"abs(2*(d6)-5)<=1", "range", "d3=1"}},
	"9 >= 2d6 > 4":    {{"abs(2*(2d6)-14)<=4", "range", "d3>1"}},
	"-1<=dF<1":        {{"abs(2*(dF)+1)<=1", "range", "d3>1"}},
	"1<d6>0":          {{"(1<d6)>0", "result", "d6>1"}},
	"4d6-L":           {{"4d6dl1", "drop the lowest", "4d6kh3"}},
	"5d6ro1 - 2H + 1": {{"5d6ro1 dh2 + 1", "drop the highest", "5d6ro1kl3+1"}},
	"5d6-l-h":         {{"5d6dl1dh1", "lowest and drop the highest", "5d6dhdl"}},
	"2d20H":           {{"2d20kh1", "keep the highest", "max(d20,d20)"}, {"2d20dh1", "drop the highest", "min(d20,d20)"}},
	"4d6 drop lowest": {{"4d6 dl1", "drop the lowest", "4d6kh3"}},
	"4d6 keep best 3": {{"4d6 kh3", "keep the highest", "4d6dl"}},
	"d00<=45":         {{"d100<=45", "1 to 100", "d20<=9"}, {"d{0..99}<=45", "0 to 99", "d50<=23"}},
	"2d000":           {{"2d1000", "1 to 1000", "d1000+d1000"}, {"2d{0..999}", "0 to 999", "2d1000-2"}},
	"10d(d10>=8)":     {{"10d10cs>=8", "count", "10d10>=8"}},
	"5d(1d6>4)>=2":    {{"5d6cs>4>=2", "count", "(5d3cs1)>=2"}},
	"2d(d20+5>=15)":   {{"((d20+5>=15),(d20+5>=15))", "add up", "2d20cs>=10"}},
	"1+2d(d4-1)>=4":   {{"1+((d4-1),(d4-1))>=4", "add up", "(2d4)>=5"}},
	"3d6!=1":          {{"3d6!1:9", "explode", "3d6!<=1:9"}, {"(3d6)!=1", "total", "1"}, {"3d6cs!=1", "count", "3d6cs>1"}},
	"2d6!=7":          {{"(2d6)!=7", "total", "d6>1"}},
	"2d6ro<2":         {{"2d6ro<=2", "include", "2d6ro1ro2"}, {"2d6ro<=1", "leave", "2d6ro1"}},
	"3d6>4f1":         {{"3d6>=4f1", "include", "3d6cs>3df1"}, {"3d6>=5f1", "leave", "3d6cs>4df1"}},
	"d4r1\u00a0+d4r1": {{"d4ro1 +d4ro1", "once", "2d4ro"}, {"d4rr1 +d4rr1", "without limit", "2d3+2"}},
	"d8r<3":           {{"d8ro<=2", "once", "d8ro1ro2"}, {"d8rr<3", "without limit", "d6+2"}, {"d8rr<=3", "too", "d5+3"}},
	"2d20r1=1kh":      {{"2d20ro=1kh", "once", "2d20rokh"}, {"2d20rr1kh", "without limit", "2d19kh+1"}},
	"d20rr1<3":        {{"d20ro<=2", "once", "d20ro1ro2"}, {"d20rr=1<3", "compare", "d19=1"}},
	"d20ro-1":         {{"d20ro1-1", "subtract", "(d20ro)-1"}},
	"d6!-1":           {{"d6!:9-1", "9 times", "d6!6:9-1"}},
	"d6!3":            {{"d6!:3", "highest", "d6!6:3"}, {"d6!3:9", "that face", "d6!!=3:9"}},
	"d6!9":            {{"d6!:9", "highest", "d6!6:9"}},
	"d6!>5":           {{"d6!>=5:9", "include", "d6!!>=5:9"}, {"d6!>=6:9", "leave", "d6!:9"}},
	"2d10x10":         {{"2d10!10:9", "explode", "2d10!:9"}, {"2d10*10", "multiply", "2d{10,20,30,40,50,60,70,80,90,100}"}},
	"d6 x 10":         {{"d6 * 10", "multiply", "10*d6"}},
	"(d6)x10":         {{"(d6)*10", "multiply", "10*d6"}},
	"d6e>4":           {{"d6!>=5:9", "explode", "d6!!>=5:9"}},
	"2d6!:2kh":        {{"2d6!!:2kh", "with its extra", "max(d6!:2,d6!:2)"}},
	"2d6xo5kh":        {{"2d6!!5:1kh", "with its extra", "max(d6xo5,d6xo5)"}},
	"d3rr1xo":         {{"d3rr1!:1", "reroll them", "d{2,2,5,6}"}},
	"4d6kh3ro1":       {{"4d6ro1kh3", "order", "{d6ro,d6ro,d6ro,d6ro}kh3"}},
	"4d6k>2":          {{"4d6kh>2", "highest", "4d6cs>2>0"}, {"4d{0,0,3,4,5,6}", "add up", "4d{0,0,3..6}"}},
	"(d4,d6)k1":       {{"(d4,d6)kh1", "highest", "max(d4,d6)"}},
	"2d4d6":           {{"(2d4)d6", "that many", "(d4+d4)d6"}, {"2d4+d6", "add", "d6+2d4"}},
	"3d6 d2":          {{"(3d6 )d2", "that many", "(3d6)d2"}, {"3d6 +d2", "add", "d2+3d6"}, {"3d6 dl2", "drop", "3d6kh"}},
	"6d6cf<=2":        {{"6d6cs<=2", "count", "6d3cs1"}, {"6d6", "leave", "3d6+3d6"}},
	"1+3*d6/2":        {{"1+3*d6//2", "down", "d{2,4,5,7,8,10}"}, {"1+ceil(3*d6/2)", "up", "d{3,4,6,7,9,10}"}},
	"round(dF/2)":     {{"floor(dF/2+1/2)", "halves up", "d{0,0,1}"}, {"ceil(dF/2-1/2)", "halves down", "d{-1,0,0}"}},
	"round(-d4/4)":    {{"floor(-d4/4+1/2)", "halves up", "-(d2-1)"}, {"ceil(-d4/4-1/2)", "halves down", "-(d4>1)"}},
	"{2d6+d8}kh1":     {{"{d6,d6,d8}kh1", "each die", "max(2d6kh,d8)"}, {"(2d6+d8)", "total", "d8+2d6"}},
	"{2d6}cs>=6":      {{"{d6,d6}cs>=6", "each die", "2d6cs6"}, {"((2d6)>=6)", "total", "5<2d6"}},
	"{3d20+5}>=21":    {{"{d20+5,d20+5,d20+5}>=21", "each die", "3d20cs>=16"}, {"(3d20+5)>=21", "total", "16<=3d20"}},
	"2d2!!:1>=3":      {{"2d2!!:1cs>=3", "count", "2d2-2"}, {"(2d2!!:1)>=3", "total", "d4>1"}},
	"(d2-1)d2<=1":     {{"(d2-1)d2cs<=1", "count", "d4=1"}, {"((d2-1)d2)<=1", "total", "d4>1"}},
	"-d2>=2+1":        {{"-(d2>=(2+1))", "these dice", "0"}, {"(-d2)>=(2+1)", "total", "0"}, {"-(d2>=2)+1", "result", "d2-1"}},
	"4d6rr1<3":        {{"4d6rr=1<=3", "with that", "4d5cs<3"}, {"4d6rr=1<=2", "without that", "4d5cs1"}},
	"2d6d2":           {{"(2d6)d2", "that many", "(d6+d6)d2"}, {"2d6+d2", "add", "d2+2d6"}},
	"{2d6+1}kh":       {{"(2d6+1)", "total", "1+2d6"}},
	"round(d2/-2)":    nil,
	"99999d99999r1":   nil, // no reading is within the limits
}

var offerPattern = regexp.MustCompile(`(?:; write|, or) ("(?:[^"\\]|\\.)*") to ([^"]*?)(?:, or "|$)`)

// offers returns the spellings that an error offers, and what it says that each does.
func offers(err error) (spellings, meanings []string) {
	for rest := err.Error(); ; {
		at := offerPattern.FindStringSubmatchIndex(rest)
		if at == nil {
			return spellings, meanings
		}
		spellings = append(spellings, proptest.Must(strconv.Unquote(rest[at[2]:at[3]])))
		meanings, rest = append(meanings, rest[at[4]:at[5]]), rest[at[5]:]
	}
}

func TestEachOfferMeansItsReading(t *testing.T) {
	for roll, want := range doubts {
		t.Run(roll, func(t *testing.T) {
			_, err := dice.Parse(roll)
			proptest.Fails(t, err, discrete.ErrInvalid, "dice.Parse", "at position")
			spellings, meanings := offers(err)
			if len(spellings) != len(want) {
				t.Fatalf("want %d offers: %v", len(want), err)
			}
			for i, offer := range want {
				proptest.Equal(t, spellings[i], offer[0])
				if !strings.Contains(meanings[i], offer[1]) {
					t.Errorf("%s is offered to %s, want %q", offer[0], meanings[i], offer[1])
				}
				proptest.Equal(t, proptest.Must(dice.Parse(offer[0])), proptest.Must(dice.Parse(offer[2])))
			}
		})
	}
}

func TestManyDoubtsGiveFewOffers(t *testing.T) {
	_, err := dice.Parse("d6r<3+d6!3+2d6ro>5+d6/2+(3d6>4)")
	spellings, _ := offers(err)
	proptest.Equal(t, len(spellings), 6)

	_, err = dice.Parse(strings.Repeat("d6r+", 240) + "1")
	proptest.Fails(t, err, discrete.ErrInvalid, "rerolls once in Foundry")
}

func FuzzParse(f *testing.F) {
	for spellings := range meanings {
		roll, _, _ := strings.Cut(spellings, "|")
		f.Add(roll)
	}
	for roll := range mistakes {
		f.Add(roll)
	}
	for roll := range doubts {
		f.Add(roll)
	}
	f.Fuzz(func(t *testing.T, roll string) {
		d, err := dice.Parse(roll)
		switch {
		case err == nil:
			proptest.Equal(t, d.Len() > 0 && d.Evidence().IsInt() && slices.IsSorted(d.Support()), true)
		case !errors.Is(err, discrete.ErrTooLarge) && !errors.Is(err, discrete.ErrOverflow):
			proptest.Fails(t, err, discrete.ErrInvalid, "at position")
			spellings, _ := offers(err)
			for _, offer := range spellings {
				_, err := dice.Parse(offer)
				if err != nil && !errors.Is(err, discrete.ErrOverflow) {
					t.Errorf("%q is offered: %v", offer, err)
				}
			}
		}
	})
}
