package tests

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// The packages whose example_test.go the manual points to.
var packagesWithExamples = []string{"avoid", "core", "core/awareness", "world"}

// publicPackages returns those that others can import, and an importer that gives the same ones.
func publicPackages(t *testing.T) (public []*types.Package, from types.Importer) {
	t.Helper()
	const format = "{{.ImportPath}} {{.Export}}"
	compiled := map[string]string{}
	for line := range strings.Lines(run(t, "go", "list", "-export", "-deps", "-f", format, "../core/...", "../avoid/...", "../world/...", "log")) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	from = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	for path := range compiled {
		if !strings.HasPrefix(path, "seeway/") || strings.Contains(path, "/internal") || path == "seeway/wgsl" {
			continue
		}
		imported, err := from.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		public = append(public, imported)
	}
	return public, from
}

// exports returns the name of all that some packages export, such as core.Context.Submit.
func exports(packages []*types.Package) map[types.Object]string {
	names := map[types.Object]string{}
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			object := p.Scope().Lookup(name)
			if !object.Exported() {
				continue
			}
			names[object] = p.Name() + "." + name
			if declared, isType := object.(*types.TypeName); isType {
				for _, member := range membersOf(declared.Type()) {
					names[member] = names[object] + "." + member.Name()
				}
			}
		}
	}
	return names
}

func membersOf(t types.Type) (members []types.Object) {
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		members = append(members, method.Obj())
	}
	if structure, isStruct := t.Underlying().(*types.Struct); isStruct {
		for field := range structure.Fields() {
			members = append(members, field)
		}
	}
	return members
}

func TestTheGoNamesThatTheManualShowsArePinned(t *testing.T) {
	public, from := publicPackages(t)
	names, facts := exports(public), map[string]bool{}
	for _, folder := range packagesWithExamples {
		for _, object := range usedIn(t, "../"+folder+"/example_test.go", from) {
			if name, isOurs := names[object]; isOurs {
				facts[name+" "+describeInGo(object)] = true
			}
		}
	}
	holdToTable(t, "go.txt", slices.Sorted(maps.Keys(facts)))
}

func usedIn(t *testing.T, path string, from types.Importer) map[*ast.Ident]types.Object {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	if _, err := (&types.Config{Importer: from}).Check("example", files, []*ast.File{file}, &info); err != nil {
		t.Fatal(err)
	}
	return info.Uses
}

// describeInGo leaves out what no program depends on: the names of parameters, and a struct's other fields.
func describeInGo(object types.Object) string {
	spell := func(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
	switch object := object.(type) {
	case *types.TypeName:
		return "type"
	case *types.Const:
		return "const " + spell(object.Type())
	case *types.Func:
		s := object.Signature()
		return spell(types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic()))
	default:
		return spell(object.Type())
	}
}

func unnamed(tuple *types.Tuple) *types.Tuple {
	var variables []*types.Var
	for v := range tuple.Variables() {
		variables = append(variables, types.NewParam(token.NoPos, nil, "", v.Type()))
	}
	return types.NewTuple(variables...)
}
