package steer

import (
	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
)

// Wall is a segment, in the units of Body.
type Wall struct {
	ID, Layers          uint64
	From, To, Velocity  plane.Vec
	Span                plane.Span
	StopsCenter, OneWay bool
	Spares              bool // It does not stop a body that Navigates.
}

// The box of a long diagonal wall holds much that is far from it, so the index has it in pieces.
const (
	pieceWidth = 2   // Of a piece's box, in about metres.
	mostPieces = 256 // Of one wall.
)

// PieceRoom is how many pieces the index takes. Further walls stay whole.
const PieceRoom = 1 << 22

// Pieces is the most that the index makes of a wall.
func (w Wall) Pieces() int { return piecesOf(w.To.Sub(w.From), 0) }

func piecesOf(along plane.Vec, lead float32) int {
	return int(plane.Clamp(min(plane.Abs(along.X), plane.Abs(along.Y))/(pieceWidth+lead), 1, mostPieces))
}

// Walls is a set of walls by id. The zero value is empty. A change costs the same among any number
// of walls, and no result depends on the order of the changes.
type Walls struct {
	all   []kernel.Wall // Those that have been removed stay, until their places are taken.
	free  []int32
	byID  map[uint64]int32 // Indices into all.
	index space.Index

	spares  []bool // By wall.
	sparing int    // How many do.

	// The index's handles for a wall's pieces form a list.
	first []int32 // By wall.
	next  []int32 // By handle.
	cutUp []bool  // By wall: it has more than one.
}

const noPiece = -1

// Set adds a wall, or replaces the one with its id.
func (w *Walls) Set(from Wall) {
	if w.byID == nil {
		w.byID = map[uint64]int32{}
	}
	w.Remove(from.ID)
	wall := kernel.Wall{
		From: from.From, To: from.To, Lead: float32(from.Velocity.Len() * float32(leadFactor*yieldSeconds)), Clearance: 1,
		Velocity: from.Velocity, Span: from.Span, ID: from.ID, Layers: from.Layers,
	}
	if from.StopsCenter {
		wall.Clearance = centerClearance
	}
	if from.OneWay {
		wall.OneWay = 1
	}
	at := space.Take(&w.all, &w.free)
	if int(at) == len(w.first) {
		w.first, w.cutUp, w.spares = append(w.first, 0), append(w.cutUp, false), append(w.spares, false)
	}
	w.all[at], w.byID[wall.ID] = wall, at
	if w.spares[at] = from.Spares; from.Spares {
		w.sparing++
	}
	w.addPieces(at)
}

func (w *Walls) addPieces(at int32) {
	wall, pieces := &w.all[at], 1
	along := wall.To.Sub(wall.From)
	if w.index.Len() < PieceRoom {
		pieces = piecesOf(along, wall.Lead)
	}
	w.first[at], w.cutUp[at] = noPiece, pieces > 1
	margin := wall.Lead
	if pieces > 1 {
		margin += float32(2 * (rounding(wall.From) + rounding(wall.To)))
	}
	for piece, from := 1, wall.From; piece <= pieces; piece++ {
		to := wall.To.Sub(along.Scale(float32(pieces-piece) / float32(pieces)))
		handle := w.index.Add(at, space.Bounds{Box: plane.Around(from, margin).Union(plane.Around(to, margin)), Span: wall.Span})
		if int(handle) == len(w.next) {
			w.next = append(w.next, 0)
		}
		w.next[handle], w.first[at], from = w.first[at], handle, to
	}
}

// Len counts the walls.
func (w *Walls) Len() int { return len(w.byID) }

// Pieces counts those of all the walls.
func (w *Walls) Pieces() int { return w.index.Len() }

// mayStop reports whether there is any wall that does not spare the body.
func (w *Walls) mayStop(b *Body) bool {
	return b.role != fixed && (!b.Navigates || w.sparing < len(w.byID))
}

// bearsOn is about one wall.
func (w *Walls) bearsOn(index int32, b *Body) bool {
	return b.Seen&w.all[index].Layers != 0 && (!b.Navigates || !w.spares[index])
}

func (w *Walls) isCutUp(index int32) bool { return w.cutUp[index] }

// Remove removes the wall with the id, if there is one.
func (w *Walls) Remove(id uint64) {
	at, found := w.byID[id]
	if !found {
		return
	}
	for handle := w.first[at]; handle != noPiece; handle = w.next[handle] {
		w.index.Remove(handle)
	}
	if w.spares[at] {
		w.sparing--
	}
	delete(w.byID, id)
	w.free = append(w.free, at)
}

// Clear removes every wall.
func (w *Walls) Clear() { *w = Walls{} }
