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
			normalizeAVX2, transformRaysAVX2, hitBoxesAVX2, hitTrianglesAVX2, hitWidenedAVX2,
			transformBeamAVX2, hitBeamAVX2, sweepNodesAVX2, cullNodesAVX2, rasterizeLeavesAVX2, spreadRaysAVX2, streamNodesAVX2, streamLeavesAVX2,
			transformSegmentsAVX2, streamApartAVX2, streamWidenedAVX2,
		},
		lineKernels{
			cullLinesAVX2, projectLinesAVX2, boundLinesAVX2, clipLinesAVX2, shadeLinesAVX2, resolveLinesAVX2, addOpacityAVX2,
			fadeLinesAVX2, lightLinesAVX2, sumLinesAVX2, rankLinesAVX2, rescoreLinesAVX2,
		},
		windowKernels{boundShadowsAVX2, cutShadowsAVX2, openBandsAVX2},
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
func normalizeAVX2(r *rays)

//go:noescape
func transformRaysAVX2(s *space, r *rays, p *packet)

//go:noescape
func hitBoxesAVX2(node *bvh.Node, r *rays, p *packet) uint32

//go:noescape
func hitTrianglesAVX2(leaf *bvh.Leaf, r *rays, p *packet, lane int) uint32

//go:noescape
func hitBeamAVX2(node *bvh.Node, b *beam) mask

//go:noescape
func cullNodesAVX2(s *raster, nodes []bvh.Node, from, count int)

//go:noescape
func rasterizeLeavesAVX2(s *raster, leaves []bvh.Leaf)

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
func cullLinesAVX2(l *lines, groups []standin.Lines, first int, weight float32)

//go:noescape
func boundLinesAVX2(l *lines)

//go:noescape
func clipLinesAVX2(l *lines, v *viewLimits)

//go:noescape
func shadeLinesAVX2(l *lines, c *caster, refs []bvh.Ref, leaves []bvh.Leaf)

//go:noescape
func resolveLinesAVX2(l *lines)

//go:noescape
func addOpacityAVX2(l *lines, d *ellipsoidCaster, groups []standin.Ellipsoids, opacity *column)

//go:noescape
func fadeLinesAVX2(l *lines, groups []standin.Lines, lamp *lamp)

//go:noescape
func lightLinesAVX2(l *lines, groups []standin.Lines, lamp *lamp, light *column)

//go:noescape
func sumLinesAVX2(l *lines)

//go:noescape
func rescoreLinesAVX2(l *lines, within *spot)

//go:noescape
func rankLinesAVX2(l *lines, near *spot) mask

//go:noescape
func transformBeamAVX2(b *beam, s *space, h *hull)

//go:noescape
func transformSegmentsAVX2(s *space, r *rays, p *packet)

//go:noescape
func streamApartAVX2(s *stream, nodes []bvh.Node, count int)

//go:noescape
func streamWidenedAVX2(s *stream, leaves []bvh.Leaf)

//go:noescape
func boundShadowsAVX2(h *shadows, f *gridFrame, node *bvh.Node, to *shadowBounds) mask

//go:noescape
func cutShadowsAVX2(h *shadows, f *gridFrame, leaf *bvh.Leaf, points *pointMask, bands mask, firstWord, endWord int)

//go:noescape
func openBandsAVX2(h *shadows, b *shadowBounds, child int) mask
