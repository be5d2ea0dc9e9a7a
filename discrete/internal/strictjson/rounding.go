package strictjson

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// isRounded reports whether given is an integer that a float rounded to kept. A
// float stands both for its exact value and for the shortest digits that name it.
func isRounded(given, kept string) bool {
	digits, isInteger := integerDigits(given)
	if keptDigits, _ := integerDigits(kept); !isInteger || digits == keptDigits {
		return false
	}
	for _, bits := range []int{64, 32} {
		x, errGiven := strconv.ParseFloat(given, bits)
		y, errKept := strconv.ParseFloat(kept, bits)
		if errGiven == nil && errKept == nil && x == y {
			return digits != strconv.FormatFloat(math.Abs(x), 'f', 0, bits) && digits != strconv.FormatFloat(math.Abs(x), 'f', -1, bits)
		}
	}
	return false
}

var number = regexp.MustCompile(`^-?(\d+)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$`)

// integerDigits returns the digits of s, if it spells out an integer other than 0
// down to its units, as 12, 12.0 and 1.2e1 do. 6.02e23 is only a measure.
func integerDigits(s string) (digits string, ok bool) {
	parts := number.FindStringSubmatch(s)
	if parts == nil {
		return "", false
	}
	whole, fraction := parts[1], parts[2]
	shift, _ := strconv.Atoi(parts[3]) // 0 if absent, and the nearest int if huge
	if shift < -len(whole) || shift > len(fraction) {
		return "", false
	}
	all, point := whole+fraction, len(whole)+shift
	digits = strings.TrimLeft(all[:point], "0")
	return digits, digits != "" && strings.Trim(all[point:], "0") == ""
}
