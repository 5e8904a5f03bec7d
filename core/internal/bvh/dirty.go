package bvh

// DirtySet is a set of small numbers, such as the rows of an array that were written. The zero DirtySet is empty.
type DirtySet struct {
	list   []int32
	listed []bool
}

// Add adds a number, unless it is there.
func (d *DirtySet) Add(row int) {
	d.listed = grownTo(d.listed, row)
	if !d.listed[row] {
		d.list, d.listed[row] = append(d.list, int32(row)), true
	}
}

// Take empties the set. What it returns is valid until the next Add.
func (d *DirtySet) Take() (rows []int32) {
	for _, row := range d.list {
		d.listed[row] = false
	}
	rows, d.list = d.list, d.list[:0]
	return rows
}

// grownTo extends a slice with zeros, if need be, until it has an index.
func grownTo[T any](s []T, index int) []T {
	if index < len(s) {
		return s
	}
	return append(s, make([]T, index+1-len(s))...)
}
