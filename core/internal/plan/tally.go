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

func (r Rect) union(other Rect) Rect {
	return Rect{min(r.Left, other.Left), min(r.Top, other.Top), max(r.Right, other.Right), max(r.Bottom, other.Bottom)}
}

// Tally is what a backend found in one patch or depth pair, laid out as in tally.wgsl. Each field
// is a sum or a maximum that starts at zero, so the order of the samples cannot change it.
type Tally struct {
	Silhouette, Visible uint32
	// Unfinished is not zero if the GPU gave up on a ray, and the CPU has to trace the patch.
	Unfinished uint32

	// The first visible sample and the extent of all of them. A minimum is kept as its complement.
	notFirst, notTop, right, bottom uint32
}

// See counts a sample of a patch as visible.
func (t *Tally) See(sample, column, row uint32) {
	t.Add(Tally{Visible: 1, notFirst: ^sample, notTop: ^row, right: column + 1, bottom: row + 1})
}

// Add merges in the tally of other samples of the same patch.
func (t *Tally) Add(other Tally) {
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
