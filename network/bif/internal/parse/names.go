package parse

import (
	"slices"
	"strings"
)

// Some tools never quote a name, even one like (0, 40] or still young. So a list of
// names is kept as tokens, its words and marks, until it is known how many names it
// must have. A parting is a rule for which commas end a name; each ignores more than the last.
type parting int

const (
	atCommas        parting = iota // still young, [0_25.7], _25.7_40]
	outsideBrackets                // (0, 40], (40, 60]
	outsideNumbers                 // under 1,000, 1,000 or more
)

// names returns the n names that tokens list. If they are n words with no other mark than commas, each
// is a name. Otherwise it takes the first parting that gives n, and if none
// does it returns some other number. The result is good until the next call.
func (p *parser) names(tokens []word, n int) []word {
	names, plain := p.parted[:0], true
	for _, w := range tokens {
		if mark := p.source[w.at]; mark != ',' {
			names, plain = append(names, w), plain && !isMark[mark]
		}
	}
	for how, fits := atCommas, plain && len(names) == n; !fits && how <= outsideNumbers; how++ {
		names = names[:0]
		p.part(tokens, how, func(name []word) { names = append(names, p.join(name)) })
		fits = len(names) == n
	}
	p.parted = names
	return names
}

// part calls add with the tokens of each name.
func (p *parser) part(tokens []word, how parting, add func([]word)) {
	first, depth := 0, 0
	for i, w := range tokens {
		switch mark := p.source[w.at]; {
		case mark == ',' && (how < outsideBrackets || depth == 0) && (how < outsideNumbers || !p.isInNumber(w.at)):
			if i > first {
				add(tokens[first:i])
			}
			first = i + 1
		case mark == '(' || mark == '[':
			depth++
		case mark == ')' || mark == ']':
			depth = max(0, depth-1)
		}
	}
	if first < len(tokens) {
		add(tokens[first:])
	}
}

// isInNumber reports whether the comma at that offset is between digits.
func (p *parser) isInNumber(at int) bool {
	return at+1 < len(p.source) && isDigit(p.source[at-1]) && isDigit(p.source[at+1])
}

// join returns tokens as one name, spelt as in the file.
func (p *parser) join(tokens []word) word {
	first, last := tokens[0], tokens[len(tokens)-1]
	if len(tokens) > 1 {
		first.text = p.source[first.at : last.at+max(len(last.text), 1)]
	}
	return first
}

// newName returns a copy of a name that is being declared.
func (p *parser) newName(w word) string {
	if strings.ContainsFunc(w.text, func(r rune) bool { return r == '"' || isLineBreak(r) }) {
		p.invalid(w.at, "%v runs over a line or a quote, and is no name", w)
	}
	return strings.Clone(w.text)
}

// variablesOf returns those that head a table: the child, and then its parents.
// Between commas, a declared name wins over its separate words.
func (b *builder) variablesOf(tokens []word) []word {
	if bar := slices.IndexFunc(tokens, func(w word) bool { return b.source[w.at] == '|' }); bar > 0 {
		b.words.Add(b.join(tokens[:bar]))
		tokens = tokens[bar+1:]
	}
	b.part(tokens, outsideBrackets, func(name []word) {
		if whole := b.join(name); len(name) > 1 && (b.byName[whole.text] != nil || b.byName[name[0].text] == nil) {
			name = []word{whole}
		}
		for _, w := range name {
			b.words.Add(w)
		}
	})
	return b.words.Cut()
}
