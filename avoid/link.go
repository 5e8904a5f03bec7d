package avoid

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid/internal/surface"
	"seeway/internal/fault"
)

// LinkFlags is a set of the Link... constants.
type LinkFlags uint32

// LinkOneWay leads only from From to To.
const LinkOneWay LinkFlags = 1

// Link is a jump, a ladder or a door, in the layout of seeway_link. Each end joins the nearest point of the
// regions, while there is one within 1 m.
type Link struct {
	ID       uint64 // The host's own; setting an id again replaces that link.
	Layers   uint64 // As a region's.
	From, To mgl32.Vec3
	Cost     float32 // As a region's, but its length includes its rise.
	Flags    LinkFlags
}

// SetLinks adds links, and replaces those whose ids the crowd already has. Of two rows with one id, the later counts.
func (c *Crowd) SetLinks(links []Link) error {
	if err := fault.CheckCount("links.count", len(links), MaxLinks); err != nil {
		return err
	}
	added := map[uint64]bool{}
	for row := range links {
		if err := links[row].check(&c.rows.ground); err != nil {
			return fault.InRow("links", row, err)
		}
		if _, has := c.terrain.links[links[row].ID]; !has {
			added[links[row].ID] = true
		}
	}
	if err := fault.CheckCount("the crowd's count of links", len(c.terrain.links)+len(added), MaxLinks); err != nil {
		return err
	}
	loan, err := c.ledger.Borrow("the links", len(added)*linkKept)
	if err != nil {
		return err
	}
	defer loan.Return()
	for _, link := range links {
		c.terrain.setLink(link, &c.rows.ground)
	}
	c.note()
	return nil
}

// RemoveLinks removes links by id, and skips the ids that are unknown.
func (c *Crowd) RemoveLinks(ids []uint64) {
	for _, id := range ids {
		c.terrain.removeLink(id)
	}
	c.note()
}

// Check says why a crowd with these axes and this unit would refuse the link, and is nil for a good one.
func (l *Link) Check(system Axes, unitsPerMeter float32) error {
	g := newGround(system, unitsPerMeter)
	return l.check(&g)
}

func (l *Link) check(g *ground) error {
	switch err := cmp.Or(fault.CheckVector("from", l.From), fault.CheckVector("to", l.To), fault.CheckSize("cost", l.Cost)); {
	case err != nil:
		return err
	case l.Flags&^LinkOneWay != 0:
		return fault.Argument("flags is %#x; the known flags are %#x", uint32(l.Flags), uint32(LinkOneWay))
	case !g.isOnEarth(&l.From):
		return g.tooFar("from", l.From)
	case !g.isOnEarth(&l.To):
		return g.tooFar("to", l.To)
	}
	return nil
}

func (g *ground) link(l *Link) surface.Link {
	return surface.Link{ID: l.ID, Layers: l.Layers, From: g.point(&l.From), To: g.point(&l.To), Cost: l.Cost, OneWay: l.Flags&LinkOneWay != 0}
}
