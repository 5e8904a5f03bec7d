package plan

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
)

// RaySceneryOnly is the flag of a ray that no body blocks or dims.
const RaySceneryOnly = 1

// Ray is a line-of-sight test between two points, laid out as seeway_ray and as in cast.wgsl.
type Ray struct {
	Body          uint64 // This body does not block it.
	IgnoredLayers uint64 // Instances whose layers are all among these do not block it.
	From, To      mgl32.Vec3
	Flags         uint32
	Reserved      uint32 // It must be zero.
}

// Hit is the answer for a ray, laid out as seeway_hit.
type Hit struct {
	Instance, Body uint64  // The nearest opaque instance in the way, if it is blocked.
	Distance       float32 // To that, or else the ray's whole length.
	Transmittance  float32 // The share of sight that glass and smoke let through over that distance.
	Blocked        bool
	_              [7]byte
}

// Cone asks for the area of a level plane that a view sees.
type Cone struct {
	View
	Height float32 // Of the plane above the ground.
	Depth  float32 // Of the ground below the eye, where none is found.
	Least  float32 // What lets less through than this hides the plane.
}

// BoxAround holds some rays, with room for rounding.
func BoxAround(rays []Ray) bvh.Box {
	if len(rays) == 0 {
		return bvh.NoBox()
	}
	box := bvh.Box{Min: rays[0].From, Max: rays[0].From}
	outside := func(p *mgl32.Vec3) bool {
		return p[0] < box.Min[0] || p[1] < box.Min[1] || p[2] < box.Min[2] || p[0] > box.Max[0] || p[1] > box.Max[1] || p[2] > box.Max[2]
	}
	for i := range rays { // This branch is seldom taken, which makes it cheaper than min and max.
		if r := &rays[i]; outside(&r.From) || outside(&r.To) {
			box.AddPoint(&r.From)
			box.AddPoint(&r.To)
		}
	}
	low, high := newBall(box.Min, 0), newBall(box.Max, 0)
	return bvh.Box{Min: low.box.Min, Max: high.box.Max}
}

// MayCastAt is false if no ray and no map of the plan can meet an instance.
func (p *Plan) MayCastAt(instance *scene.Placed) bool {
	return len(p.Windows) > 0 && instance.Body == 0 || len(p.Casts) > 0 && p.CastBox.Touches(&instance.Box)
}

// SmokeIn appends the balls that may touch a box.
func (p *Plan) SmokeIn(box *bvh.Box, found []uint32) []uint32 {
	p.smokeTree.Walk(func(other bvh.Box) bool { return other.Touches(box) }, func(ball int) { found = append(found, uint32(ball)) })
	return found
}
