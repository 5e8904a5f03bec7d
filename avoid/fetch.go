package avoid

import "math"

// A loop over the host's rows asks for some of them at a time, this far ahead.
const prefetchedAtOnce, rowsAhead = 8, 32

// Rows and bodies are in unrelated orders, so going from one to the other misses the cache. A short
// loop that reads a word of each cache line has many of them on their way at once. So many
// prefetch hints would be dropped. The sums are returned only so that the compiler keeps the reads.

// fetchedAtOnce is a number of rows that stay in the nearest cache.
const fetchedAtOnce = 64

//go:noinline
func (r *rows) fetchRows(rows []int32) (sum uint32) {
	for _, row := range rows {
		a, m := &r.agents[row], &r.memories[row]
		sum += uint32(a.ID) + math.Float32bits(a.Velocity[2]) + uint32(a.Flags) + math.Float32bits(m.Lag) + math.Float32bits(m.Lent.Distance) + math.Float32bits(a.TimeGap)
	}
	return sum
}

//go:noinline
func (r *rows) fetchBodies(bodies []int32) (sum uint32) {
	for _, body := range bodies {
		outcome := &r.outcomes[body]
		sum += math.Float32bits(outcome.Memory.Lag) + outcome.Samples + math.Float32bits(r.velocities[body].X)
	}
	return sum
}

//go:noinline
func (r *rows) fetchPlans(rows []int32) (sum uint32) {
	for _, row := range rows {
		way := &r.routes[row]
		sum += math.Float32bits(way.Left) + math.Float32bits(way.GoalRadius) + uint32(len(way.Borders)) + uint32(way.Need)
	}
	return sum
}
