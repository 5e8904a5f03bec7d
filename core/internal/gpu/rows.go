package gpu

import (
	"math/bits"

	"github.com/cogentcore/webgpu/wgpu"

	"seeway/internal/device"
)

const (
	rowsPerLine = 8192 // The width of texture that WebGPU promises. rows.wgsl has it too.
	lineBytes   = rowsPerLine * rowBytes
	// The most lines in one write, which wgpu copies into a staging buffer of that size.
	linesPerWrite = 256
)

// rows is an array of four-word rows that grows, kept as the texels of a texture. Rays read it at
// scattered places, which lavapipe does several times faster from a texture than from a buffer.
type rows struct {
	texture *wgpu.Texture
	view    *wgpu.TextureView
	lines   int
}

func mostLinesOf(d *device.Device) int { return min(int(d.MaxTextureSide), largestBuffer/lineBytes) }

func (r *rows) update(d *device.Device, w *writes) error {
	err, rest := r.reserve(d, w.end), w.rows
	for i := 0; i < len(w.blocks) && err == nil; i++ {
		count := w.blocks[i].end - w.blocks[i].first
		err, rest = r.write(d, w.blocks[i].first, cast[byte](rest[:count])), rest[count:]
	}
	return err
}

// reserve makes room for count rows, in up to mostLinesOf lines, and keeps those that it has.
func (r *rows) reserve(d *device.Device, count int) error {
	lines := max((count+rowsPerLine-1)/rowsPerLine, 1)
	if lines <= r.lines {
		return nil
	}
	old := *r
	defer old.release()
	// lavapipe compiles a shader again for a height that is not a power of two, which takes seconds.
	*r = rows{lines: min(1<<bits.Len(uint(lines-1)), mostLinesOf(d))}
	var err error
	r.texture, err = d.CreateTexture(&wgpu.TextureDescriptor{
		Usage:     wgpu.TextureUsageTextureBinding | wgpu.TextureUsageStorageBinding | wgpu.TextureUsageCopyDst | wgpu.TextureUsageCopySrc,
		Dimension: wgpu.TextureDimension2D, Size: *extent(rowsPerLine, r.lines),
		Format: wgpu.TextureFormatRGBA32Uint, MipLevelCount: 1, SampleCount: 1,
	})
	if err != nil {
		return err
	}
	if r.view, err = r.texture.CreateView(nil); err != nil || old.lines == 0 {
		return err
	}
	return d.Submit(func(e *wgpu.CommandEncoder) error {
		return e.CopyTextureToTexture(old.texture.AsImageCopy(), r.texture.AsImageCopy(), extent(rowsPerLine, old.lines))
	})
}

func extent(width, height int) *wgpu.Extent3D {
	return &wgpu.Extent3D{Width: uint32(width), Height: uint32(height), DepthOrArrayLayers: 1}
}

// write takes effect after all that has been submitted, so it never disturbs an earlier batch.
func (r *rows) write(d *device.Device, first int, bytes []byte) error {
	for len(bytes) > 0 {
		x, y := first%rowsPerLine, first/rowsPerLine
		width, height := min(len(bytes)/rowBytes, rowsPerLine-x), 1
		if width == rowsPerLine {
			height = min(len(bytes)/lineBytes, linesPerWrite)
		}
		to, size := r.texture.AsImageCopy(), width*height*rowBytes
		to.Origin = wgpu.Origin3D{X: uint32(x), Y: uint32(y)}
		layout := wgpu.TextureDataLayout{BytesPerRow: uint32(width * rowBytes), RowsPerImage: uint32(height)}
		if err := d.Queue.WriteTexture(to, bytes[:size], &layout, extent(width, height)); err != nil {
			return err
		}
		first, bytes = first+width*height, bytes[size:]
	}
	return nil
}

func (r *rows) release() {
	if r.view != nil {
		r.view.Release()
		r.texture.Release()
	}
	*r = rows{}
}
