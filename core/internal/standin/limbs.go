package standin

import (
	"cmp"
	"math"
	"slices"
)

// limb is the surfels that one ellipsoid stands for.
type limb struct {
	part    int
	joint   int32
	surfels []surfel
	patch
}

// findLimbs gives each joint that moves enough of the surface a limb, to which smaller ones such as
// fingers are added. It then halves the largest, as long as there are ellipsoids to spare.
func findLimbs(parts []Part) (limbs []limb) {
	const leastShare, enough = 0.008, 2048 // Of the area; surfels.
	var area float32
	surfels := 0
	for i := range parts {
		area += parts[i].Area
		surfels += len(parts[i].surfels)
	}
	stride := surfels/enough | 1 // It is odd, since surfels come in pairs from opposite sides.
	for part := range parts {
		byJoint := map[int32]int{}
		for i := 0; i < len(parts[part].surfels); i += stride {
			s := parts[part].surfels[i]
			at, known := byJoint[s.joint]
			if !known {
				at, byJoint[s.joint], limbs = len(limbs), len(limbs), append(limbs, limb{part: part, joint: s.joint})
			}
			limbs[at].surfels = append(limbs[at].surfels, s)
		}
	}
	for i := range limbs {
		limbs[i].patch = newPatch(limbs[i].surfels)
	}
	largestFirst := func(a, b limb) int { return cmp.Compare(b.area, a.area) }
	slices.SortStableFunc(limbs, largestFirst)
	kept := 1
	for kept < min(len(limbs), MaxEllipsoids) && limbs[kept].area*float32(stride) >= leastShare*area {
		kept++
	}
	for _, small := range limbs[kept:] {
		best := 0
		for i := range kept {
			if limbs[i].center.Sub(small.center).LenSqr() < limbs[best].center.Sub(small.center).LenSqr() {
				best = i
			}
		}
		limbs[best].surfels = append(limbs[best].surfels, small.surfels...)
	}
	limbs = limbs[:kept]
	for i := range limbs {
		limbs[i].patch = newPatch(limbs[i].surfels)
	}
	for slices.SortStableFunc(limbs, largestFirst); len(limbs) < MaxEllipsoids && len(limbs[0].surfels) > 1; slices.SortStableFunc(limbs, largestFirst) {
		largest := limbs[0]
		limbs = limbs[1:]
		cluster(largest.surfels, 2, 0, func(half []surfel) { limbs = append(limbs, limb{largest.part, largest.joint, half, newPatch(half)}) })
	}
	return limbs
}

// ellipsoid has the covariance of the limb's surfels, as its surface would if it were a ball.
func (l *limb) ellipsoid() ellipsoid {
	var c [3][3]float64
	for i := range l.surfels {
		offset, weight := l.surfels[i].position.Sub(l.center), 3*float64(l.surfels[i].area/l.area)
		for row := range 3 {
			for column := range row + 1 {
				c[row][column] += weight * float64(offset[row]) * float64(offset[column])
			}
		}
	}
	// Cholesky's factor, with a little thickness for a flat limb.
	e, thickness := ellipsoid{center: l.center}, 1e-4*(c[0][0]+c[1][1]+c[2][2])+1e-60
	for row := range 3 {
		for column := range row + 1 {
			for k := range column {
				c[row][column] -= c[row][k] * c[column][k]
			}
			if column == row {
				c[row][row] = math.Sqrt(c[row][row] + thickness)
			} else {
				c[row][column] /= c[column][column]
			}
			e.axes[3*column+row] = float32(c[row][column])
		}
	}
	return e
}
