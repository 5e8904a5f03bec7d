package steer

import "slices"

// nearest keeps the things with the smallest gaps among those that it is offered. The order of the
// offers does not matter.
type nearest struct {
	kept  []candidate // Nearest first.
	bound float32     // Everything that was offered with a smaller gap is kept.
	room  [mostContacts]candidate
}

type candidate struct {
	id    uint64 // It breaks ties.
	index int32
	gap   float32
}

func (c candidate) before(d candidate) bool { return c.gap < d.gap || c.gap == d.gap && c.id < d.id }

func (n *nearest) reset(most int, bound float32) { n.kept, n.bound = n.room[:0:most], bound }

func (n *nearest) has(index int32) bool {
	return slices.ContainsFunc(n.kept, func(c candidate) bool { return c.index == index })
}

func (n *nearest) offer(c candidate) {
	at := len(n.kept)
	switch {
	case at < cap(n.kept) && c.gap < n.bound:
		n.kept = n.kept[:at+1]
	case at < cap(n.kept) || at == 0 || !c.before(n.kept[at-1]):
		n.bound = min(n.bound, c.gap)
		return
	default:
		at--
		n.bound = n.kept[at].gap
	}
	for ; at > 0 && c.before(n.kept[at-1]); at-- {
		n.kept[at] = n.kept[at-1]
	}
	n.kept[at] = c
}
