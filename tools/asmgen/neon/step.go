package neon

import (
	"fmt"
	"strings"
)

// vector is the number of a NEON register.
type vector uint32

const (
	scratchA vector = 30 // For an operand from memory.
	scratchB vector = 31 // For a value between two steps.

	// General registers that stand for none of x86's.
	scratch, scratchAddress = "R6", "R7"
	poolBase                = "R25"
)

// registers is a set of vectors.
type registers uint32

func set(vectors ...vector) (r registers) {
	for _, v := range vectors {
		r |= 1 << v
	}
	return r
}

func (r registers) hasAll(others registers) bool { return r&others == others }

// step is an instruction of arm64, or a label.
type step struct {
	// In Go's syntax, with {to} and {from} for the first of those, or the name of what word encodes.
	text     string
	word     uint32 // Without its registers.
	to, from []vector
	fixed    registers // Read too, but no other register can stand in for them.

	label, jump string
	ends        bool // The next step does not follow it.
}

func (s step) String() string {
	if s.label != "" {
		return "\n" + s.label + ":"
	}
	word, text := s.word, s.text
	var names []string
	for _, v := range s.to {
		word, text, names = word|uint32(v), strings.Replace(text, "{to}", fmt.Sprint(v), 1), append(names, fmt.Sprint("v", v))
	}
	for i, v := range s.from {
		word, text, names = word|uint32(v)<<[]int{5, 16}[i], strings.Replace(text, "{from}", fmt.Sprint(v), 1), append(names, fmt.Sprint("v", v))
	}
	if s.word == 0 {
		return "\t" + text
	}
	return fmt.Sprintf("\tWORD $0x%08x // %s %s", word, text, strings.Join(names, ", "))
}

// operation is a vector instruction, by its encoding, because Go's assembler lacks most of them.
// Its lanes have 32 bits unless its name says otherwise.
type operation struct {
	name   string
	word   uint32
	traits int
}

const (
	compares = 1 << iota // It gives a mask.
	bitwise              // It makes a mask of masks.
	updates              // It reads its destination.
)

var (
	fadd   = operation{"fadd", 0x4e20d400, 0}
	fsub   = operation{"fsub", 0x4ea0d400, 0}
	fmul   = operation{"fmul", 0x6e20dc00, 0}
	fdiv   = operation{"fdiv", 0x6e20fc00, 0}
	fmla   = operation{"fmla", 0x4e20cc00, updates}
	fsqrt  = operation{"fsqrt", 0x6ea1f800, 0}
	frintm = operation{"frintm", 0x4e219800, 0}
	frintp = operation{"frintp", 0x4ea18800, 0}
	scvtf  = operation{"scvtf", 0x4e21d800, 0}
	fcvtzs = operation{"fcvtzs", 0x4ea1b800, 0}

	fcmeq      = operation{"fcmeq", 0x4e20e400, compares}
	fcmge      = operation{"fcmge", 0x6e20e400, compares}
	fcmgt      = operation{"fcmgt", 0x6ea0e400, compares}
	cmeq       = operation{"cmeq", 0x6ea08c00, compares}
	cmgt       = operation{"cmgt", 0x4ea03400, compares}
	negative   = operation{"cmlt #0", 0x4ea0a800, compares}
	negative16 = operation{"cmlt.8h #0", 0x4e60a800, 0}

	zero = operation{"movi #0", 0x6f00e400, compares}
	move = operation{"mov", 0x4ea01c00, bitwise}
	and  = operation{"and", 0x4e201c00, bitwise}
	bic  = operation{"bic", 0x4e601c00, bitwise}
	orr  = operation{"orr", 0x4ea01c00, bitwise}
	eor  = operation{"eor", 0x6e201c00, bitwise}
	bsl  = operation{"bsl", 0x6e601c00, bitwise | updates}
	bit  = operation{"bit", 0x6ea01c00, bitwise | updates}
	bif  = operation{"bif", 0x6ee01c00, bitwise | updates}

	add    = operation{"add", 0x4ea08400, 0}
	sub    = operation{"sub", 0x6ea08400, 0}
	mul16  = operation{"mul.8h", 0x4e609c00, 0}
	smin   = operation{"smin", 0x4ea06c00, 0}
	smax   = operation{"smax", 0x4ea06400, 0}
	umin   = operation{"umin", 0x6ea06c00, 0}
	umaxp  = operation{"umaxp", 0x6ea0a400, 0}
	ushl   = operation{"ushl", 0x6ea04400, 0}
	addv16 = operation{"addv.8h", 0x4e71b800, 0}
	cnt8   = operation{"cnt.8b", 0x0e205800, 0}
	addv8  = operation{"addv.8b", 0x0e31b800, 0}

	zip1       = operation{"zip1", 0x4e803800, 0}
	zip2       = operation{"zip2", 0x4e807800, 0}
	zip1x16    = operation{"zip1.8h", 0x4e403800, 0}
	zip2x16    = operation{"zip2.8h", 0x4e407800, 0}
	zip1x64    = operation{"zip1.2d", 0x4ec03800, 0}
	zip2x64    = operation{"zip2.2d", 0x4ec07800, 0}
	uzp1x16    = operation{"uzp1.8h", 0x4e401800, 0}
	uzp2x16    = operation{"uzp2.8h", 0x4e405800, 0}
	rev64      = operation{"rev64", 0x4ea00800, 0}
	insertLow  = operation{"ins [0]", 0x6e040400, updates}
	widenBytes = operation{"uxtl.8h", 0x2f08a400, 0}
	widenLow   = operation{"uxtl", 0x2f10a400, 0}
	widenHigh  = operation{"uxtl2", 0x6f10a400, 0}
)

func dup(lane uint32) operation {
	return operation{fmt.Sprintf("dup [%d]", lane), 0x4e040400 | lane<<19, bitwise}
}

func ext(bytes uint32) operation {
	return operation{fmt.Sprint("ext #", bytes), 0x6e000000 | bytes<<11, 0}
}

func shl(bits uint32) operation {
	return operation{fmt.Sprint("shl #", bits), 0x4f205400 | bits<<16, 0}
}

func ushr(bits uint32) operation {
	return operation{fmt.Sprint("ushr #", bits), 0x6f000400 | (64-bits)<<16, 0}
}

func sshr(bits uint32) operation {
	return operation{fmt.Sprint("sshr #", bits), 0x4f000400 | (64-bits)<<16, 0}
}
