package neon

const (
	unaryForms  = "[ymk]y|[xmk]x"
	binaryForms = "[ymk]yy|[xmk]xx"
)

// lanewise makes a rule for an instruction that ends in b, a and its destination, from one for a half.
func lanewise(forms string, emit func(t *translator, to, a, b vector)) rule {
	return rule{forms, func(t *translator, in instruction) {
		o := in.operands[len(in.operands)-3:]
		for _, half := range o[2].halves() {
			emit(t, o[2].half(half), o[1].half(half), t.read(o[0], half, scratchA))
		}
	}}
}

func binary(o operation) rule {
	return lanewise(binaryForms, func(t *translator, to, a, b vector) { t.op(o, to, a, b) })
}

// swapped is for an operation that takes its operands the other way round.
func swapped(o operation) rule {
	return lanewise(binaryForms, func(t *translator, to, a, b vector) { t.op(o, to, b, a) })
}

// eachHalf is for an instruction that ends in a source and its destination.
func (t *translator) eachHalf(in instruction, emit func(to, from vector)) {
	from, to := in.operands[len(in.operands)-2], in.last()
	for _, half := range to.halves() {
		emit(to.half(half), t.read(from, half, to.half(half)))
	}
}

func unary(o operation) rule {
	return rule{unaryForms, func(t *translator, in instruction) {
		t.eachHalf(in, func(to, from vector) { t.op(o, to, from) })
	}}
}

// byImmediate picks a rule by the first operand.
func byImmediate(forms string, choices map[int64]rule) rule {
	return rule{forms, func(t *translator, in instruction) {
		if choice, known := choices[in.operands[0].number]; known {
			choice.emit(t, in)
		} else {
			t.refuse("its rule does not know %s", in.operands[0].text)
		}
	}}
}

func shift(by func(bits uint32) operation) rule {
	choices := map[int64]rule{}
	for bits := uint32(1); bits < 32; bits++ {
		choices[int64(bits)] = unary(by(bits))
	}
	return byImmediate("iyy|ixx", choices)
}

func arithmeticRules() map[string]rule {
	return map[string]rule{
		"VADDPS": binary(fadd), "VSUBPS": binary(fsub), "VMULPS": binary(fmul), "VDIVPS": binary(fdiv),
		"VANDPS": binary(and), "VANDNPS": swapped(bic), "VORPS": binary(orr), "VXORPS": binary(eor),
		"VPADDD": binary(add), "VPSUBD": binary(sub), "VPMINSD": binary(smin), "VPMAXSD": binary(smax),
		"VPCMPEQD": binary(cmeq), "VPCMPGTD": binary(cmgt), "VFMADD231PS": binary(fmla),
		"VSQRTPS": unary(fsqrt), "VCVTDQ2PS": unary(scvtf),
		"VPSLLD": shift(shl), "VPSRLD": shift(ushr), "VPSRAD": shift(sshr),

		"VCMPPS":   byImmediate("i("+binaryForms+")", map[int64]rule{0x00: binary(fcmeq), 0x02: swapped(fcmge), 0x11: swapped(fcmgt)}),
		"VROUNDPS": byImmediate("i("+unaryForms+")", map[int64]rule{0x09: unary(frintm), 0x0a: unary(frintp)}),

		// These give b for a NaN and for two zeros, which FMIN and FMAX do not.
		"VMINPS": lanewise(binaryForms, func(t *translator, to, a, b vector) { t.chooseBy(to, a, b, fcmgt, b, a) }),
		"VMAXPS": lanewise(binaryForms, func(t *translator, to, a, b vector) { t.chooseBy(to, a, b, fcmgt, a, b) }),
		"VMINSS": {"mxx", (*translator).leastOfFirst},

		"VBLENDVPS":  {"y[ymk]yy|x[xmk]xx", (*translator).blend},
		"VCVTTPS2DQ": {unaryForms, (*translator).truncate},
		"VPSLLVD": lanewise("yyy", func(t *translator, to, a, counts vector) {
			t.op(umin, scratchB, counts, t.splat(32)) // USHL would take only a count's lowest byte, with a sign.
			t.op(ushl, to, a, scratchB)
		}),
	}
}

// choose gives yes where a mask is set, and else no.
func (t *translator) choose(to, yes, no, mask vector) {
	switch to {
	case no:
		t.op(bit, to, yes, mask)
	case yes:
		t.op(bif, to, no, mask)
	default:
		t.copy(to, mask)
		t.op(bsl, to, yes, no)
	}
}

// chooseBy makes the mask first, where that saves a copy.
func (t *translator) chooseBy(to, yes, no vector, comparison operation, of ...vector) {
	mask := to
	if to == yes || to == no {
		mask = scratchB
	}
	t.op(comparison, mask, of...)
	t.choose(to, yes, no, mask)
}

func (t *translator) blend(in instruction) {
	for _, half := range in.last().halves() {
		mask, yes := in.operands[0].half(half), t.read(in.operands[1], half, scratchA)
		no, to := in.operands[2].half(half), in.last().half(half)
		if t.masks.hasAll(set(mask)) {
			t.choose(to, yes, no, mask)
		} else {
			t.chooseBy(to, yes, no, negative, mask) // x86 reads only the sign.
		}
	}
}

func (t *translator) leastOfFirst(in instruction) {
	a, to := in.operands[1].low, in.last().low
	t.load("FMOVS", t.wordAddress(in.operands[0], 2), scratchA)
	t.chooseBy(scratchA, a, scratchA, fcmgt, scratchA, a)
	t.copy(to, a)
	t.op(insertLow, to, scratchA)
}

// truncate gives the least integer for a NaN and for what is too large, where FCVTZS gives 0 and the greatest.
func (t *translator) truncate(in instruction) {
	const twoToThe31, least = 0x4f000000, 0x80000000
	t.eachHalf(in, func(to, from vector) {
		t.op(fcmgt, scratchB, t.splat(twoToThe31), from)
		t.op(fcvtzs, to, from)
		t.op(bif, to, t.splat(least), scratchB)
	})
}
