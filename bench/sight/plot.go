package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/tools/picture"
)

func plotCosts(path string) error {
	curves := []picture.Curve{{Name: "Seeway, CPU backend"}, {Name: "Embree, same rays"}, {Name: "Embree, full frame"}}
	for {
		var observers float64
		var costs [3]float64
		if _, err := fmt.Scanln(&observers, &costs[0], &costs[1], &costs[2]); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		for i, cost := range costs {
			curves[i].Points = append(curves[i].Points, mgl64.Vec2{observers, cost})
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture.Costs("Milliseconds for a batch with 16 targets, on one thread", "observers", curves...)); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}
