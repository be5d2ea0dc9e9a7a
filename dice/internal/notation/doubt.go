package notation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/odds/odds/internal/halt"
)

// A doubt is a spelling that has no one meaning, with the ways to put it right.
type doubt struct {
	at       int
	why      string
	readings []reading
}

// A reading is one thing that a doubtful spelling may mean.
type reading struct {
	meaning string // completes "write this to …"
	edits   []edit // in order, and apart
}

// An edit replaces the characters between two positions.
type edit struct {
	from, to int
	text     string
}

func insert(at int, text string) edit { return edit{at, at, text} }

func to(meaning string, edits ...edit) reading { return reading{meaning, edits} }

// doubt notes a spelling that will be refused. The parser goes on with any of its
// readings, because a plain mistake further on has to be reported first.
func (p *parser) doubt(at int, why string, readings ...reading) {
	if p.firstDoubt == nil {
		p.firstDoubt = &doubt{at, why, readings}
	}
}

// respell returns roll with r's edits, and with spaces that need no escape.
func (r reading) respell(roll string) string {
	characters := []rune(roll)
	for i, c := range characters {
		if plain(c) == ' ' {
			characters[i] = ' '
		}
	}
	for _, e := range slices.Backward(r.edits) {
		characters = slices.Replace(characters, e.from, e.to, []rune(e.text)...)
	}
	return strings.TrimSpace(string(characters))
}

const (
	maxOffers = 6   // more would not be read
	maxTries  = 100 // each reads the whole roll again
)

// An offerer collects respelled rolls, each of which it has read without a doubt.
type offerer struct {
	offers []string
	tries  int
}

// refuse halts with the reason for the doubt, and a spelling for each reading.
func (d *doubt) refuse(roll string) {
	var o offerer
	o.resolve(roll, d, nil)
	cause := d.why
	if len(o.offers) > 0 {
		cause += "; write " + strings.Join(o.offers, ", or ")
	}
	invalid(d.at, "%s", cause)
}

// resolve tries each reading of d, and then of the doubts that are left. A doubt
// that comes up again is settled as it was before.
func (o *offerer) resolve(roll string, d *doubt, chosen []string) {
	readings := d.readings
	again := slices.IndexFunc(readings, func(r reading) bool { return slices.Contains(chosen, r.meaning) })
	if again >= 0 {
		readings = readings[again : again+1]
	}
	for _, r := range readings {
		if o.tries == maxTries || len(o.offers) == maxOffers {
			return
		}
		o.tries++
		meanings := chosen
		if again < 0 {
			meanings = append(slices.Clip(chosen), r.meaning)
		}
		respelled := r.respell(roll)
		var next *doubt
		err := halt.Catch(func() { _, next = read(respelled) })
		if next != nil {
			o.resolve(respelled, next, meanings)
		} else if err == nil {
			o.offers = append(o.offers, fmt.Sprintf("%q to %s", respelled, strings.Join(meanings, " and ")))
		}
	}
}
