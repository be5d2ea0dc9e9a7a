// Package parse turns the text of a BIF file into variables. It reads all the
// blocks first, since a table may come before the variables that it names.
//
// A scanner splits the text into tokens, a parser gathers those into blocks, and a
// builder makes each variable after its parents. The first error halts them all.
package parse

import (
	"regexp"
	"slices"
	"strings"

	"github.com/odds/odds/network/internal/graph"
)

// A parser reads the blocks of a file, and checks what needs no other block.
type parser struct {
	scanner
	declarations  []*declaration
	probabilities []*probability
	words         graph.Arena[word]
	numbers       graph.Arena[decimal]
	statements    graph.Arena[statement]
	parted        []word // the last result of names
}

func (p *parser) file() {
	p.checkIsText()
	for p.peek() != 0 {
		switch head := p.nextHead(); {
		case len(head) == 0:
		case strings.EqualFold(head[0].text, "variable"):
			p.variable(head)
		case strings.EqualFold(head[0].text, "probability"):
			p.probability(head)
		default:
			p.block(func() { p.unexpected(`"property" or "}"`) })
		}
	}
}

// checkIsText names the kinds of file that are most often mistaken for BIF.
func (p *parser) checkIsText() {
	switch zero := strings.IndexByte(p.source, 0); {
	case strings.HasPrefix(p.source, "\x1f\x8b"):
		p.invalid(0, "it is compressed; read it through compress/gzip")
	case zero >= 0:
		p.invalid(zero, "it has a zero byte; if it is in UTF-16, save it as UTF-8")
	case p.peek() == '<':
		p.invalid(p.at, "the file is XML")
	}
}

var keywords = []string{"network", "variable", "probability"}

// maxFreeTokens ends the search for a block early in a large file of another kind.
const maxFreeTokens = 1 << 20

// nextHead skips any free text, and returns the tokens from the keyword of the next
// block up to its brace. It returns none if the file ends first.
//
// Free text and names may use the keywords too. So the block starts on the last line
// before the brace that has a keyword, at the first one there. One inside the brackets
// that follow a keyword is a name, and does not count. A brace with no keyword is an
// error, so that no misspelt block is skipped.
func (p *parser) nextHead() []word {
	// keyword is a place among the tokens, and a line is known by the place of its first token.
	keyword, keywordLine, line, depth := -1, -1, 0, 0
	for n := range maxFreeTokens {
		before := p.at
		for p.peek() == '"' && p.quoteEnd() < 0 { // free text may have a stray quote
			p.at++
		}
		if isBraceOrEnd(p.peek()) {
			break
		}
		w := p.take()
		p.words.Add(w)
		if strings.ContainsFunc(p.source[before:w.at], isLineBreak) {
			line = n
		}
		switch mark := p.source[w.at]; {
		case mark == '(' && (depth > 0 || n == keyword+1 && n > 0):
			depth++
		case mark == ')':
			depth = max(0, depth-1)
		case depth == 0 && line > keywordLine && mark != '"' && slices.ContainsFunc(keywords, func(k string) bool { return strings.EqualFold(k, w.text) }):
			keyword, keywordLine = n, line
		}
	}
	tokens := p.words.Cut()
	switch {
	case p.peek() == 0:
		keyword = len(tokens)
	case keyword < 0 && p.peek() == '{' && len(tokens) > 0:
		p.at = tokens[line].at
		fallthrough
	case keyword < 0 || p.peek() == '}':
		p.unexpected(`"network", "variable" or "probability"`)
	}
	p.checkFreeText(tokens[:keyword])
	return tokens[keyword:]
}

func isLineBreak(r rune) bool { return r == '\n' || r == '\r' }

// rowInText matches the start of a statement, and its numbers up to where it would end.
var rowInText = regexp.MustCompile(`(?i)(\)|\b(default|table)\s*,?)\s*[-+]?[.\d][-+.\de]*([\s,]+[-+]?[.\d][-+.\de]*)+[\s,]*;`)

// checkFreeText fails if tokens hold a row, whose place a default could then take unnoticed.
func (p *parser) checkFreeText(tokens []word) {
	var text strings.Builder
	for _, w := range tokens {
		text.WriteString(w.text + " ")
	}
	if len(tokens) > 1 && rowInText.MatchString(text.String()) {
		p.invalid(tokens[0].at, "there is a row outside any block")
	}
}
