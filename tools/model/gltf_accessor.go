package model

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
)

// maxStride is far above glTF's own 252, and keeps stride × count within an int.
const maxStride = 1 << 16

// rows is an accessor whose bounds have been checked. It reads in place, since many primitives may
// each use a little of one large accessor. Package modeler would copy it, and pads rows of small
// integers to four bytes even where glTF packs them, as in a sparse accessor.
type rows struct {
	count      int
	component  gltf.ComponentType
	size       int // Of one component, in bytes.
	width      int // Components in a row.
	normalized bool
	data       []byte // Without it, every row is zero.
	stride     int
	replaced   map[int][]byte // A sparse accessor's rows.
}

func (r *rows) empty() bool { return r.data == nil && r.replaced == nil }

func (r *rows) unsigned() bool {
	return r.component == gltf.ComponentUbyte || r.component == gltf.ComponentUshort || r.component == gltf.ComponentUint
}

func (r *rows) at(row, column int) float64 {
	data, ok := r.replaced[row]
	if !ok {
		if r.data == nil {
			return 0
		}
		data = r.data[row*r.stride:]
	}
	data = data[column*r.size:]
	var value, most float64
	switch r.component {
	case gltf.ComponentByte:
		value, most = float64(int8(data[0])), math.MaxInt8
	case gltf.ComponentUbyte:
		value, most = float64(data[0]), math.MaxUint8
	case gltf.ComponentShort:
		value, most = float64(int16(binary.LittleEndian.Uint16(data))), math.MaxInt16
	case gltf.ComponentUshort:
		value, most = float64(binary.LittleEndian.Uint16(data)), math.MaxUint16
	case gltf.ComponentUint:
		return float64(binary.LittleEndian.Uint32(data))
	default:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
	}
	if r.normalized {
		return max(value/most, -1)
	}
	return value
}

func (r *rows) vec3(row int) mgl64.Vec3 { return mgl64.Vec3{r.at(row, 0), r.at(row, 1), r.at(row, 2)} }

// open follows the index of an accessor that must be of a type and have at least so many rows.
func (d *document) open(index int, place string, kind gltf.AccessorType, least int) (*rows, error) {
	a, err := lookUp(d.Accessors, "accessors", index, place)
	switch {
	case err != nil:
		return nil, err
	case a.Type != kind:
		return nil, fmt.Errorf("%s: accessors[%d] is of type %v, and must be %v", place, index, a.Type, kind)
	case a.Count < least:
		return nil, fmt.Errorf("%s: accessors[%d].count is %d, and must be at least %d", place, index, a.Count, least)
	case a.Count > 3*maxTriangles:
		return nil, fmt.Errorf("%s: accessors[%d].count is %d; the limit is %d", place, index, a.Count, 3*maxTriangles)
	case d.opened[index] != nil:
		return d.opened[index], nil
	}
	place = fmt.Sprintf("accessors[%d]", index)
	r := &rows{count: a.Count, component: a.ComponentType, size: a.ComponentType.ByteSize(), width: kind.Components(), normalized: a.Normalized}
	if a.BufferView != nil {
		if err := d.bind(r, *a.BufferView, a.ByteOffset, place); err != nil {
			return nil, err
		}
	}
	if a.Sparse != nil {
		if err := d.replace(r, a.Sparse, place+".sparse"); err != nil {
			return nil, err
		}
	}
	d.opened[index] = r
	return r, nil
}

// bind points rows at their bytes in a buffer view.
func (d *document) bind(r *rows, view, offset int, place string) error {
	data, stride, err := d.view(view, place+".bufferView")
	if err != nil {
		return err
	}
	rowSize := r.size * r.width
	if stride == 0 {
		stride = rowSize
	}
	if stride < rowSize || stride > maxStride {
		return fmt.Errorf("%s has rows of %d bytes, and bufferViews[%d].byteStride is %d", place, rowSize, view, stride)
	}
	if needed := max((r.count-1)*stride+rowSize, 0); offset < 0 || needed > len(data)-offset {
		return fmt.Errorf("%s takes %d bytes from byte %d, and bufferViews[%d] has %d", place, needed, offset, view, len(data))
	}
	r.data, r.stride = data[offset:], stride
	return nil
}

func (d *document) replace(r *rows, sparse *gltf.Sparse, place string) error {
	if sparse.Count < 0 || sparse.Count > r.count {
		return fmt.Errorf("%s.count is %d, and the accessor has %d rows", place, sparse.Count, r.count)
	}
	component := sparse.Indices.ComponentType
	indices := rows{count: sparse.Count, component: component, size: component.ByteSize(), width: 1}
	values := rows{count: sparse.Count, size: r.size, width: r.width}
	if !indices.unsigned() {
		return fmt.Errorf("%s.indices must be unsigned integers", place)
	}
	if err := d.bind(&indices, sparse.Indices.BufferView, sparse.Indices.ByteOffset, place+".indices"); err != nil {
		return err
	}
	if err := d.bind(&values, sparse.Values.BufferView, sparse.Values.ByteOffset, place+".values"); err != nil {
		return err
	}
	r.replaced = make(map[int][]byte, sparse.Count)
	for i := range sparse.Count {
		row := int(indices.at(i, 0))
		if row >= r.count {
			return fmt.Errorf("%s.indices[%d] is %d, and the accessor has %d rows", place, i, row, r.count)
		}
		r.replaced[row] = values.data[i*values.stride:]
	}
	return nil
}
