package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/tools/picture"
	"seeway/tools/scenario"
)

// weidmann is the speed of people at a density, by Ulrich Weidmann's fit of 1993 to 25 studies.
func weidmann(density float64) float64 { return 1.34 * (1 - math.Exp(-1.913*(1/density-1/5.4))) }

// plotDensity draws speed against density, with and without a time gap.
func plotDensity(path string) error {
	const timeGap, densest = 0.4, 4
	spaced, pressing := picture.Curve{Name: fmt.Sprintf("time_gap %g s", timeGap)}, picture.Curve{Name: "no time_gap"}
	people := picture.Curve{Name: "People, by Weidmann", Smooth: true}
	fmt.Printf("| To the square metre | Weidmann | %s | %s |\n| --- | --- | --- | --- |\n", spaced.Name, pressing.Name)
	for density := 0.5; density <= densest; density += 0.5 {
		with, err := scenario.SpeedInRing(density, timeGap)
		if err != nil {
			return err
		}
		without, err := scenario.SpeedInRing(density, 0)
		if err != nil {
			return err
		}
		spaced.Points, pressing.Points = append(spaced.Points, mgl64.Vec2{density, with}), append(pressing.Points, mgl64.Vec2{density, without})
		fmt.Printf("| %g | %.2f | %.2f | %.2f |\n", density, weidmann(density), with, without)
	}
	for density := 0.1; density <= densest; density += 0.05 {
		people.Points = append(people.Points, mgl64.Vec2{density, weidmann(density)})
	}
	return writePNG(path, picture.Plot("Metres a second in a corridor", "agents to the square metre", mgl64.Vec2{0.5, 0.25}, spaced, people, pressing))
}

func writePNG(path string, plot image.Image) error {
	var file bytes.Buffer
	if err := png.Encode(&file, plot); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}
