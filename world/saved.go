package world

// The body of version 1 is a savedHead and then the parts that it counts, each in the layout of its
// type with no padding: the eyes by rising id, their contacts in that order, the walkers, a saved
// awareness, a crowd's saved agents and the fogs. testdata has one, which every later release must load.

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"seeway/avoid"
	"seeway/core"
	"seeway/internal/fault"
	"seeway/internal/saved"
)

var format = saved.Format{Name: "world", Magic: "SWWD", Version: 1}

type savedHead struct {
	Joined           uint64
	Planned, Elapsed float32

	Eyes, Contacts, Walkers              uint32
	AwarenessBytes, CrowdBytes, FogBytes uint32
}

type savedEye struct {
	Eye
	Turns         turns
	Contacts      uint32
	Refused, Shut bool
}

// LoadFlags is a set of the Load... constants.
type LoadFlags uint32

// LoadListedOnly leaves out the eyes, bodies, fogs and agents whose saved ids are not listed.
const LoadListedOnly LoadFlags = 1

// Saved is what Save gave, and the ids that have changed since. The others stay as they were saved.
type Saved struct {
	Bytes            []byte
	EyeIDs, BodyIDs  [][2]uint64 // A saved id, and its new one.
	Flags            LoadFlags
	FogIDs, AgentIDs [][2]uint64
}

// Save returns the eyes, what they see and know, the options of their awareness, what is explored and the
// memory of agents. The scene, walls, open batches, queries and waiting events are not in it. It writes over
// buffer, which may be nil. Every later release loads it.
func (w *World) Save(buffer []byte) []byte {
	eyes, contacts := make([]savedEye, 0, len(w.eyes.list)), []contact{}
	for _, e := range w.eyes.sorted() {
		eyes = append(eyes, savedEye{e.Eye, e.turns, uint32(len(e.contacts)), e.refused, e.shut})
		contacts = append(contacts, e.contacts...)
	}
	s, minds, crowd, fogs := &w.steering, w.awareness.Save(nil), w.options.Crowd.SaveAgents(nil), w.drawing.appendFogs(nil)
	head := savedHead{
		w.eyes.joined, s.planned, s.elapsed,
		uint32(len(eyes)), uint32(len(contacts)), uint32(len(s.walkers.rows)), uint32(len(minds)), uint32(len(crowd)), uint32(len(fogs)),
	}
	bytes := format.Begin(buffer[:0])
	for _, part := range []any{head, eyes, contacts, s.walkers.rows, minds, crowd, fogs} {
		bytes = saved.Append(bytes, part)
	}
	return saved.Seal(bytes)
}

// contents is a saved world, read but not yet taken in.
type contents struct {
	savedHead
	eyes               []savedEye
	contacts           []contact
	walkers            []walker
	minds, crowd, fogs []byte
}

// Load makes the world what it was when it was saved, with the same axes and units. It drops the eyes'
// open batch, the noises that are yet to be heard and the waiting events, but for those of queries. A fog keeps its
// place and size, and takes what was explored; one that the world lacks takes that once it is set.
func (w *World) Load(from Saved) error {
	if from.Flags&^LoadListedOnly != 0 {
		return fault.Argument("saved.flags is %#x; the known flags are %#x", uint32(from.Flags), uint32(LoadListedOnly))
	}
	// Its eyes, contacts and fogs take up to four times their saved bytes. The awareness and the crowd ask for their own.
	loan, err := w.ledger.Borrow("loading the world", 4*len(from.Bytes)+64*(len(from.EyeIDs)+len(from.BodyIDs)+len(from.AgentIDs)))
	if err != nil {
		return err
	}
	defer loan.Return()
	c, err := readContents(from.Bytes)
	if err != nil {
		return err
	}
	eyeID, bodyID := newRenaming(from.EyeIDs, from.Flags), newRenaming(from.BodyIDs, from.Flags)
	minds, err := w.newAwareness()
	if err != nil {
		return err
	}
	defer func() { minds.Release() }() // The one that is not kept.
	if err := minds.Load(c.minds); err != nil {
		return err
	}
	if err := minds.Rename(eyeID, bodyID); err != nil {
		return err
	}
	eyes, err := c.roster(eyeID, bodyID)
	if err != nil {
		return err
	}
	fogs, err := readFogs(c.fogs, newRenaming(from.FogIDs, from.Flags))
	if err != nil {
		return err
	}
	agentID := newRenaming(from.AgentIDs, from.Flags)
	// Last, since it is the one step that changes the world and can still fail.
	if err := w.options.Crowd.LoadRenamed(c.crowd, agentID); err != nil {
		return err
	}
	w.sight.batch.cancel()
	w.hearing.cancel()
	w.awareness, minds = minds, w.awareness // It is a new one, so that the order of the turns starts afresh too.
	w.eyes, w.sight, w.hearing = eyes, sight{departed: map[uint64]bool{}}, hearing{}
	w.steering = steering{planned: c.Planned, elapsed: c.Elapsed, walkers: walkers{rows: renameWalkers(c.walkers, agentID)}}
	w.events = queue{rows: slices.DeleteFunc(w.Events(math.MaxInt), func(e Event) bool { return e.Source != SourceQuery })}
	w.takeFogs(fogs)
	w.note()
	for _, c := range w.drawing.shown {
		c.drawn = false
		w.events.add(Event{Kind: EventRedrawn, Source: SourceCone, Subject: c.ID}) // One may have been waiting.
	}
	return nil
}

