package scene

import (
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/bvh"
)

// The groups of a snapshot.
const (
	Still = iota
	Moving
)

// MaxFlatNodes bounds Group.Flat.
const MaxFlatNodes = 16

// Group is instances under one tree.
type Group struct {
	Instances []*Placed // By leaf. The still group has gaps, and instances that a snapshot does not hold.
	Tree      *bvh.Tree
	Targets   *bvh.Tree // Only the leaves of bodies, so that an observer need not pass through the scenery.
	// Flat has all the leaves with nothing above them, if they move and are few. A beam tests that sooner than a tree.
	Flat []bvh.Node
}

// Snapshot is what one batch can meet of a scene. It stays valid until its Stage is told to release
// it, but must not be read while the Stage is at work.
type Snapshot struct {
	Groups [2]*Group
	Plain  bool // Every instance is opaque and solid, with no weight or light of its own.
	Serial uint64

	still *stillGroup
}

// Holds reports whether an instance of one of the groups is part of this snapshot.
func (s *Snapshot) Holds(p *Placed) bool { return p.from <= s.Serial && s.Serial < p.until }

// TakeStillChanges returns the nodes and the leaves of the still group that were written since the last
// call. It is for the latest snapshot.
func (s *Snapshot) TakeStillChanges() (nodes, leaves []int32) {
	return s.still.tree.Changed.Take(), s.still.changed.Take()
}

// IsTarget is false for scenery, and for a part that has shrunk to a point, which would still stretch
// its body's bounds.
func (p *Placed) IsTarget() bool { return p.Body != 0 && p.Span != (mgl64.Mat3{}) }
