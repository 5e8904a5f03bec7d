package avoid

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/steer"
	"seeway/internal/fault"
	"seeway/internal/saved"
)

// The body is a savedHead, its agents by rising id, its walls by rising id as savedWall, and what
// save_terrain.go says. An agent is its id and nine words. Eight are floats: lag, stall, scatter, the intent,
// the lent claim and how close it has been to its goal. The last is 1 for settled, plus 2 for pushed, plus 4 for joining.
var crowdFormat = saved.Format{Name: "crowd", Magic: "SWCR", Version: 2}

type savedHead struct {
	_             uint64
	Sampler       Sampler
	Axes          Axes
	UnitsPerMeter float32
	Agents        uint32
	Walls         int32 // withoutWalls, or their count.
}

const withoutWalls = -1

const loading = "loading the crowd"

type savedWall struct {
	ID, Layers uint64
	From, To   mgl32.Vec3
	Height     float32
	Flags      WallFlags
	Velocity   mgl32.Vec3
}

// The sizes of an agent and a wall, by version. An agent of version 1 is its id and six words: lag,
// stall, two that nothing needs now, scatter and settled.
var agentSizes, wallSizes = [...]int{1: 32, 2: 44}, [...]int{1: 48, 2: 60}

// Save returns the crowd's options, walls, regions, links and memory of its agents, for saved games and rollback.
// It writes over buffer, which may be nil. Equal crowds give equal bytes, and every later release
// loads them.
func (c *Crowd) Save(buffer []byte) []byte {
	walls := make([]savedWall, 0, len(c.walls.byID))
	for _, id := range slices.Sorted(maps.Keys(c.walls.byID)) {
		w := c.walls.byID[id]
		walls = append(walls, savedWall{w.ID, w.Layers, w.From, w.To, w.Height, w.Flags, w.Velocity})
	}
	return saved.Seal(c.appendTerrain(c.appendRoutes(saved.Append(c.appendAgents(buffer, int32(len(walls))), walls))))
}

// SaveAgents is Save without the walls, regions and links, for games that save on every tick.
func (c *Crowd) SaveAgents(buffer []byte) []byte {
	return saved.Seal(c.appendRoutes(c.appendAgents(buffer, withoutWalls)))
}

func (c *Crowd) appendAgents(buffer []byte, walls int32) []byte {
	r, o, put := &c.rows, &c.options, binary.LittleEndian
	bytes := saved.Append(crowdFormat.Begin(buffer[:0]), savedHead{
		Sampler: o.Sampler, Axes: o.Axes, UnitsPerMeter: o.UnitsPerMeter, Agents: uint32(len(r.ids)), Walls: walls,
	})
	bytes = slices.Grow(bytes, len(r.ids)*agentSizes[crowdFormat.Version]+saved.Overhead)
	for _, row := range r.byID() {
		m := &r.memories[row]
		bytes = put.AppendUint64(bytes, r.ids[row])
		for _, number := range [...]float32{m.Lag, m.Stall, m.Scatter, m.Intent.X, m.Intent.Y, m.Lent.Priority, m.Lent.Distance, m.Closest} {
			bytes = put.AppendUint32(bytes, math.Float32bits(number))
		}
		var flags uint32
		if m.Settled {
			flags |= 1
		}
		if m.Pushed {
			flags |= 2
		}
		if m.Joining {
			flags |= 4
		}
		bytes = put.AppendUint32(bytes, flags)
	}
	return bytes
}

// Load makes the crowd what it was when it was saved. The bytes of SaveAgents leave it its walls, regions and links;
// if those are not what they were at the save, paths are found again. Walls, regions and links load only into a crowd
// with their axes and unit. A failure changes nothing.
func (c *Crowd) Load(bytes []byte) error {
	return c.LoadRenamed(bytes, func(id uint64) (uint64, bool) { return id, true })
}