func renameWalkers(rows []walker, agentID renaming) []walker {
	kept := rows[:0]
	for _, row := range rows {
		var keep bool
		if row.ID, keep = agentID(row.ID); keep {
			kept = append(kept, row)
		}
	}
	return kept
}

func readContents(bytes []byte) (*contents, error) {
	body, _, err := format.Open(bytes)
	if err != nil {
		return nil, err
	}
	c := &contents{}
	size, err := binary.Decode(body, binary.LittleEndian, &c.savedHead)
	if err != nil || c.Eyes > core.MaxObservers || c.Walkers > avoid.MaxAgents || int64(len(body)-size) != c.size() {
		return nil, format.Damaged("%d bytes cannot hold %d eyes, %d contacts and %d agents", len(body), c.Eyes, c.Contacts, c.Walkers)
	}
	if !fault.Finite(c.Planned, c.Elapsed) || c.Planned < 0 || c.Elapsed < 0 {
		return nil, format.Damaged("the times of its crowd are out of range")
	}
	c.eyes, c.contacts, c.walkers = make([]savedEye, c.Eyes), make([]contact, c.Contacts), make([]walker, c.Walkers)
	for _, part := range []any{c.eyes, c.contacts, c.walkers} {
		body = body[size:]
		if size, err = binary.Decode(body, binary.LittleEndian, part); err != nil {
			return nil, format.Damaged("%v", err)
		}
	}
	c.minds, body = body[size:][:c.AwarenessBytes], body[size:][c.AwarenessBytes:]
	c.crowd, c.fogs = body[:c.CrowdBytes], body[c.CrowdBytes:]
	return c, nil
}

func (h *savedHead) size() int64 {
	rows := func(count uint32, row any) int64 { return int64(count) * int64(binary.Size(row)) }
	return rows(h.Eyes, savedEye{}) + rows(h.Contacts, contact{}) + rows(h.Walkers, walker{}) + int64(h.AwarenessBytes) + int64(h.CrowdBytes) + int64(h.FogBytes)
}

// renaming gives the new id for a saved one, and whether it is loaded at all.
type renaming func(saved uint64) (id uint64, keep bool)

func newRenaming(pairs [][2]uint64, flags LoadFlags) renaming {
	ids := make(map[uint64]uint64, len(pairs))
	for _, pair := range pairs {
		ids[pair[0]] = pair[1]
	}
	return func(id uint64) (uint64, bool) {
		if changed, found := ids[id]; found || flags&LoadListedOnly != 0 {
			return changed, found
		}
		return id, true
	}
}

func (c *contents) roster(eyeID, bodyID renaming) (roster, error) {
	eyes, contacts := roster{byID: map[uint64]*eye{}, joined: c.Joined}, c.contacts
	for i := range c.eyes {
		from := &c.eyes[i]
		if int64(from.Contacts) > int64(len(contacts)) || !from.Refused && from.check() != nil || !from.Turns.possible() {
			return eyes, format.Damaged("the eye with id %d is out of range", from.ID)
		}
		e := &eye{Eye: from.Eye, turns: from.Turns, contacts: slices.Clone(contacts[:from.Contacts]), refused: from.Refused, shut: from.Shut}
		contacts = contacts[from.Contacts:]
		id, keep := eyeID(e.ID)
		if !keep {
			continue
		}
		if err := e.rename(id, bodyID); err != nil {
			return eyes, err
		}
		if eyes.byID[e.ID] != nil {
			return eyes, fault.Argument("with the new ids, two eyes have the id %d; each needs its own", e.ID)
		}
		eyes.add(e)
	}
	return eyes, nil
}

func (t *turns) possible() bool {
	return t.Last >= 0 && t.Last <= math.MaxFloat64 && t.Intervals >= 0 && t.Intervals <= 1 && t.Phase >= 0 && t.Phase <= 1
}

func (e *eye) rename(id uint64, bodyID renaming) error {
	if e.ID = id; e.Body != 0 {
		e.Body, _ = bodyID(e.Body)
	}
	kept := e.contacts[:0]
	for _, c := range e.contacts {
		if body, keep := bodyID(c.Body); keep {
			c.Observer, c.Body = id, body
			kept = append(kept, c)
		}
	}
	e.contacts = kept
	slices.SortFunc(e.contacts, func(a, b contact) int { return cmp.Compare(a.Body, b.Body) })
	for i := 1; i < len(e.contacts); i++ {
		if body := e.contacts[i].Body; body == e.contacts[i-1].Body {
			return fault.Argument("with the new ids, eye %d sees two bodies with the id %d; each needs its own", id, body)
		}
	}
	return nil
}
