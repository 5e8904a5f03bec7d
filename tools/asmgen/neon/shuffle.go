package neon

import (
	"fmt"
	"slices"
)

// shuffleRules are for the instructions that only move bits: between lanes, registers and memory.
func shuffleRules() map[string]rule {
	withItself := func(o operation) rule {
		return rule{emit: func(t *translator, in instruction) {
			t.eachHalf(in, func(to, from vector) { t.op(o, to, from, from) })
		}}
	}
	extract := func(half int) rule {
		return rule{emit: func(t *translator, in instruction) { t.copy(in.last().low, in.operands[1].half(half)) }}
	}
	return map[string]rule{
		"VZEROUPPER": {"", (*translator).zeroUpper},
		"VMOVUPS":    {unaryForms + "|[xy]m", (*translator).moveVector},
		"VMOVSS": {"xm", func(t *translator, in instruction) {
			t.store("FMOVS", in.operands[0].low, t.wordAddress(in.last(), 2))
		}},
		"VMOVD": {"rx", func(t *translator, in instruction) { t.load("FMOVS", in.operands[0].general, in.last().low) }},

		"VBROADCASTSS": {"[max][xy]", (*translator).broadcast},
		"VPBROADCASTD": {"[max][xy]", (*translator).broadcast},
		"VBROADCASTF128": {"my", func(t *translator, in instruction) {
			t.copy(in.last().half(1), t.read(in.operands[0], 0, in.last().low))
		}},
		"VINSERTF128": byImmediate("i[xm]yy", map[int64]rule{1: {emit: func(t *translator, in instruction) {
			upper := in.last().half(1)
			t.copy(upper, t.read(in.operands[1], 0, upper))
			t.copy(in.last().low, in.operands[2].low)
		}}}),
		"VEXTRACTF128": byImmediate("iyx", map[int64]rule{0: extract(0), 1: extract(1)}),
		"VBLENDPS":     byImmediate("iyyy", map[int64]rule{0xf0: joinHalves(0, 1)}),
		"VPERM2F128":   byImmediate("iyyy", map[int64]rule{0x20: joinHalves(0, 0), 0x31: joinHalves(1, 1)}),

		"VUNPCKLPS": binary(zip1), "VUNPCKHPS": binary(zip2), "VUNPCKLPD": binary(zip1x64), "VUNPCKHPD": binary(zip2x64),
		"VPERMILPS": byImmediate("iyy|ixx", map[int64]rule{
			0x00: unary(dup(0)), 0x55: unary(dup(1)), 0xaa: unary(dup(2)), 0xff: unary(dup(3)), 0xb1: unary(rev64), 0x4e: withItself(ext(8)),
		}),
		"VPSRLDQ": byImmediate("ixx", map[int64]rule{4: {emit: func(t *translator, in instruction) {
			t.op(ext(4), in.last().low, in.operands[1].low, t.splat(0))
		}}}),

		"VMOVMSKPS":  {"[xy]r", (*translator).signs},
		"VPMOVZXBD":  {"my", (*translator).widen},
		"VPERMD":     {"yyy", (*translator).permute},
		"VPGATHERDD": {"ysy", (*translator).gather},
	}
}

func (t *translator) zeroUpper(instruction) {
	if len(t.after) == 0 || t.after[0].mnemonic != "RET" {
		t.refuse("it may only come right before RET")
	}
}

func (t *translator) moveVector(in instruction) {
	switch from, to := in.operands[0], in.last(); in.form() {
	case "my":
		t.emit(step{text: "FLDPQ " + t.pairAddress(from) + ", (F{to}, F{to})", to: []vector{to.half(0), to.half(1)}})
	case "ym":
		t.emit(step{text: "FSTPQ (F{from}, F{from}), " + t.pairAddress(to), from: []vector{from.half(0), from.half(1)}})
	case "xm":
		t.store("FMOVQ", from.low, t.address(to))
	default:
		t.eachHalf(in, t.copy)
	}
}

func (t *translator) broadcast(in instruction) {
	from, to := in.operands[0], in.last()
	if from.kind != xmm {
		t.load("FMOVS", t.wordAddress(from, 2), scratchB)
		from.low = scratchB
	}
	t.op(dup(0), to.low, from.low)
	t.copy(to.half(1), to.low)
}

