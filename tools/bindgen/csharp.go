package main

// The header in C#, for the Unity package.

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const csharpFolder = "bindings/unity/package/Runtime/Core/Generated/"

func csharpFunctions(h *header) string {
	f := newCsharpFile("System.Runtime.InteropServices")
	f.open("Every function of seeway.h. Only numbers and pointers cross, so no runtime has anything to marshal.", "internal static unsafe partial class Native")
	for _, c := range h.constants {
		if c.isLoose() {
			f.member(c.comment, "internal const uint %s = %s;", pascal(strings.TrimPrefix(c.name, "SEEWAY_")), c.number())
		}
	}
	for _, fn := range h.functions {
		var parameters []string
		for _, p := range fn.parameters {
			parameters = append(parameters, h.csharpType(p)+" "+camel(p.name))
		}
		result := variable{kind: strings.Trim(strings.TrimPrefix(fn.result, "const"), " *"), pointer: strings.HasSuffix(fn.result, "*")}
		f.member(fn.comment, "[DllImport(Library)] internal static extern %s %s(%s);", h.csharpType(result), fn.name, strings.Join(parameters, ", "))
	}
	return f.finish()
}

func csharpConstants(h *header) string {
	f := newCsharpFile("System")
	for _, e := range enums {
		f.writeEnum(&e, h.constants)
	}
	f.open("The most that the library takes. A later release may raise them.", "public static class Limits")
	for _, c := range h.constants {
		if !c.isLimit() {
			continue
		}
		kind, value := "int", c.value
		if whole, err := strconv.ParseInt(value, 10, 64); err != nil {
			kind, value = "float", value+"f"
		} else if whole > math.MaxInt32 {
			kind = "long"
		}
		f.member(c.comment, "public const %s %s = %s;", kind, pascal(strings.TrimPrefix(c.name, "SEEWAY_")), value)
	}
	return f.finish()
}

func csharpRows(h *header) string { return h.csharpStructs(false) }

func csharpRawStructs(h *header) string { return h.csharpStructs(true) }

func (c *constant) isLimit() bool { return strings.HasPrefix(c.name, "SEEWAY_MAX_") }

// isLoose is true of a number that is no limit, and in no enum.
func (c *constant) isLoose() bool {
	_, err := strconv.Atoi(c.number())
	return err == nil && !c.isLimit() && !slices.ContainsFunc(enums, func(e enum) bool {
		_, belongs := e.member(*c)
		return belongs
	})
}

func (c *constant) number() string { return strings.Trim(c.value, "()u") }

func (f *csharpFile) writeEnum(e *enum, constants []constant) {
	if strings.HasSuffix(e.name, "Flags") {
		f.open(e.comment, "[Flags]", access(e.name)+" enum "+e.name)
		f.member("", "None = 0,")
	} else {
		f.open(e.comment, access(e.name)+" enum "+e.name)
	}
	for _, c := range constants {
		if e.name == "Axes" {
			c.comment = "" // These name engines, and the core of the package is for any.
		}
		if name, belongs := e.member(c); belongs {
			f.member(c.comment, "%s = %s,", name, c.number())
		}
	}
}

func access(typeName string) string {
	if isRaw(typeName) {
		return "internal"
	}
	return "public"
}

func (h *header) csharpStructs(raw bool) string {
	f := newCsharpFile("System.Numerics", "System.Runtime.InteropServices")
	for _, s := range h.structs {
		name, modifiers := s.csharpName(), "public"
		if isRaw(name) != raw {
			continue
		}
		if raw {
			modifiers = "internal unsafe"
		}
		f.open(strings.TrimSpace(s.name+". "+s.comment), "[StructLayout(LayoutKind.Sequential)]", modifiers+" partial struct "+name)
		for _, field := range s.fields {
			f.member(field.comment, "%s;", h.csharpField(&s, field))
		}
	}
	return f.finish()
}

func (h *header) csharpField(s *structure, field variable) string {
	name, kind := pascal(field.name), h.csharpType(field)
	for _, e := range enums {
		if slices.Contains(e.fields, strings.TrimPrefix(s.name, "seeway_")+"."+field.name) {
			kind = e.name
		}
	}
	switch {
	case field.name == "struct_size" || field.name == "reserved":
		return fmt.Sprintf("internal %s %s", kind, name)
	case kind == "float" && field.length == 3:
		kind = "Vector3"
	case kind == "float" && field.length == 12:
		kind = "Affine"
	case field.length > 0:
		return fmt.Sprintf("public fixed %s %s[%d]", kind, name, field.length)
	}
	return fmt.Sprintf("public %s %s", kind, name)
}

var csharpNumbers = map[string]string{"char": "byte", "uint8_t": "byte", "uint32_t": "uint", "uint64_t": "ulong", "seeway_status": "Status"}

func (h *header) csharpType(v variable) string {
	name := v.kind
	if number, found := csharpNumbers[v.kind]; found {
		name = number
	} else if i := slices.IndexFunc(h.structs, func(s structure) bool { return s.name == v.kind }); i >= 0 {
		name = h.structs[i].csharpName()
	} else if strings.HasPrefix(v.kind, "seeway_") {
		name = "ulong" // A handle.
	}
	if v.pointer {
		name += "*"
	}
	return name
}
