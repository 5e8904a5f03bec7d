package neon

import (
	"regexp"
	"slices"
	"strings"
)

// x86 sets its flags in most instructions, and arm64 only when asked. So an instruction looks ahead for
// a reader, and a reader looks back to see that its condition means the same after that instruction.

// conditions has arm64's name for each of x86's. After a subtraction, their carry flags are opposites.
var conditions = map[string]string{
	"Z": "EQ", "E": "EQ", "EQ": "EQ", "NZ": "NE", "NE": "NE", "S": "MI",
	"L": "LT", "LT": "LT", "LE": "LE", "G": "GT", "GT": "GT", "GE": "GE", "B": "LO", "CS": "LO",
}

// kept lists the conditions that hold after the translation of an instruction as they do after itself.
var kept = func() map[string][]string {
	result := []string{"EQ", "NE", "MI"}
	signed := append([]string{"LT", "LE", "GT", "GE"}, result...)
	all := append([]string{"LO"}, signed...)
	return map[string][]string{
		"CMP": all, "SUB": all, "NEG": all, "DEC": signed, "TEST": signed, "AND": signed, "OR": signed, "XOR": signed,
		"ADD": result, "INC": result, "VPTEST": {"EQ", "NE"},
	}
}()

var (
	flagWriter = regexp.MustCompile(`^(CMP|SUB|NEG|DEC|TEST|AND|OR|XOR|ADD|INC|ADC|SHL|SHR|SAR|IMUL3|BSF|TZCNT|POPCNT)[LQ]$|^VPTEST$`)
	flagReader = regexp.MustCompile(`^(J[^M]|CMOV|ADC)`)
)

func (t *translator) flagsAreRead() bool {
	for _, in := range t.after {
		if flagReader.MatchString(in.mnemonic) {
			return true
		}
		if in.label != "" || flagWriter.MatchString(in.mnemonic) {
			break
		}
	}
	return false
}

func (t *translator) condition(x86 string) string {
	for _, in := range slices.Backward(t.before) {
		if in.label != "" {
			break
		}
		if flagWriter.MatchString(in.mnemonic) {
			if !slices.Contains(kept[strings.TrimRight(in.mnemonic, "LQ")], conditions[x86]) {
				t.refuse("the flags of %q do not give its condition", in.text)
			}
			return conditions[x86]
		}
	}
	t.refuse("nothing sets its flags after the last label")
	return ""
}

func flagRules() map[string]rule {
	all := map[string]rule{
		"JMP": {"l", func(t *translator, in instruction) {
			t.emit(step{text: "B " + in.last().text, jump: in.last().text, ends: true})
		}},
		"ADCL": {"[ir]r", func(t *translator, in instruction) {
			t.plain("ADDW %s, %s", long.value(t, in.operands[0]), in.last().general)
			t.plain("CINCW %s, %s, %[2]s", t.condition("CS"), in.last().general)
		}},
		"VPTEST": {"yy", (*translator).testVectors},
	}
	for _, name := range []string{"Z", "E", "NZ", "NE", "S", "L", "LE", "G", "GE", "B"} {
		all["J"+name] = rule{"l", func(t *translator, in instruction) {
			t.emit(step{text: "B" + t.condition(name) + " " + in.last().text, jump: in.last().text})
		}}
	}
	for _, w := range widths {
		all["CMP"+w.x86] = rule{"[rm][ir]|rm", func(t *translator, in instruction) {
			t.plain("CMP%s %s, %s", w.arm, w.value(t, in.last()), w.value(t, in.operands[0]))
		}}
		all["TEST"+w.x86] = rule{"rr", func(t *translator, in instruction) {
			t.plain("TST%s %s, %s", w.arm, in.operands[0].general, in.last().general)
		}}
		for _, name := range []string{"EQ", "NE", "LT", "GT", "CS"} {
			all["CMOV"+w.x86+name] = rule{"rr", func(t *translator, in instruction) {
				t.plain("CSEL%s %s, %s, %s, %[4]s", w.arm, t.condition(name), in.operands[0].general, in.last().general)
			}}
		}
	}
	return all
}

func (t *translator) testVectors(in instruction) {
	a, b := in.operands[0], in.last()
	if a.low == b.low {
		t.op(orr, scratchB, a.half(0), a.half(1))
	} else {
		t.op(and, scratchA, a.half(0), b.half(0))
		t.op(and, scratchB, a.half(1), b.half(1))
		t.op(orr, scratchB, scratchA, scratchB)
	}
	t.op(umaxp, scratchB, scratchB, scratchB)
	t.store("FMOVD", scratchB, scratch)
	t.plain("TST %s, %[1]s", scratch)
}
