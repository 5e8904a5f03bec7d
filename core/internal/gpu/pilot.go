package gpu

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cogentcore/webgpu/wgpu"

	"seeway/internal/clock"
	"seeway/internal/device"
	"seeway/wgsl"
)

// pilot takes flights to the GPU, in their order. Apart from its channels, it is touched only on the device's thread.
//
// A flight goes in legs of a few submits, each of which ends by reading something back. Only a few legs are
// out at a time, so little is left to finish when a batch is cancelled.
type pilot struct {
	*kernels
	flights chan *Flight
	stopped chan struct{}
	closing bool
	current *Flight // It has legs to come.

	pool, rigs                            rows
	jobs, batch, results, scratch, depths buffer
	staging                               [MaxFlights]buffer // A ring.
	nextStaging                           int
	legs                                  []leg // Those that are out, oldest first.
	pace                                  pace
	stamp, stamps                         uint32 // Of the flight at hand, and the sum for its dispatches so far.

	dispatches []dispatch
	jobRows    []alignedJob
}

type leg struct{ rays, submits int }

type alignedJob struct {
	job
	_ [bindingBytes - 48]byte
}

func newPilot(k *kernels) *pilot {
	p := &pilot{kernels: k, flights: make(chan *Flight, MaxFlights), stopped: make(chan struct{}), pace: newPace(k.device.Software)}
	for _, b := range p.buffers() {
		b.usage = wgpu.BufferUsageStorage | wgpu.BufferUsageCopyDst | wgpu.BufferUsageCopySrc
	}
	p.jobs.usage = wgpu.BufferUsageUniform | wgpu.BufferUsageCopyDst
	for i := range p.staging {
		p.staging[i].usage = wgpu.BufferUsageMapRead | wgpu.BufferUsageCopyDst
	}
	return p
}

func (p *pilot) buffers() []*buffer {
	all := []*buffer{&p.jobs, &p.batch, &p.results, &p.scratch, &p.depths}
	for i := range p.staging {
		all = append(all, &p.staging[i])
	}
	return all
}

// proceed sends out as many legs as there is room for.
func (p *pilot) proceed() error {
	for len(p.legs) < p.pace.legs && (p.current != nil || len(p.flights) > 0) {
		f, first := p.current, p.current == nil
		if first {
			f = <-p.flights
		}
		last, err := p.flyLeg(f, first)
		if err != nil {
			return err
		}
		if p.current = f; last {
			p.current = nil
		}
	}
	if p.closing && len(p.legs) == 0 {
		for _, b := range p.buffers() {
			b.release()
		}
		p.pool.release()
		p.rigs.release()
		p.device.Poll(false, nil) // wgpu frees them in a poll.
		p.closing = false
		close(p.stopped)
	}
	return nil
}

// close waits until every flight has landed. A lost device keeps its buffers, since no call to it is safe.
func (p *pilot) close() {
	_ = device.Do(func() error {
		p.closing = true
		return p.proceed()
	})
	select {
	case <-p.stopped:
	case <-device.WhenLost():
	}
}

func (p *pilot) upload(f *Flight) error {
	d := p.device
	// No sum of a flight's stamps is likely to be that of an earlier one's.
	const oddStep = 0x9e3779b8
	p.stamp, p.stamps = (p.stamp+oddStep)|1, 0
	err := errors.Join(
		p.pool.update(d, &f.pool), p.rigs.update(d, &f.rigs), fill(d, &p.batch, f.bytes),
		p.results.reserve(d, 4*int(f.resultWords)), p.scratch.reserve(d, rowBytes*f.scratchRows), p.depths.reserve(d, 4*f.depthPixels))
	for i := 0; i < len(f.depths) && err == nil; i++ {
		err = errors.Join(
			write(d, &p.depths, 4*int(f.pairRows[i].environment), f.depths[i].Environment),
			write(d, &p.depths, 4*int(f.pairRows[i].body), f.depths[i].Target))
	}
	return err
}

// flyLeg returns whether the leg is the flight's last.
func (p *pilot) flyLeg(f *Flight, first bool) (last bool, err error) {
	defer func(began clock.Moment) { f.Spent += clock.Since(began) }(clock.Now())
	if first {
		if err := p.upload(f); err != nil {
			return true, err
		}
	}
	start, staging, words, own := clock.Now(), &p.staging[p.nextStaging], uint32(stampWords), leg{}
	for ; own.submits < p.pace.submitsInLeg && !last; own.submits, first = own.submits+1, false {
		var rays, read int
		if p.dispatches = f.appendCopies(p.dispatches[:0]); f.ctx.Err() == nil {
			p.dispatches, rays = f.appendWork(p.dispatches, p.pace.size())
		}
		if own.rays, last = own.rays+rays, f.ctx.Err() != nil; f.unfinished() == nil {
			last, words = true, f.readWords
		}
		if last || own.submits == p.pace.submitsInLeg-1 {
			read = 4 * int(words)
		}
		if err := p.submit(f, first, staging, read); err != nil {
			return true, err
		}
	}
	p.nextStaging = (p.nextStaging + 1) % MaxFlights
	p.await(f, staging, words, own, last, start)
	return last, nil
}

