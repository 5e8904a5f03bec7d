package neon

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

type file struct {
	opening   string // All up to the last #include.
	functions []function
	data      map[string][]uint32
}

type function struct {
	name, heading string
	body          []instruction
}

// instruction is one of x86, or a label. Its operands are in Go's order, with the destination last.
type instruction struct {
	text, label, mnemonic string
	operands              []operand
}

func (in instruction) last() operand { return in.operands[len(in.operands)-1] }

func (in instruction) form() (kinds string) {
	for _, o := range in.operands {
		kinds += string(o.kind)
	}
	return kinds
}

// The kinds of operands, as a rule's forms name them.
const (
	ymm       = 'y'
	xmm       = 'x'
	general   = 'r'
	count     = 'c' // CL.
	immediate = 'i'
	memory    = 'm'
	scattered = 's' // Memory with a vector of indices.
	argument  = 'a' // In the caller's frame.
	constant  = 'k' // Data of this file.
	global    = 'g' // A variable of Go's.
	target    = 'l' // A label.
)

type operand struct {
	kind    rune
	text    string
	low     vector // The register of a vector's lower half.
	general string // The arm64 register.
	number  int64  // An immediate, or the part of an offset that is a number.
	place          // For a constant, symbol is its name.
}

// place is an address but for a number. Its symbol is a sum of names from go_asm.h.
type place struct {
	symbol, base, index string
	shift               int
}

// half returns the register of a vector's lower (0) or upper (1) four lanes.
func (o operand) half(i int) vector { return o.low + vector(i) }

// halves has the upper one first, so that a lower half which stands in for both is read before it changes.
func (o operand) halves() []int {
	if o.kind == xmm {
		return []int{0}
	}
	return []int{1, 0}
}

var generals = map[string]string{
	"AX": "R0", "CX": "R1", "DX": "R2", "BX": "R3", "SI": "R4", "DI": "R5",
	"R8": "R8", "R9": "R9", "R10": "R10", "R11": "R11", "R12": "R12", "R13": "R13", "R14": "R14", "R15": "R15",
}

// spareRegisters lists the vector registers that stand for none of the function's.
func (fn function) spareRegisters() (spare []vector) {
	var used registers
	for _, in := range fn.body {
		for _, o := range in.operands {
			if o.kind == xmm || o.kind == ymm {
				used |= set(o.half(0), o.half(1))
			}
		}
	}
	for v := range scratchA {
		if !used.hasAll(set(v)) {
			spare = append(spare, v)
		}
	}
	return spare
}

var (
	textLine    = regexp.MustCompile(`^TEXT ·(\w+)\(SB\), NOSPLIT, \$0(-\d+)?$`)
	dataLine    = regexp.MustCompile(`^DATA (\w+)<>\+(\d+)\(SB\)/4, \$(0x[0-9a-f]{8})$`)
	vectorName  = regexp.MustCompile(`^[XY]\d+$`)
	labelName   = regexp.MustCompile(`^[a-z]\w*$`)
	constantRef = regexp.MustCompile(`^(\w+)<>\+(\d+)\(SB\)$`)
	memoryRef   = regexp.MustCompile(`^([A-Za-z_]\w*(?:\+[A-Za-z_]\w*)*)?([+-]?\d+)?\((\w+)\)(?:\((\w+)\*([1248])\))?$`)
)

func parse(source string) (file, error) {
	opening := regexp.MustCompile(`(?s)^.*#include [^\n]*\n`).FindString(source)
	f := file{opening: opening, data: map[string][]uint32{}}
	for line := range strings.Lines(source[len(opening):]) {
		line, _, _ = strings.Cut(line, "//")
		line = strings.Join(strings.Fields(line), " ")
		if err := f.add(line); err != nil {
			return f, fmt.Errorf("%q has no NEON version: %w", line, err)
		}
	}
	return f, nil
}

func (f *file) add(line string) error {
	if line == "" || strings.HasPrefix(line, "GLOBL ") {
		return nil
	}
	if m := textLine.FindStringSubmatch(line); m != nil {
		f.functions = append(f.functions, function{name: m[1], heading: line})
		return nil
	}
	if m := dataLine.FindStringSubmatch(line); m != nil && m[2] == strconv.Itoa(4*len(f.data[m[1]])) {
		word, err := strconv.ParseUint(m[3], 0, 32)
		f.data[m[1]] = append(f.data[m[1]], uint32(word))
		return err
	}
	mnemonic, rest, _ := strings.Cut(line, " ")
	if mnemonic == "TEXT" || mnemonic == "DATA" || len(f.functions) == 0 {
		return fmt.Errorf("a file may hold only NOSPLIT functions without a frame, and data as 32-bit words in order")
	}
	in := instruction{text: line, mnemonic: mnemonic}
	if label, is := strings.CutSuffix(line, ":"); is {
		in = instruction{text: line, label: label}
	}
	for text := range strings.FieldsSeq(strings.ReplaceAll(rest, ",", " ")) {
		o, err := parseOperand(text)
		if err != nil {
			return err
		}
		in.operands = append(in.operands, o)
	}
	fn := &f.functions[len(f.functions)-1]
	fn.body = append(fn.body, in)
	return nil
}

func parseOperand(text string) (o operand, err error) {
	o.text = text
	switch {
	case generals[text] != "":
		o.kind, o.general = general, generals[text]
	case text == "CL":
		o.kind, o.general = count, generals["CX"]
	case vectorName.MatchString(text):
		o.kind = rune(strings.ToLower(text)[0])
		o.low, err = lowerHalf(text)
	case text[0] == '$':
		o.kind = immediate
		o.number, err = strconv.ParseInt(text[1:], 0, 64)
	case labelName.MatchString(text):
		o.kind = target
	case strings.HasSuffix(text, "(FP)"):
		o.kind = argument
	case strings.HasPrefix(text, "·"):
		o.kind = global
	case constantRef.MatchString(text):
		m := constantRef.FindStringSubmatch(text)
		o.kind, o.symbol = constant, m[1]
		o.number, err = strconv.ParseInt(m[2], 10, 64)
	default:
		err = o.parseMemory()
	}
	return o, err
}

func lowerHalf(name string) (vector, error) {
	n, err := strconv.Atoi(name[1:])
	if err != nil || vector(2*n) >= scratchA {
		return 0, fmt.Errorf("the translation needs the room of %s for itself; let the kernel hold at most 15 vectors at once", name)
	}
	return vector(2 * n), nil
}

func (o *operand) parseMemory() (err error) {
	m := memoryRef.FindStringSubmatch(o.text)
	if m == nil || generals[m[3]] == "" {
		return fmt.Errorf("the operand %s is of an unknown kind", o.text)
	}
	o.kind, o.symbol, o.base, o.index = memory, m[1], generals[m[3]], generals[m[4]]
	o.shift = map[string]int{"2": 1, "4": 2, "8": 3}[m[5]]
	if m[2] != "" {
		if o.number, err = strconv.ParseInt(m[2], 10, 64); err != nil {
			return err
		}
	}
	if m[4] != "" && o.index == "" {
		if m[4][0] != 'Y' {
			return fmt.Errorf("the index of %s is of an unknown kind", o.text)
		}
		o.kind = scattered
		o.low, err = lowerHalf(m[4])
	}
	return err
}
