package cpu

import (
	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/standin"
	"seeway/internal/vector"
)

func init() {
	kernelsByPath[vector.AVX2] = kernels{
		rayKernels{
			normalizeAVX2, aimAVX2, hitBoxesAVX2, hitTrianglesAVX2, hitWidenedAVX2,
			aimBeamAVX2, hitBeamAVX2, sweepNodesAVX2, siftNodesAVX2, markLeavesAVX2, spreadRaysAVX2, streamNodesAVX2, streamLeavesAVX2,
		},
		lineKernels{
			pickLinesAVX2, projectLinesAVX2, boundLinesAVX2, clipLinesAVX2, shadeLinesAVX2, settleLinesAVX2, dimLinesAVX2,
			lightLinesAVX2, weighLinesAVX2, rankLinesAVX2, screenLinesAVX2,
		},
	}
}

// packings lists the set bits of each mask, with which a vector kernel moves those lanes to the front.
//
//nolint:unused // The assembly reads it.
var packings = func() (table [1 << lanes][lanes]uint8) {
	for m := range table {
		for i, rest := 0, mask(m); rest != 0; i, rest = i+1, rest.rest() {
			table[m][i] = uint8(rest.first())
		}
	}
	return table
}()

//go:noescape
func normalizeAVX2(r *rays)

//go:noescape
func aimAVX2(s *space, r *rays, p *packet)

//go:noescape
func hitBoxesAVX2(node *bvh.Node, r *rays, p *packet) uint32

//go:noescape
func hitTrianglesAVX2(leaf *bvh.Leaf, r *rays, p *packet, lane int) uint32

//go:noescape
func hitBeamAVX2(node *bvh.Node, b *beam) mask

//go:noescape
func siftNodesAVX2(s *sketch, nodes []bvh.Node, from, count int)

//go:noescape
func markLeavesAVX2(s *sketch, leaves []bvh.Leaf)

//go:noescape
func hitWidenedAVX2(leaf *bvh.Leaf, r *rays, p *packet, lane int) uint32

//go:noescape
func sweepNodesAVX2(s *sweep, nodes []bvh.Node)

//go:noescape
func spreadRaysAVX2(spread *plan.Spread, at *[2]row, r *rays)

//go:noescape
func streamNodesAVX2(s *stream, nodes []bvh.Node, count int)

//go:noescape
func streamLeavesAVX2(s *stream, leaves []bvh.Leaf)

//go:noescape
func projectLinesAVX2(l *lines)

//go:noescape
func pickLinesAVX2(l *lines, groups []standin.Lines, first int, weight float32)

//go:noescape
func boundLinesAVX2(l *lines)

//go:noescape
func clipLinesAVX2(l *lines, v *viewLimits)

//go:noescape
func shadeLinesAVX2(l *lines, c *caster, refs []bvh.Ref, leaves []bvh.Leaf)

//go:noescape
func settleLinesAVX2(l *lines)

//go:noescape
func dimLinesAVX2(l *lines, d *dimmer, groups []standin.Ellipsoids, opacity *column)

//go:noescape
func lightLinesAVX2(l *lines, groups []standin.Lines, lamp *lamp, light *column)

//go:noescape
func weighLinesAVX2(l *lines)

//go:noescape
func screenLinesAVX2(l *lines, within *spot)

//go:noescape
func rankLinesAVX2(l *lines, near *spot) mask

//go:noescape
func aimBeamAVX2(b *beam, s *space, h *hull)
