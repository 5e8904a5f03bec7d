// Command testdata runs each of the cases that the test writes beside it, on edge values. It prints a hash
// for each, or with a case's number all that it did.
package main

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"unsafe"
)

// state is loaded before a case and stored after it.
type state struct {
	vectors  [4][8]uint32 // Y0 to Y3.
	generals [4]uint64    // AX, CX, DX and BX.
	index    uint64       // R8, from 0 to 3.
	memory   [5][8]uint32 // SI points to its second row.
}

type testCase struct {
	run func(*state)
	// Arithmetic may give any NaN.
	anyNaN bool
}

var generals = []uint64{0, 1, 2, 15, 31, 32, 33, 64, 1<<31 - 1, 1 << 31, 1<<32 - 1, 1 << 32, 1<<32 + 1, 1<<63 - 1, 1 << 63, 1<<64 - 1, 0x123456789abcdef0}

func words() []uint32 {
	// NaNs of both kinds, denormals, and counts for shifts.
	all := []uint32{0x7fc00000, 0xffc00000, 0x7f800001, 0xffffffff, 0x7fffffff, 1, 7, 8, 31, 32, 33, 128, 255, 256, 257, 0x007fffff, 0x80000001, 0x01000001}
	for _, x := range []float64{0, 0.5, 1, 1 + 0x1p-23, 1.5, 2.5, 0.1, 0x1p-126, 1<<23 - 0.5, 1<<31 - 128, 1 << 31, 1<<31 + 256, math.MaxFloat32, math.Inf(1)} {
		all = append(all, math.Float32bits(float32(x)), math.Float32bits(float32(-x)))
	}
	return all
}

// inputs has every pair of words in Y0 and Y1, and of generals in AX and CX.
func inputs() []state {
	random, words := rand.New(rand.NewPCG(1, 1)), words()
	n, m := len(words), len(generals)
	all := make([]state, max(n*n/8+1, m*m)+2)
	for i := range all[2:] {
		s := &all[2+i]
		for lane := range 8 {
			k := 8*i + lane
			s.vectors[0][lane], s.vectors[1][lane] = words[k%n], words[k/n%n]
			s.vectors[2][lane], s.vectors[3][lane] = words[random.IntN(n)], random.Uint32()
			for row := range s.memory {
				s.memory[row][lane] = words[random.IntN(n)]
			}
		}
		s.generals, s.index = [4]uint64{generals[i%m], generals[i/m%m], random.Uint64(), random.Uint64()}, random.Uint64N(4)
	}
	all[1].vectors[0][7], all[1].generals[2] = 1, 1 // The first is all zeros.
	return all
}

func main() {
	inputs := inputs()
	for i, c := range cases {
		if len(os.Args) > 1 && os.Args[1] != strconv.Itoa(i) {
			continue
		}
		var hash uint32
		var s state
		for _, before := range inputs {
			s = before
			c.run(&s)
			for k := 0; c.anyNaN && k < 32; k++ {
				if word := &s.vectors[k/8][k%8]; *word&^(1<<31) > 0x7f800000 {
					*word = 0x7fc00000
				}
			}
			hash = crc32.Update(hash, crc32.IEEETable, unsafe.Slice((*byte)(unsafe.Pointer(&s)), unsafe.Sizeof(s)))
			if len(os.Args) > 1 {
				fmt.Printf("%x -> %x\n", before, s)
			}
		}
		fmt.Println(hash)
	}
}
