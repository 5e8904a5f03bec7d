package plan

// An adaptive view sees a body by the lines of its stand-in, and is blocked by the ellipsoids of posed
// ones. Wherever those would be wrong, it takes the real triangles as an exact view does.

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/scene"
	"seeway/core/internal/standin"
	"seeway/internal/vector"
)

const (
	// A body of more parts is traced, since each would get too few lines.
	mostParts = 24
	// So is one whose skinned parts have less than this share of its area. Lines know little of how a
	// body hides itself, which matters more for a vehicle than for a person.
	leastSkinned = 0.5
	// And one that is deformed by more than this share of its size, since other sides of it may now show.
	mostDrift = 0.1
	// And a rigid one that is stretched this many times more one way than another, as a cube is into a
	// board, since most of its lines are on sides that have shrunk away.
	mostStretch = 16
	// And one whose box is nearer to the eye than this share of its size, where each line looks large.
	touchingRange = 0.15
	// And one whose size or distance is outside these, where the cube of a length is no float32.
	leastLength, mostLength = 1e-9, 1e9

	// An eye that asks for more rays than this wants a finer reading than any figure has lines for.
	mostFigureRays = 1000

	// A body hides by its ellipsoids only if their outline is off by less than this, in metres.
	mostMisfit = 0.015

	// The lines of a figure meet triangles with at least this share of its area one by one. A ray for
	// each line costs less among smaller ones.
	leastFacet = 1.0 / 1500
)

// Outfit is the parts of a body that share a model: a character and its clothes, or a rigid thing.
type Outfit struct {
	Parts []*scene.Placed // In the order of the model's.
	model *standin.Model
	drift float32 // In the model's units.

	posing  sync.Once
	path    vector.Path
	blocker *standin.Blocker
}

// Ellipsoids are measured from the origin of the first part. Any thread may call it.
func (o *Outfit) Ellipsoids() []standin.Ellipsoids {
	o.posing.Do(func() {
		o.model.PoseBlocker(o.path, o.blocker, func(part int) []mgl32.Mat3x4 { return o.Parts[part].Pose() }, transformFrom(o.Parts[0].Origin, o.Parts[0]))
	})
	return o.blocker[:]
}

// Compare orders outfits by the id of their first part.
func (o *Outfit) Compare(other *Outfit) int { return cmp.Compare(o.Parts[0].ID, other.Parts[0].ID) }

func transformFrom(origin mgl32.Vec3, part *scene.Placed) mgl32.Mat3x4 {
	t := part.Transform
	t[9], t[10], t[11] = t[9]-origin[0], t[10]-origin[1], t[11]-origin[2]
	return t
}

func (o *Outfit) scale(part int) float32 { return o.Parts[part].Scale(o.model.Parts[part].MainJoint) }

// Figure is a body as adaptive views see it. Its lines are measured from Origin.
type Figure struct {
	Number     int // Its index in the plan.
	Origin     mgl32.Vec3
	Center     mgl32.Vec3 // Of the box around its lines,
	Half       mgl32.Vec3 // which reaches this far from there.
	Size       float32    // The root of its area.
	LeastFacet float32    // Triangles of less area are met by rays.
	Lines      []standin.Lines
	Pieces     []Piece
}

// Piece is the groups of a figure's lines that lie on one part.
type Piece struct {
	Part       *scene.Placed
	Outfit     *Outfit // Those of one outfit stand together.
	First, End int

	source *standin.Part
	area   float32
}

// PartOf returns the part on which a line lies.
func (f *Figure) PartOf(line int) *scene.Placed {
	return f.Pieces[slices.IndexFunc(f.Pieces, func(p Piece) bool { return line/standin.Lanes < p.End })].Part
}

// IsShadedBy reports whether the lines meet an instance's triangles one by one. Else each line sends it a ray.
func (f *Figure) IsShadedBy(p *scene.Placed) bool {
	return p.Dimming == scene.Opaque && p.Facet >= f.LeastFacet && p.Mesh.Cutout() == nil
}

