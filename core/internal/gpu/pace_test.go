package gpu

import (
	"testing"
	"time"
)

func TestSubmitsComeToTakeAboutTheirTimeOnAnyDeviceAndInAnyScene(t *testing.T) {
	p := newPace(false)
	const overhead = 300 * time.Microsecond
	for _, perRay := range []time.Duration{5, 300, 20, 100} {
		for chunk := range 30 {
			waiting := 10 * time.Millisecond * time.Duration(chunk%3/2) // Behind the game's frame.
			rays := p.submitsInChunk * p.size()
			p.note(rays, p.submitsInChunk, overhead+waiting+perRay*time.Duration(rays))
			if took := perRay * time.Duration(p.size()); chunk > 10 && (took > p.submitTime || took < p.submitTime/3) {
				t.Fatalf("at %v a ray, submit %d takes %v", perRay, chunk, took)
			}
		}
	}
}
