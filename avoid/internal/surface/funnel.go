package surface

import "seeway/avoid/internal/plane"

// funnel is the taut way to a gate, which is an edge that is crossed: it bends last at its root, and from
// there sees the part of the gate between two corners. Unlike a true funnel it keeps only those, and so
// may cut a little across a chain of bends. It is only for comparing ways; the chosen one is pulled exactly.
type funnel struct {
	root        plane.Vec
	cost        float32 // To the root.
	left, right plane.Vec
	gate        gate
}

// gate has its ends as one who passes it sees them.
type gate struct{ left, right plane.Vec }

func funnelAt(p plane.Vec, cost float32) funnel { return funnel{p, cost, p, p, gate{p, p}} }

// isOpen reports whether the root is an end of the gate, and so sees all of the face beyond.
func (f *funnel) isOpen() bool { return f.root == f.gate.left || f.root == f.gate.right }

// advance goes on to a gate of the next face, whose cost is given.
func (f *funnel) advance(next gate, cost float32) {
	for !f.isOpen() {
		left, right := next.left.Sub(f.root), next.right.Sub(f.root)
		leftRay, rightRay := f.left.Sub(f.root), f.right.Sub(f.root)
		leftIn, rightIn := leftRay.Cross(left) <= 0, rightRay.Cross(right) >= 0
		switch {
		case !leftIn && leftRay.Cross(right) >= 0:
			f.root, f.cost = f.left, f.cost+float32(cost*leftRay.Len())
		case !rightIn && rightRay.Cross(left) <= 0:
			f.root, f.cost = f.right, f.cost+float32(cost*rightRay.Len())
		default:
			if leftIn {
				f.left = next.left
			}
			if rightIn {
				f.right = next.right
			}
			f.gate = next
			return
		}
		f.left, f.right = f.gate.left, f.gate.right
	}
	f.left, f.right, f.gate = next.left, next.right, next
}

// costTo takes a point of the gate or of the face beyond, and the cost there.
func (f funnel) costTo(p plane.Vec, cost float32) float32 {
	f.advance(gate{p, p}, cost)
	return f.cost + float32(cost*p.Sub(f.root).Len())
}

// lengthTo is that of the shortest way from the root through the gate to a point, if nothing beyond the gate were in the way.
func (f *funnel) lengthTo(p plane.Vec) (length float32) {
	along := f.gate.left.Sub(f.gate.right)
	if beyond := p.Sub(f.gate.right).Cross(along); beyond < 0 { // It has to come back, as if from a mirror.
		p = p.Sub(along.Right().Scale(float32(2*beyond) / along.Dot(along)))
	}
	from, way := f.root, p.Sub(f.root)
	switch {
	case f.isOpen():
	case f.left.Sub(from).Cross(way) > 0:
		if length, from = f.left.Sub(from).Len(), f.left; f.gate.left.Sub(from).Cross(p.Sub(from)) > 0 {
			length, from = length+f.gate.left.Sub(from).Len(), f.gate.left
		}
	case f.right.Sub(from).Cross(way) < 0:
		if length, from = f.right.Sub(from).Len(), f.right; f.gate.right.Sub(from).Cross(p.Sub(from)) < 0 {
			length, from = length+f.gate.right.Sub(from).Len(), f.gate.right
		}
	}
	return length + p.Sub(from).Len()
}

func (g gate) at(share float32) plane.Vec { return g.right.Add(g.left.Sub(g.right).Scale(share)) }

// nearest returns the share of the way from its right end to its left.
func (g gate) nearest(p plane.Vec) float32 {
	along := g.left.Sub(g.right)
	return plane.Clamp(p.Sub(g.right).Dot(along)/plane.Max(along.Dot(along), 1e-20), 0, 1)
}

// refract returns the share at which the cheapest way between two points crosses the gate, where the costs
// before and after it differ. That follows Snell's law.
func (g gate) refract(from, to plane.Vec, before, after float32) float32 {
	const halvings = 10
	low, high, along := g.nearest(from), g.nearest(to), g.left.Sub(g.right)
	low, high = min(low, high), max(low, high)
	rises := func(share float32) bool {
		in, out := g.at(share).Sub(from), g.at(share).Sub(to)
		return float32(before*in.Dot(along))/plane.Max(in.Len(), 1e-20)+float32(after*out.Dot(along))/plane.Max(out.Len(), 1e-20) > 0
	}
	first, last := low, high
	for range halvings {
		if middle := float32((low + high) / 2); rises(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	switch {
	case low == first:
		return first
	case high == last:
		return last
	}
	return (low + high) / 2
}
