package route

// A route leads to its face, and that to its edges. So a loop that has come to a row asks for each of these
// some rows before it needs the next. It passes only the routes that its thread owns.

import "seeway/avoid/internal/cache"

const rowsAhead = 3

func prefetchFace(routes []Route, row int) {
	if cache.Prefetch(routes, row+3*rowsAhead, 1); row+2*rowsAhead < len(routes) {
		cache.PrefetchOne(routes[row+2*rowsAhead].face)
	}
}

// PrefetchForMove asks for the memory that Move will read.
func PrefetchForMove(routes []Route, row int) {
	if prefetchFace(routes, row); row+rowsAhead < len(routes) && routes[row+rowsAhead].face != nil {
		routes[row+rowsAhead].face.Prefetch()
	}
}

func prefetchForPlan(routes []Route, row int, dt float32) {
	if prefetchFace(routes, row); row+rowsAhead >= len(routes) {
		return
	}
	r := &routes[row+rowsAhead]
	cache.Prefetch(r.Path, 0, 1)
	cache.Prefetch(r.Path, max(len(r.Path)-2, 0), 2)
	if r.face != nil && (r.Look <= dt || !r.isSurveyed(r.At.Vec)) {
		r.face.Prefetch()
	}
}
