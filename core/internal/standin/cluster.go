package standin

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// patch is the sums over some surfels, each by its area.
type patch struct {
	area           float32
	center, normal mgl32.Vec3 // Means.
}

func newPatch(surfels []surfel) (p patch) {
	origin := surfels[0].position
	for i := range surfels {
		s := &surfels[i]
		p.area += s.area
		for axis := range 3 {
			p.center[axis] += s.area * (s.position[axis] - origin[axis])
			p.normal[axis] += s.area * s.normal[axis]
		}
	}
	p.center, p.normal = origin.Add(p.center.Mul(1/p.area)), p.normal.Mul(1/p.area)
	return p
}

// cluster cuts surfels into count runs of about equal length, each of which lies together and faces one way,
// and visits them. Neighbours come in turn. Facing the other way counts as lying twice turn apart.
func cluster(surfels []surfel, count int, turn float32, visit func([]surfel)) {
	if count == 1 {
		visit(surfels)
		return
	}
	feature, mean := widestFeature(surfels, turn)
	// Uneven cuts keep patches from lining up, so that no straight edge meets the ends of many lines at once.
	_, uneven := math.Modf(float64(surfels[0].u+surfels[0].v) * 1000)
	first := int(float64(count)*(0.35+0.3*uneven) + 0.5)
	middle := len(surfels) * first / count
	if feature >= 3 { // A cut by facing follows a crease, if there is one.
		middle = 0
		for i := range surfels {
			if surfels[i].feature(feature) < mean {
				middle++
			}
		}
		first = min(max((middle*count+len(surfels)/2)/len(surfels), 1), count-1)
		middle = min(max(middle, first), len(surfels)-(count-first))
	}
	selectBy(surfels, feature, middle)
	cluster(surfels[:middle], first, turn, visit)
	cluster(surfels[middle:], count-first, turn, visit)
}

// feature is one of the three numbers of a position, and then of a normal.
func (s *surfel) feature(i int) float32 {
	if i < 3 {
		return s.position[i]
	}
	return s.normal[i-3]
}

// widestFeature also returns its mean, if it is one of the normal's.
func widestFeature(surfels []surfel, turn float32) (widest int, mean float32) {
	const enough = 48 // Of a large cluster, so many tell its shape.
	var sums, squares [6]float32
	var n float32
	for i := 0; i < len(surfels); i, n = i+1+len(surfels)/enough, n+1 {
		for axis := range 3 {
			x, y := surfels[i].position[axis]-surfels[0].position[axis], surfels[i].normal[axis]*turn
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

// selectBy moves the count surfels with the least of a feature to the front (Hoare's selection).
func selectBy(surfels []surfel, feature, count int) {
	for low, high := 0, len(surfels)-1; low < high; {
		pivot, i, j := surfels[(low+high)/2].feature(feature), low, high
		for i <= j {
			for surfels[i].feature(feature) < pivot {
				i++
			}
			for surfels[j].feature(feature) > pivot {
				j--
			}
			if i <= j {
				surfels[i], surfels[j] = surfels[j], surfels[i]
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

// sortByPlace puts surfels in an order in which neighbours come in turn.
func sortByPlace(surfels []surfel) {
	if len(surfels) > 2 {
		feature, _ := widestFeature(surfels, 0)
		selectBy(surfels, feature, len(surfels)/2)
		sortByPlace(surfels[:len(surfels)/2])
		sortByPlace(surfels[len(surfels)/2:])
	}
}
