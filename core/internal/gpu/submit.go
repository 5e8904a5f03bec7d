package gpu

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/cogentcore/webgpu/wgpu"

	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/device"
)

// dispatch is some slots of one kernel.
type dispatch struct {
	pipeline      *wgpu.ComputePipeline
	inputs        []wgpu.BindGroupEntry // The bindings after those of tally.wgsl.
	job           job
	starts        []uint32 // The first slot of each run, and then the number of slots.
	slotsPerGroup uint32
}

// split cuts a kernel's slots into dispatches that every GPU finishes in good time.
func (d dispatch) split() (parts []dispatch) {
	slots, most := d.starts[len(d.starts)-1], maxGroups*d.slotsPerGroup
	for first := uint32(0); first < slots; first += most {
		part := d
		part.job.firstSlot, part.job.slots = first, min(most, slots-first)
		parts = append(parts, part)
	}
	return parts
}

// runs returns the run of each slot.
func (d *dispatch) runs() []uint32 {
	runs := make([]uint32, d.job.slots)
	run, _ := slices.BinarySearch(d.starts, d.job.firstSlot+1)
	for i := range runs {
		for d.starts[run] <= d.job.firstSlot+uint32(i) {
			run++
		}
		runs[i] = uint32(run - 1)
	}
	return runs
}

// submit is for a plan that has samples. A usual batch is one dispatch, one submit and one mapping.
// A long one waits for each full dispatch, so that it can be cancelled and others get their turn.
func (b *Backend) submit(ctx context.Context, p *plan.Plan, f *Flight) error {
	tallies := wgpu.ToBytes(f.Tallies)
	var dispatches []dispatch
	for i := 0; i == 0 || i < len(dispatches); i++ {
		var finished chan struct{}
		err := onDevice(func() (err error) {
			clearBytes := 0
			if i == 0 {
				clearBytes = len(tallies)
				if dispatches, err = b.upload(p, len(tallies)); err != nil {
					return err
				}
			}
			d := &dispatches[i]
			switch {
			case i == len(dispatches)-1:
				return b.run(d, clearBytes, tallies, f.Landed)
			case d.job.slots == maxGroups*d.slotsPerGroup:
				finished = make(chan struct{})
				return b.run(d, clearBytes, tallies[:rowBytes], finished)
			}
			return b.run(d, clearBytes, nil, nil)
		})
		if err != nil {
			return err
		}
		if finished != nil {
			select {
			case <-finished:
			case <-device.WhenLost():
			}
			if err := cmp.Or(device.Lost(), ctx.Err()); err != nil {
				return err
			}
		}
	}
	b.nextStaging = (b.nextStaging + 1) % MaxFlights
	return nil
}

// onDevice is device.Do, except that errTooLarge does not cost the device.
func onDevice(work func() error) error {
	var refusal error
	err := device.Do(func() error {
		err := work()
		if errors.Is(err, errTooLarge) {
			refusal, err = err, nil
		}
		return err
	})
	if err != nil {
		return err
	}
	return refusal
}

func (b *Backend) upload(p *plan.Plan, tallyBytes int) ([]dispatch, error) {
	for _, buffer := range []*buffer{&b.tallies, &b.staging[b.nextStaging]} {
		if err := buffer.reserve(b.device, tallyBytes); err != nil {
			return nil, err
		}
	}
	traces, err := b.uploadPatches(p)
	if err != nil {
		return nil, err
	}
	counts, err := b.uploadDepthPairs(p)
	return slices.Concat(traces, counts), err
}

