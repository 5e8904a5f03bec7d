package avoid

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid/internal/plane"
	"seeway/internal/fault"
)

// Candidate is a velocity that was scored for an agent, in the layout of seeway_candidate.
type Candidate struct {
	Velocity mgl32.Vec3
	Cost     float32 // The lowest wins.
	Round    uint32  // From 0: the likely velocities, and then each ring. The grid is one round.
}

// Choice is how an agent came to its velocity. Every vector in it has the upward part of Velocity.
type Choice struct {
	Intent     mgl32.Vec3  // The preferred velocity, as its surroundings bent it.
	Winner     mgl32.Vec3  // The best candidate, or the intent if there was no choice to make.
	Velocity   mgl32.Vec3  // After acceleration and contacts: that of its motion.
	Candidates []Candidate // As many as its motion's samples, in the order of scoring.
}

// Explain explains the last step for one of its agents. Asking changes no result.
func (c *Crowd) Explain(id uint64) (Choice, error) {
	r := &c.rows
	if len(r.endings) != len(r.ids) {
		return Choice{}, fault.Argument("id is %d, and the crowd has had no step since it was loaded", id)
	}
	row, found := r.find(id)
	if !found {
		return Choice{}, fault.Argument("id is %d, which no agent had in the last step", id)
	}
	last := r.endings[row]
	choice := Choice{Intent: last.velocity, Winner: last.velocity, Velocity: last.velocity}
	if last.body == noBody {
		return choice, nil
	}
	raise := func(v plane.Vec) mgl32.Vec3 {
		x, y, z := r.raise(v, last.velocity[r.up])
		return mgl32.Vec3{x, y, z}
	}
	made := c.solver.Explain(int(last.body))
	choice.Intent, choice.Winner = raise(made.Intent), raise(made.Winner)
	choice.Candidates = make([]Candidate, len(made.Candidates))
	for i, candidate := range made.Candidates {
		choice.Candidates[i] = Candidate{raise(candidate.Velocity), candidate.Cost, candidate.Round}
	}
	return choice, nil
}

// ending is what Explain needs of a row's last step.
type ending struct {
	velocity mgl32.Vec3
	body     int32 // Its index in the solver.
}

// noBody is for an agent that was not steered: paused, driven or invalid.
const noBody = -1
