package awareness

// A remembered velocity is the median of the last three that sightings gave, which a teleport does not move,
// and that is smoothed, so that a runner's sway does not show.

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// track is what is known of a body's motion since it was last lost. The values are saved.
type track uint8

const (
	untracked track = iota
	placed          // position comes from sight.
	followed        // So does velocity, from three or more steps.
	sensed          // position comes from a stimulus.
	steppedOnce
	steppedTwice
)

// These trade a steady velocity, for a runner whose trunk bobs and sways, against one that follows a turn. What a
// sighting differs from it by is taken in over swayLag seconds as far as swaySpeed m/s, and over turnLag beyond that.
const swayLag, turnLag, swaySpeed = 0.3, 0.08, 1

// A body's first step has no other to be judged by. One that is faster than this, in m/s, is taken for a teleport.
const teleportSpeed = 60

type motion struct {
	position, velocity mgl32.Vec3
	steps              [2]mgl32.Vec3 // The velocities between the last sightings, the latest first.
	track              track
}

func (m *motion) follow(center mgl32.Vec3, elapsed, meter float64) {
	if m.track == untracked || m.track == sensed {
		*m = motion{track: placed}
	} else if elapsed > 0 {
		var step, median mgl32.Vec3
		for axis := range 3 {
			step[axis] = finite((float64(center[axis]) - float64(m.position[axis])) / elapsed)
			a, b := m.steps[0][axis], m.steps[1][axis]
			median[axis] = max(min(a, b), min(max(a, b), step[axis]))
		}
		switch m.steps = [2]mgl32.Vec3{step, m.steps[0]}; m.track {
		case placed:
			if m.track = steppedOnce; widen(step).Len() <= teleportSpeed*meter {
				m.velocity = step
			}
		case steppedOnce: // The third is still zero, so the slower of the two counts.
			m.velocity, m.track = median, steppedTwice
		case steppedTwice:
			m.velocity, m.track = median, followed
		default:
			m.smoothToward(median, elapsed, swaySpeed*meter)
		}
	}
	m.position = center
}

func (m *motion) smoothToward(velocity mgl32.Vec3, elapsed, sway float64) {
	change := widen(velocity).Sub(widen(m.velocity))
	share := mix(elapsed/(elapsed+turnLag), elapsed/(elapsed+swayLag), min(sway/change.Len(), 1))
	for axis, before := range m.velocity {
		m.velocity[axis] = finite(float64(before) + share*change[axis])
	}
}

func finite(x float64) float32 { return float32(max(-math.MaxFloat32, min(x, math.MaxFloat32))) }