// run submits a dispatch. The first of a batch clears the tallies. Unless read is nil, their
// start is read back into tallies, and then it is closed.
func (b *Backend) run(d *dispatch, clearBytes int, tallies []byte, read chan struct{}) error {
	if err := errors.Join(fill(b.device, &b.job, []job{d.job}), fill(b.device, &b.runs, d.runs())); err != nil {
		return err
	}
	size, staging := uint64(len(tallies)), b.staging[b.nextStaging].Buffer
	err := b.device.Submit(func(e *wgpu.CommandEncoder) error {
		if clearBytes > 0 {
			if err := e.ClearBuffer(b.tallies.Buffer, 0, uint64(clearBytes)); err != nil {
				return err
			}
		}
		bindings := append(device.Whole(b.job.Buffer, b.runs.Buffer, b.tallies.Buffer), d.inputs...)
		groups := (d.job.slots + d.slotsPerGroup - 1) / d.slotsPerGroup
		if err := b.device.Dispatch(e, d.pipeline, groups, bindings); err != nil || read == nil {
			return err
		}
		return e.CopyBufferToBuffer(b.tallies.Buffer, 0, staging, 0, size)
	})
	if err == nil && read != nil {
		b.device.Read(staging, len(tallies), func(bytes []byte) {
			copy(tallies, bytes)
			close(read)
		})
	}
	return err
}

func (b *Backend) uploadPatches(p *plan.Plan) ([]dispatch, error) {
	if len(p.Patches) == 0 {
		return nil, nil
	}
	if err := b.pool.mirror(b.device, &p.Scene); err != nil {
		return nil, err
	}
	// The CPU traces what is explained, so that the samples that it keeps are those that it counts.
	starts := plan.Starts(len(p.Patches), patchSlotSamples, func(i int) uint32 {
		if p.Explains(&p.Patches[i]) {
			return 0
		}
		return p.Patches[i].Samples()
	})
	rows := make([]patch, len(p.Patches))
	for i := range p.Patches {
		from := &p.Patches[i]
		rows[i] = patch{from.Rect, from.Body, from.Near, from.Far, from.View, from.Kind, nothing, from.Place, from.Spread, from.Heaviest, starts[i]}
		if from.Kind == plan.OnBody && from.Part != plan.SeveralParts {
			rows[i].part = b.pool.blocks[from.Part.Group].leaf(int(from.Part.Index))
		}
	}
	err := errors.Join(
		fill(b.device, &b.views, p.Views), fill(b.device, &b.patches, rows), fill(b.device, &b.spreads, p.Spreads),
		fill(b.device, &b.places, p.Places), fill(b.device, &b.smoke, p.Smoke), fill(b.device, &b.lights, p.Lights))

	d := dispatch{
		pipeline: b.trace,
		inputs: slices.Concat(
			device.Whole(b.views.Buffer, b.patches.Buffer), []wgpu.BindGroupEntry{{TextureView: b.pool.view}},
			device.Whole(b.spreads.Buffer, b.places.Buffer, b.smoke.Buffer, b.lights.Buffer)),
		job: job{
			brightest: p.Brightest, smoke: uint32(len(p.Smoke)), lights: uint32(len(p.Lights)),
			roots: [2]reference{b.pool.blocks[scene.Still].root(), b.pool.blocks[scene.Moving].root()},
		},
		starts: starts, slotsPerGroup: workgroup / patchSlotSamples,
	}
	if p.Plain {
		d.pipeline = b.plainTrace
	}
	return d.split(), err
}

func (b *Backend) uploadDepthPairs(p *plan.Plan) ([]dispatch, error) {
	if len(p.DepthPairs) == 0 {
		return nil, nil
	}
	const depthBytes = 4
	rows := make([]depthPair, len(p.DepthPairs))
	starts := plan.Starts(len(rows), depthSlotSamples, func(i int) uint32 { return uint32(len(p.DepthPairs[i].Target)) })
	end := uint32(0)
	for i, pair := range p.DepthPairs {
		pixels := uint32(len(pair.Target))
		rows[i] = depthPair{end, end + pixels, pixels, starts[i]}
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
	err := fill(b.device, &b.pairs, rows)
	return dispatch{
		pipeline: b.count, inputs: device.Whole(b.pairs.Buffer, b.depths.Buffer),
		job: job{firstTally: uint32(len(p.Patches))}, starts: starts, slotsPerGroup: 1,
	}.split(), err
}
