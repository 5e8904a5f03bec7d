package avoid

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"seeway/avoid/internal/steer"
	"seeway/internal/fault"
	"seeway/internal/saved"
)

// The body of version 1 is a savedHead, its agents by rising id, and its walls by rising id, each in
// the layout of Wall. An agent is its id and six words: lag, stall, retreat, pressure, scatter, settled.
var crowdFormat = saved.Format{Name: "crowd", Magic: "SWCR", Version: 1}

const savedAgentSize = 32

type savedHead struct {
	Tick          uint64
	Sampler       Sampler
	Axes          Axes
	UnitsPerMeter float32
	Agents        uint32
	Walls         int32 // withoutWalls, or their count.
}

const withoutWalls = -1

// Save returns the crowd's options, walls and memory of its agents, for saved games and rollback.
// It writes over buffer, which may be nil. Equal crowds give equal bytes, and every later release
// loads them.
func (c *Crowd) Save(buffer []byte) []byte {
	walls := make([]Wall, 0, len(c.walls.byID))
	for _, id := range slices.Sorted(maps.Keys(c.walls.byID)) {
		walls = append(walls, c.walls.byID[id])
	}
	return saved.Seal(saved.Append(c.appendAgents(buffer, int32(len(walls))), walls))
}

// SaveAgents is Save without the walls, for games that save on every tick.
func (c *Crowd) SaveAgents(buffer []byte) []byte {
	return saved.Seal(c.appendAgents(buffer, withoutWalls))
}

func (c *Crowd) appendAgents(buffer []byte, walls int32) []byte {
	r, o, put := &c.rows, &c.options, binary.LittleEndian
	bytes := saved.Append(crowdFormat.Begin(buffer[:0]), savedHead{c.solver.Tick, o.Sampler, o.Axes, o.UnitsPerMeter, uint32(len(r.ids)), walls})
	bytes = slices.Grow(bytes, len(r.ids)*savedAgentSize+saved.Overhead)
	for _, row := range r.byID() {
		m := &r.memories[row]
		bytes = put.AppendUint64(bytes, r.ids[row])
		for _, number := range [...]float32{m.Lag, m.Stall, m.Retreat, m.Pressure, m.Scatter} {
			bytes = put.AppendUint32(bytes, math.Float32bits(number))
		}
		var settled uint32
		if m.Settled {
			settled = 1
		}
		bytes = put.AppendUint32(bytes, settled)
	}
	return bytes
}

// Load makes the crowd what it was when it was saved; the bytes of SaveAgents leave it its walls.
// Walls load only into a crowd with their axes and unit. A failure changes nothing.
func (c *Crowd) Load(bytes []byte) error {
	body, _, err := crowdFormat.Open(bytes)
	if err != nil {
		return err
	}
	head, body, err := readHead(body)
	if err != nil {
		return err
	}
	ids, memories, err := readAgents(body[:head.Agents*savedAgentSize])
	if err != nil {
		return err
	}
	if head.Walls != withoutWalls {
		if err := c.loadWalls(head, body[head.Agents*savedAgentSize:]); err != nil {
			return err
		}
	}
	c.rows.restore(ids, memories)
	c.rows.endings = c.rows.endings[:0]
	c.options.Sampler, c.solver.Grid, c.solver.Tick = head.Sampler, head.Sampler == SamplerGrid, head.Tick
	return nil
}

func readHead(body []byte) (head savedHead, rest []byte, err error) {
	size, err := binary.Decode(body, binary.LittleEndian, &head)
	if err != nil || head.Sampler > SamplerGrid || head.Agents > MaxAgents || head.Walls < withoutWalls || head.Walls > MaxWalls ||
		len(body) != size+int(head.Agents)*savedAgentSize+int(max(head.Walls, 0))*binary.Size(Wall{}) {
		return head, nil, crowdFormat.Damaged("%d bytes cannot hold the sampler %d, %d agents and %d walls",
			len(body), head.Sampler, head.Agents, head.Walls)
	}
	return head, body[size:], nil
}

func readAgents(bytes []byte) ([]uint64, []steer.Memory, error) {
	count, get := len(bytes)/savedAgentSize, binary.LittleEndian
	ids, memories := make([]uint64, count), make([]steer.Memory, count)
	for i := range ids {
		row := bytes[i*savedAgentSize:]
		number := func(word int) float32 { return math.Float32frombits(get.Uint32(row[8+4*word:])) }
		settled := get.Uint32(row[28:])
		ids[i] = get.Uint64(row)
		memories[i] = steer.Memory{
			Lag: number(0), Stall: number(1), Retreat: number(2), Pressure: number(3), Scatter: number(4), Settled: settled == 1,
		}
		if i > 0 && ids[i] <= ids[i-1] || settled > 1 || !memories[i].Possible() {
			return nil, nil, crowdFormat.Damaged("the agent with id %d is out of order or out of range", ids[i])
		}
	}
	return ids, memories, nil
}

func (c *Crowd) loadWalls(head savedHead, bytes []byte) error {
	if o := &c.options; head.Walls > 0 && (head.Axes != o.Axes || head.UnitsPerMeter != o.UnitsPerMeter) {
		return fault.Argument("the saved walls are in axes %d with %g units to the metre, and this crowd has axes %d with %g; "+
			"load them with the options that they were saved with", head.Axes, head.UnitsPerMeter, o.Axes, o.UnitsPerMeter)
	}
	walls := make([]Wall, head.Walls)
	if _, err := binary.Decode(bytes, binary.LittleEndian, walls); err != nil {
		return crowdFormat.Damaged("%v", err)
	}
	for i := range walls {
		if walls[i].check() != nil || i > 0 && walls[i].ID <= walls[i-1].ID {
			return crowdFormat.Damaged("the wall with id %d is out of order or out of range", walls[i].ID)
		}
	}
	c.walls.replace(walls)
	return nil
}
