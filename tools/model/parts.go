package model

// Sight has a mask, which is all or nothing and repeats, and one transparency for each instance.
// This file builds a material's opacity from those: it cuts the triangles into bands of one vertex
// alpha, a band into layers of one opacity, and a layer that only dims into panes.

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// Cutting glass into panes may add this many instances to a file, and this many texels of masks, since
	// each mesh has its own. Past that, some panes share a part, and dim only once where a ray crosses both.
	ampleInstances, ampleTexels = 1 << 20, 1 << 31
	bandsToShare                = 8 // A band takes at most one in so many of what is left.
)

// sheet is triangles of one material.
type sheet struct {
	material  *material // Nil if it is opaque.
	positions []mgl32.Vec3
	paints    []paint // For each position, if there is a material.
	indices   []uint32
	copies    []mgl32.Mat3x4
}

// paint is what a material needs to know of a vertex.
type paint struct {
	uv     mgl32.Vec2
	alpha  float32
	object int32 // Triangles of two objects are never one pane.
}

// subset has the triangles with these indices, and only the vertices that they use.
func (s *sheet) subset(indices []uint32) *sheet {
	to := &sheet{material: s.material, copies: s.copies, indices: make([]uint32, len(indices))}
	renumbered := make(map[uint32]uint32, len(indices)/2)
	for i, index := range indices {
		next, known := renumbered[index]
		if !known {
			next = uint32(len(to.positions))
			renumbered[index], to.positions, to.paints = next, append(to.positions, s.positions[index]), append(to.paints, s.paints[index])
		}
		to.indices[i] = next
	}
	return to
}

// assembly is a model in the making.
type assembly struct {
	Model
	texels    texelBudget
	masks     map[maskKey][]layer
	instances int

	paneInstances, paneTexels int // What panes have added.
}

func newAssembly() *assembly { return &assembly{texels: maxTexels, masks: map[maskKey][]layer{}} }

func (a *assembly) add(sheets []*sheet) (*Model, error) {
	for _, s := range sheets {
		if s.material == nil {
			a.addPart(s, &maskKey{}, layer{opacity: 1})
			continue
		}
		for _, b := range s.bands() {
			if err := a.addBand(b); err != nil {
				return nil, fmt.Errorf("%s: %w, so %w", s.material.place, err, ErrMaterial)
			}
		}
	}
	if a.instances > maxInstances {
		return nil, fmt.Errorf("the scene has more than the limit of %d instances", maxInstances)
	}
	return &a.Model, nil
}

func (a *assembly) addBand(b band) error {
	key := b.maskKey()
	layers, known := a.masks[key]
	if !known {
		var err error
		if layers, err = key.layers(&a.texels); err != nil {
			return err
		}
		a.masks[key] = layers
	}
	var dimming []layer
	var instances, texels int // That one pane takes.
	for _, l := range layers {
		if l.opacity == 1 {
			a.addPart(b.sheet, &key, l)
		} else if l.opacity > 0 {
			dimming, instances, texels = append(dimming, l), instances+max(len(b.copies), 1), texels+len(l.mask)
		}
	}
	if dimming == nil {
		return nil
	}
	panes := b.panes(1 + min((ampleInstances-a.paneInstances)/instances, (ampleTexels-a.paneTexels)/max(texels, 1))/bandsToShare)
	a.paneInstances, a.paneTexels = a.paneInstances+(len(panes)-1)*instances, a.paneTexels+(len(panes)-1)*texels
	for _, pane := range panes {
		for _, l := range dimming {
			a.addPart(pane, &key, l)
		}
	}
	return nil
}

func (a *assembly) addPart(s *sheet, key *maskKey, l layer) {
	part := Part{Positions: s.positions, Indices: s.indices, Copies: s.copies, Transparency: float32(1 - l.opacity)}
	if l.mask != nil {
		part.Mask, part.MaskWidth, part.UVs = l.mask, int(key.across.count), make([]mgl32.Vec2, len(s.paints))
		for i, p := range s.paints {
			part.UVs[i] = mgl32.Vec2{key.across.coordinate(p.uv[0]), key.down.coordinate(p.uv[1])}
		}
	}
	if part.Transparency < 1 {
		a.Parts, a.instances = append(a.Parts, part), a.instances+len(part.Places())
	}
}