// await reads back some results when a leg is done.
func (p *pilot) await(f *Flight, staging *buffer, words uint32, own leg, last bool, start clock.Moment) {
	// The oldest leg that is out may be all but done.
	since, stamps := own, p.stamps
	for i, ahead := range p.legs {
		if since.submits += ahead.submits; i > 0 {
			since.rays += ahead.rays
		}
	}
	p.legs = append(p.legs, own)
	p.device.Read(device.Reading{Buffer: staging.Buffer, Size: 4 * int(words), Then: p.proceed, Done: func(bytes []byte, polling time.Duration) error {
		began, results := clock.Now(), cast[uint32](bytes)
		if results[0] != stamps {
			return fmt.Errorf("its driver gave back the stamp %#x for work whose stamp was %#x", results[0], stamps)
		}
		if f.Spent += polling; last {
			f.results, f.answered = append(f.results[:0], results...), f.unfinished() == nil
			f.Took, f.Spent = clock.Since(f.started), f.Spent+clock.Since(began)
			close(f.Landed)
		}
		p.pace.note(since.rays, since.submits, clock.Since(start))
		p.legs = slices.Delete(p.legs, 0, 1)
		return nil
	}})
}

// submit runs the dispatches, and then copies so many bytes of the results. A flight's first clears those.
func (p *pilot) submit(f *Flight, first bool, staging *buffer, read int) error {
	p.jobRows = p.jobRows[:0]
	for _, d := range p.dispatches {
		d.stamp, d.roots, d.two = p.stamp, f.roots, 2
		p.jobRows, p.stamps = append(p.jobRows, alignedJob{job: d.job}), p.stamps+p.stamp
	}
	if err := errors.Join(fill(p.device, &p.jobs, p.jobRows), staging.reserve(p.device, read)); err != nil {
		return err
	}
	return p.device.Submit(func(e *wgpu.CommandEncoder) (err error) {
		if first {
			err = e.ClearBuffer(p.results.Buffer, 0, 4*uint64(f.clearedWords))
		}
		for i := 0; i < len(p.dispatches) && err == nil; i++ {
			d := &p.dispatches[i]
			err = p.device.Dispatch(e, p.pipelines[d.kernel], d.groups, p.bindings(f, d.kernel, i))
		}
		if err != nil || read == 0 {
			return err
		}
		return e.CopyBufferToBuffer(p.results.Buffer, 0, staging.Buffer, 0, uint64(read))
	})
}

func (p *pilot) bindings(f *Flight, kernel wgsl.Kernel, job int) []wgpu.BindGroupEntry {
	of := func(section int) wgpu.BindGroupEntry {
		return wgpu.BindGroupEntry{Buffer: p.batch.Buffer, Offset: f.sections[section].first, Size: f.sections[section].size}
	}
	whole := func(b *buffer) wgpu.BindGroupEntry { return device.Whole(b.Buffer)[0] }
	pool, rigs := wgpu.BindGroupEntry{TextureView: p.pool.view}, wgpu.BindGroupEntry{TextureView: p.rigs.view}
	common := append(make([]wgpu.BindGroupEntry, 0, 10),
		wgpu.BindGroupEntry{Buffer: p.jobs.Buffer, Offset: uint64(job) * bindingBytes, Size: bindingBytes}, of(dataSection), whole(&p.results))
	switch kernel {
	case wgsl.Copy:
		return append(common, pool)
	case wgsl.Pose:
		return append(common, of(poseSection), whole(&p.scratch), rigs, pool)
	case wgsl.Shade:
		return append(common, of(viewSection), of(lightSection), of(lookSection), of(figureSection), whole(&p.scratch), pool)
	case wgsl.Pierce:
		return append(p.bindings(f, wgsl.Shade, job), of(smokeSection))
	case wgsl.Estimate:
		return append(common, whole(&p.scratch))
	case wgsl.Count:
		return append(common, of(pairSection), whole(&p.depths))
	default:
		return append(common, of(viewSection), of(smokeSection), of(lightSection), of(patchSection), of(spreadSection), of(placeSection), pool)
	}
}
