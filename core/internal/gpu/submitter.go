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

// submitter takes flights to the GPU, in their order. Apart from its channels, it is touched only on the device's thread.
//
// A flight goes in chunks of a few submits, each of which ends by reading something back. Only a few chunks
// are out at a time, so little is left to finish when a batch is cancelled.
type submitter struct {
	*kernels
	flights chan *Flight
	stopped chan struct{}
	closing bool
	current *Flight // It has chunks to come.

	pool, rigs                            rows
	jobs, batch, results, scratch, depths buffer
	staging                               [MaxFlights]buffer // A ring.
	nextStaging                           int
	chunks                                []chunk // Those that are out, oldest first.
	pace                                  pace
	stamp, stamps                         uint32 // Of the flight at hand, and the sum for its dispatches so far.

	dispatches []dispatch
	jobRows    []alignedJob
}

type chunk struct{ rays, submits int }

type alignedJob struct {
	job
	_ [bindingBytes - 48]byte
}

func newSubmitter(k *kernels) *submitter {
	s := &submitter{kernels: k, flights: make(chan *Flight, MaxFlights), stopped: make(chan struct{}), pace: newPace(k.device.Software)}
	for _, b := range s.buffers() {
		b.usage = wgpu.BufferUsageStorage | wgpu.BufferUsageCopyDst | wgpu.BufferUsageCopySrc
	}
	s.jobs.usage = wgpu.BufferUsageUniform | wgpu.BufferUsageCopyDst
	for i := range s.staging {
		s.staging[i].usage = wgpu.BufferUsageMapRead | wgpu.BufferUsageCopyDst
	}
	return s
}

func (s *submitter) buffers() []*buffer {
	all := []*buffer{&s.jobs, &s.batch, &s.results, &s.scratch, &s.depths}
	for i := range s.staging {
		all = append(all, &s.staging[i])
	}
	return all
}

// submitPending sends out as many chunks as there is room for.
func (s *submitter) submitPending() error {
	for len(s.chunks) < s.pace.chunks && (s.current != nil || len(s.flights) > 0) {
		f, first := s.current, s.current == nil
		if first {
			f = <-s.flights
		}
		last, err := s.submitChunk(f, first)
		if err != nil {
			return err
		}
		if s.current = f; last {
			s.current = nil
		}
	}
	if s.closing && len(s.chunks) == 0 {
		for _, b := range s.buffers() {
			b.release()
		}
		s.pool.release()
		s.rigs.release()
		s.device.Poll(false, nil) // wgpu frees them in a poll.
		s.closing = false
		close(s.stopped)
	}
	return nil
}

// close waits until every flight has landed. A lost device keeps its buffers, since no call to it is safe.
func (s *submitter) close() {
	_ = device.Do(func() error {
		s.closing = true
		return s.submitPending()
	})
	select {
	case <-s.stopped:
	case <-device.WhenLost():
	}
}

func (s *submitter) upload(f *Flight) error {
	d := s.device
	// No sum of a flight's stamps is likely to be that of an earlier one's.
	const stampStep = 0x9e3779b8
	s.stamp = (s.stamp + stampStep) | 1
	s.stamps = 0
	err := errors.Join(
		s.pool.update(d, &f.pool), s.rigs.update(d, &f.rigs), fill(d, &s.batch, f.bytes),
		s.results.reserve(d, 4*int(f.resultWords)), s.scratch.reserve(d, rowBytes*f.scratchRows), s.depths.reserve(d, 4*f.depthPixels))
	for i := 0; i < len(f.depths) && err == nil; i++ {
		err = errors.Join(
			write(d, &s.depths, 4*int(f.pairRows[i].environment), f.depths[i].Environment),
			write(d, &s.depths, 4*int(f.pairRows[i].body), f.depths[i].Target))
	}
	return err
}

// submitChunk returns whether the chunk is the flight's last.
func (s *submitter) submitChunk(f *Flight, first bool) (last bool, err error) {
	defer func(began clock.Moment) { f.Spent += clock.Since(began) }(clock.Now())
	if first {
		if err := s.upload(f); err != nil {
			return true, err
		}
	}
	start, staging, words, own := clock.Now(), &s.staging[s.nextStaging], uint32(stampWords), chunk{}
	for ; own.submits < s.pace.submitsInChunk && !last; own.submits, first = own.submits+1, false {
		var rays, read int
		if s.dispatches = f.appendCopies(s.dispatches[:0]); f.ctx.Err() == nil {
			s.dispatches, rays = f.appendWork(s.dispatches, s.pace.size())
		}
		if own.rays, last = own.rays+rays, f.ctx.Err() != nil; f.unfinished() == nil {
			last, words = true, f.readWords
		}
		if last || own.submits == s.pace.submitsInChunk-1 {
			read = 4 * int(words)
		}
		if err := s.submit(f, first, staging, read); err != nil {
			return true, err
		}
	}
	s.nextStaging = (s.nextStaging + 1) % MaxFlights
	s.await(f, staging, words, own, last, start)
	return last, nil
}

