package standin

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// patch is the sums over some spots, each by its area.
type patch struct {
	area           float32
	center, normal mgl32.Vec3 // Means.
}

func newPatch(spots []spot) (p patch) {
	origin := spots[0].position
	for i := range spots {
		s := &spots[i]
		p.area += s.area
		for axis := range 3 {
			p.center[axis] += s.area * (s.position[axis] - origin[axis])
			p.normal[axis] += s.area * s.normal[axis]
		}
	}
	p.center, p.normal = origin.Add(p.center.Mul(1/p.area)), p.normal.Mul(1/p.area)
	return p
}

// cluster cuts spots into count runs of about equal length, each of which lies together and faces one way,
// and visits them. Neighbours come in turn. Facing the other way counts as lying twice turn apart.
func cluster(spots []spot, count int, turn float32, visit func([]spot)) {
	if count == 1 {
		visit(spots)
		return
	}
	feature, mean := widestFeature(spots, turn)
	// Uneven cuts keep patches from lining up, so that no straight edge meets the ends of many lines at once.
	_, uneven := math.Modf(float64(spots[0].u+spots[0].v) * 1000)
	first := int(float64(count)*(0.35+0.3*uneven) + 0.5)
	middle := len(spots) * first / count
	if feature >= 3 { // A cut by facing follows a crease, if there is one.
		middle = 0
		for i := range spots {
			if spots[i].feature(feature) < mean {
				middle++
			}
		}
		first = min(max((middle*count+len(spots)/2)/len(spots), 1), count-1)
		middle = min(max(middle, first), len(spots)-(count-first))
	}
	selectBy(spots, feature, middle)
	cluster(spots[:middle], first, turn, visit)
	cluster(spots[middle:], count-first, turn, visit)
}

// feature is one of the three numbers of a position, and then of a normal.
func (s *spot) feature(i int) float32 {
	if i < 3 {
		return s.position[i]
	}
	return s.normal[i-3]
}

// widestFeature also returns its mean, if it is one of the normal's.
func widestFeature(spots []spot, turn float32) (widest int, mean float32) {
	const enough = 48 // Of a large cluster, so many tell its shape.
	var sums, squares [6]float32
	var n float32
	for i := 0; i < len(spots); i, n = i+1+len(spots)/enough, n+1 {
		for axis := range 3 {
			x, y := spots[i].position[axis]-spots[0].position[axis], spots[i].normal[axis]*turn
			sums[axis], squares[axis], sums[3+axis], squares[3+axis] = sums[axis]+x, squares[axis]+x*x, sums[3+axis]+y, squares[3+axis]+y*y
		}
	}
	for i := range squares {
		if squares[i] -= sums[i] * sums[i] / n; squares[i] > squares[widest] {
			widest = i
		}
	}
	return widest, sums[widest] / n / turn
}

// selectBy moves the count spots with the least of a feature to the front (Hoare's selection).
func selectBy(spots []spot, feature, count int) {
	for low, high := 0, len(spots)-1; low < high; {
		pivot, i, j := spots[(low+high)/2].feature(feature), low, high
		for i <= j {
			for spots[i].feature(feature) < pivot {
				i++
			}
			for spots[j].feature(feature) > pivot {
				j--
			}
			if i <= j {
				spots[i], spots[j] = spots[j], spots[i]
				i, j = i+1, j-1
			}
		}
		if count <= j {
			high = j
		} else if low = i; count < i {
			return
		}
	}
}

// sortByPlace puts spots in an order in which neighbours come in turn.
func sortByPlace(spots []spot) {
	if len(spots) > 2 {
		feature, _ := widestFeature(spots, 0)
		selectBy(spots, feature, len(spots)/2)
		sortByPlace(spots[:len(spots)/2])
		sortByPlace(spots[len(spots)/2:])
	}
}
