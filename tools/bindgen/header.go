package main

// The header is written in a small part of C: one declaration to a line, with its comment above or
// behind it. That is all that this reads.

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

type header struct {
	constants []constant
	structs   []structure
	functions []function
}

type constant struct{ name, value, comment string }

type structure struct {
	name, comment string
	fields        []variable
}

type function struct {
	name, comment string
	result        string
	parameters    []variable
	declaration   string // Without SEEWAY_API and the semicolon.
}

// variable is a field or a parameter.
type variable struct {
	name, kind, comment string // The kind is a type without const, * and length.
	constant, pointer   bool
	length              int // Of an array, or 0.
}

var (
	// A comment that starts a line belongs to what follows it.
	statement = regexp.MustCompile(`(?m)^ *(?:/\*((?s:[^*]|\*[^/])*)\*/\n *)?([^/\s].*?) *(?:/\*(.*)\*/)?$`)

	defines      = regexp.MustCompile(`^#define (SEEWAY_\w+) +(.+)$`)
	opensStruct  = regexp.MustCompile(`^typedef struct (\w+) \{$`)
	declares     = regexp.MustCompile(`^SEEWAY_API ((.+?) ?(\w+)\((.*)\));$`)
	variableList = regexp.MustCompile(`^(const )?(\w+) (\*?)(.+)$`)
	lineStars    = regexp.MustCompile(`\n *\*`)
)

func parse(text string) (*header, error) {
	h := &header{}
	var open *structure
	for _, match := range statement.FindAllStringSubmatch(text, -1) {
		code := match[2]
		comment := strings.Join(strings.Fields(lineStars.ReplaceAllString(match[1]+" "+match[3], " ")), " ")
		var err error
		if m := defines.FindStringSubmatch(code); m != nil {
			h.constants = append(h.constants, constant{m[1], m[2], comment})
		} else if m := opensStruct.FindStringSubmatch(code); m != nil {
			open = &structure{name: m[1], comment: comment}
		} else if m := declares.FindStringSubmatch(code); m != nil {
			err = h.addFunction(function{declaration: m[1], result: m[2], name: m[3], comment: comment}, m[4])
		} else if open != nil && strings.HasPrefix(code, "}") {
			h.structs, open = append(h.structs, *open), nil
		} else if open != nil {
			open.fields, err = appendVariables(open.fields, strings.TrimSuffix(code, ";"), comment)
		}
		if err != nil {
			return nil, err
		}
	}
	return h, nil
}

func (h *header) addFunction(f function, parameters string) (err error) {
	if f.comment == "" {
		return fmt.Errorf("%s has no comment; it needs one that says what it does", f.name)
	}
	for parameter := range strings.SplitSeq(parameters, ", ") {
		if parameter == "void" {
			break
		}
		if f.parameters, err = appendVariables(f.parameters, parameter, ""); err != nil {
			return err
		}
	}
	h.functions = append(h.functions, f)
	return nil
}

// appendVariables reads a declaration such as "float from[3], to[3]".
func appendVariables(to []variable, declaration, comment string) ([]variable, error) {
	m := variableList.FindStringSubmatch(declaration)
	if m == nil {
		return nil, fmt.Errorf("%q is not a type and then names", declaration)
	}
	for name := range strings.SplitSeq(m[4], ", ") {
		v := variable{kind: m[2], constant: m[1] != "", pointer: m[3] != "", comment: comment}
		var length string
		if v.name, length, _ = strings.Cut(strings.TrimSuffix(name, "]"), "["); length != "" {
			var err error
			if v.length, err = strconv.Atoi(length); err != nil {
				return nil, fmt.Errorf("in %q: %w", declaration, err)
			}
		}
		to = append(to, v)
	}
	return to, nil
}
