package text

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var signedNumber = regexp.MustCompile(`^[+-](\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

// signs start a formula. Spreadsheets may skip space before one, and read the wide signs as the narrow.
const signs = "-=+@＝＋－＠"

// innerFormula matches a sign that would start a cell where a spreadsheet parts cells
// by semicolons or tabs. It does not see CSV's quotes there, so a newline parts them too.
var innerFormula = regexp.MustCompile(`([;\t\n][\s\pZ"]*)([` + signs + `])`)

// CSVCell returns a cell that a spreadsheet shows as label. Any part that would run as
// a formula gets an apostrophe first. CSV can hold spaces, tabs and newlines, but
// a label with any other hidden character is quoted as in Go.
func CSVCell(label string) string {
	if hasHidden(label, "\t\n") {
		label = strconv.QuoteToGraphic(label)
	}
	if strings.ContainsAny(label, ";\t\n") {
		label = innerFormula.ReplaceAllString(label, "$1'$2")
	}
	if strings.IndexAny(strings.TrimLeftFunc(label, unicode.IsSpace), signs) == 0 && !signedNumber.MatchString(label) {
		return "'" + label
	}
	return label
}

// markup holds what could start emphasis, code, a link, a tag, an entity,
// mathematics or a new cell. The last three rules stop bare addresses from
// becoming links. HTML's own characters become entities, since some dialects
// know no backslash before them.
var markup = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;",
	`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "~", `\~`, "`", "\\`", "[", `\[`, "]", `\]`, "$", `\$`,
	"://", `\://`, "www.", `www\.`, "@", `\@`,
)

// MarkdownCell returns a cell that Markdown shows as [Quote] of label.
func MarkdownCell(label string) string { return markup.Replace(Quote(label)) }
