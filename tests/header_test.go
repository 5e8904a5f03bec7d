package tests

import (
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"seeway/avoid"
	"seeway/core"
	"seeway/world"
)

// compileText compiles declarations into a program that does nothing.
func compileText(t *testing.T, source string, flags ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "text.c")
	if err := os.WriteFile(path, []byte(source+"int main(void) { return 0; }\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return compile(t, path, flags...)
}

// holdInC has the C compiler check facts about the header.
func holdInC(t *testing.T, facts []string) {
	t.Helper()
	source := "#include <stddef.h>\n#include \"seeway.h\"\n"
	for _, fact := range facts {
		source += fmt.Sprintf("_Static_assert(%s, %q);\n", fact, fact)
	}
	compileText(t, source)
}

func TestRowsThatPassWithoutACopyHaveTheHeadersLayout(t *testing.T) {
	var facts []string
	snake := func(name string) string {
		return strings.ToLower(regexp.MustCompile(`([a-z])([A-Z])`).ReplaceAllString(name, "${1}_$2"))
	}
	for _, value := range []any{
		avoid.Agent{}, avoid.Wall{}, avoid.Motion{}, avoid.Candidate{}, avoid.Link{}, avoid.Corner{}, avoid.Probe{}, avoid.Spot{},
		core.Pose{}, core.Outline{}, core.Ray{}, core.Hit{}, world.Eye{}, world.Ear{}, world.Noise{}, world.Cone{}, world.FogCell{},
	} {
		row := reflect.TypeOf(value)
		name := "seeway_" + snake(row.Name())
		facts = append(facts, fmt.Sprintf("sizeof(%s) == %d", name, row.Size()))
		for field := range row.Fields() {
			if field.IsExported() {
				facts = append(facts, fmt.Sprintf("offsetof(%s, %s) == %d", name, snake(field.Name), field.Offset))
			}
		}
	}
	holdInC(t, facts)
}

// Go has errors for statuses, slices for arrays, and booleans for these flags.
var onlyInC = regexp.MustCompile(`^SEEWAY_(ABI_VERSION|OK|PENDING|BUSY|ERROR_.*|MAX_(STRUCT_SIZE|STRIDE|IDS|SAVED_BYTES)|OBSERVER_(EXPLAINED|ADAPTIVE)|MEMORY_IN_SIGHT|PATH_PARTIAL)$`)

// The header gives these constants of Go's in its comments.
var inWords = map[string]string{"HoldTime": "what it last saw holds for %v s"}

func TestTheHeadersConstantsAreThoseOfGo(t *testing.T) {
	inC := map[string]string{}
	for _, name := range namesInHeader(t, constantPattern) {
		inC[strings.NewReplacer("SEEWAY_AXES_", "", "SEEWAY_", "", "_", "").Replace(name)] = name
	}
	var facts []string
	inGo := map[string]bool{}
	public, _ := publicPackages(t)
	for object := range exports(public) {
		constant, isConstant := object.(*types.Const)
		words, isInWords := inWords[object.Name()]
		if !isConstant || isInWords && strings.Contains(header(t), fmt.Sprintf(words, constant.Val())) {
			continue
		}
		key := strings.ToUpper(object.Name())
		if object.Pkg().Name() == "navmesh" {
			key = strings.Replace(key, "MAX", "MAXNAVMESH", 1)
		}
		name, found := inC[key]
		if !found {
			t.Errorf("the header has nothing for %v", object)
			continue
		}
		inGo[name] = true
		facts = append(facts, fmt.Sprintf("(int64_t)%s == %s", name, constant.Val().ExactString()))
	}
	for _, name := range inC {
		if !inGo[name] && !onlyInC.MatchString(name) {
			t.Errorf("Go has nothing for %s", name)
		}
	}
	holdInC(t, facts)
}
