package main

import (
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

func TestEveryFigureIsDrawn(t *testing.T) {
	folder := t.TempDir()
	if err := drawAll(folder); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"dice.png", "samplers.png", "likelihood.png", "pig.png", "rivals.png"} {
		file, err := os.Open(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		picture, err := png.Decode(file)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		inked := 0
		for y := range picture.Bounds().Dy() {
			for x := range picture.Bounds().Dx() {
				if picture.At(x, y) == orange {
					inked++
				}
			}
		}
		if inked < 100 {
			t.Errorf("%s has %d orange pixels, want its data drawn", name, inked)
		}
	}
}
