package bvh

// Changes is a set of small numbers, such as the rows of an array that were written. The zero Changes is empty.
type Changes struct {
	list   []int32
	listed []bool
}

// Add adds a number, unless it is there.
func (c *Changes) Add(row int) {
	if c.listed = reaching(c.listed, row); !c.listed[row] {
		c.list, c.listed[row] = append(c.list, int32(row)), true
	}
}

// Take empties the set. What it returns is valid until the next Add.
func (c *Changes) Take() (rows []int32) {
	for _, row := range c.list {
		c.listed[row] = false
	}
	rows, c.list = c.list, c.list[:0]
	return rows
}

// reaching extends a slice with zeros, if need be, until it has an index.
func reaching[T any](s []T, index int) []T {
	if index < len(s) {
		return s
	}
	return append(s, make([]T, index+1-len(s))...)
}
