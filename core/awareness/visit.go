package awareness

// What an observer sees anew began, on average, half way through the frames in which it was not
// served. Making up for that halves the effect of how often it is served, and turns it from a delay
// into a scatter about the right time.

// In seconds.
const (
	longestGap = 1   // After this, an observer starts afresh, and is owed nothing.
	keptVisit  = 30  // After this, it is forgotten how often an observer was served.
	mostLate   = 0.1 // More would punish a player for a guess.
)

// HoldTime is the seconds for which what an observer saw holds once it is no longer served. One that is served
// seldom has holdGaps times its last gap on top, so that it loses nobody between its turns.
const HoldTime, holdGaps = 2, 1.5

// visit is the end of the last update that served an observer.
type visit struct {
	observer uint64
	time     float64
}

// noteVisits says how late each served observer is and how long its sight holds, for an update that starts at a time.
func (d *draft) noteVisits(old []visit, start float64) {
	d.visits = d.visits[:0]
	for served := d.served; len(old)+len(served) > 0; {
		if len(served) == 0 || len(old) > 0 && old[0].observer < served[0].id {
			if d.now-old[0].time <= keptVisit {
				d.visits = append(d.visits, old[0])
			}
			old = old[1:]
			continue
		}
		if served[0].hold = HoldTime; len(old) > 0 && old[0].observer == served[0].id {
			if gap := start - old[0].time; gap <= longestGap {
				served[0].late = min(gap/2, mostLate)
			}
			served[0].hold, old = HoldTime+holdGaps*min(d.now-old[0].time, keptVisit), old[1:]
		}
		d.visits, served = append(d.visits, visit{served[0].id, d.now}), served[1:]
	}
}
