package steer

import (
	"testing"

	"seeway/avoid/internal/plane"
)

func TestAMovingDoorSortsNoOtherWallAgain(t *testing.T) {
	var walls Walls
	place := func(first, end uint64, y float32) {
		for id := first; id < end; id++ {
			walls.Set(Wall{ID: id, Layers: 1, From: plane.Vec{X: float32(id)}, To: plane.Vec{X: float32(id), Y: y}})
		}
		walls.index()
	}
	place(0, 1000, 1)
	place(1000, 1100, 1) // A tile that streams in joins the still walls after a few steps.
	for step := range 5000 {
		place(7, 8, float32(step))
		if moved := len(walls.trees[1].leaves); step > 10 && (moved != 1 || walls.still != 1100) {
			t.Fatalf("in step %d, %d walls are still and %d have moved", step, walls.still, moved)
		}
	}
}
