package kernel

import "seeway/avoid/internal/plane"

// Contact is a limit on how fast disc A may approach disc B.
type Contact struct {
	Toward plane.Vec
	Limit  float32 // The closing speed at which they would just touch.
	Slack  float32 // The same for the overlap that is tolerated. It is never negative.
	A, B   int32
}

// Block is a Contact for each lane.
type Block [Lanes]Contact

// Approaches returns how fast each side moves toward the other.
func (c *Contact) Approaches(velocities []plane.Vec) (a, b float32) {
	return velocities[c.A].Dot(c.Toward), -velocities[c.B].Dot(c.Toward)
}

// Bound is the closing speed that lies a share of the way from the limit to the slack.
func (c *Contact) Bound(share float32) float32 {
	return float32(c.Limit*(1-share)) + float32(c.Slack*share)
}

func broken(block *Block, velocities []plane.Vec, share float32) (lanes uint32) {
	for lane := range block {
		if a, b := block[lane].Approaches(velocities); block[lane].Bound(share) < a+b {
			lanes |= 1 << lane
		}
	}
	return lanes
}

// Limits returns those of a contact between two agents, of whom the first would go as far as travel.
func (b *Batch) Limits(gap, radii, travel float32) (limit, slack float32) {
	perStep, t := 1/b.Dt, &b.Tuning
	return float32(plane.Max(gap, 0) * perStep), float32(plane.Max(gap+float32(radii*t.Overlap), travel*t.Grazing) * perStep)
}
