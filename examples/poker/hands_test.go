//go:build full

package main

import (
	"strings"
	"testing"

	"github.com/odds/odds/internal/testkit/proptest"
)

func TestHandsMatchTheReference(t *testing.T) {
	field, all := strings.NewReplacer(" of a ", "_", " ", "_"), hands()
	proptest.Equal(t, all.Len(), 9)
	for name, p := range all.All() {
		proptest.Matches(t, p, "poker_5card", field.Replace(name))
	}
}
