package scenario

import "testing"

func played(t *testing.T, text string, options Options) Figures {
	t.Helper()
	s, err := parse("a.json", []byte(`{"format_version": 1, `+text+`}`))
	if err != nil {
		t.Fatal(err)
	}
	figures, err := s.Play(options)
	if err != nil {
		t.Fatal(err)
	}
	return figures
}

func TestALoneAgentTakesLittleMoreThanItsDistanceAtFullSpeed(t *testing.T) {
	var calls int
	var last State
	f := played(t, `"agents": [{"position": [0, 0], "waypoints": [[0, 15.3]]}]`,
		Options{Rate: 10, OnStep: func(_ float64, crowd []State) { calls, last = calls+1, crowd[0] }})
	if !f.Arrived || f.Seconds < 10 || f.Seconds > 11 || !near(f.Time, f.Seconds/10) {
		t.Errorf("got %+v", f)
	}
	if calls != f.Steps+1 || length(last.Position.Sub(at(0, 15.3))) > defaultRadius {
		t.Errorf("%d calls for %d steps, the last at %v", calls, f.Steps, last.Position)
	}
}

func TestWaypointsLeadAroundAWall(t *testing.T) {
	const wall = `"walls": [{"from": [0, -20], "to": [0, 20]}], "time_limit": 40, `
	if f := played(t, wall+`"agents": [{"position": [-2, 0], "waypoints": [[0, 21], [2, 0]]}]`, Options{}); !f.Arrived {
		t.Errorf("with a way around: %+v", f)
	}
	if f := played(t, wall+`"agents": [{"position": [-2, 0], "waypoints": [[2, 0]]}]`, Options{}); f.Arrived || f.Steps != 800 {
		t.Errorf("with no way around: %+v", f)
	}
}

func TestArrivalDecidesWhoStaysAndWhenARunEnds(t *testing.T) {
	seconds := map[Arrival]float64{}
	for arrival, want := range map[Arrival]int{Leave: 1, Stand: 2, Settle: 2} {
		var left int
		f := played(t, `"on_arrival": "`+string(arrival)+`", "agents": [
			{"position": [0, 0], "waypoints": [[2, 0]]}, {"position": [0, 9], "waypoints": [[6, 9]]}]`,
			Options{OnStep: func(_ float64, crowd []State) { left = len(crowd) }})
		if seconds[arrival] = f.Seconds; !f.Arrived || left != want {
			t.Errorf("%s: %d are left, want %d; %+v", arrival, left, want, f)
		}
	}
	if seconds[Settle] < seconds[Stand]+settleSeconds {
		t.Errorf("settling did not wait for rest: %v", seconds)
	}
}

func TestACrowdWithNowhereToGoHasFiguresOfZero(t *testing.T) {
	if f := played(t, `"agents": [{"position": [0, 0]}]`, Options{}); f != (Figures{Arrived: true}) {
		t.Errorf("got %+v", f)
	}
}
