package surface

// sets are disjoint sets of numbers. Each is known by its least member.
type sets []int32

func newSets(count int) sets {
	s := make(sets, count)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

func (s sets) find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s sets) unite(a, b int32) {
	a, b = s.find(a), s.find(b)
	s[max(a, b)] = min(a, b)
}

// number returns the set of each member, counted in the order of their least members.
func (s sets) number() (of []int32, count int32) {
	of = make([]int32, len(s))
	for i := range int32(len(s)) {
		if first := s.find(i); first == i {
			of[i] = count
			count++
		} else {
			of[i] = of[first]
		}
	}
	return of, count
}
