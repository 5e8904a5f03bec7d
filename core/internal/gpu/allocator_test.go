package gpu

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRunsNeverOverlapAndFreedOnesJoin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var s allocator
	var held []span
	free := func() {
		i := random.IntN(len(held))
		s.free(held[i].first, held[i].end-held[i].first)
		held = slices.Delete(held, i, i+1)
	}
	for range 5000 {
		rows := 1 + random.IntN(20)
		first := s.allocate(rows)
		if slices.ContainsFunc(held, func(g span) bool { return g.first < first+rows && first < g.end }) || first+rows > s.end {
			t.Fatalf("rows %d to %d overlap one of %v, or pass %d", first, first+rows, held, s.end)
		}
		if held = append(held, span{first, first + rows}); len(held) > 50 {
			free()
		}
	}
	if s.end > 50*20 {
		t.Errorf("50 runs of at most 20 rows have spread over %d", s.end)
	}
	for len(held) > 0 {
		free()
	}
	if s.end != 0 || len(s.holes) != 0 {
		t.Fatalf("with nothing held, the space is %+v", s)
	}
}
