package neon

import (
	"fmt"
	"math/bits"
	"strings"
)

// width is that of an instruction on general registers. Both processors clear the upper half after one of 32 bits.
type width struct {
	x86, arm    string // What ends a mnemonic.
	load, store string
	shift       int // Of its bytes.
}

var (
	long   = width{"L", "W", "MOVWU", "MOVW", 2}
	quad   = width{"Q", "", "MOVD", "MOVD", 3}
	widths = []width{long, quad}
)

func generalRules() map[string]rule {
	extend := func(load string, shift int) rule {
		return rule{"mr", func(t *translator, in instruction) {
			t.plain("%s %s, %s", load, t.wordAddress(in.operands[0], shift), in.last().general)
		}}
	}
	all := map[string]rule{
		"MOVBLZX":    extend("MOVBU", 0),
		"MOVWQZX":    extend("MOVHU", 1),
		"MOVLQSX":    extend("MOVW", 2),
		"LEAQ":       {"[mg]r", (*translator).loadAddress},
		"LEAL":       {"mr", (*translator).loadAddress},
		"BSFL":       {"rr", (*translator).trailingZeros}, // x86 leaves its result for 0 undefined.
		"TZCNTL":     {"rr", (*translator).trailingZeros},
		"POPCNTQ":    {"rr", (*translator).countOnes},
		"PREFETCHT1": {"m", (*translator).prefetch},
		"RET":        {"", func(t *translator, _ instruction) { t.emit(step{text: "RET", ends: true}) }},
	}
	for _, w := range widths {
		all["MOV"+w.x86] = rule{"[irma]r|r[ma]", w.move}
		all["IMUL3"+w.x86] = rule{"i[rm]r", w.multiply}
		all["NOT"+w.x86] = rule{"r", func(t *translator, in instruction) { t.plain("MVN%s %s, %[2]s", w.arm, in.last().general) }}
		all["NEG"+w.x86] = rule{"r", func(t *translator, in instruction) { t.plain("NEGS%s %s, %[2]s", w.arm, in.last().general) }}
		for x86, arm := range map[string]string{"ADD": "ADD", "SUB": "SUB", "AND": "AND", "OR": "ORR", "XOR": "EOR"} {
			all[x86+w.x86] = rule{"[irm]r", func(t *translator, in instruction) { w.update(t, arm, in.operands[0], in.last()) }}
		}
		for x86, arm := range map[string]string{"INC": "ADD", "DEC": "SUB"} {
			all[x86+w.x86] = rule{"[rm]", func(t *translator, in instruction) { w.update(t, arm, operand{kind: immediate, number: 1}, in.last()) }}
		}
		for x86, arm := range map[string]string{"SHL": "LSL", "SHR": "LSR", "SAR": "ASR"} {
			all[x86+w.x86] = rule{"[ic]r", func(t *translator, in instruction) {
				by := in.operands[0]
				by.number &= 8<<w.shift - 1 // Both processors do this to a count in a register.
				t.plain("%s%s %s, %s", arm, w.arm, w.value(t, by), in.last().general)
			}}
		}
	}
	return all
}

// value returns an immediate or a register, which is scratch if it had to be loaded.
func (w width) value(t *translator, o operand) string {
	switch {
	case o.kind == immediate && w == long:
		return fmt.Sprint("$", uint32(o.number))
	case o.kind == immediate:
		return fmt.Sprint("$", o.number)
	case o.kind == memory:
		t.plain("%s %s, %s", w.load, t.wordAddress(o, w.shift), scratch)
		return scratch
	}
	return o.general
}

func (w width) move(t *translator, in instruction) {
	switch from, to := in.operands[0], in.last(); {
	case to.kind != general:
		t.plain("%s %s, %s", w.store, from.general, t.wordAddress(to, w.shift))
	case from.kind == immediate:
		t.plain("MOVD %s, %s", w.value(t, from), to.general)
	case from.kind == general:
		t.plain("%s %s, %s", w.load, from.general, to.general)
	default:
		t.plain("%s %s, %s", w.load, t.wordAddress(from, w.shift), to.general)
	}
}

func (w width) update(t *translator, mnemonic string, from, to operand) {
	flags, register := t.flagsAreRead(), w.value(t, to)
	setsFlags := mnemonic == "SUB" || mnemonic == "AND"
	if flags && setsFlags {
		mnemonic += "S"
	}
	t.plain("%s%s %s, %s", mnemonic, w.arm, w.value(t, from), register)
	if flags && !setsFlags {
		t.plain("TST%s %s, %[2]s", w.arm, register)
	}
	if to.kind == memory {
		t.plain("%s %s, %s", w.store, register, t.wordAddress(to, w.shift))
	}
}

func (w width) multiply(t *translator, in instruction) {
	factor, from, to := in.operands[0], w.value(t, in.operands[1]), in.last().general
	if n := uint32(factor.number); factor.number > 0 && bits.OnesCount32(n) == 1 {
		t.plain("LSL%s $%d, %s, %s", w.arm, bits.TrailingZeros32(n), from, to)
		return
	}
	t.plain("MOVD %s, %s", w.value(t, factor), scratchAddress)
	t.plain("MUL%s %s, %s, %s", w.arm, scratchAddress, from, to)
}

func (t *translator) loadAddress(in instruction) {
	from, to := in.operands[0], in.last().general
	if from.kind == global {
		t.plain("MOVD $%s, %s", from.text, to)
		return
	}
	base := from.base
	if from.index != "" {
		t.plain("ADD %s<<%d, %s, %s", from.index, from.shift, base, to)
		base = to
	}
	if from.symbol != "" || from.number != 0 || base != to {
		t.plain("ADD $(%s), %s, %s", strings.TrimPrefix(fmt.Sprintf("%s%+d", from.symbol, from.number), "+"), base, to)
	}
	if in.mnemonic == "LEAL" {
		t.plain("MOVWU %s, %[1]s", to)
	}
}

func (t *translator) trailingZeros(in instruction) {
	t.plain("RBITW %s, %s", in.operands[0].general, in.last().general)
	t.plain("CLZW %s, %[1]s", in.last().general)
}

func (t *translator) countOnes(in instruction) {
	t.load("FMOVD", in.operands[0].general, scratchB)
	t.op(cnt8, scratchB, scratchB)
	t.op(addv8, scratchB, scratchB)
	t.store("FMOVS", scratchB, in.last().general)
}

func (t *translator) prefetch(in instruction) { t.plain("PRFM %s, PLDL2KEEP", t.address(in.last())) }
