package gpu

import (
	"errors"
	"slices"

	"github.com/cogentcore/webgpu/wgpu"

	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/device"
)

// dispatch is some workgroups of one kernel.
type dispatch struct {
	pipeline *wgpu.ComputePipeline
	inputs   []wgpu.BindGroupEntry // The bindings after the job's.
	job      job
	groups   uint32
}

// split cuts a kernel's workgroups into dispatches that every GPU finishes in good time.
func (d dispatch) split() (parts []dispatch) {
	for first := uint32(0); first < d.groups; first += maxGroups {
		part := d
		part.job.firstGroup, part.groups = first, min(maxGroups, d.groups-first)
		parts = append(parts, part)
	}
	return parts
}

// submit runs on the device's thread, for a plan that has samples. A usual batch is one dispatch,
// one submit and one mapping.
func (b *Backend) submit(p *plan.Plan, f *Flight) error {
	size := len(wgpu.ToBytes(f.Tallies))
	staging := &b.staging[b.nextStaging]
	for _, buffer := range []*buffer{&b.tallies, staging} {
		if err := buffer.reserve(b.device, size); err != nil {
			return err
		}
	}
	traces, err := b.uploadPatches(p)
	if err != nil {
		return err
	}
	counts, err := b.uploadDepthPairs(p)
	if err != nil {
		return err
	}
	dispatches := slices.Concat(traces, counts)
	for i, d := range dispatches {
		if err := b.run(d, uint64(size), i == 0, i == len(dispatches)-1); err != nil {
			return err
		}
	}
	b.device.Read(staging.Buffer, size, func(bytes []byte) {
		copy(wgpu.ToBytes(f.Tallies), bytes)
		close(f.Landed)
	})
	b.nextStaging = (b.nextStaging + 1) % MaxFlights
	return nil
}

// run submits a dispatch. The first of a batch clears the tallies, and the last stages them.
func (b *Backend) run(d dispatch, tallyBytes uint64, first, last bool) error {
	if err := fill(b.device, &b.job, []job{d.job}); err != nil {
		return err
	}
	return b.device.Submit(func(e *wgpu.CommandEncoder) error {
		if first {
			if err := e.ClearBuffer(b.tallies.Buffer, 0, tallyBytes); err != nil {
				return err
			}
		}
		bindings := append(device.Whole(b.job.Buffer), d.inputs...)
		if err := b.device.Dispatch(e, d.pipeline, d.groups, bindings); err != nil || !last {
			return err
		}
		return e.CopyBufferToBuffer(b.tallies.Buffer, 0, b.staging[b.nextStaging].Buffer, 0, tallyBytes)
	})
}

func (b *Backend) uploadPatches(p *plan.Plan) ([]dispatch, error) {
	if len(p.Patches) == 0 {
		return nil, nil
	}
	if err := b.pool.mirror(b.device, &p.Scene); err != nil {
		return nil, err
	}
	rows := make([]patch, len(p.Patches))
	for i, from := range p.Patches {
		rows[i] = patch{from.Rect, from.Body, from.Near, from.Far, from.View, nothing}
		if from.Part != plan.SeveralParts {
			rows[i].part = b.pool.blocks[from.Part.Group].leaf(int(from.Part.Index))
		}
	}
	starts := plan.Starts(len(rows), patchGroupSamples, func(i int) uint32 { return rows[i].Samples() })
	err := errors.Join(fill(b.device, &b.patchStarts, starts), fill(b.device, &b.views, p.Views), fill(b.device, &b.patches, rows))

	roots := [4]reference{b.pool.blocks[scene.Still].node(0), b.pool.blocks[scene.Moving].node(0)}
	return dispatch{
		pipeline: b.trace,
		inputs:   append(device.Whole(b.patchStarts.Buffer, b.tallies.Buffer, b.views.Buffer, b.patches.Buffer), wgpu.BindGroupEntry{TextureView: b.pool.view}),
		job:      job{runs: uint32(len(rows)), roots: roots},
		groups:   starts[len(rows)],
	}.split(), err
}

func (b *Backend) uploadDepthPairs(p *plan.Plan) ([]dispatch, error) {
	if len(p.DepthPairs) == 0 {
		return nil, nil
	}
	const depthBytes = 4
	rows := make([]depthPair, len(p.DepthPairs))
	end := uint32(0)
	for i, pair := range p.DepthPairs {
		pixels := uint32(len(pair.Target))
		rows[i] = depthPair{end, end + pixels, pixels}
		end += 2 * pixels
	}
	if err := b.depths.reserve(b.device, int(end)*depthBytes); err != nil {
		return nil, err
	}
	for i, pair := range p.DepthPairs {
		err := errors.Join(
			write(b.device, &b.depths, int(rows[i].environment)*depthBytes, pair.Environment),
			write(b.device, &b.depths, int(rows[i].body)*depthBytes, pair.Target))
		if err != nil {
			return nil, err
		}
	}
	starts := plan.Starts(len(rows), depthGroupSamples, func(i int) uint32 { return rows[i].pixels })
	err := errors.Join(fill(b.device, &b.pairStarts, starts), fill(b.device, &b.pairs, rows))

	return dispatch{
		pipeline: b.count,
		inputs:   device.Whole(b.pairStarts.Buffer, b.tallies.Buffer, b.pairs.Buffer, b.depths.Buffer),
		job:      job{runs: uint32(len(rows)), firstTally: uint32(len(p.Patches))},
		groups:   starts[len(rows)],
	}.split(), err
}
