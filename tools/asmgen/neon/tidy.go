package neon

import (
	"maps"
	"slices"
)

// tidy removes the work that a translation of one instruction at a time cannot know to be needless.
func tidy(steps []step) []step {
	readOriginals(steps)
	return withoutUnread(steps)
}

// readOriginals makes each step read the register that its operand is a copy of.
func readOriginals(steps []step) {
	originals := map[vector]vector{}
	for i := range steps {
		s := &steps[i]
		if s.label != "" {
			clear(originals)
		}
		for k, v := range s.from {
			if original, isCopy := originals[v]; isCopy {
				s.from[k] = original
			}
		}
		maps.DeleteFunc(originals, func(v, original vector) bool { return set(s.to...)&set(v, original) != 0 })
		if s.text == move.name && s.to[0] != s.from[0] {
			originals[s.to[0]] = s.from[0]
		}
	}
}

// withoutUnread leaves out the steps that write only vectors which nothing reads.
func withoutUnread(steps []step) []step {
	atLabel, unread := map[string]registers{}, make([]bool, len(steps))
	for changed := true; changed; {
		changed = false
		var live registers
		for i, s := range slices.Backward(steps) {
			if s.ends {
				live = 0
			}
			if s.jump != "" {
				live |= atLabel[s.jump]
			}
			unread[i] = len(s.to) > 0 && live&set(s.to...) == 0
			if !unread[i] {
				live = live&^set(s.to...) | set(s.from...) | s.fixed
			}
			if s.label != "" && atLabel[s.label] != live {
				atLabel[s.label], changed = live, true
			}
		}
	}
	var kept []step
	for i, s := range steps {
		if !unread[i] {
			kept = append(kept, s)
		}
	}
	return kept
}
