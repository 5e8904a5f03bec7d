package main

import "testing"

func TestSlicesOverlapOnlyWhereTheyShareAByte(t *testing.T) {
	var all [4]uint64
	for from := range len(all) + 1 {
		for to := from; to <= len(all); to++ {
			a, b := all[from:to], all[1:3]
			if want := from < to && from < 3 && to > 1; overlap(a, b) != want || overlap(b, a) != want {
				t.Errorf("[%d:%d] and [1:3] should give %v", from, to, want)
			}
		}
	}
}
