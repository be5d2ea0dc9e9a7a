module github.com/odds/odds/bench

go 1.26.0

require (
	github.com/google/go-cmp v0.7.0
	github.com/odds/odds v0.0.0
	gonum.org/v1/gonum v0.17.0
)

require pgregory.net/rapid v1.3.0 // indirect

replace github.com/odds/odds => ../