// LoadRenamed is Load for agents whose ids have changed. rename gives a saved id's new one, and whether it is loaded at all.
func (c *Crowd) LoadRenamed(bytes []byte, rename func(saved uint64) (id uint64, keep bool)) error {
	body, version, err := crowdFormat.Open(bytes)
	if err != nil {
		return err
	}
	head, body, err := readHead(body, version)
	if err != nil {
		return err
	}
	agentBytes, wallBytes := int(head.Agents)*agentSizes[version], int(max(head.Walls, 0))*wallSizes[version]
	// A path takes twice its saved bytes. The rest of what agents take is asked for by their next step.
	reading := int(head.Agents)*agentLoading + int(max(head.Walls, 0))*wallKept + 2*(len(body)-agentBytes-wallBytes)
	loan, err := c.ledger.Borrow(loading, reading)
	if err != nil {
		return err
	}
	defer loan.Return()
	ids, memories, err := readAgents(body[:agentBytes], version)
	if err != nil {
		return err
	}
	walls, err := c.readWalls(head, body[agentBytes:][:wallBytes], version)
	if err != nil {
		return err
	}
	ways, err := c.readWays(head, body[agentBytes+wallBytes:], version, &loan, reading)
	if err != nil {
		return err
	}
	restored, err := renamed(roster{ids: ids, memories: memories, routes: ways.routes}, rename)
	if err != nil {
		return err
	}
	if head.Walls != withoutWalls {
		c.walls.replace(walls)
		c.replaceTerrain(ways.regions, ways.links)
	}
	c.rows.restore(restored.ids, restored.memories, restored.routes)
	c.rows.endings, c.terrain.planned = c.rows.endings[:0], ways.planned
	c.options.Sampler, c.solver.Grid = head.Sampler, head.Sampler == SamplerGrid
	c.note()
	return nil
}

func readHead(body []byte, version uint32) (head savedHead, rest []byte, err error) {
	size, err := binary.Decode(body, binary.LittleEndian, &head)
	if err != nil || head.Sampler > SamplerGrid || head.Agents > MaxAgents || head.Walls < withoutWalls || head.Walls > MaxWalls ||
		len(body) < size+int(head.Agents)*agentSizes[version]+int(max(head.Walls, 0))*wallSizes[version] {
		return head, nil, crowdFormat.Damaged("%d bytes cannot hold the sampler %d, %d agents and %d walls",
			len(body), head.Sampler, head.Agents, head.Walls)
	}
	return head, body[size:], nil
}

func readAgents(bytes []byte, version uint32) ([]uint64, []steer.Memory, error) {
	count, get := len(bytes)/agentSizes[version], binary.LittleEndian
	ids, memories := make([]uint64, count), make([]steer.Memory, count)
	for i := range ids {
		row, m := bytes[i*agentSizes[version]:][:agentSizes[version]], &memories[i]
		number := func(word int) float32 { return math.Float32frombits(get.Uint32(row[8+4*word:])) }
		flags := get.Uint32(row[len(row)-4:])
		ids[i], m.Lag, m.Stall, m.Settled, m.Pushed, m.Joining = get.Uint64(row), number(0), number(1), flags&1 != 0, flags&2 != 0, flags&4 != 0
		if version == 1 {
			m.Scatter, m.Closest = number(4), math.MaxFloat32
		} else {
			m.Scatter, m.Intent, m.Lent = number(2), plane.Vec{X: number(3), Y: number(4)}, steer.Claim{Priority: number(5), Distance: number(6)}
			m.Closest = number(7)
		}
		if i > 0 && ids[i] <= ids[i-1] || flags > 7 || !m.Possible() {
			return nil, nil, crowdFormat.Damaged("the agent with id %d is out of order or out of range", ids[i])
		}
	}
	return ids, memories, nil
}

func (c *Crowd) hasSpaceOf(head savedHead) bool {
	return head.Axes == c.options.Axes && head.UnitsPerMeter == c.options.UnitsPerMeter
}

func (c *Crowd) checkSpace(head savedHead, what string, count int) error {
	if count == 0 || c.hasSpaceOf(head) {
		return nil
	}
	return fault.Argument("the saved %s are in axes %d with %g units to the metre, and this crowd has axes %d with %g; "+
		"load them with the options that they were saved with", what, head.Axes, head.UnitsPerMeter, c.options.Axes, c.options.UnitsPerMeter)
}

func (c *Crowd) readWalls(head savedHead, bytes []byte, version uint32) ([]Wall, error) {
	walls := make([]Wall, max(head.Walls, 0))
	if err := c.checkSpace(head, "walls", len(walls)); err != nil {
		return nil, err
	}
	for i := range walls {
		var row [60]byte // A wall of version 1 has no velocity.
		var from savedWall
		copy(row[:], bytes[i*wallSizes[version]:][:wallSizes[version]])
		_, err := binary.Decode(row[:], binary.LittleEndian, &from)
		walls[i] = Wall{ID: from.ID, Layers: from.Layers, From: from.From, To: from.To, Height: from.Height, Flags: from.Flags, Velocity: from.Velocity}
		if err != nil || walls[i].check() != nil || i > 0 && walls[i].ID <= walls[i-1].ID {
			return nil, crowdFormat.Damaged("the wall with id %d is out of order or out of range", walls[i].ID)
		}
	}
	return walls, nil
}
