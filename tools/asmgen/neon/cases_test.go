package neon

import (
	"fmt"
	"strings"
)

// expand returns a line for each way to choose among what stands in braces.
func expand(line string) (lines []string) {
	before, rest, found := strings.Cut(line, "{")
	if !found {
		return []string{line}
	}
	choices, after, _ := strings.Cut(rest, "}")
	for choice := range strings.SplitSeq(choices, "|") {
		lines = append(lines, expand(before+choice+after)...)
	}
	return lines
}

// Each of these is tried on X registers too. A destination may be any of the sources.
var laneCases = []string{
	"{VADDPS|VSUBPS|VMULPS|VDIVPS|VFMADD231PS|VMINPS|VMAXPS} {Y1|Y0|(SI)|edges<>+0(SB)}, Y0, {Y0|Y1|Y2}",
	"{VANDPS|VANDNPS|VORPS|VXORPS|VPADDD|VPSUBD|VPMINSD|VPMAXSD|VPCMPEQD|VPCMPGTD} {Y1|4(SI)(R8*4)}, Y0, {Y0|Y1}",
	"{VUNPCKLPS|VUNPCKHPS|VUNPCKLPD|VUNPCKHPD} Y1, Y0, {Y0|Y1|Y2}",
	"VCMPPS {$0x00|$0x02|$0x11}, {Y1|(SI)|ones<>+0(SB)}, Y0, {Y0|Y1}",
	"{VSQRTPS|VCVTDQ2PS|VCVTTPS2DQ|VMOVUPS|VROUNDPS $0x09,|VROUNDPS $0x0a,} {Y0|-32(SI)|edges<>+0(SB)}, {Y0|Y2}",
	"{VPSLLD|VPSRLD|VPSRAD} {$0x01|$0x10|$0x1f}, Y0, Y2",
	"VPERMILPS {$0x00|$0x55|$0xaa|$0xff|$0x4e|$0xb1}, Y3, {Y3|Y0}",
	"VBLENDVPS {Y0|Y2}, {Y1|(SI)|edges<>+0(SB)}, Y2, {Y0|Y1|Y2|Y3}",
	"VCMPPS $0x11, Y1, Y0, Y0; {VANDPS Y0, Y0, Y0|VXORPS Y3, Y0, Y0|VMOVUPS (SI), Y0|VMINPS Y1, Y3, Y0}; {VBLENDVPS Y0, Y1, Y2, Y3|VMOVMSKPS Y0, AX}",
	"VMOVMSKPS {Y0|Y3}, AX",
	"VMOVUPS Y3, {(SI)|4(SI)|16(SI)(R8*8)|state_memory+36(DI)|state_memory+0(DI)(R8*1)}",
	"VMOVUPS {(SI)(R8*4)|state_memory+4(DI)|state_memory+32(DI)(R8*8)}, Y0",
	"{VBROADCASTSS|VPBROADCASTD} {X3|(SI)(R8*4)|state_memory+8(DI)}, Y3{|; VPSUBD Y3, Y0, Y3|; VPSUBD Y0, Y3, Y3; VMOVUPS Y3, Y1}",
	// A copy outlives its original, and a constant its register.
	"VMOVUPS Y0, Y1; VPADDD Y3, Y0, Y0; VPSUBD Y1, Y0, Y2",
	"VPADDD ones<>+0(SB), Y0, Y0; VPADDD (SI), Y0, Y1; VPADDD ones<>+0(SB), Y1, Y2",
}

