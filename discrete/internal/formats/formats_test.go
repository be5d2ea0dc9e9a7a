// Package formats stores a Discrete through the usual libraries for YAML and TOML.
// It is a module of its own, so that they stay out of importers' builds.
package formats

import (
	"math/big"
	"strings"
	"testing"

	burntsushi "github.com/BurntSushi/toml"
	goccy "github.com/goccy/go-yaml"
	pelletier "github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
)

type library struct {
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
}

func forEachLibrary(t *testing.T, test func(*testing.T, library)) {
	for name, l := range map[string]library{
		"yaml":            {yaml.Marshal, yaml.Unmarshal},
		"goccy yaml":      {goccy.Marshal, goccy.Unmarshal},
		"BurntSushi toml": {burntsushi.Marshal, burntsushi.Unmarshal},
		"pelletier toml":  {pelletier.Marshal, pelletier.Unmarshal},
	} {
		t.Run(name, func(t *testing.T) { test(t, l) })
	}
}

var d6 = discrete.Between(1, 6)

func comesBack[T any](t *testing.T, l library, want T) (written string) {
	t.Helper()
	data, err := l.marshal(want)
	proptest.Equal(t, err, nil)
	var got T
	proptest.Equal(t, l.unmarshal(data, &got), nil)
	proptest.Equal(t, got, want)
	return string(data)
}

func TestDistributionsComeBack(t *testing.T) {
	type config struct {
		Loot        discrete.Discrete[string]
		Prices      discrete.Discrete[*big.Rat]
		Long, Never discrete.Discrete[int]
		Unset       discrete.Discrete[int]
		List        []discrete.Discrete[int]
		ByName      map[string]discrete.Discrete[int]
		Pointer     *discrete.Discrete[int]
	}
	forEachLibrary(t, func(t *testing.T, l library) {
		comesBack(t, l, config{
			Loot:    discrete.Uniform("it's", `"a": #b`, "\\\n\t", "雪  ", "\x7f\u0085\ufeff\ufffe\U000e0001"),
			Prices:  discrete.Uniform(big.NewRat(3, 2), big.NewRat(-1, 1)),
			Long:    discrete.SumN(30, d6),
			Never:   discrete.Impossible[int](),
			List:    []discrete.Discrete[int]{d6, d6.Observe(func(face int) bool { return face > 2 })},
			ByName:  map[string]discrete.Discrete[int]{"die": d6},
			Pointer: &d6,
		})
	})
}

func TestOmitemptyLeavesOutOnlyTheZeroDiscrete(t *testing.T) {
	type inner struct{ Die discrete.Discrete[int] }
	type config struct {
		Full   discrete.Discrete[int] `yaml:"full,omitempty" toml:"full,omitempty"`
		Never  discrete.Discrete[int] `yaml:"never,omitempty" toml:"never,omitempty"`
		Nested inner                  `yaml:"nested,omitempty" toml:"nested,omitempty"`
		Unset  discrete.Discrete[int] `yaml:"unset,omitempty" toml:"unset,omitempty"`
	}
	forEachLibrary(t, func(t *testing.T, l library) {
		written := comesBack(t, l, config{Full: d6, Never: discrete.Impossible[int](), Nested: inner{d6}})
		proptest.Equal(t, strings.Contains(written, "unset"), false)
	})
}

func TestWhatIsNoDistributionIsRefused(t *testing.T) {
	type holder[T any] struct{ Die T }
	forEachLibrary(t, func(t *testing.T, l library) {
		for _, bad := range []any{"3d6", 7, `{"version":1}`, []int{1, 2}} {
			var got holder[discrete.Discrete[int]]
			data := proptest.Must(l.marshal(holder[any]{bad}))
			if l.unmarshal(data, &got) == nil {
				t.Errorf("%s is read as %v", data, got.Die)
			}
		}
	})
}
