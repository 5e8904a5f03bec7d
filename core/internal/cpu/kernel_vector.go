//go:build amd64 || arm64

package cpu

import (
	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/standin"
	"seeway/internal/vector"
)

func init() {
	kernelsByPath[vector.Baseline] = kernels{
		rayKernels{
			normalizeVector, transformRaysVector, hitBoxesVector, hitTrianglesVector, hitWidenedVector,
			transformBeamVector, hitBeamVector, sweepNodesVector, cullNodesVector, rasterizeLeavesVector, spreadRaysVector, streamNodesVector, streamLeavesVector,
			transformSegmentsVector, streamApartVector, streamWidenedVector,
		},
		lineKernels{
			cullLinesVector, projectLinesVector, boundLinesVector, clipLinesVector, shadeLinesVector, resolveLinesVector, addOpacityVector,
			fadeLinesVector, lightLinesVector, sumLinesVector, rankLinesVector, rescoreLinesVector,
		},
		windowKernels{boundShadowsVector, cutShadowsVector, openBandsVector},
	}
}

// compressOrders lists the set bits of each mask, with which a vector kernel moves those lanes to the front.
//
//nolint:unused // The assembly reads it.
var compressOrders = func() (table [1 << lanes][lanes]uint8) {
	for m := range table {
		for i, rest := 0, mask(m); rest != 0; i, rest = i+1, rest.rest() {
			table[m][i] = uint8(rest.first())
		}
	}
	return table
}()

//go:noescape
func normalizeVector(r *rays)

//go:noescape
func transformRaysVector(s *space, r *rays, p *packet)

//go:noescape
func hitBoxesVector(node *bvh.Node, r *rays, p *packet) uint32

//go:noescape
func hitTrianglesVector(leaf *bvh.Leaf, r *rays, p *packet, lane int) uint32

//go:noescape
func hitBeamVector(node *bvh.Node, b *beam) mask

//go:noescape
func cullNodesVector(s *raster, nodes []bvh.Node, from, count int)

//go:noescape
func rasterizeLeavesVector(s *raster, leaves []bvh.Leaf)

//go:noescape
func hitWidenedVector(leaf *bvh.Leaf, r *rays, p *packet, lane int) uint32

//go:noescape
func sweepNodesVector(s *sweep, nodes []bvh.Node)

//go:noescape
func spreadRaysVector(spread *plan.Spread, at *[2]row, r *rays)

//go:noescape
func streamNodesVector(s *stream, nodes []bvh.Node, count int)

//go:noescape
func streamLeavesVector(s *stream, leaves []bvh.Leaf)

//go:noescape
func projectLinesVector(l *lines)

//go:noescape
func cullLinesVector(l *lines, groups []standin.Lines, first int, weight float32)

//go:noescape
func boundLinesVector(l *lines)

//go:noescape
func clipLinesVector(l *lines, v *viewLimits)

//go:noescape
func shadeLinesVector(l *lines, c *caster, refs []bvh.Ref, leaves []bvh.Leaf)

//go:noescape
func resolveLinesVector(l *lines)

//go:noescape
func addOpacityVector(l *lines, d *ellipsoidCaster, groups []standin.Ellipsoids, opacity *column)

//go:noescape
func fadeLinesVector(l *lines, groups []standin.Lines, lamp *lamp)

//go:noescape
func lightLinesVector(l *lines, groups []standin.Lines, lamp *lamp, light *column)

//go:noescape
func sumLinesVector(l *lines)

//go:noescape
func rescoreLinesVector(l *lines, within *spot)

//go:noescape
func rankLinesVector(l *lines, near *spot) mask

//go:noescape
func transformBeamVector(b *beam, s *space, h *hull)

//go:noescape
func transformSegmentsVector(s *space, r *rays, p *packet)

//go:noescape
func streamApartVector(s *stream, nodes []bvh.Node, count int)

//go:noescape
func streamWidenedVector(s *stream, leaves []bvh.Leaf)

//go:noescape
func boundShadowsVector(h *shadows, f *gridFrame, node *bvh.Node, to *shadowBounds) mask

//go:noescape
func cutShadowsVector(h *shadows, f *gridFrame, leaf *bvh.Leaf, points *pointMask, bands mask, firstWord, endWord int)

//go:noescape
func openBandsVector(h *shadows, b *shadowBounds, child int) mask