var otherCases = []string{
	"VPSLLVD Y1, Y0, {Y0|Y1|Y2}",
	"VPERMD Y3, {Y0|Y2|Y3}, {Y0|Y1|Y3}",
	"VPMOVZXBD {(SI)|(SI)(R8*8)}, Y0",
	"VPSRAD $0x1d, Y3, Y3; VMOVUPS ones<>+0(SB), Y1; VPGATHERDD Y1, (SI)(Y3*4), Y0",
	"VBROADCASTF128 4(SI), Y0{|; VINSERTF128 $0x01, 32(SI), Y0, Y0}",
	"VINSERTF128 $0x01, {X3|X0|(SI)}, Y3, {Y3|Y0}",
	"VEXTRACTF128 {$0x00|$0x01}, Y3, {X3|X0}",
	"{VBLENDPS $0xf0|VPERM2F128 $0x20|VPERM2F128 $0x31}, {Y2|Y3}, Y3, {Y0|Y2|Y3}",
	"VPSRLDQ $0x04, X3, {X3|X0}",
	"VMINSS (SI), X2, {X2|X0}",
	"VMOVSS X3, {4(SI)|(SI)(R8*4)}",
	"VMOVD AX, X0",
	"VPTEST {Y0|Y1}, Y0; {CMOVLEQ|CMOVQNE} DX, BX",

	"{MOV|ADD|SUB|AND|OR|XOR}{L|Q} {CX|AX|(SI)|(SI)(R8*4)|$+0|$0x78|$-112|$0x7ffffff1}, AX",
	"MOV{L|Q} AX, {(SI)|(SI)(R8*8)|state_memory+4(DI)}",
	"{MOVBLZX|MOVWQZX|MOVLQSX} {2(SI)|(SI)(R8*2)}, AX",
	"{NOT|NEG|INC|DEC}{L|Q} AX",
	"{INC|DEC}{L|Q} state_memory+8(DI)",
	"{SHL|SHR|SAR}{L|Q} {CL|$0x00|$0x01|$0x1f|$0x21|$0x3f}, AX",
	"IMUL3{L|Q} {$0x01|$0x20|$0x30|$-3}, {AX|CX|(SI)}, AX",
	"LEA{L|Q} {(AX)|(CX)|-1(CX)|(CX)(AX*2)|100000(AX)(CX*8)|state_memory+4(CX)}, AX",
	"LEAQ ·generals+0(SB), AX; MOVQ 8(AX), AX",
	"{TZCNTL|POPCNTQ} {AX|CX}, AX",
	"BSFL AX, CX; TESTL AX, AX; CMOVLEQ AX, CX",
	"PREFETCHT1 (SI)",
	// An address is worked out again when its registers change.
	"MOVL 4(SI)(R8*4), AX; {INCQ R8|ADDQ $0x04, SI|MOVL R8, DX}; MOVL 4(SI)(R8*4), CX",
	"MOVQ $0x03, DX; VMOVUPS Y1, Y2; again:; VPADDD Y2, Y0, Y0; VMOVUPS (SI)(DX*4), Y2; DECQ DX; JNZ again",

	"{CMP|SUB}{L|Q} AX, CX; {JZ|JE|JNZ|JNE|JS|JL|JLE|JG|JGE|JB} end; INCQ DX",
	"{TESTL CX,|TESTQ CX,|ANDL CX,|ANDQ CX,|ORL CX,|ORQ CX,|XORL CX,|XORQ CX,|DECL|DECQ|NEGL|NEGQ} AX; {JZ|JS|JL|JLE} end; INCQ DX",
	"{ADDL CX,|ADDQ CX,|INCL|INCQ} AX; {JZ|JS} end; INCQ DX",
	"CMP{L|Q} {AX, $0x0f|AX, $-1|(SI), $0x08|AX, (SI)}; {JL|JB|JZ} end; INCQ DX",
	"CMPQ AX, CX; CMOV{L|Q}{EQ|NE|LT|GT|CS} DX, BX",
	"NEGL AX; {|CMOVQCS CX, BX; }ADCL {DX|CX|$0x00}, DX",
	"JMP end; INCQ DX",
}

func allCases() (cases []string) {
	for _, line := range laneCases {
		for _, wide := range expand(line) {
			cases = append(cases, wide, strings.ReplaceAll(wide, " Y", " X"))
		}
	}
	for _, line := range otherCases {
		cases = append(cases, expand(line)...)
	}
	return cases
}

// assembly wraps a case in a function. A crowded one leaves no register spare for constants.
func assembly(name, lines string, crowded bool) string {
	var load, store string
	for i, general := range []string{"AX", "CX", "DX", "BX"} {
		load += fmt.Sprintf("VMOVUPS state_vectors+%d(DI), Y%d; MOVQ state_generals+%d(DI), %s; ", 32*i, i, 8*i, general)
		store += fmt.Sprintf("VMOVUPS Y%d, state_vectors+%d(DI); MOVQ %s, state_generals+%d(DI); ", i, 32*i, general, 8*i)
	}
	for i := 4; crowded && i < 15; i++ {
		load += fmt.Sprintf("VMOVUPS Y0, Y%d; ", i)
	}
	body := "MOVQ s+0(FP), DI; LEAQ state_memory+32(DI), SI; MOVQ state_index(DI), R8; " + load + lines + "; end:; " + store + "VZEROUPPER; RET"
	return fmt.Sprintf("TEXT ·%s(SB), NOSPLIT, $0-8\n%s\n", name, strings.ReplaceAll(body, "; ", "\n"))
}

func opening() string {
	text := "#include \"go_asm.h\"\n#include \"textflag.h\"\n"
	for i, word := range []uint32{0, 1 << 31, 0x7fc00000, 0x3fc00000, 0x4f000000, 0xff800000, 1, 0xbf000000} {
		text += fmt.Sprintf("DATA edges<>+%d(SB)/4, $0x%08x\nDATA ones<>+%[1]d(SB)/4, $0xffffffff\n", 4*i, word)
	}
	return text + "GLOBL edges<>(SB), RODATA|NOPTR, $32\nGLOBL ones<>(SB), RODATA|NOPTR, $32\n"
}
