package main

import (
	"fmt"
	"strings"
)

// entersGo is false for the functions that cannot fail, which capi/run.h has.
func (f *function) entersGo() bool { return f.result == "seeway_status" }

func (f *function) enumerator() string { return strings.ToUpper(strings.TrimPrefix(f.name, "seeway_")) }

func functionNames(h *header) string {
	var text strings.Builder
	fmt.Fprintf(&text, "/* %s */\nenum function {\n", notice)
	for _, f := range h.functions {
		if f.entersGo() {
			fmt.Fprintf(&text, "    %s,\n", f.enumerator())
		}
	}
	return text.String() + "};\n"
}

func exports(h *header) string {
	var text strings.Builder
	fmt.Fprintf(&text, "/* %s */\n#include \"run.h\"\n", notice)
	for _, f := range h.functions {
		if f.entersGo() {
			fmt.Fprintf(&text, "\n%s {\n    return run((struct call){.function = %s%s});\n}\n", f.declaration, f.enumerator(), packed(f.parameters))
		}
	}
	return text.String()
}

// packed gives each parameter the next free field of its sort in capi/call.h. A small number has a
// field of its own name.
func packed(parameters []variable) (fields string) {
	ids, inputs := []string{"handle", "subject"}, []string{"in", "second_in"}
	for _, p := range parameters {
		field := p.name
		switch {
		case p.constant:
			field, inputs = inputs[0], inputs[1:]
		case p.pointer:
			field = "out"
		case p.kind != "float" && p.kind != "uint32_t":
			field, ids = ids[0], ids[1:]
		}
		fields += fmt.Sprintf(", .%s = %s", field, p.name)
	}
	return fields
}
