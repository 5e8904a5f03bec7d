package gpu

import "time"

// A submit's size in rays, at first and at least, and at most.
const leastRays, mostRays = 1 << 12, 1 << 20

// pace sizes submits by how long earlier ones took to come back. That includes their wait behind the game's
// own work, so a quick one is believed at once, and a slow one only in part.
type pace struct {
	submitTime             time.Duration
	submitsInChunk, chunks int // The most that are out at once.
	rays                   int
}

// On hardware a submit must not hold up the game's own frame. A software adapter has no frame to hold up,
// and longer submits spend less of their time being submitted. Either has about 30 ms of work out at most.
func newPace(software bool) pace {
	if software {
		return pace{submitTime: 15 * time.Millisecond, submitsInChunk: 1, chunks: 2}
	}
	return pace{submitTime: 2 * time.Millisecond, submitsInChunk: 4, chunks: MaxFlights}
}

func (p *pace) size() int { return min(max(p.rays, leastRays), mostRays) }

// note takes the time within which some submits did so many rays.
func (p *pace) note(rays, submits int, took time.Duration) {
	size := p.size()
	if took > time.Duration(submits)*p.submitTime {
		size /= 2
	}
	p.rays = max(size, int(float64(rays)*float64(p.submitTime)/float64(max(took, time.Microsecond))))
}
