// Package disjoint unites sets of numbers.
package disjoint

// Sets has the numbers from 0 up, each in one set. A set is known by its least member.
type Sets[N int | int32] []N

// New puts each number below a count in a set of its own.
func New[N int | int32](count int) Sets[N] {
	s := make(Sets[N], count)
	for i := range s {
		s[i] = N(i)
	}
	return s
}

// Find returns the set of a number.
func (s Sets[N]) Find(i N) N {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Unite makes one set of those of two numbers.
func (s Sets[N]) Unite(a, b N) {
	a, b = s.Find(a), s.Find(b)
	s[max(a, b)] = min(a, b)
}

// Number returns the set of each member, counted in the order of their least members.
func (s Sets[N]) Number() (of []N, count N) {
	of = make([]N, len(s))
	for i := range s {
		if first := s.Find(N(i)); first == N(i) {
			of[i] = count
			count++
		} else {
			of[i] = of[first]
		}
	}
	return of, count
}