// CanBeSeenFrom reports whether the figure is far enough from a point, and near enough, for its lines to be projected.
func (f *Figure) CanBeSeenFrom(point *mgl32.Vec3) bool {
	way := vecOf(&f.Origin).plus(vecOf(point), -1).plus(vecOf(&f.Center), 1)
	square, least := way.dot(way), touchingRange*float64(f.Size)
	gap := square - way.abs().dot(vecOf(&f.Half)) // From its box along the way, times the way's length.
	return square < mostLength*mostLength && gap > 0 && gap*gap > least*least*square
}

// CanBeLitFrom is CanBeSeenFrom for a light. A lamp within the figure has no projection, so each line
// sends a ray to everything.
func (f *Figure) CanBeLitFrom(l *Light) bool { return l.Sun != 0 || f.CanBeSeenFrom(&l.Position) }

// HasSeveralOutfits reports whether some of the figure can hide the rest, as a shield on its arm does.
func (f *Figure) HasSeveralOutfits() bool {
	return f.Pieces[0].Outfit != f.Pieces[len(f.Pieces)-1].Outfit
}

// OutfitOf returns the outfit whose ellipsoids stand in for an instance that is in the way of a figure, or nil.
func (p *Plan) OutfitOf(instance *scene.Placed) *Outfit {
	if int(instance.Leaf) < len(p.outfits) && instance.Pose() != nil {
		return p.outfits[instance.Leaf]
	}
	return nil
}

// outfitsOf returns the outfits of a body, or nil if it is better traced.
func (p *planner) outfitsOf(body *scene.Body) []*Outfit {
	if outfits, known := p.dressed[body]; known {
		return outfits
	}
	parts := p.scratchParts[:0]
	for _, part := range body.Parts() {
		if part.IsTarget() {
			parts = append(parts, part)
		}
	}
	var outfits []*Outfit
	p.scratchParts = parts
	if len(parts) <= mostParts {
		outfits = p.outfitLists.take(len(parts))[:0]
		for parts = p.partLists.keep(parts); len(parts) > 0; {
			worn := 1
			for i := 1; i < len(parts); i++ {
				if parts[0].SharesSkeleton(parts[i]) {
					parts[worn], parts[i], worn = parts[i], parts[worn], worn+1
				}
			}
			o := p.outfitRoom.one()
			o.Parts, o.path, o.blocker = parts[:worn], p.Path, p.blockerRoom.one()
			outfits, parts = append(outfits, o), parts[worn:]
		}
	}
	p.dressed[body] = outfits
	return outfits
}

// isUsable also finds the model, which may mean a survey.
func (o *Outfit) isUsable() bool {
	if slices.ContainsFunc(o.Parts, (*scene.Placed).IsFlattened) {
		return false
	}
	if o.model == nil {
		o.model = scene.StandIn(o.Parts)
		for i, part := range o.Parts {
			if deformed := part.Deformed(); deformed != nil {
				o.drift = max(o.drift, o.model.Parts[i].Drift(deformed))
			}
		}
	}
	return o.model.Usable && o.drift <= mostDrift*o.model.Size
}

// findBlockers notes the posed bodies that can hide by their ellipsoids.
func (p *planner) findBlockers() error {
	moving := p.Scene.Groups[scene.Moving].Instances
	p.outfits = zeros(p.outfits, len(moving))
	for _, instance := range moving {
		if instance.Pose() == nil || !instance.IsTarget() || instance.Dimming != scene.Opaque {
			continue
		}
		if err := p.ctx.Err(); err != nil {
			return err
		}
		for _, o := range p.outfitsOf(instance.Owner) {
			if slices.Contains(o.Parts, instance) && o.isUsable() && (o.model.Misfit+o.drift)*o.scale(0) <= mostMisfit*p.UnitsPerMeter {
				p.outfits[instance.Leaf] = o
			}
		}
	}
	return nil
}

