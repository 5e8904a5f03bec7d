package gpu

import (
	"slices"

	"seeway/internal/fault"
	"seeway/internal/memory"
)

// A mesh that has left every batch's reach keeps its rows for so many batches, since it often comes back.
const graceBatches = 64

// residency knows what a texture holds, and gathers what is to be written to it.
type residency struct {
	allocator
	batch        uint64
	residents    map[any]*resident // By weak pointers, so that a mesh that is unloaded does not wait for its grace to end.
	unreferenced []*resident       // Those that no still instance holds.
	uploads      []upload
}

// resident is rows that stay from one batch to the next.
type resident struct {
	key            any
	first, rows    int
	references     int
	until          uint64 // The last batch for which it stays without references.
	isUnreferenced bool
}

// upload is rows that are filled once it is known that the texture has room for all.
type upload struct {
	first, rows int
	fill        func(first int, to []row)
}

// begin frees what has expired, before anything of the next batch is given rows.
func (s *residency) begin() {
	s.batch++
	if s.residents == nil {
		s.residents = map[any]*resident{}
	}
	s.unreferenced = slices.DeleteFunc(s.unreferenced, func(r *resident) bool {
		r.isUnreferenced = r.references == 0 && r.until+1 >= s.batch
		if !r.isUnreferenced && r.references == 0 {
			s.free(r.first, r.rows)
			delete(s.residents, r.key)
		}
		return !r.isUnreferenced
	})
}

// touch returns what is stored under a key, or nil, and keeps it for this batch and so many more.
func (s *residency) touch(key any, grace uint64) *resident {
	r := s.residents[key]
	if r != nil {
		r.until = s.batch + grace
	}
	return r
}

// insert stores something under a key that touch did not find.
func (s *residency) insert(key any, grace uint64, rows int, fill func(first int, to []row)) *resident {
	r := &resident{key: key, first: s.allocate(rows), rows: rows, until: s.batch + grace, isUnreferenced: true}
	s.residents[key] = r
	s.unreferenced = append(s.unreferenced, r)
	s.write(r.first, rows, fill)
	return r
}

// release undoes references++. r may be nil.
func (s *residency) release(r *resident) {
	if r == nil {
		return
	}
	r.references--
	if r.references == 0 && !r.isUnreferenced {
		r.isUnreferenced = true
		s.unreferenced = append(s.unreferenced, r)
	}
}

func (s *residency) write(first, rows int, fill func(first int, to []row)) {
	s.uploads = append(s.uploads, upload{first, rows, fill})
}

// writes is what a flight takes to one texture.
type writes struct {
	end    int // It needs so many rows.
	blocks []span
	rows   []row // Those of one block after another.
}

// Fewer rows than this go through copy.wgsl.
const leastBlock = 512

// flush fills the uploads. Unless scattered is nil, it appends the small ones to that as copy.wgsl takes them.
func (s *residency) flush(w *writes, scattered *[]uint32) {
	total, all := leastBlock, leastBlock
	for _, a := range s.uploads {
		if all += a.rows; a.rows >= leastBlock || scattered == nil {
			total += a.rows
		}
	}
	// The rows are copied once more on their way to the driver, which may keep them in the system's memory too.
	fault.Abandon((*memory.Account)(nil).Check("", 3*rowBytes*memory.Room(cap(w.rows)).Lacks(total)+5*rowBytes*(all-total)))
	w.end = s.end
	w.blocks = w.blocks[:0]
	w.rows = slices.Grow(w.rows[:0], total)
	for _, a := range s.uploads {
		rows := w.rows[len(w.rows):][:a.rows]
		a.fill(a.first, rows)
		if a.rows >= leastBlock || scattered == nil {
			w.blocks = append(w.blocks, span{a.first, a.first + a.rows})
			w.rows = w.rows[:len(w.rows)+a.rows]
			continue
		}
		for i, r := range rows {
			*scattered = append(*scattered, uint32(a.first+i), r[0], r[1], r[2], r[3])
		}
	}
	clear(s.uploads)
	s.uploads = s.uploads[:0]
}