// joinHalves makes a vector of a half of a, and above it a half of b.
func joinHalves(ofA, ofB int) rule {
	return rule{emit: func(t *translator, in instruction) {
		lower, upper, to := in.operands[2].half(ofA), in.operands[1].half(ofB), in.last()
		t.copy(scratchB, lower)
		t.copy(to.half(1), upper)
		if lower == to.half(1) {
			lower = scratchB
		}
		t.copy(to.low, lower)
	}}
}

// signs narrows the lanes to 16 bits, gives each that is negative the value of its bit, and adds them up.
func (t *translator) signs(in instruction) {
	from := in.operands[0]
	upper, values := from.half(1), [4]uint32{2<<16 | 1, 8<<16 | 4, 32<<16 | 16, 128<<16 | 64}
	if from.kind == xmm {
		upper, values[2], values[3] = from.low, 0, 0
	}
	t.op(uzp2x16, scratchB, from.low, upper)
	if !t.masks.hasAll(set(from.low, upper)) {
		t.op(negative16, scratchB, scratchB)
	}
	t.op(and, scratchB, scratchB, t.constant(values, scratchA))
	t.op(addv16, scratchB, scratchB)
	t.store("FMOVS", scratchB, in.last().general)
}

func (t *translator) widen(in instruction) {
	t.load("FMOVD", t.wordAddress(in.operands[0], 3), scratchB)
	t.op(widenBytes, scratchB, scratchB)
	t.op(widenLow, in.last().half(0), scratchB)
	t.op(widenHigh, in.last().half(1), scratchB)
}

// permute looks up the lower two bytes of all eight lanes, then the upper two, and puts them together.
func (t *translator) permute(in instruction) {
	table, indices, to := in.operands[0], in.operands[1], in.last()
	t.op(uzp1x16, scratchB, indices.half(0), indices.half(1))
	t.op(and, scratchB, scratchB, t.splat(0x00070007))
	t.op(mul16, scratchB, scratchB, t.splat(0x04040404))
	t.op(orr, scratchB, scratchB, t.splat(0x01000100))
	t.op(orr, scratchA, scratchB, t.splat(0x02020202))
	for _, v := range []vector{scratchB, scratchA} {
		t.emit(step{
			text: fmt.Sprintf("VTBL V{from}.B16, [V%d.B16, V%d.B16], V{to}.B16", table.half(0), table.half(1)),
			to:   []vector{v}, from: []vector{v}, fixed: set(table.half(0), table.half(1)),
		})
	}
	t.op(zip1x16, to.half(0), scratchB, scratchA)
	t.op(zip2x16, to.half(1), scratchB, scratchA)
}

func (t *translator) gather(in instruction) {
	mask, from, to := in.operands[0], in.operands[1], in.last()
	if !t.isAllOnes(mask) || from.symbol != "" || from.number != 0 || from.shift != 2 {
		t.refuse("a gather must take every lane, by a mask just loaded from a constant, from (base)(indices*4)")
	}
	for half := range 2 {
		lanes := []vector{to.half(half)}
		for lane := range 4 {
			t.emit(step{text: fmt.Sprintf("VMOV V{from}.S[%d], %s", lane, scratch), from: []vector{from.half(half)}})
			t.plain("ADD %s.SXTW<<2, %s, %s", scratch, from.base, scratchAddress)
			if lane == 0 {
				t.load("FMOVS", "("+scratchAddress+")", lanes[0])
			} else {
				t.emit(step{text: fmt.Sprintf("VLD1 (%s), V{to}.S[%d]", scratchAddress, lane), to: lanes, fixed: set(lanes...)})
			}
		}
		t.op(zero, mask.half(half))
	}
}

// isAllOnes is true if the last instruction that named a register loaded it with ones.
func (t *translator) isAllOnes(mask operand) bool {
	for _, in := range slices.Backward(t.before) {
		if in.label != "" {
			break
		}
		if slices.ContainsFunc(in.operands, func(o operand) bool { return (o.kind == xmm || o.kind == ymm) && o.low == mask.low }) {
			return in.mnemonic == "VMOVUPS" && in.form() == "ky" &&
				!slices.ContainsFunc(t.data[in.operands[0].symbol], func(word uint32) bool { return word != 1<<32-1 })
		}
	}
	return false
}