// figureOf returns a figure of at most so many groups for a target, or nil if it is better traced.
func (p *planner) figureOf(t *Target, groups int) *Figure {
	skinned := slices.ContainsFunc(t.Parts, (*scene.Placed).IsSkinned)
	if !skinned && (len(t.Parts) > 1 || t.Parts[0].Deformed() != nil || isSquashed(t.Parts[0])) {
		return nil
	}
	if !skinned { // Its straight sides go into cover all at once, and it costs nothing to pose.
		groups = min(2*groups+groups/7, standin.MaxGroups)
	}
	pieces := p.pieceRoom.take(min(len(t.Parts), mostParts))[:0]
	var area, skinnedArea float32
	for _, o := range p.outfitsOf(t.Parts[0].Owner) {
		if !slices.Contains(t.Parts, o.Parts[0]) {
			continue
		}
		if !o.isUsable() || !skinned && !o.model.Convex {
			return nil
		}
		for i, part := range o.Parts {
			source, scale := &o.model.Parts[i], o.scale(i)
			if piece := (Piece{Part: part, Outfit: o, End: 1, source: source, area: source.Area * scale * scale}); source.Area > 0 {
				if pieces, area = append(pieces, piece), area+piece.area; part.IsSkinned() {
					skinnedArea += piece.area
				}
			}
		}
	}
	if size := sqrt(area); !(size > leastLength && size < mostLength) || skinned && skinnedArea < leastSkinned*area {
		return nil
	}
	f := p.figureRoom.one()
	*f = Figure{Number: len(p.Figures), Origin: pieces[0].Part.Origin, Size: sqrt(area), LeastFacet: leastFacet * area, Pieces: pieces}
	f.Lines, p.Figures = p.lineRoom.take(shareGroups(pieces, withWeights(pieces, groups, area))), append(p.Figures, f)
	p.groups += len(f.Lines)
	p.pose(f)
	return f
}

func isSquashed(part *scene.Placed) bool {
	half, least, most := part.Mesh.AsMade().Box.Half(), float32(math.Inf(1)), float32(0)
	for axis := range 3 {
		if half[axis]*mostStretch > max(half[0], half[1], half[2]) { // A sprite has no depth to be stretched.
			scale := part.Transform.Col(axis).Len()
			least, most = min(least, scale), max(most, scale)
		}
	}
	return most > mostStretch*least
}

// withWeights adds the groups that heavy pieces will take, so that the rest of a body keeps its own.
func withWeights(pieces []Piece, groups int, area float32) int {
	if len(pieces) == 1 {
		return groups
	}
	lightest := slices.MinFunc(pieces, func(a, b Piece) int { return cmp.Compare(a.Part.Weight, b.Part.Weight) }).Part.Weight
	var extra float64
	for i := range pieces {
		extra += float64(float64(pieces[i].area/area) * (float64(pieces[i].Part.Weight)/float64(lightest) - 1))
	}
	return min(groups+int(math.Ceil(float64(groups)*min(extra, 1))), standin.MaxGroups)
}

// shareGroups gives each piece at least one group, and the rest to those whose lines count for most.
// It returns how many there are.
func shareGroups(pieces []Piece, groups int) (end int) {
	if len(pieces) == 1 {
		pieces[0].End = min(groups, pieces[0].source.MostGroups())
		return pieces[0].End
	}
	for range groups - len(pieces) {
		var best *Piece
		var most float32
		for i := range pieces {
			piece := &pieces[i]
			if share := piece.area * piece.Part.Weight / float32(piece.End); share > most && piece.End < piece.source.MostGroups() {
				best, most = piece, share
			}
		}
		if best != nil {
			best.End++
		}
	}
	for i := range pieces {
		pieces[i].First, pieces[i].End = end, end+pieces[i].End
		end = pieces[i].End
	}
	return end
}

func (p *planner) pose(f *Figure) {
	p.poser.Reset()
	for i := range f.Pieces {
		piece := &f.Pieces[i]
		p.poser.Transform = transformFrom(f.Origin, piece.Part)
		p.poser.Pose(p.Path, f.Lines[piece.First:], piece.source.Lines(piece.End-piece.First, piece.Part.Deformed()), piece.Part.Pose())
	}
	box := p.poser.Box()
	f.Center, f.Half = box.Center(), box.Half()
}
