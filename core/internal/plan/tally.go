package plan

// Rect is the pixels from Left and Top up to, but without, Right and Bottom.
type Rect struct{ Left, Top, Right, Bottom uint32 }

// Samples is the number of pixels.
func (r Rect) Samples() uint32 {
	if r.Right <= r.Left || r.Bottom <= r.Top {
		return 0
	}
	return (r.Right - r.Left) * (r.Bottom - r.Top)
}

// Pixel finds a sample. They are numbered column by column: bodies are mostly upright, so rays that
// follow each other that way take like paths, and lanes of a GPU wait less for each other.
func (r Rect) Pixel(sample uint32) (column, row uint32) {
	height := r.Bottom - r.Top
	return r.Left + sample/height, r.Top + sample%height
}

// Sample is the inverse of Pixel.
func (r Rect) Sample(column, row uint32) uint32 {
	return (column-r.Left)*(r.Bottom-r.Top) + row - r.Top
}

func (r Rect) union(other Rect) Rect {
	if r.Samples() == 0 {
		return other
	}
	return Rect{min(r.Left, other.Left), min(r.Top, other.Top), max(r.Right, other.Right), max(r.Bottom, other.Bottom)}
}

// Tally is what a backend found in one patch or depth pair, laid out as in job.wgsl. Each field
// is a sum or a maximum that starts at zero, so the order of the samples cannot change it.
type Tally struct {
	Silhouette, Visible uint32
	// The first visible sample and the extent of all of them. A minimum is kept as its complement.
	notFirst, notTop, right, bottom uint32
	// Unfinished is not zero if the GPU gave up on a ray, and the CPU has to trace the patch.
	Unfinished uint32

	Outside uint32 // Samples of the silhouette that are outside a focused view or its range.
	// Sums in units of 1 / SumUnit, which a plain plan leaves at zero. A weight is a share of the
	// target's heaviest, and a light of its brightest.
	Sums [SumCount]uint64
}

// SumUnit lets a workgroup sum its samples in 32 bits.
const SumUnit = 1 << 24

// The sums of a tally.
const (
	SumWeight        = iota // Over the silhouette. The rest are over the visible samples.
	SumVisibleWeight        // Of the weight alone.
	SumTransmittance
	SumWeightedTransmittance
	SumWeightedLight
	SumFaintLight // What rounding took from that, in units of 1 / SumUnit², since a bright lamp may be in shadow.
	SumCount
)

// Weigh adds a number from 0 to 1 to a sum.
func (t *Tally) Weigh(sum int, share float32) {
	t.Sums[sum] += uint64(int32(min(share, 1)*SumUnit + 0.5))
}

// WeighLight is Weigh for the two sums of light.
func (t *Tally) WeighLight(share float32) {
	units := min(share, 1) * SumUnit
	whole := int32(units)
	t.Sums[SumWeightedLight] += uint64(whole)
	t.Weigh(SumFaintLight, units-float32(whole))
}

// Light is the mean over the visible samples, as a share of the target's brightest.
func (t *Tally) Light() float64 {
	return (float64(t.Sums[SumWeightedLight]) + float64(t.Sums[SumFaintLight])/SumUnit) / float64(max(t.Sums[SumVisibleWeight], 1))
}

// See counts a sample of a patch as visible.
func (t *Tally) See(sample, column, row uint32) {
	t.Visible++
	t.notFirst, t.notTop = max(t.notFirst, ^sample), max(t.notTop, ^row)
	t.right, t.bottom = max(t.right, column+1), max(t.bottom, row+1)
}

// Add merges in the tally of other samples of the same patch.
func (t *Tally) Add(other *Tally) {
	for i, sum := range other.Sums {
		t.Sums[i] += sum
	}
	t.Outside += other.Outside
	t.Silhouette += other.Silhouette
	t.Visible += other.Visible
	t.notFirst, t.notTop = max(t.notFirst, other.notFirst), max(t.notTop, other.notTop)
	t.right, t.bottom = max(t.right, other.right), max(t.bottom, other.bottom)
}

// Shown returns the rectangle around a patch's visible samples, and the row of one in its left column.
func (t *Tally) Shown(patch Rect) (shown Rect, leftRow uint32) {
	left, leftRow := patch.Pixel(^t.notFirst)
	return Rect{left, ^t.notTop, t.right, t.bottom}, leftRow
}

// ShowsWithin reports whether what Shown returns makes sense for a patch.
func (t *Tally) ShowsWithin(patch Rect) bool {
	shown, leftRow := t.Shown(patch)
	return shown.Samples() > 0 && shown.union(patch) == patch && leftRow >= shown.Top && leftRow < shown.Bottom
}
