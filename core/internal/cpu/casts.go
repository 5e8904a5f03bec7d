package cpu

import (
	"context"

	"seeway/core/internal/plan"
)

// finishCasts answers the rays and the windows that are unfinished, and draws the cones.
func (b *Backend) finishCasts(ctx context.Context, p *plan.Plan, a *plan.Answers) error {
	rays, windows := a.UnfinishedRays, a.UnfinishedWindows
	if len(windows) > 0 {
		b.revealed.reset(p, a.Cells)
		defer b.revealed.finish(p)
	}
	rayTurns := (len(rays) + mostSegments - 1) / mostSegments
	return b.run(ctx, rayTurns+len(windows)+len(p.Cones), func(s *sampler, turn int) {
		if s.plan = p; s.room == nil {
			s.room = new([mostSegments]segment)
		}
		switch window := turn - rayTurns; {
		case window < 0:
			s.answerRays(rays[turn*mostSegments:min((turn+1)*mostSegments, len(rays))], a.Hits)
		case window < len(windows):
			s.reveal(&p.Windows[windows[window]], &b.revealed)
		default:
			a.Cones[window-len(windows)] = s.draw(&p.Cones[window-len(windows)], vecOf(&p.Up))
		}
	})
}
