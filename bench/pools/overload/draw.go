package main

import (
	"errors"
	"fmt"
	"os"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// drawRuns writes a PNG with memory on the left and goroutines on the right.
func drawRuns(path string, runs ...*run) error {
	memory, memoryErr := chart("Resident memory (MB)", runs, func(r *run) plotter.XYs { return r.memory })
	goroutines, goroutinesErr := chart("Goroutines", runs, func(r *run) plotter.XYs { return r.goroutines })
	if err := errors.Join(memoryErr, goroutinesErr); err != nil {
		return err
	}

	const margin = 12
	image := vgimg.New(10*vg.Inch, 3.5*vg.Inch)
	tiles := draw.Tiles{Rows: 1, Cols: 2, PadX: 2 * margin, PadTop: margin, PadBottom: margin, PadLeft: margin, PadRight: margin}
	memory.Draw(tiles.At(draw.New(image), 0, 0))
	goroutines.Draw(tiles.At(draw.New(image), 1, 0))

	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = vgimg.PngCanvas{Canvas: image}.WriteTo(file)
	return errors.Join(err, file.Close())
}

func chart(title string, runs []*run, curve func(*run) plotter.XYs) (*plot.Plot, error) {
	p := plot.New()
	p.Title.Text, p.X.Label.Text = title, "Seconds at ten times capacity"
	p.Legend.Top, p.Legend.Left = true, true
	p.X.Min, p.Y.Min = 0, 0
	for i, r := range runs {
		points := curve(r)
		line, err := plotter.NewLine(points)
		if err != nil {
			return nil, err
		}
		line.Color, line.Dashes, line.Width = plotutil.DarkColors[2*i], plotutil.Dashes(len(runs)-1-i), 2
		p.Add(line)
		p.Legend.Add(fmt.Sprintf("%s: %.0f", r.name, points[len(points)-1].Y), line)
	}
	return p, nil
}
