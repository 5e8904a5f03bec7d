package avoid

// What a crowd takes of memory. The figures are bytes, a little above what was measured.

import (
	"seeway/avoid/internal/steer"
	"seeway/internal/memory"
)

const (
	agentKept, routeKept   = 1000, 800
	agentLoading           = 350 // With room for its route.
	wallKept, wallIndexing = 250, 500
	pieceKept              = 180 // Of a wall in the index.
	linkKept               = 750
	// Of a triangle of a region, which takes the most if it joins no other.
	triangleBuilding, triangleKept = 1300, 500
	// A triangle or a link is joined to the rest, and searched, only when it is first needed.
	triangleJoining, triangleSearching = 350, 100
)

// Account is what a context holds of memory.
type Account = memory.Account

// ledger is what a crowd has room for.
type ledger struct {
	memory.Share
	agents, routes, walls, pieces, searched memory.Room
	unjoined                                int // Triangles.
}

// ChargeTo counts the crowd's memory on an account until Release, and holds it to that account's budget.
func (c *Crowd) ChargeTo(account *Account) {
	c.ledger.Set(0)
	c.ledger.Share = account.NewShare()
	c.note()
}

// Release takes the crowd off its account.
func (c *Crowd) Release() {
	c.ledger.Release()
	c.ledger.Share = memory.Share{}
}

// Bytes is about how much memory the crowd keeps. Saving it takes no more.
func (c *Crowd) Bytes() int { return c.ledger.Bytes() }

// note follows each change.
func (c *Crowd) note() {
	l, t := &c.ledger, &c.terrain
	l.agents.Fit(len(c.rows.bodies))
	l.routes.Fit(len(c.rows.borders))
	l.walls.Fit(len(c.walls.byID))
	l.pieces.Fit(c.solver.Walls.Pieces())
	bytes := int(l.agents)*agentKept + max(len(c.rows.ids)-int(l.agents), 0)*agentLoading + int(l.routes)*routeKept + int(l.walls)*wallKept + int(l.pieces)*pieceKept + len(t.links)*linkKept + t.triangles*triangleKept
	memory.Drop(l.Bytes() - bytes)
	l.Set(bytes)
}

// joiningCost is what the next search of the regions on so many threads takes.
func (c *Crowd) joiningCost(threads int) int {
	return c.ledger.unjoined*triangleJoining + c.ledger.searched.Lacks(c.terrain.triangles*threads)*triangleSearching
}

func (c *Crowd) noteJoined(threads int) {
	c.ledger.unjoined = 0
	c.ledger.searched.Fit(c.terrain.triangles * threads)
}

// borrowForSearch is for the host's own questions.
func (c *Crowd) borrowForSearch() (memory.Loan, error) {
	loan, err := c.ledger.Borrow("searching the regions", c.joiningCost(1))
	if err == nil {
		c.noteJoined(1)
	}
	return loan, err
}

// borrowForPlans raises a step's loan once it is known whether any agent navigates.
func (c *Crowd) borrowForPlans(loan *memory.Loan, dt float32, agents int) error {
	l, threads := &c.ledger, 0
	bytes := l.agents.Lacks(agents) * agentKept
	if c.rows.navigating.Load() || len(c.rows.routes) > 0 {
		threads = c.rows.threads
		bytes += l.routes.Lacks(agents)*routeKept + c.joiningCost(threads)
	}
	if dt > 0 {
		walls, pieces := c.walls.unflushed(&c.rows.ground)
		bytes += walls*wallIndexing + min(pieces, steer.PieceRoom)*pieceKept
		if walls > 0 && len(c.walls.byID) > c.solver.Walls.Len() { // Its tables may be copied.
			bytes += (c.solver.Walls.Pieces()*pieceKept + c.solver.Walls.Len()*wallKept) / 4
		}
	}
	err := loan.RaiseTo("the step", bytes)
	if err == nil && c.rows.navigating.Load() && dt > 0 {
		c.noteJoined(threads)
	}
	return err
}
