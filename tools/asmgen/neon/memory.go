package neon

import (
	"fmt"
	"slices"
	"strings"
)

const poolName = "constants"

// pool has a file's constants together, so that one register reaches them all.
type pool struct{ rows [][4]uint32 }

func (p *pool) offset(row [4]uint32) int {
	if !slices.Contains(p.rows, row) {
		p.rows = append(p.rows, row)
	}
	return 16 * slices.Index(p.rows, row)
}

func (p *pool) String() string {
	if len(p.rows) == 0 {
		return ""
	}
	var out strings.Builder
	for i, row := range p.rows {
		for k := range 2 {
			fmt.Fprintf(&out, "\nDATA %s<>+%d(SB)/8, $0x%08x%08x", poolName, 16*i+8*k, row[2*k+1], row[2*k])
		}
	}
	return out.String() + fmt.Sprintf("\nGLOBL %s<>(SB), RODATA|NOPTR, $%d\n", poolName, 16*len(p.rows))
}

// constant returns a register that holds a row: one of its own, or else spare.
func (t *translator) constant(row [4]uint32, spare vector) vector {
	offset := t.pool.offset(row)
	t.reads[offset]++
	if v, is := t.held[offset]; is {
		return v
	}
	if spare != scratchA || t.inScratch == nil || *t.inScratch != row {
		t.loadConstant(spare, offset)
	}
	if spare == scratchA {
		t.inScratch = &row
	}
	return spare
}

func (t *translator) splat(word uint32) vector {
	return t.constant([4]uint32{word, word, word, word}, scratchA)
}

func (t *translator) loadConstant(to vector, offset int) {
	t.load("FMOVQ", fmt.Sprintf("%d(%s)", offset, poolBase), to)
}

func (t *translator) load(mnemonic, address string, to vector) {
	t.emit(step{text: mnemonic + " " + address + ", F{to}", to: []vector{to}})
}

func (t *translator) store(mnemonic string, from vector, address string) {
	t.emit(step{text: mnemonic + " F{from}, " + address, from: []vector{from}})
}

// read returns a register with a half of an operand. That is spare if it had to be loaded.
func (t *translator) read(o operand, half int, spare vector) vector {
	switch o.kind {
	case constant:
		words, first := t.data[o.symbol], int(o.number)/4+4*half
		if o.number%4 != 0 || first+4 > len(words) {
			t.refuse("%s is not whole words of this file's data", o.text)
			return spare
		}
		return t.constant([4]uint32(words[first:]), spare)
	case memory:
		o.number += int64(16 * half)
		t.load("FMOVQ", t.address(o), spare)
		return spare
	}
	return o.half(half)
}

// addressCache remembers the sums of a base and an index, which arm64 cannot add to an offset as it loads.
type addressCache struct {
	places [6]place // Those in R19 and up.
	next   int
}

func (c *addressCache) forget(register string) {
	for i, p := range c.places {
		if p.base == register || p.index == register {
			c.places[i] = place{}
		}
	}
}

// reach returns a register that holds an address.
func (t *translator) reach(p place) string {
	if p == (place{base: p.base}) {
		return p.base
	}
	c := &t.addresses
	if i := slices.Index(c.places[:], p); i >= 0 {
		return fmt.Sprint("R", 19+i)
	}
	var from string
	if p.symbol != "" {
		from = t.reach(place{"", p.base, p.index, p.shift})
	}
	register := fmt.Sprint("R", 19+c.next)
	c.places[c.next], c.next = p, (c.next+1)%len(c.places)
	if p.symbol != "" {
		t.plain("ADD $(%s), %s, %s", p.symbol, from, register)
	} else {
		t.plain("ADD %s<<%d, %s, %s", p.index, p.shift, p.base, register)
	}
	return register
}

// address returns an operand as an offset from a register. The assembler copes with an offset of any size.
func (t *translator) address(o operand) string {
	if o.kind == argument {
		return o.text
	}
	if o.symbol == "" || slices.Contains(t.addresses.places[:], o.place) {
		return fmt.Sprintf("%d(%s)", o.number, t.reach(o.place))
	}
	return fmt.Sprintf("(%s%+d)(%s)", o.symbol, o.number, t.reach(place{"", o.base, o.index, o.shift}))
}

// pairAddress is for both halves of a vector at once. Such a load has a short reach, so fields get a register.
func (t *translator) pairAddress(o operand) string {
	return fmt.Sprintf("%d(%s)", o.number, t.reach(o.place))
}

// wordAddress is for 1<<shift bytes, by which arm64 can scale an index if there is no offset.
func (t *translator) wordAddress(o operand, shift int) string {
	if o.index != "" && o.symbol == "" && o.number == 0 && o.shift == shift && shift > 0 {
		return fmt.Sprintf("(%s)(%s<<%d)", o.base, o.index, shift)
	}
	return t.address(o)
}
