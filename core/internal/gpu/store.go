package gpu

import "slices"

// A mesh that has left every batch's reach keeps its rows for so many batches, since it often comes back.
const graceBatches = 64

// store knows what a texture holds, and gathers what is to be written to it.
type store struct {
	space
	batch     uint64
	residents map[any]*resident
	loose     []*resident // Those that no still instance holds.
	arrivals  []arrival
}

// resident is rows that stay from one batch to the next.
type resident struct {
	key         any
	first, rows int
	holders     int
	until       uint64 // The last batch for which it stays without holders.
	isLoose     bool
}

// arrival is rows that are filled once it is known that the texture has room for all.
type arrival struct {
	first, rows int
	fill        func(first int, to []row)
}

// begin frees what has expired, before anything of the next batch is given rows.
func (s *store) begin() {
	if s.batch++; s.residents == nil {
		s.residents = map[any]*resident{}
	}
	s.loose = slices.DeleteFunc(s.loose, func(r *resident) bool {
		if r.isLoose = r.holders == 0 && r.until+1 >= s.batch; !r.isLoose && r.holders == 0 {
			s.free(r.first, r.rows)
			delete(s.residents, r.key)
		}
		return !r.isLoose
	})
}

// keep returns what is stored under a key, or nil, and keeps it for this batch and so many more.
func (s *store) keep(key any, grace uint64) *resident {
	r := s.residents[key]
	if r != nil {
		r.until = s.batch + grace
	}
	return r
}

// admit stores something under a key that keep did not find.
func (s *store) admit(key any, grace uint64, rows int, fill func(first int, to []row)) *resident {
	r := &resident{key: key, first: s.take(rows), rows: rows, until: s.batch + grace, isLoose: true}
	s.residents[key], s.loose = r, append(s.loose, r)
	s.write(r.first, rows, fill)
	return r
}

// letGo undoes holders++. r may be nil.
func (s *store) letGo(r *resident) {
	if r == nil {
		return
	}
	if r.holders--; r.holders == 0 && !r.isLoose {
		r.isLoose, s.loose = true, append(s.loose, r)
	}
}

func (s *store) write(first, rows int, fill func(first int, to []row)) {
	s.arrivals = append(s.arrivals, arrival{first, rows, fill})
}

// writes is what a flight takes to one texture.
type writes struct {
	end    int // It needs so many rows.
	blocks []gap
	rows   []row // Those of one block after another.
}

// Fewer rows than this go through copy.wgsl.
const leastBlock = 512

// deliver fills the arrivals. Unless scattered is nil, it appends the small ones to that as copy.wgsl takes them.
func (s *store) deliver(w *writes, scattered *[]uint32) {
	total := leastBlock
	for _, a := range s.arrivals {
		if a.rows >= leastBlock || scattered == nil {
			total += a.rows
		}
	}
	w.end, w.blocks, w.rows = s.end, w.blocks[:0], slices.Grow(w.rows[:0], total)
	for _, a := range s.arrivals {
		rows := w.rows[len(w.rows):][:a.rows]
		if a.fill(a.first, rows); a.rows >= leastBlock || scattered == nil {
			w.blocks, w.rows = append(w.blocks, gap{a.first, a.first + a.rows}), w.rows[:len(w.rows)+a.rows]
			continue
		}
		for i, r := range rows {
			*scattered = append(*scattered, uint32(a.first+i), r[0], r[1], r[2], r[3])
		}
	}
	clear(s.arrivals)
	s.arrivals = s.arrivals[:0]
}
