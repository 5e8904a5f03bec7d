// Package neon translates the AVX2 assembly that avo writes into Go assembly for arm64, since avo knows only x86.
//
// Register Yn becomes V(2n) and V(2n+1), and each instruction becomes a few that give the same bits. Only the
// sign and payload of a NaN that arithmetic makes can differ, as they do in Go. The copies that this leaves are
// then removed (tidy.go). An instruction, operand or use of the flags that has no rule is an error.
//
// The functions have no frame, and leave alone R18 and R26 to R30, which belong to the system and to Go.
package neon

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Translate returns the arm64 version of a file.
func Translate(source string) (string, error) {
	f, err := parse(source)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	out.WriteString(f.opening)
	constants := &pool{}
	for _, fn := range f.functions {
		// A first pass finds the constants that deserve a register.
		first := translator{data: f.data, pool: constants}
		if err := first.translate(fn, nil); err != nil {
			return "", err
		}
		wanted := slices.SortedFunc(maps.Keys(first.reads), func(a, b int) int {
			return cmp.Or(first.reads[b]-first.reads[a], a-b)
		})
		second := translator{data: f.data, pool: constants}
		if err := second.translate(fn, wanted); err != nil {
			return "", err
		}
		fmt.Fprintf(&out, "\n%s\n", fn.heading)
		for _, s := range tidy(second.steps) {
			fmt.Fprintln(&out, s)
		}
	}
	return out.String() + constants.String(), nil
}

// rule translates one mnemonic.
type rule struct {
	forms string // A regular expression for the kinds of its operands, such as "[ym]yy".
	emit  func(t *translator, in instruction)
}

var rules = func() map[string]rule {
	all := map[string]rule{}
	for _, some := range []map[string]rule{generalRules(), flagRules(), arithmeticRules(), shuffleRules()} {
		maps.Copy(all, some)
	}
	return all
}()

// translator holds the state of one function's translation.
type translator struct {
	data  map[string][]uint32
	pool  *pool
	reads map[int]int    // How often each constant was read, by its place in the pool.
	held  map[int]vector // The constants that stay in a register.

	before, after []instruction // Than the one in hand.
	steps         []step
	err           error

	// What is known since the last label.
	masks     registers  // Each of their lanes is all ones or all zeros.
	inScratch *[4]uint32 // The constant that scratchA holds.
	addresses addressCache
}

func (t *translator) translate(fn function, constants []int) error {
	t.reads, t.held = map[int]int{}, map[int]vector{}
	if len(constants) > 0 {
		t.plain("MOVD $%s<>(SB), %s", poolName, poolBase)
	}
	for i, v := range fn.spareRegisters() {
		if i < len(constants) {
			t.held[constants[i]] = v
			t.loadConstant(v, constants[i])
		}
	}
	for i, in := range fn.body {
		t.before, t.after = fn.body[:i], fn.body[i+1:]
		if t.instruction(in); t.err != nil {
			return fmt.Errorf("%s: %q has no NEON version: %w", fn.name, in.text, t.err)
		}
	}
	return nil
}

func (t *translator) instruction(in instruction) {
	if in.label != "" {
		t.masks, t.inScratch, t.addresses = 0, nil, addressCache{}
		t.steps = append(t.steps, step{label: in.label})
		return
	}
	r, known := rules[in.mnemonic]
	if !known {
		t.refuse("tools/asmgen/neon has no rule for %s", in.mnemonic)
		return
	}
	if !regexp.MustCompile("^(" + r.forms + ")$").MatchString(in.form()) {
		t.refuse("its operands are of the kinds %q, and its rule takes %q", in.form(), r.forms)
		return
	}
	r.emit(t, in)
	if len(in.operands) == 0 {
		return
	}
	switch to := in.last(); to.kind {
	case xmm:
		t.op(zero, to.half(1)) // As x86 does.
	case general:
		t.addresses.forget(to.general)
	}
}

func (t *translator) refuse(format string, args ...any) {
	if t.err == nil {
		t.err = fmt.Errorf(format, args...)
	}
}

// plain emits an instruction that has no vector register.
func (t *translator) plain(format string, args ...any) {
	t.emit(step{text: fmt.Sprintf(format, args...)})
}

func (t *translator) op(o operation, to vector, from ...vector) {
	s := step{text: o.name, word: o.word, to: []vector{to}, from: from}
	if o.traits&updates != 0 {
		s.fixed = set(to)
	}
	isMask := o.traits&compares != 0 || o.traits&bitwise != 0 && t.masks.hasAll(set(from...)|s.fixed)
	if t.emit(s); isMask {
		t.masks |= set(to)
	}
}

func (t *translator) copy(to, from vector) {
	if to != from {
		t.op(move, to, from, from)
	}
}

func (t *translator) emit(s step) {
	t.masks &^= set(s.to...)
	if slices.Contains(s.to, scratchA) {
		t.inScratch = nil
	}
	t.steps = append(t.steps, s)
}