// await reads back some results when a chunk is done.
func (s *submitter) await(f *Flight, staging *buffer, words uint32, own chunk, last bool, start clock.Moment) {
	// The oldest chunk that is out may be all but done.
	since, stamps := own, s.stamps
	for i, ahead := range s.chunks {
		if since.submits += ahead.submits; i > 0 {
			since.rays += ahead.rays
		}
	}
	s.chunks = append(s.chunks, own)
	s.device.Read(device.Reading{Buffer: staging.Buffer, Size: 4 * int(words), Then: s.submitPending, Done: func(bytes []byte, polling time.Duration) error {
		began, results := clock.Now(), cast[uint32](bytes)
		if results[0] != stamps {
			return fmt.Errorf("its driver gave back the stamp %#x for work whose stamp was %#x", results[0], stamps)
		}
		if f.Spent += polling; last {
			f.results, f.answered = append(f.results[:0], results...), f.unfinished() == nil
			f.Took, f.Spent = clock.Since(f.started), f.Spent+clock.Since(began)
			close(f.Landed)
		}
		s.pace.note(since.rays, since.submits, clock.Since(start))
		s.chunks = slices.Delete(s.chunks, 0, 1)
		return nil
	}})
}

// submit runs the dispatches, and then copies so many bytes of the results. A flight's first clears those.
func (s *submitter) submit(f *Flight, first bool, staging *buffer, read int) error {
	s.jobRows = s.jobRows[:0]
	for _, d := range s.dispatches {
		d.stamp, d.roots, d.two = s.stamp, f.roots, 2
		s.jobRows, s.stamps = append(s.jobRows, alignedJob{job: d.job}), s.stamps+s.stamp
	}
	if err := errors.Join(fill(s.device, &s.jobs, s.jobRows), staging.reserve(s.device, read)); err != nil {
		return err
	}
	return s.device.Submit(func(e *wgpu.CommandEncoder) (err error) {
		if first {
			err = e.ClearBuffer(s.results.Buffer, 0, 4*uint64(f.clearedWords))
		}
		for i := 0; i < len(s.dispatches) && err == nil; i++ {
			d := &s.dispatches[i]
			err = s.device.Dispatch(e, s.pipelines[d.kernel], d.groups, s.bindings(f, d.kernel, i))
		}
		if err != nil || read == 0 {
			return err
		}
		return e.CopyBufferToBuffer(s.results.Buffer, 0, staging.Buffer, 0, uint64(read))
	})
}

func (s *submitter) bindings(f *Flight, kernel wgsl.Kernel, job int) []wgpu.BindGroupEntry {
	of := func(section int) wgpu.BindGroupEntry {
		return wgpu.BindGroupEntry{Buffer: s.batch.Buffer, Offset: f.sections[section].first, Size: f.sections[section].size}
	}
	whole := func(b *buffer) wgpu.BindGroupEntry { return device.Whole(b.Buffer)[0] }
	pool, rigs := wgpu.BindGroupEntry{TextureView: s.pool.view}, wgpu.BindGroupEntry{TextureView: s.rigs.view}
	common := append(make([]wgpu.BindGroupEntry, 0, 10),
		wgpu.BindGroupEntry{Buffer: s.jobs.Buffer, Offset: uint64(job) * bindingBytes, Size: bindingBytes}, of(dataSection), whole(&s.results))
	switch kernel {
	case wgsl.Copy:
		return append(common, pool)
	case wgsl.Pose:
		return append(common, of(poseSection), whole(&s.scratch), rigs, pool)
	case wgsl.Shade:
		return append(common, of(viewSection), of(lightSection), of(lookSection), of(figureSection), whole(&s.scratch), pool)
	case wgsl.Trace:
		return append(s.bindings(f, wgsl.Shade, job), of(smokeSection))
	case wgsl.Estimate:
		return append(common, whole(&s.scratch))
	case wgsl.Count:
		return append(common, of(pairSection), whole(&s.depths))
	case wgsl.Cast:
		return append(common, of(viewSection), of(smokeSection), of(raySection), of(windowSection), pool)
	default:
		return append(common, of(viewSection), of(smokeSection), of(lightSection), of(patchSection), of(spreadSection), of(placeSection), pool)
	}
}
