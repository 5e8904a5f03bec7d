package gpu

import "time"

const (
	// A submit is sized to take this long, so that it cannot hold up the game's own frame. Shorter ones
	// spend more of their time being submitted.
	submitTime = 2 * time.Millisecond
	// Its size in rays, at first and at least, and at most.
	leastRays, mostRays = 1 << 12, 1 << 20
)

// pace sizes submits by how long earlier ones took to come back. That includes their wait behind the game's
// own work, so a quick one is believed at once, and a slow one only in part. The zero pace starts small.
type pace struct{ rays int }

func (p *pace) size() int { return min(max(p.rays, leastRays), mostRays) }

// note takes the time within which some submits did so many rays.
func (p *pace) note(rays, submits int, took time.Duration) {
	size := p.size()
	if took > time.Duration(submits)*submitTime {
		size /= 2
	}
	p.rays = max(size, int(float64(rays)*float64(submitTime)/float64(max(took, time.Microsecond))))
}
