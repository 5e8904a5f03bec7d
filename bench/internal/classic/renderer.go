package classic

import (
	_ "embed" // For the shader.
	"errors"

	"github.com/cogentcore/webgpu/wgpu"

	"seeway/internal/device"
	"seeway/tools/scenes"
)

//go:embed depth.wgsl
var depthShader string

const matrixBytes = 64

var imageSize = wgpu.Extent3D{Width: scenes.Side, Height: scenes.Side, DepthOrArrayLayers: 1}

// renderer draws depth images with a render pipeline.
type renderer struct {
	*device.Device
	owned []interface{ Release() }
	err   error // Of making them.

	pipeline             *wgpu.RenderPipeline
	image                *wgpu.Texture
	imageView, depthView *wgpu.TextureView
	level, target        mesh
	matrices             *wgpu.Buffer
}

type mesh struct {
	positions, indices *wgpu.Buffer
	count              uint32
}

// draw is instances of a mesh, each with its own matrix.
type draw struct {
	mesh             mesh
	first, instances uint32
}

// keep notes what Close has to release.
func keep[T interface{ Release() }](r *renderer) func(T, error) T {
	return func(made T, err error) T {
		if r.err = errors.Join(r.err, err); err == nil {
			r.owned = append(r.owned, made)
		}
		return made
	}
}

// Close frees the GPU's memory.
func (r *renderer) Close() error {
	return device.Do(func() error {
		for _, owned := range r.owned {
			owned.Release()
		}
		return nil
	})
}

func (r *renderer) buffer(usage wgpu.BufferUsage, contents []byte) *wgpu.Buffer {
	return keep[*wgpu.Buffer](r)(r.CreateBufferInit(&wgpu.BufferInitDescriptor{Usage: usage | wgpu.BufferUsageCopyDst, Contents: contents}))
}

func (r *renderer) upload(m scenes.Mesh) mesh {
	return mesh{
		r.buffer(wgpu.BufferUsageVertex, wgpu.ToBytes(m.Positions)),
		r.buffer(wgpu.BufferUsageIndex, wgpu.ToBytes(m.Indices)),
		uint32(len(m.Indices)),
	}
}

func (r *renderer) texture(format wgpu.TextureFormat) (*wgpu.Texture, *wgpu.TextureView) {
	texture := keep[*wgpu.Texture](r)(r.CreateTexture(&wgpu.TextureDescriptor{
		Usage:     wgpu.TextureUsageRenderAttachment | wgpu.TextureUsageCopySrc,
		Dimension: wgpu.TextureDimension2D, Size: imageSize, Format: format, MipLevelCount: 1, SampleCount: 1,
	}))
	return texture, keep[*wgpu.TextureView](r)(texture.CreateView(nil))
}

func (r *renderer) prepare(scene *scenes.Scene) {
	r.level, r.target = r.upload(scene.Level), r.upload(scene.Target)
	r.matrices = r.buffer(wgpu.BufferUsageVertex, make([]byte, matrixBytes*(len(scene.Homes)+1)))
	r.image, r.imageView = r.texture(wgpu.TextureFormatR32Float)
	_, r.depthView = r.texture(wgpu.TextureFormatDepth32Float)

	module := keep[*wgpu.ShaderModule](r)(r.CreateShaderModule(&wgpu.ShaderModuleDescriptor{
		WGSLDescriptor: &wgpu.ShaderModuleWGSLDescriptor{Code: depthShader},
	}))
	var columns []wgpu.VertexAttribute
	for i := range uint32(4) {
		columns = append(columns, wgpu.VertexAttribute{Format: wgpu.VertexFormatFloat32x4, Offset: uint64(16 * i), ShaderLocation: 1 + i})
	}
	noStencil := wgpu.StencilFaceState{Compare: wgpu.CompareFunctionAlways}
	r.pipeline = keep[*wgpu.RenderPipeline](r)(r.CreateRenderPipeline(&wgpu.RenderPipelineDescriptor{
		Vertex: wgpu.VertexState{Module: module, EntryPoint: "vertex", Buffers: []wgpu.VertexBufferLayout{
			{ArrayStride: 12, StepMode: wgpu.VertexStepModeVertex, Attributes: []wgpu.VertexAttribute{{Format: wgpu.VertexFormatFloat32x3}}},
			{ArrayStride: matrixBytes, StepMode: wgpu.VertexStepModeInstance, Attributes: columns},
		}},
		Fragment: &wgpu.FragmentState{Module: module, EntryPoint: "fragment", Targets: []wgpu.ColorTargetState{
			{Format: wgpu.TextureFormatR32Float, WriteMask: wgpu.ColorWriteMaskAll},
		}},
		Primitive: wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleList, CullMode: wgpu.CullModeNone},
		DepthStencil: &wgpu.DepthStencilState{
			Format: wgpu.TextureFormatDepth32Float, DepthWriteEnabled: true, DepthCompare: wgpu.CompareFunctionGreater,
			StencilFront: noStencil, StencilBack: noStencil,
		},
		Multisample: wgpu.MultisampleState{Count: 1, Mask: ^uint32(0)},
	}))
}

// render draws one depth image, and copies it to its place among the images in a buffer.
func (r *renderer) render(e *wgpu.CommandEncoder, images *wgpu.Buffer, place uint32, draws ...draw) error {
	pass := e.BeginRenderPass(&wgpu.RenderPassDescriptor{
		ColorAttachments: []wgpu.RenderPassColorAttachment{{View: r.imageView, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore}},
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{
			View: r.depthView, DepthLoadOp: wgpu.LoadOpClear, DepthStoreOp: wgpu.StoreOpDiscard,
		},
	})
	defer pass.Release()
	pass.SetPipeline(r.pipeline)
	pass.SetVertexBuffer(1, r.matrices, 0, wgpu.WholeSize)
	for _, d := range draws {
		pass.SetVertexBuffer(0, d.mesh.positions, 0, wgpu.WholeSize)
		pass.SetIndexBuffer(d.mesh.indices, wgpu.IndexFormatUint32, 0, wgpu.WholeSize)
		pass.DrawIndexed(d.mesh.count, d.instances, 0, 0, d.first)
	}
	if err := pass.End(); err != nil {
		return err
	}
	layout := wgpu.TextureDataLayout{Offset: uint64(place) * imageBytes, BytesPerRow: 4 * scenes.Side, RowsPerImage: scenes.Side}
	return e.CopyTextureToBuffer(r.image.AsImageCopy(), &wgpu.ImageCopyBuffer{Buffer: images, Layout: layout}, &imageSize)
}
