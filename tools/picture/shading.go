package picture

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/draw"

	"seeway/internal/axes"
)

const (
	supersampling    = 2
	shadowResolution = 1600
	creaseCosine     = 0.9  // Faces that meet at a sharper angle get a line between them.
	stepShare        = 0.01 // So do those that are this share of their distance apart.
	lineShade        = 0.72
)

// stage is solids under a sky and a sun.
type stage struct {
	solids  []Solid
	normals [][]mgl64.Vec3 // Of the vertices of each smooth solid.
	up, sun mgl64.Vec3
	shadow  *shadowMap // Levels have none, since a roof would leave them dark.
}

func newStage(a axes.Axes, solids ...Solid) *stage {
	s := &stage{solids: solids, normals: make([][]mgl64.Vec3, len(solids)), up: widen(axes.Up(a))}
	side, sign := axes.Ground(a)
	s.sun[0], s.sun[side], s.sun[axes.UpAxis(a)] = -0.5, -0.3*float64(sign), 0.81
	for i, solid := range solids {
		if !solid.Smooth {
			continue
		}
		s.normals[i] = make([]mgl64.Vec3, len(solid.Positions))
		for t := range len(solid.Indices) / 3 {
			normal := solid.faceNormal(0, t)
			for _, vertex := range solid.Indices[3*t : 3*t+3] {
				s.normals[i][vertex] = s.normals[i][vertex].Add(normal)
			}
		}
	}
	return s
}

func (s *Solid) faceNormal(instance, triangle int) mgl64.Vec3 {
	corner := func(i int) mgl64.Vec3 { return s.vertex(instance, s.Indices[3*triangle+i]) }
	normal := corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0)))
	return normal.Mul(1 / max(normal.Len(), math.SmallestNonzeroFloat32))
}

type shadowMap struct {
	camera
	hits  []hit
	texel float64 // Its size on the stage.
}

// castShadows shades what lies within a radius of a point.
func (s *stage) castShadows(center mgl32.Vec3, radius float32) {
	const remoteness = 50 // The sun stands this many radii away, which makes its rays nearly parallel.
	sun := mgl32.Vec3{float32(s.sun[0]), float32(s.sun[1]), float32(s.sun[2])}
	c := Eye{Position: center.Add(sun.Mul(remoteness * radius)), Forward: sun.Mul(-1), Up: mgl32.Vec3{1, 0, 0},
		Fov: 2.0 / remoteness, Resolution: shadowResolution}.camera()
	s.shadow = &shadowMap{c, c.rasterise(s.solids...), 2 * float64(radius) / shadowResolution}
}

// sunlight is the share of the sun that reaches a point of a surface.
func (m *shadowMap) sunlight(point, normal mgl64.Vec3) float64 {
	if m == nil {
		return 1
	}
	// Lifting the point keeps a surface from shading itself.
	local := m.local(point.Add(normal.Mul(4 * m.texel)))
	at := m.project(local)
	var lit float64
	for i := range 16 {
		p := image.Pt(int(at[0]-1.5)+i%4, int(at[1]-1.5)+i/4)
		if !p.In(m.bounds()) || float64(m.hits[p.Y*m.width+p.X].depth) >= local.Z() {
			lit++
		}
	}
	return lit / 16
}

// render draws the stage as a camera sees it.
func (s *stage) render(c camera) *image.RGBA {
	fine := c.resized(c.width * supersampling)
	hits, toWorld := fine.rasterise(s.solids...), fine.rotation.Transpose()
	dimming := fine.dimming(s.solids, hits)
	type spot struct {
		point, normal mgl64.Vec3
		hit
	}
	// A line is drawn where a pixel's surface does not continue into the next.
	breaks := func(a, b spot) bool {
		if !a.found() || !b.found() {
			return a.found() != b.found()
		}
		return a.solid != b.solid || a.normal.Dot(b.normal) < creaseCosine ||
			math.Abs(b.point.Sub(a.point).Dot(a.normal)) > stepShare*float64(a.depth)
	}
	large, row := image.NewRGBA(fine.bounds()), make([]spot, fine.width)
	for y := range fine.height {
		for x := range fine.width {
			ray := fine.ray(x, y)
			direction := toWorld.Mul3x1(ray)
			here, color := spot{hit: hits[y*fine.width+x]}, sky
			if here.found() {
				here.point = fine.position.Add(direction.Mul(float64(here.depth)))
				if here.normal = s.normal(&fine, ray, here.hit); here.normal.Dot(direction) > 0 {
					here.normal = here.normal.Mul(-1)
				}
				color = s.light(s.solids[here.solid].Color, here.point, here.normal, direction)
			}
			if (x > 0 && breaks(here, row[x-1])) || (y > 0 && breaks(here, row[x])) {
				color = color.mix(ink, 1-lineShade)
			}
			row[x] = here
			large.SetRGBA(x, y, color.mix(glass, float64(dimming[y*fine.width+x])).rgba())
		}
	}
	small := image.NewRGBA(c.bounds())
	draw.BiLinear.Scale(small, small.Rect, large, large.Rect, draw.Src, nil)
	return small
}

func (s *stage) normal(c *camera, ray mgl64.Vec3, h hit) mgl64.Vec3 {
	solid := &s.solids[h.solid]
	if !solid.Smooth {
		return solid.faceNormal(int(h.instance), int(h.triangle))
	}
	var normal mgl64.Vec3
	for i, plane := range edgePlanes(c.triangle(solid, 0, int(h.triangle))) {
		normal = normal.Add(s.normals[h.solid][solid.Indices[3*int(h.triangle)+i]].Normalize().Mul(plane.Dot(ray)))
	}
	return normal.Normalize()
}

func (s *stage) light(color Color, point, normal, direction mgl64.Vec3) Color {
	fromSky := 0.6 + 0.05*normal.Dot(s.up) + 0.1*normal.Dot(s.sun)
	fromEye := -0.12 * normal.Dot(direction) / math.Sqrt(direction.Dot(direction))
	fromSun := 0.26 * max(normal.Dot(s.sun), 0) * s.shadow.sunlight(point, normal)
	return shade.mix(color, min(fromSky+fromEye+fromSun, 1))
}
