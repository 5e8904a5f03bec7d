package main

import (
	"fmt"
	"strings"
)

// csharpFile lays out types and their members, each under its XML comment.
type csharpFile struct {
	text   strings.Builder
	inType bool
}

const (
	typeIndent   = "    "
	memberIndent = "        "
	summaryWidth = 120 // Characters of a comment on one line.
)

var xmlEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func newCsharpFile(namespaces ...string) *csharpFile {
	f := &csharpFile{}
	fmt.Fprintf(&f.text, "// %s\n", notice)
	for _, namespace := range namespaces {
		fmt.Fprintf(&f.text, "using %s;\n", namespace)
	}
	f.text.WriteString("\nnamespace Seeway.Core\n{\n")
	return f
}

// open ends the type before, and begins one whose attributes and declaration are these lines.
func (f *csharpFile) open(comment string, lines ...string) {
	if f.inType {
		f.text.WriteString(typeIndent + "}\n\n")
	}
	f.inType = true
	f.summary(typeIndent, comment)
	for _, line := range lines {
		f.text.WriteString(typeIndent + line + "\n")
	}
	f.text.WriteString(typeIndent + "{\n")
}

func (f *csharpFile) member(comment, format string, arguments ...any) {
	f.summary(memberIndent, comment)
	fmt.Fprintf(&f.text, memberIndent+format+"\n", arguments...)
}

func (f *csharpFile) finish() string { return f.text.String() + typeIndent + "}\n}\n" }

func (f *csharpFile) summary(indent, comment string) {
	var lines []string
	for word := range strings.FieldsSeq(xmlEscaper.Replace(comment)) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < summaryWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	between := "\n" + indent + "/// "
	if len(lines) == 1 {
		fmt.Fprintf(&f.text, "%s/// <summary>%s</summary>\n", indent, lines[0])
	} else if len(lines) > 1 {
		fmt.Fprintf(&f.text, "%s/// <summary>%s%s%s</summary>\n", indent, between, strings.Join(lines, between), between)
	}
}
