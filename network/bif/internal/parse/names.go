package parse

import (
	"slices"
	"strings"
)

// Some tools never quote a name, even one like (0, 40] or still young. So a list of
// names is kept as tokens, its words and marks, until it is known how many names it
// must have. A parting is a rule for where one name ends.
type parting int

const (
	atWords         parting = iota // a b, c
	atCommas                       // still young, [0_25.7], _25.7_40]
	outsideBrackets                // (0, 40], (40, 60]
	outsideNumbers                 // under 1,000, 1,000 or more
)

// names returns the names that tokens list, by the first parting that gives n. If none
// does, it returns some other number of them. They are good until the next call.
func (p *parser) names(tokens []word, n int) []word {
	hasBrackets := slices.ContainsFunc(tokens, func(w word) bool { return strings.ContainsRune("()[]", rune(p.source[w.at])) })
	for _, how := range [...]parting{atWords, atCommas, outsideBrackets, outsideNumbers} {
		p.parted = p.parted[:0]
		p.part(tokens, how, func(name []word) { p.parted = append(p.parted, p.join(name)) })
		if len(p.parted) == n && (how != atWords || !hasBrackets) {
			break
		}
	}
	return p.parted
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
		case how == atWords:
			add(tokens[i : i+1])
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
	if strings.ContainsAny(w.text, "\"\r\n") {
		p.invalid(w.at, "%v runs over a line or a quote, and is no name", w)
	}
	return strings.Clone(w.text)
}

// variablesOf returns those that head a table: the child, and then its parents.
// Between commas, a declared name wins over its separate words.
func (b *builder) variablesOf(tokens []word) (names []word) {
	if bar := slices.IndexFunc(tokens, func(w word) bool { return b.source[w.at] == '|' }); bar > 0 {
		names, tokens = append(names, b.join(tokens[:bar])), tokens[bar+1:]
	}
	b.part(tokens, outsideBrackets, func(name []word) {
		if whole := b.join(name); b.byName[whole.text] != nil || b.byName[name[0].text] == nil {
			name = []word{whole}
		}
		names = append(names, name...)
	})
	return names
}
