// Plots draws the figures of the docs. Run it from the root of the repository:
//
//	go run -C examples/plots .
package main

import (
	"bytes"
	"flag"
	"image/color"
	"log"
	"os"
	"path/filepath"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// These stay apart for readers who are colour-blind.
var (
	blue   = color.RGBA{R: 0x56, G: 0xa0, B: 0xd3, A: 0xff}
	orange = color.RGBA{R: 0xe0, G: 0x70, B: 0x10, A: 0xff}
)

// A figure is a row of plots.
type figure []*plot.Plot

func main() {
	folder := flag.String("to", filepath.Join("..", "..", "docs", "img"), "the `folder` to write to")
	flag.Parse()
	if err := drawAll(*folder); err != nil {
		log.Fatal(err)
	}
}

func drawAll(folder string) error {
	plot.DefaultFont = font.Font{Typeface: "Liberation", Variant: "Sans"}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for name, build := range map[string]func() (figure, error){
		"dice.png": diceFigure, "samplers.png": samplersFigure, "likelihood.png": likelihoodFigure,
		"pig.png": pigFigure, "rivals.png": rivalsFigure,
	} {
		f, err := build()
		if err == nil {
			err = f.save(filepath.Join(folder, name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	p.Title.Padding, p.Legend.Padding, p.Legend.Top = 2*vg.Millimeter, vg.Millimeter, true
	return p
}

func (f figure) save(path string) error {
	const margin = 4 * vg.Millimeter
	image := vgimg.NewWith(vgimg.UseWH(22*vg.Centimeter, 9*vg.Centimeter), vgimg.UseDPI(130))
	tiles := draw.Tiles{Rows: 1, Cols: len(f), PadX: margin, PadLeft: margin, PadRight: margin, PadTop: margin, PadBottom: margin}
	for i, canvas := range plot.Align([][]*plot.Plot{f}, tiles, draw.New(image))[0] {
		f[i].Draw(canvas)
	}
	var png bytes.Buffer
	if _, err := (vgimg.PngCanvas{Canvas: image}).WriteTo(&png); err != nil {
		return err
	}
	return os.WriteFile(path, png.Bytes(), 0o666)
}
